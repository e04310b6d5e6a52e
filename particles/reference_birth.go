package particles

import (
	"math"
	"sort"

	"github.com/go-gl/mathgl/mgl32"
)

// birthAge returns the age, at the end of the frame's steps, of a particle born in this frame.
func (t *tenant) birthAge() float32 {
	index := t.record.fresh - 1 - t.seniority
	runs := t.pool.runs[t.record.firstRun:][:t.record.runs]
	r := runs[sort.Search(len(runs), func(i int) bool { return runs[i].end > index })]
	return r.age + float32(r.end-1-index)*r.interval
}

func (t *tenant) bear(age float32) state {
	place, way := t.leaveShape()
	s := state{
		position: pose{t.Offset, t.Rotation}.apply(place),
		velocity: t.Rotation.Rotate(way).Mul(t.Speed.At(t.random(drawSpeed))),
	}
	if r := t.record; !t.Local {
		back := mgl32.Clamp((age-r.lead)/max(r.elapsed, 1e-9), 0, 1)
		then := pose{r.offset, vecQuat(r.rotation)}.towards(pose{r.lastOffset, vecQuat(r.lastRotation)}, back)
		s.position, s.velocity = then.apply(s.position), then.rotation.Rotate(s.velocity)
	}
	return s
}

func (t *tenant) leaveShape() (place, way mgl32.Vec3) {
	s := t.Shape
	if s.Kind == Point || s.Kind == Sphere {
		s.Spread = math.Pi
	}
	way = t.direction(s.Spread, drawDirection)
	u := mgl32.Vec3{t.random(drawPlace), t.random(drawPlace + 1), t.random(drawPlace + 2)}
	// Even over a ball, with 3 dimensions, or a disc, with 2.
	radius := func(dimensions float64) float32 {
		inner, outer := math.Pow(float64(s.InnerRadius), dimensions), math.Pow(float64(s.Radius), dimensions)
		return float32(math.Pow(inner+(outer-inner)*float64(u[0]), 1/dimensions))
	}
	switch s.Kind {
	case Sphere:
		return way.Mul(radius(3)), way
	case Box:
		return mgl32.Vec3{(u[0] - 0.5) * s.Size[0], (u[1] - 0.5) * s.Size[1], (u[2] - 0.5) * s.Size[2]}, way
	}
	outward := around(u[1])
	if s.Kind == Ring {
		way = outward.Mul(way[1]).Add(mgl32.Vec3{-outward[2] * way[2], way[0], outward[0] * way[2]})
	}
	return outward.Mul(radius(2)), way
}

// direction returns one within the angle spread of +Y, evenly from a draw and the next.
func (t *tenant) direction(spread float32, draw uint32) mgl32.Vec3 {
	y := 1 - (1-math.Cos(float64(spread)))*float64(t.random(draw))
	way := around(t.random(draw + 1)).Mul(float32(math.Sqrt(1 - y*y)))
	way[1] = float32(y)
	return way
}

// around returns a direction in the XZ plane, for a number from 0 to 1.
func around(u float32) mgl32.Vec3 {
	sin, cos := math.Sincos(2 * math.Pi * (float64(u) - 0.5))
	return mgl32.Vec3{float32(cos), 0, float32(sin)}
}
