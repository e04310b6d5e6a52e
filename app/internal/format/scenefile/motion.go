package scenefile

import (
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/sconce3d/sconce/app/internal/format/schema"
	"github.com/sconce3d/sconce/app/internal/format/script"
	"github.com/sconce3d/sconce/decalfx"
)

// property is a key that may stand both in a table and in its keyframes.
type property struct {
	script.Property
	// read returns the default for a value that is absent.
	read func(value) mgl32.Vec3
}

var (
	repeats        = map[string]script.Repeat{"loop": script.Loop, "bounce": script.Bounce, "once": script.Once}
	interpolations = map[string]script.Interpolation{"linear": script.Linear, "ease": script.Ease, "step": script.Step}
)

// TimelineOf returns an empty timeline for the words that a file has under repeat and interpolation. An unknown word
// means the default.
func TimelineOf(repeat, interpolation string) *script.Timeline {
	return &script.Timeline{Repeat: repeats[repeat], Interpolation: interpolations[interpolation]}
}

// motion reads a table's properties, its keyframes and its spin. It returns the state at rest, and
// a motion that is nil if nothing moves. The keyframes may also have the parameters of an effect, unless that is nil.
func (r *reader) motion(t *table, rest script.State, properties []property, effect *decalfx.Effect) (script.State, script.Motion) {
	rest, timeline := r.keyframes(t, rest, properties, effect)
	if timeline.Spin = t.get("spin").vector(); timeline.Spin != (mgl32.Vec3{}) {
		r.scene.Seconds = max(r.scene.Seconds, 360/float64(max(timeline.Spin.Len(), 1e-6)))
	} else if timeline.Seconds == 0 {
		return rest, nil
	}
	return rest, timeline
}

// keyframes is motion without the spin. A timeline of no length has no tracks.
func (r *reader) keyframes(t *table, rest script.State, properties []property, effect *decalfx.Effect) (script.State, *script.Timeline) {
	keys := make([][]script.Key, len(properties))
	add := func(t *table, seconds float64) {
		for i, p := range properties {
			v := t.get(p.Key()).noting(func(f *schema.Field) { f.Keyable = true })
			if v.field != nil {
				p.read(v) // to describe it, even if it is absent
			}
			if !v.Present() {
				continue
			}
			if seconds == 0 {
				keys[i] = nil // a keyframe at time 0 replaces the table's own value
			} else if keys[i] == nil && p.Property != script.LookAt {
				keys[i] = []script.Key{{Value: p.read(value{})}}
			}
			keys[i] = append(keys[i], script.Key{Seconds: seconds, Value: p.read(v)})
		}
	}
	add(t, 0)
	timeline := &script.Timeline{
		Repeat:        choice(t.get("repeat"), repeats, script.Loop),
		Interpolation: choice(t.get("interpolation"), interpolations, script.Linear),
	}
	last := -1.0
	for frame := range t.get("keyframes").starting("{ time = 0 }").tables() {
		at := frame.need("time")
		if timeline.Seconds = at.precise(notNegative, 0); timeline.Seconds <= last {
			at.wrong("later than the keyframe before")
		}
		last = timeline.Seconds
		if add(frame, last); effect != nil {
			addParams(timeline, frame.get("params").table(), effect, &rest.Params)
		}
	}
	for i, p := range properties {
		if len(keys[i]) > 0 {
			p.Set(&rest, keys[i][0].Value)
			timeline.Tracks = append(timeline.Tracks, script.Track{Property: p.Property, Keys: keys[i]})
		}
	}
	if r.scene.Seconds = max(r.scene.Seconds, last); last <= 0 {
		timeline.Tracks, timeline.Params = nil, nil
	}
	return rest, timeline
}

// addParams reads the parameters of a timeline's last keyframe. Those of one at time 0 replace the values at rest.
func addParams(timeline *script.Timeline, t *table, effect *decalfx.Effect, rest *decalfx.Params) {
	defer t.end()
	for _, param := range effect.Params() {
		v := t.get(param.Name)
		key := script.ParamKey{Seconds: timeline.Seconds, Value: v.param(param)}
		if !v.Present() {
			continue
		}
		if key.Seconds == 0 {
			*rest = rest.With(param.Name, key.Value...)
		}
		i := slices.IndexFunc(timeline.Params, func(track script.ParamTrack) bool { return track.Name == param.Name })
		if first := rest.Value(param); i < 0 {
			i, timeline.Params = len(timeline.Params), append(timeline.Params, script.ParamTrack{Name: param.Name, Keys: []script.ParamKey{{Value: first[:param.Size]}}})
		}
		timeline.Params[i].Keys = append(timeline.Params[i].Keys, key)
	}
}

// uses returns each value that a table or its keyframes give to a key.
func uses(t *table, key string) (values []value) {
	for _, holder := range append([]value{t.value}, t.peek("keyframes").list("a list of tables")...) {
		if v := holder.table().peek(key); v.Present() {
			values = append(values, v)
		}
	}
	return values
}
