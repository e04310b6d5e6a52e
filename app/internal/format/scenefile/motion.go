package scenefile

import (
	"github.com/go-gl/mathgl/mgl32"

	"github.com/sconce3d/sconce/app/internal/format/script"
)

// property is a key that may stand both in a table and in its keyframes.
type property struct {
	key string
	// read returns the default for a value that is absent.
	read func(value) mgl32.Vec3
	set  func(script.State, mgl32.Vec3) script.State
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
			v := t.get(p.key)
			if !v.present() {
				continue
			}
			if seconds == 0 {
				keys[i] = nil // a keyframe at time 0 replaces the table's own value
			} else if keys[i] == nil && p.key != lookAt {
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
			rest = p.set(rest, keys[i][0].Value)
			timeline.Tracks = append(timeline.Tracks, script.Track{Keys: keys[i], Set: p.set})
		}
	}
	var move script.Motion
	if last > 0 {
		move, r.scene.Seconds = timeline.Move, max(r.scene.Seconds, last)
	}
	if spin := t.get("spin").vector(); spin != (mgl32.Vec3{}) {
		move, r.scene.Seconds = move.Then(script.Spin(spin)), max(r.scene.Seconds, 360/float64(max(spin.Len(), 1e-6)))
	}
	return rest, move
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
