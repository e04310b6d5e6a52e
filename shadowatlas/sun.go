package shadowatlas

import (
	"math"

	"github.com/go-gl/mathgl/mgl32"
)

// Cascades is a sun's shadow for one view: struct ShadowatlasSun in WGSL. The zero value is none.
type Cascades struct {
	// Word is the tile, whose quarters are the cascades.
	Word  Word
	_     [3]uint32
	Faces [maxCascades]Cascade
}

// Cascade is one box of a sun's shadow. A point less Origin, dotted with Right and Up, runs from -1 to 1;
// dotted with Depth, it is the depth less a half. An unused cascade is zero.
type Cascade struct {
	Origin mgl32.Vec3
	_      float32
	Right  mgl32.Vec3
	_      float32
	Up     mgl32.Vec3
	_      float32
	Depth  mgl32.Vec3
	_      float32
}

// sun is a directional light's shadow in one view.
type sun struct {
	shadow
	near, far float32  // the distances that the cascades span
	drawn     Cascades // as the tile holds them
}

const (
	// The outer tenth of a cascade blends into the next.
	cascadeBlend = 0.1
	// A cascade moves in steps of this share of its half width. That is a whole number of texels, so
	// edges do not shimmer, and between steps it stays cached.
	cascadeStep = 0.125
	// The most octaves between the ends of the cascades. More would leave each too coarse at its near end.
	cascadeOctaves = 8
)

// fit aims the cascades at what a view sees of the scene.
func (s *sun) fit(forward mgl32.Vec3, view *View, scene *Box, most float32) {
	right := forward.Cross(mgl32.Vec3{0, 1, 0})
	if right.Len() < 1e-3 {
		right = forward.Cross(mgl32.Vec3{0, 0, 1})
	}
	right = right.Normalize()
	up := right.Cross(forward)
	eye, ahead := view.Camera.Position(), view.Camera.Forward()
	low, high := scene.along(scene.centre(), forward)
	depth := max(high-low, 1e-3) * 1.125

	var ends [maxCascades + 1]float32
	before := len(s.faces)
	s.layout, s.faces = sunLayout, s.faces[:0]
	for i, splits := 0, s.split(ends[:0], view, scene, most); i+1 < len(splits); i++ {
		distance, radius := sliceSphere(view, splits[i], splits[i+1])
		f := face{origin: scene.centre(), forward: forward, depthScale: 1 / depth, reach: float32(math.Inf(1))}
		centre := eye.Add(ahead.Mul(distance))
		wholeX, wholeY := s.span(&f.origin, &f.right, right, centre, radius, scene), s.span(&f.origin, &f.up, up, centre, radius, scene)
		if i >= before || s.faces[:before][i] != f {
			s.turn(i)
		}
		if s.faces = append(s.faces, f); wholeX && wholeY {
			break
		}
	}
}

// span fits one axis of a cascade around a sphere, or around the whole scene if that is narrower.
func (s *sun) span(origin, scaled *mgl32.Vec3, axis, centre mgl32.Vec3, radius float32, scene *Box) (whole bool) {
	half := radius / (1 - cascadeBlend - cascadeStep/2)
	if _, high := scene.along(scene.centre(), axis); high/(1-cascadeBlend) <= half {
		*scaled = axis.Mul((1 - cascadeBlend) / max(high, half/64))
		return true
	}
	inner := float32(max(s.live.tile.Size, leastCube)/4 - border)
	step := half / inner * float32(int(inner*cascadeStep))
	steps := math.Round(float64(centre.Sub(scene.centre()).Dot(axis) / step))
	*origin, *scaled = origin.Add(axis.Mul(float32(steps)*step)), axis.Mul(1/half)
	return false
}

// split appends the distances between the cascades. They do not change as the camera turns, and seldom as it moves.
func (s *sun) split(ends []float32, view *View, scene *Box, most float32) []float32 {
	eye := view.Camera.Position()
	near, far := view.Camera.Range()
	if view.Camera.Orthographic() {
		low, high := scene.along(eye, view.Camera.Forward())
		width := 2 * view.Camera.Unproject(1, 1, 0).Sub(view.Camera.Unproject(0, 0, 0)).Len()
		step := width / 2
		near, far = max(near, float32(math.Floor(float64(low/step)))*step), min(far, float32(math.Ceil(float64(high/step)))*step)
		count := int(max(min((far-near)/width, maxCascades), 1))
		for i := 0; i <= count && near < far; i++ {
			ends = append(ends, near+(far-near)*float32(i)/float32(count))
		}
		return ends
	}
	var farthest mgl32.Vec3
	for i := range 3 {
		farthest[i] = max(eye[i]-scene.Min[i], scene.Max[i]-eye[i])
	}
	gap := float32(math.Sqrt(float64(scene.distance2(eye))))
	far = min(far, farthest.Len(), max(most, 16*gap))
	// Little is ever nearer than a metre, unless the whole scene is small.
	start := min(max(gap, min(1, far/16), far/(1<<cascadeOctaves)), far/2)
	if !(s.far >= far && s.far < 2*far) {
		s.far = float32(math.Exp2(math.Ceil(2*math.Log2(float64(far))) / 2))
	}
	if !(s.near <= 1.5*start && s.near > start/3) {
		s.near = float32(math.Exp2(math.Floor(math.Log2(float64(start)))))
	}
	octaves := math.Log2(float64(s.far / s.near))
	count := max(min(int(octaves+0.5), maxCascades), 1)
	ends = append(ends, 0)
	for i := 1; i <= count; i++ {
		ends = append(ends, s.near*float32(math.Exp2(octaves*float64(i)/float64(count))))
	}
	return ends
}

// sliceSphere returns the sphere around a slice of a view, whose centre is a distance along its axis.
func sliceSphere(view *View, near, far float32) (distance, radius float32) {
	off2 := func(distance float32) (most float32) {
		for corner := range 4 {
			p := view.Camera.Unproject(float32(corner&1*2-1), float32(corner&2-1), distance).Vec2()
			most = max(most, p.Dot(p))
		}
		return most
	}
	nearOff2, farOff2 := off2(near), off2(far)
	distance = mgl32.Clamp((near+far)/2+(farOff2-nearOff2)/(2*(far-near)), near, far)
	radius2 := max(nearOff2+(distance-near)*(distance-near), farOff2+(far-distance)*(far-distance))
	// In steps, so that a zoom or a jitter does not rescale the cascade every frame.
	return distance, float32(math.Exp2(math.Ceil(4*math.Log2(float64(radius2))) / 8))
}
