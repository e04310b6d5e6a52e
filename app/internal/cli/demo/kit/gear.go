package kit

import (
	"math"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/sconce3d/sconce/app/asset"
)

// Gear returns a spoked wheel about the Z axis, with a tooth on +X. Its radius is pitch times teeth,
// so that gears of one pitch mesh.
func Gear(teeth int, pitch, depth float32, material *asset.Material) *asset.Model {
	const spokes = 5
	set, radius := NewSet(), pitch*float32(teeth)
	ring := func(outer, inner, half float32) {
		outline := []mgl32.Vec2{{inner, -half}, {outer, -half}, {outer, half}, {inner, half}, {inner, -half}}
		set.Add(Lathe(40, outline...), material, asset.At(0, 0, 0).Turned(0, math.Pi/2))
	}
	ring(radius-pitch, radius-4*pitch, depth/2)
	ring(radius/4, 0, 0.7*depth)
	around := func(count int, from, to, width, depth float32) {
		for i := range count {
			turned := asset.At(0, 0, 0)
			turned.Rotation = mgl32.QuatRotate(2*math.Pi*float32(i)/float32(count), mgl32.Vec3{0, 0, 1})
			set.In(turned).Box(material, asset.At((from+to)/2, 0, 0), to-from, width, depth)
		}
	}
	around(teeth, radius-2*pitch, radius+1.1*pitch, 2.8*pitch, 0.98*depth)
	around(spokes, 0, radius-3*pitch, 2.6*pitch, depth/2)
	return set.Model()
}
