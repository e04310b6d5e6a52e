package shgpu

import (
	"math"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/x448/float16"
)

// sum3 adds up pixels or directions. It is a struct because Go keeps those in registers, and not
// arrays such as mgl64.Vec3, which are several times slower over an image.
type sum3 struct{ x, y, z float64 }

func (s sum3) plus(other sum3, weight float64) sum3 {
	return sum3{s.x + other.x*weight, s.y + other.y*weight, s.z + other.z*weight}
}

func (s sum3) vec() mgl32.Vec3 { return mgl32.Vec3{float32(s.x), float32(s.y), float32(s.z)} }

// lightOf reads a pixel, and blacks out the channels that are negative or not finite.
func lightOf(pixel *mgl32.Vec3) sum3 {
	return sum3{usable(pixel[0]), usable(pixel[1]), usable(pixel[2])}
}

func usable(value float32) float64 {
	if value > 0 && value <= math.MaxFloat32 {
		return float64(value)
	}
	return 0
}

func (s sum3) brightest() float64 { return max(s.x, s.y, s.z) }

type halfTexel [4]float16.Float16

func (t *halfTexel) set(light sum3, factor float64) {
	t[0] = float16.Fromfloat32(float32(light.x * factor))
	t[1] = float16.Fromfloat32(float32(light.y * factor))
	t[2] = float16.Fromfloat32(float32(light.z * factor))
}
