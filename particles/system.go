package particles

import (
	"cmp"

	"github.com/go-gl/mathgl/mgl32"
)

// A System describes an effect, such as a camp fire: emitters that play together on one clock.
// It is plain data, shared by all its instances. Units are metres, seconds and radians.
type System struct {
	// GUID is how commands name the system. It must not be zero.
	GUID GUID
	// Name is for people. It may be empty.
	Name string
	// Seed picks the random numbers, with the instance's id.
	Seed uint32
	// Emitters has from 1 to MaxEmitters entries.
	Emitters []Emitter
}

// An Emitter spawns one kind of particle. With only Rate set, it spawns white, unlit, round billboards, 0.1 m wide,
// that do not move and last for a second.
type Emitter struct {
	// Name is for people. It may be empty.
	Name string

	// Rate is particles per second. They are evenly spaced, and the first spawns when the emitter starts.
	Rate float32
	// Bursts each spawn many particles at once. They are in order of time, and there are at most MaxBursts.
	Bursts []Burst
	// Delay is how long the emitter waits before its start.
	Delay float32
	// Duration is how long the emitter spawns after it starts, in seconds. 0 is for ever.
	Duration float32
	// Loop begins the bursts again after each Duration, and lets Rate go on for ever.
	Loop bool

	// Shape is where particles spawn, and their initial direction.
	Shape Shape
	// Offset and Rotation place the shape in the effect. The zero Rotation is none.
	Offset   mgl32.Vec3
	Rotation mgl32.Quat
	// Local makes particles move with the effect, and Gravity turn with it. Otherwise they are left
	// behind in the world. Colliders are always in the world.
	Local bool

	// Lifetime is how long a particle lives. Default: 1.
	Lifetime Range
	// Speed is a particle's speed at birth, along the shape's direction. It may be negative.
	Speed Range
	// Size is a billboard's width and height, or a mesh's scale. Default: 0.1.
	Size Range
	// Angle is how far a particle is turned at birth, and Spin how fast it turns: a billboard about
	// the line of sight, a mesh about a random axis of its own.
	Angle, Spin Range

	// Gravity is a constant acceleration.
	Gravity mgl32.Vec3
	// Drag slows particles, per second: dv/dt = Gravity - Drag*v.
	Drag float32
	// Turbulence adds swirling noise to their motion.
	Turbulence Turbulence
	// Collision says what they bounce off.
	Collision Collision

	// ColorOverLife is a billboard's linear colour and opacity, not premultiplied. Default: opaque
	// white. A mesh takes its colour from its material. There are at most MaxKeys.
	ColorOverLife ColorCurve
	// SizeOverLife multiplies Size. Default: 1. There are at most MaxKeys.
	SizeOverLife Curve

	// Mesh names the mesh that each particle draws, which the host looks up. If it is empty, particles are billboards.
	Mesh string
	// Material is a name that the host resolves to the mesh's material. Default: the mesh's own.
	Material string
	// Billboard is how particles look if Mesh is empty.
	Billboard Billboard
	// Shadows makes particles cast shadows.
	Shadows bool
}

// A Burst spawns Count particles at once, Time seconds after the emitter starts. Time must be within its Duration.
type Burst struct {
	Time  float32
	Count int
}

// A Range is the values from Min to Max. Each particle picks one uniformly at random when it spawns.
type Range struct{ Min, Max float32 }

// At returns the value that is the fraction u of the way from Min to Max.
func (r Range) At(u float32) float32 { return r.Min + (r.Max-r.Min)*u }

// A ShapeKind is a form that particles are born in.
type ShapeKind uint32

// The shapes. Births are spread evenly over each. All are centred on the origin, with +Y their axis.
const (
	// Point sends particles in every direction.
	Point ShapeKind = iota
	// Sphere is the ball between InnerRadius and Radius. Particles set out away from its centre.
	Sphere
	// Box has the edges Size. Particles set out within Spread of +Y.
	Box
	// Cone is the disc between InnerRadius and Radius in the XZ plane, a point if both are 0.
	// Particles set out within Spread of +Y.
	Cone
	// Ring is the same disc, but particles set out within Spread of straight away from the axis.
	Ring
)

