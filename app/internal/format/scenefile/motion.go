package scenefile

import (
	"github.com/go-gl/mathgl/mgl32"

	"github.com/sconce3d/sconce/app/internal/format/script"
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

// motion reads a table's properties, its keyframes and its spin. It returns the state at rest, and
// a motion that is nil if nothing moves.
func (r *reader) motion(t *table, rest script.State, properties []property) (script.State, script.Motion) {
	keys := make([][]script.Key, len(properties))
	add := func(t *table, seconds float64) {
		for i, p := range properties {
			v := t.get(p.Key())
			if !v.present() {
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
	for frame := range t.get("keyframes").tables() {
		at := frame.need("time")
		if timeline.Seconds = at.precise(notNegative, 0); timeline.Seconds <= last {
			at.wrong("later than the keyframe before")
		}
		last = timeline.Seconds
		add(frame, last)
	}
	for i, p := range properties {
		if len(keys[i]) > 0 {
			p.Set(&rest, keys[i][0].Value)
			timeline.Tracks = append(timeline.Tracks, script.Track{Property: p.Property, Keys: keys[i]})
		}
	}
	if r.scene.Seconds = max(r.scene.Seconds, last); last <= 0 {
		timeline.Tracks = nil
	}
	if timeline.Spin = t.get("spin").vector(); timeline.Spin != (mgl32.Vec3{}) {
		r.scene.Seconds = max(r.scene.Seconds, 360/float64(max(timeline.Spin.Len(), 1e-6)))
	} else if last <= 0 {
		return rest, nil
	}
	return rest, timeline
}

// uses returns each value that a table or its keyframes give to a key.
func uses(t *table, key string) (values []value) {
	for _, holder := range append([]value{t.value}, t.peek("keyframes").list("a list of tables")...) {
		if v := holder.table().peek(key); v.present() {
			values = append(values, v)
		}
	}
	return values
}
