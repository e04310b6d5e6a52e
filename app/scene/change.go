package scene

import (
	"github.com/go-gl/mathgl/mgl32"

	"github.com/sconce3d/sconce/app/asset"
	"github.com/sconce3d/sconce/app/engine"
	"github.com/sconce3d/sconce/app/internal/base/kept"
	"github.com/sconce3d/sconce/app/internal/format/script"
)

// changes is what a game has done to a thing. It outlives a reload.
type changes struct {
	// written is the file's motion, which the changes to the thing's state follow.
	written   script.Motion
	transform optional[asset.Transform]
	light     optional[asset.Light]
	opacity   optional[float32]
	jumps     int

	model        optional[*engine.Model]
	pose         optional[asset.Pose]
	mixes        kept.Mixes // holds the pose's
	variant      optional[string]
	tint, values optional[mgl32.Vec4]

	hidden, stopped bool
	moving, carries bool
}

type optional[T any] struct {
	value T
	set   bool
}

func some[T any](value T) optional[T] { return optional[T]{value, true} }

func (o *optional[T]) or(otherwise T) T {
	if o.set {
		return o.value
	}
	return otherwise
}

func (c *changes) altersState() bool { return c.transform.set || c.light.set || c.opacity.set }

// At applies the changes to the file's motion. It implements [script.Motion].
func (c *changes) At(seconds float64, now script.State) script.State {
	if c.written != nil {
		now = c.written.At(seconds, now)
	}
	if c.transform.set {
		now.Transform, now.Segment = c.transform.value, (1+c.jumps)<<20 // far from any count of a parent's loops
	}
	if now.Light = c.light.or(now.Light); c.opacity.set {
		now.Fade = 1 - c.opacity.value
	}
	return now
}

// Move sets the thing's transform relative to its parent, overriding the file's. The move is interpolated. From then on
// the thing and its children are dynamic, and are drawn in each tick. A parent's scale must be the same on every axis.
func (t *Thing) Move(to asset.Transform) {
	t.changes.transform, t.script.Move = some(to.WithDefaults()), &t.changes
	t.drawEachTick()
}

// Teleport is like [Thing.Move], without interpolation. A static thing stays static, so it still costs nothing per
// tick.
func (t *Thing) Teleport(to asset.Transform) {
	t.changes.transform, t.script.Move = some(to.WithDefaults()), &t.changes
	t.changes.jumps++
	if t.unsettle(); t.parent == nil {
		t.instance.scene.world.environment.noteProbes(t.instance)
	}
}

func (t *Thing) drawEachTick() {
	if !t.changes.moving {
		t.changes.moving = true
		t.unsettle()
	}
}

// Hide hides or shows the thing and its descendants. Rays miss hidden things.
func (t *Thing) Hide(hidden bool) {
	if hidden != t.changes.hidden {
		t.changes.hidden = hidden
		t.unsettle()
	}
}

// SetModel replaces the thing's model with another in its rest pose, or removes it if model is nil. The transform and
// layers stay. Unloading the model is up to you.
func (t *Thing) SetModel(model *engine.Model) {
	if t.changes.model != some(model) {
		t.changes.model = some(model)
		t.unsettle()
	}
}

// SetVariant chooses one of its model's variants, or with "" its own materials.
func (t *Thing) SetVariant(name string) {
	if t.changes.variant != some(name) {
		t.changes.variant = some(name)
		t.unsettle()
	}
}

// SetPose poses its model, in place of the file's animation. The thing does not keep the pose's Mix.
func (t *Thing) SetPose(pose asset.Pose) {
	if !t.changes.pose.set {
		t.unsettle()
	}
	t.changes.mixes.Reset()
	pose.Mix = t.changes.mixes.Copy(pose.Mix)
	t.changes.pose = some(pose)
}

// SetTint sets its model's tint, as in [engine.Draw]. From then on the model is drawn in each tick.
func (t *Thing) SetTint(tint mgl32.Vec4) {
	if !t.changes.tint.set {
		t.unsettle()
	}
	t.changes.tint = some(tint)
}

// SetValues sets the four numbers that its model's effects can read, as in [engine.Draw]. From then on the model is
// drawn in each tick.
func (t *Thing) SetValues(values mgl32.Vec4) {
	if !t.changes.values.set {
		t.unsettle()
	}
	t.changes.values = some(values)
}

// SetLight replaces its light, or gives it one.
func (t *Thing) SetLight(light asset.Light) {
	if !t.changes.light.set {
		t.unsettle()
	}
	t.changes.light, t.script.Move = some(light), &t.changes
}

// SetOpacity sets the opacity of a projector or a decal, from 0 to 1.
func (t *Thing) SetOpacity(opacity float32) {
	if !t.changes.opacity.set {
		t.unsettle()
	}
	t.changes.opacity, t.script.Move = some(opacity), &t.changes
}

// SetSpawning starts or stops emitting particles. Those that are already alive carry on.
func (t *Thing) SetSpawning(spawning bool) { t.changes.stopped = !spawning }
