package script

import (
	"github.com/go-gl/mathgl/mgl32"

	"github.com/sconce3d/sconce/app/asset"
	"github.com/sconce3d/sconce/decalfx"
)

// Thing places any of a model, a light, a camera, a projector, fog, particles and a collider. With none
// it only carries its children.
type Thing struct {
	Name string
	// Parent, if not nil, carries the thing along. A parent's scale is the same on every axis, so that
	// nothing is sheared.
	Parent    *Thing
	Transform asset.Transform
	// Move, if not nil, changes the thing's resting state into that of a moment.
	Move Motion

	Model     *asset.Model
	Animation Animation
	// Variant is one of the model's, or empty for its own materials.
	Variant string
	// Tint and Values are the model's, as in the engine's Draw.
	Tint, Values mgl32.Vec4
	// Flock, if not nil, draws the model many times.
	Flock *Flock
	// Layers are those that the model and the particles are in. With 0 they are in the first.
	Layers uint32
	Light  *asset.Light
	Camera *asset.Camera
	// Projector is as in the engine: its shape runs from -1 to 1, inside WorldFromShape if that is set.
	Projector *decalfx.Projector
	FogVolume *FogVolume
	Particles Particles
	Collider  *Collider
	// Extras are the game's own keys, as the TOML decoder gives them.
	Extras map[string]any
}

// Motion must depend on nothing but the time, so that any moment can be shown alone. Several goroutines call it.
type Motion interface {
	At(seconds float64, rest State) State
}

// Formula is a motion written in Go, as the demos' are. Those of scene files are each a [Timeline].
type Formula func(seconds float64, rest State) State

// At calls the formula.
func (f Formula) At(seconds float64, rest State) State { return f(seconds, rest) }

// Flock is copies of a thing's model that move in the thing's space.
type Flock struct {
	Count int
	// Place sets the copies from the index first on. It is a [Motion] of each, and is called from several goroutines.
	Place func(seconds float64, first int, copies []asset.Transform)
}

// State is all that a motion can change.
type State struct {
	Transform asset.Transform
	Light     asset.Light
	// Fade, which is one less the opacity, and Color take the place of a projector's and its source's.
	Fade  float32
	Color mgl32.Vec4
	// Params are those of a projector's source, or of an effect.
	Params decalfx.Params
	// Haze is a physical sky's.
	Haze float32
	// Density and Color are a fog's.
	Density float32
	// Segment differs between two moments if there is a jump between them, which must not be smoothed over.
	Segment int
}

// Moves reports whether the thing or one of its parents has a motion.
func (t *Thing) Moves() bool { return t.Move != nil || t.Parent != nil && t.Parent.Moves() }

// At returns the thing's state at a moment, in the world's space.
func (t *Thing) At(seconds float64) State {
	now := t.Local(seconds)
	if t.Parent != nil {
		now.PutIn(new(t.Parent.At(seconds)))
	}
	return now
}

// PutIn takes a child's state to the space that its parent's is in.
func (s *State) PutIn(parent *State) {
	s.Transform, s.Segment = s.Transform.In(parent.Transform), s.Segment+parent.Segment
}

// Local is like [Thing.At], but in the parent's space.
func (t *Thing) Local(seconds float64) (now State) {
	now.Transform = t.Transform
	if t.Light != nil {
		now.Light = *t.Light
	}
	if t.Projector != nil {
		now.Fade, now.Color, now.Params = t.Projector.Fade, t.Projector.Source.Color, t.Projector.Source.Params
	}
	if t.FogVolume != nil {
		now.Density, now.Color = t.FogVolume.Density, t.FogVolume.Color.Vec4(1)
	}
	if t.Move != nil {
		return t.Move.At(seconds, now)
	}
	return now
}

// Euler returns a rotation by degrees about Z, then X, then Y: a roll, a pitch and a yaw.
func Euler(degrees mgl32.Vec3) mgl32.Quat {
	x, y, z := degrees.Mul(mgl32.DegToRad(1)).Elem()
	return asset.At(0, 0, 0).Turned(y, x).Rotation.Mul(mgl32.QuatRotate(z, mgl32.Vec3{0, 0, 1}))
}

// Unscaled keeps a camera or a light working when its parent shrinks to nothing.
func Unscaled(t asset.Transform) asset.Transform {
	t.Scale = mgl32.Vec3{1, 1, 1}
	return t
}
