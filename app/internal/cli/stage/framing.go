package stage

import (
	"math"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/sconce3d/sconce/app/asset"
)

// flattering looks from the front, the right and above: nearly head on at something flat like a
// sign, and from further round at something with depth.
func flattering(box asset.Box) mgl32.Quat {
	var depth float32
	if size := box.Size(); box.Finite() && size[2] > 0 {
		depth = min(size[2]/size[1], 1)
	}
	return asset.At(0, 0, 0).Turned(0.15+0.45*depth, -0.15-0.33*depth).Rotation
}

const (
	framingFovY   = 0.6
	framingMargin = 1.08
)

// Framing returns the shot from a direction that just holds a box.
func Framing(box asset.Box, aspect float32, rotation mgl32.Quat) Shot {
	if !box.Finite() || box.Size().Len() == 0 {
		box = asset.Box{Min: mgl32.Vec3{-1, -1, -1}, Max: mgl32.Vec3{1, 1, 1}}
	}
	slope := float32(math.Tan(framingFovY/2)) / framingMargin
	slopes := mgl32.Vec2{slope * aspect, slope}
	// In the camera's axes, push each side of the frustum in until it touches a corner.
	far := float32(math.Inf(1))
	low, high := mgl32.Vec2{far, far}, mgl32.Vec2{-far, -far}
	half := box.Size().Mul(0.5)
	for i := range 8 {
		corner := rotation.Conjugate().Rotate(mgl32.Vec3{
			half[0] * float32(i&1*2-1), half[1] * float32(i&2-1), half[2] * float32(i&4/2-1),
		})
		for axis, s := range slopes {
			low[axis], high[axis] = min(low[axis], corner[axis]-s*corner[2]), max(high[axis], corner[axis]+s*corner[2])
		}
	}
	span := high.Sub(low)
	distance := max(span[0]/(2*slopes[0]), span[1]/(2*slopes[1]), framingMargin*half.Len())
	at := asset.At(box.Centre().Add(rotation.Rotate(low.Add(high).Mul(0.5).Vec3(distance))).Elem())
	at.Rotation = rotation
	return Shot{asset.Camera{Name: "framing", FovY: framingFovY, Near: half.Len() / 500}, at}
}
