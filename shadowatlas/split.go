package shadowatlas

import (
	"math"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/sconce3d/sconce/gpu/aabb"
)

// The most octaves that the usual cascades span, and that all do. More would leave each too coarse at its near end.
const usualOctaves, maxOctaves = 10, 16

// split appends the distances between the cascades. They do not change as the camera turns, and seldom as it moves.
func (s *sun) split(ends []float32, view *View, scene *aabb.Box, most float32) []float32 {
	if view.Camera.Orthographic() {
		return s.splitEvenly(ends, view, scene)
	}
	eye := view.Camera.Position()
	_, far := view.Camera.Range()
	var farthest mgl32.Vec3
	for i := range 3 {
		farthest[i] = max(eye[i]-scene.Min[i], scene.Max[i]-eye[i])
	}
	gap := float32(math.Sqrt(float64(distance2(scene, eye))))
	far = min(far, farthest.Len(), max(most, 16*gap))
	// Little is ever nearer than a metre, unless the whole scene is small.
	start := min(max(gap, min(1, far/16), far/(1<<maxOctaves)), far/2)
	if !(s.far >= far && s.far < 2*far) {
		s.far = float32(math.Exp2(math.Ceil(2*math.Log2(float64(far))) / 2))
	}
	if !(s.near <= 1.5*start && s.near > start/3) {
		s.near = float32(math.Exp2(math.Floor(math.Log2(float64(start)))))
	}
	octaves := math.Log2(float64(s.far / s.near))
	count := max(min(int(octaves+0.5), usualCascades), 1)
	if octaves > usualOctaves+0.25 {
		count = maxCascades
	}
	ends = append(ends, 0)
	for i := 1; i <= count; i++ {
		ends = append(ends, s.near*float32(math.Exp2(octaves*float64(i)/float64(count))))
	}
	return ends
}

// splitEvenly divides the stretch of an orthographic view that passes through the scene.
func (s *sun) splitEvenly(ends []float32, view *View, scene *aabb.Box) []float32 {
	c := &view.Camera
	eye, ahead, worldFromView := c.Position(), c.Forward(), c.ViewFromWorld.Mat3().Transpose()
	var window aabb.Box // around the picture, at a distance of 0
	for corner := range 4 {
		p := eye.Add(worldFromView.Mul3x1(c.Unproject(float32(corner&1*2-1), float32(corner&2-1), 0)))
		if corner == 0 {
			window = aabb.Box{Min: p, Max: p}
		}
		window.Grow(&aabb.Box{Min: p, Max: p})
	}
	near, far := c.Range()
	for i, speed := range ahead {
		if speed != 0 {
			from, to := (scene.Min[i]-window.Max[i])/speed, (scene.Max[i]-window.Min[i])/speed
			near, far = max(near, min(from, to)), min(far, max(from, to))
		}
	}
	if !(near < far) {
		return ends
	}
	width := distance(c.Unproject(-1, -1, 0), c.Unproject(1, 1, 0))
	if length := max(far-near, width/4); !(s.length >= length && s.length < 2*length) {
		s.length = 1.25 * length
	}
	count := int(min(s.length/width+1, usualCascades))
	for i := range count + 1 {
		ends = append(ends, near+s.length*float32(i)/float32(count))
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
