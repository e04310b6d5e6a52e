package particles

import (
	"math"

	"github.com/go-gl/mathgl/mgl32"
)

// Bounds returns a box in the world that holds the whole of each of the emitter's particles in this
// frame, if it is [Live.Active]. meshRadius is how far the mesh reaches from its origin; billboards
// ignore it.
func (l *Live) Bounds(meshRadius float32) (low, high mgl32.Vec3) {
	r := &l.kind.reach
	b := l.trail.box()
	if !l.Emitter.Local {
		b = b.plus(r.drift)
	}
	if l.Emitter.Mesh == "" {
		meshRadius = math.Sqrt2 / 2
	}
	b = b.grown(r.size*meshRadius + r.stretch)
	// Rounding, which each step of a life adds to.
	b = b.grown(b.radius() * 1e-7 * (16 + l.Emitter.Lifetime.Max*StepsPerSecond))
	return b.low, b.high
}

// reach is how far an emitter's particles can go.
type reach struct {
	// launch, in the effect's space, holds where they are born and where their first speed takes them.
	launch box
	// drift, in the space that they move in, holds what forces and collisions add to that.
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
		r.drift = box{}.union(box{end, end}).grown(swirl * (fall + coast*stepSeconds))
	}
	r.launch = r.launch.placed(pose{e.Offset, e.Rotation})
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
	return box{half.Mul(-1), half}
}

func directionBox(s Shape) box {
	across := float32(math.Sin(min(float64(s.Spread), math.Pi/2)))
	switch s.Kind {
	case Box, Cone:
		return box{mgl32.Vec3{-across, float32(math.Cos(float64(s.Spread))), -across}, mgl32.Vec3{across, 1, across}}
	case Ring:
		return box{mgl32.Vec3{-1, -across, -1}, mgl32.Vec3{1, across, 1}}
	}
	return box{}.grown(1)
}

// trailParts is how many boxes a trail is kept in. Each but the newest covers an equal share of a lifetime.
const trailParts = 5

// A trail is the places from which an emitter has launched its live particles.
type trail struct {
	parts [trailParts]box
	used  [trailParts]bool
	era   int64 // the newest part's number

	// The launch box at the last pose.
	known  bool
	pose   pose
	placed box
}

func (t *trail) follow(k *kind, s *stride, births bool) {
	before := t.placed
	if !t.known || t.pose != s.to {
		own := k.reach.launch
		if k.Local {
			own = own.plus(k.reach.drift)
		}
		if t.placed = own.placed(s.to); !t.known {
			before = t.placed
		}
		t.known, t.pose = true, s.to
	}
	if k.Local {
		t.parts[0], t.used[0] = t.placed, true
		return
	}
	era := int64(max(s.time, 0) * (trailParts - 1) / float64(k.Lifetime.Max))
	for t.era = max(t.era, era-trailParts); t.era < era; t.era++ {
		t.used[(t.era+1)%trailParts] = false
	}
	if !births {
		return
	}
	swept := before.union(t.placed)
	if a, b := s.from.rotation, s.to.rotation; a != b {
		// A point that turns between the poses stays within its chord's length of the chord.
		swept = swept.grown(2 * min(a.Sub(b).Len(), a.Add(b).Len()) * k.reach.launch.radius())
	}
	i := era % trailParts
	if t.used[i] {
		swept = swept.union(t.parts[i])
	}
	t.parts[i], t.used[i] = swept, true
}

func (t *trail) box() box {
	all, found := t.placed, false
	for i, part := range t.parts {
		if t.used[i] {
			if found {
				part = part.union(all)
			}
			all, found = part, true
		}
	}
	return all
}
