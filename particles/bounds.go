package particles

import (
	"math"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/sconce3d/sconce/gpu/aabb"
)

// Bounds returns a box in the world that holds the whole of each of the emitter's particles in this
// frame, if it is [Live.Active]. meshRadius is how far the mesh reaches from its origin; billboards
// ignore it.
func (l *Live) Bounds(meshRadius float32) (bounds aabb.Box) {
	r := &l.kind.reach
	b := l.trail.box().plus(r.drift)
	if l.Emitter.Mesh == "" {
		meshRadius = math.Sqrt2 / 2
	}
	b = b.grown(r.size*meshRadius + r.stretch)
	// Rounding, which each step of a life adds to.
	b = b.grown(b.radius() * 1e-7 * (16 + l.Emitter.Lifetime.Max*StepsPerSecond))
	bounds.Min[0], bounds.Min[1], bounds.Min[2], bounds.Max[0], bounds.Max[1], bounds.Max[2] = b.x.low, b.y.low, b.z.low, b.x.high, b.y.high, b.z.high
	return bounds
}

// reach is how far an emitter's particles can go.
type reach struct {
	// launch, in the effect's space, holds where they are born and where their first speed takes them.
	launch       box
	launchRadius float32
	// drift, in the world, holds what forces and collisions add to that. Local particles have it in launch.
	drift         box
	size, stretch float32
}

func newReach(e *Emitter) reach {
	life := e.Lifetime.Max
	coast, fall := ways(e.Drag, life)
	fastest := max(e.Speed.Max, -e.Speed.Min)
	// A push of turbulence comes at the start of its step, and readers may see a step's whole way.
	swirl, gravity := e.Turbulence.Strength, e.Gravity.Len()
	r := reach{size: e.Size.Max * e.SizeOverLife.Max()}
	if e.Mesh == "" {
		r.stretch = e.Billboard.Stretch * (fastest + (gravity+swirl)*(coast+stepSeconds))
	}
	r.launch = shapeBox(e.Shape)
	if e.Collision.Colliders || e.Collision.Depth {
		// A bounce may turn a particle any way, but never speeds it up.
		coast, fall = ways(e.Drag, life+stepSeconds)
		r.drift = box{}.grown(fastest*coast + (gravity+swirl)*(fall+coast*stepSeconds))
	} else {
		directions := directionBox(e.Shape)
		r.launch = r.launch.plus(box{}.union(directions.scaled(e.Speed.Min * coast)).union(directions.scaled(e.Speed.Max * coast)))
		end := e.Gravity.Mul(fall)
		r.drift = box{}.union(boxOf(end, end)).grown(swirl * (fall + coast*stepSeconds))
	}
	r.launch = r.launch.turned(&e.Rotation).moved(&e.Offset)
	if e.Local {
		r.launch, r.drift = r.launch.plus(r.drift), box{}
	}
	r.launchRadius = r.launch.radius()
	return r
}

// ways returns how far a unit of speed, and a unit of acceleration, take a particle against drag.
func ways(drag, seconds float32) (coast, fall float32) {
	t := float64(seconds)
	x := float64(drag) * t
	if math.Abs(x) < 1e-5 {
		return float32(t * (1 - x/2)), float32(t * t * (0.5 - x/6))
	}
	share := -math.Expm1(-x) / x
	return float32(t * share), float32(t * t * (1 - share) / x)
}

func shapeBox(s Shape) box {
	half := mgl32.Vec3{s.Radius, 0, s.Radius}
	switch s.Kind {
	case Sphere:
		half[1] = s.Radius
	case Box:
		half = s.Size.Mul(0.5)
	}
	return boxOf(half.Mul(-1), half)
}

func directionBox(s Shape) box {
	across := float32(math.Sin(min(float64(s.Spread), math.Pi/2)))
	switch s.Kind {
	case Box, Cone:
		return boxOf(mgl32.Vec3{-across, float32(math.Cos(float64(s.Spread))), -across}, mgl32.Vec3{across, 1, across})
	case Ring:
		return boxOf(mgl32.Vec3{-1, -across, -1}, mgl32.Vec3{1, across, 1})
	}
	return box{}.grown(1)
}
