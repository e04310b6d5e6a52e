package table

import (
	"image"
	"math"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/sconce3d/sconce/gpu/camera"
)

// rectMargin is the pixels beside a projector whose depth gives the normal of those inside it.
const rectMargin = 3

// Rect returns the pixels in which a box can appear. The box is the cube from -1 to 1 under a transform,
// and the camera may be inside it.
func Rect(view camera.View, width, height int, worldFromBox mgl32.Mat4) image.Rectangle {
	// Subtracting first keeps the box precise far from the origin.
	worldFromBox.SetCol(3, worldFromBox.Col(3).Vec3().Sub(view.Position()).Vec4(1))
	x, y, z, centre := view.ViewFromWorld.Mat3().Mat4().Mul4(worldFromBox).Cols()
	var corners [8]mgl32.Vec4
	for i := range corners {
		corners[i] = centre.Add(x.Mul(float32(i&1*2 - 1))).Add(y.Mul(float32(i&2 - 1))).Add(z.Mul(float32(i&4/2 - 1)))
	}

	inf := float32(math.Inf(1))
	low, high := mgl32.Vec2{inf, inf}, mgl32.Vec2{-inf, -inf}
	include := func(point mgl32.Vec4) {
		clip := view.ClipFromView.Mul4x1(point)
		u, v := 0.5+0.5*clip[0]/clip[3], 0.5-0.5*clip[1]/clip[3]
		low, high = mgl32.Vec2{min(low[0], u), min(low[1], v)}, mgl32.Vec2{max(high[0], u), max(high[1], v)}
	}
	near, _ := view.Range()
	for i, a := range corners {
		if -a[2] < near {
			continue
		}
		include(a)
		for bit := 1; bit < len(corners); bit *= 2 {
			if b := corners[i^bit]; -b[2] < near {
				cut := a.Add(b.Sub(a).Mul((-near - a[2]) / (b[2] - a[2])))
				include(mgl32.Vec4{cut[0], cut[1], -near, 1})
			}
		}
	}
	if !(low[0] < 1 && low[1] < 1 && high[0] > 0 && high[1] > 0) {
		return image.Rectangle{}
	}
	pixel := func(v float32, size int) int { return int(mgl32.Clamp(v, 0, 1) * float32(size)) }
	rect := image.Rect(pixel(low[0], width), pixel(low[1], height), pixel(high[0], width)+1, pixel(high[1], height)+1)
	return rect.Inset(-rectMargin).Intersect(image.Rect(0, 0, width, height))
}