// A Shape is where an emitter's particles are born. Fields that its kind does not use must be 0.
type Shape struct {
	// Kind says which of the lengths, in metres, are used: see [ShapeKind].
	Kind                ShapeKind
	Radius, InnerRadius float32
	Size                mgl32.Vec3
	// Spread is the half angle, up to pi, of a cone of directions, evenly filled.
	Spread float32
}

// Turbulence is a smooth field of swirling accelerations.
type Turbulence struct {
	// Strength is the greatest acceleration. 0 turns it off.
	Strength float32
	// Scale is the size of a swirl. Default: 1.
	Scale float32
	// Speed is how many times a second the field changes. 0 holds it still.
	Speed float32
}

// Collision says what an emitter's particles bounce off, and how.
type Collision struct {
	// Colliders turns on the host's planes, spheres and boxes.
	Colliders bool
	// Depth turns on collision with a view's depth buffer.
	Depth bool
	// Bounce is the restitution: the fraction, 0 to 1, of the speed into a surface that is kept on the rebound.
	Bounce float32
	// Friction is the fraction, 0 to 1, of the speed along a surface that is lost in an impact.
	Friction float32
	// Radius is how far a particle's centre stays from surfaces, as a multiple of its size.
	Radius float32
}

// A Blend is a billboard's blend mode.
type Blend uint32

const (
	// Alpha covers what is behind. Such billboards are sorted by depth.
	Alpha Blend = iota
	// Additive adds colour times opacity, in any order.
	Additive
)

// Billboard is the look of particles that are flat pictures facing the camera.
type Billboard struct {
	// Texture is a name that the host resolves to a picture, which multiplies the colour.
	// Default: a round spot that fades to its edge.
	Texture string
	// Flipbook divides the texture into frames.
	Flipbook Flipbook
	// Stretch, if above 0, aligns the billboard with its velocity, with the texture's top in front, and lengthens it by
	// the distance that it travels in this many seconds. Angle and Spin are then ignored.
	Stretch float32
	// Softness is the distance in front of a surface over which the billboard fades out. 0 is a hard cut.
	Softness float32
	// Blend is Alpha by default.
	Blend Blend
	// Lit makes the colour an albedo that lights shine on. Otherwise it is a radiance, in nits.
	Lit bool
}

// A Flipbook is a grid of frames in a texture, read from left to right and then downwards.
type Flipbook struct {
	// Columns and Rows are 1 by default, and at most MaxFlipbookSide.
	Columns, Rows int
	// Rate is the frames a second, looping. 0 plays them once over the particle's life.
	Rate float32
	// RandomStart begins each particle at a frame of its own, and wraps around.
	RandomStart bool
}

// WithDefaults returns the emitter with each zero field that has a default set to it, and Rotation
// of unit length. Curves are shared with e.
func (e Emitter) WithDefaults() Emitter {
	e.Lifetime = cmp.Or(e.Lifetime, Range{1, 1})
	e.Size = cmp.Or(e.Size, Range{0.1, 0.1})
	e.Rotation = cmp.Or(e.Rotation, mgl32.QuatIdent()).Normalize()
	e.Turbulence.Scale = cmp.Or(e.Turbulence.Scale, 1)
	e.Billboard.Flipbook.Columns = cmp.Or(e.Billboard.Flipbook.Columns, 1)
	e.Billboard.Flipbook.Rows = cmp.Or(e.Billboard.Flipbook.Rows, 1)
	if len(e.ColorOverLife) == 0 {
		e.ColorOverLife = ColorCurve{{Color: mgl32.Vec4{1, 1, 1, 1}}}
	}
	if len(e.SizeOverLife) == 0 {
		e.SizeOverLife = Curve{{Value: 1}}
	}
	return e
}
