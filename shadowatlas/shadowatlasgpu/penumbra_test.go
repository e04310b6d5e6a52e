package shadowatlasgpu

import (
	"math"
	"slices"
	"testing"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/stretchr/testify/assert"

	"github.com/sconce3d/sconce/shadowatlas"
)

var overhead = mgl32.Vec3{0, 4, 0}

// Each is a question but for its point. A sun shines from where the lamp is.
var sizedLights = map[string]question{
	"ball":      {Lamp: overhead, Radius: 0.3},
	"spot":      {Lamp: overhead, Radius: 0.3, Direction: mgl32.Vec3{0.1, -1, 0}},
	"rectangle": {Lamp: overhead, HalfX: mgl32.Vec3{0.6, 0.2, 0}, HalfY: mgl32.Vec3{0, 0, 0.2}},
	"line":      {Lamp: overhead, HalfX: mgl32.Vec3{0.5, 0, 0.3}},
	"sun":       {Lamp: mgl32.Vec3{0.3, 1, 0.1}, Radius: 0.08, IsSun: 1},
}

// askAlongX returns the mean answer, over the noise, at points on a floor under the boxes.
func askAlongX(h *host, light question, boxes []box, xs []float32) []float32 {
	const noises = 32
	if h.SetSun(0, light.Lamp.Mul(-float32(light.IsSun))); light.IsSun == 0 {
		h.SetLamp(0, shadowatlas.Lamp{Position: light.Lamp, Direction: light.Direction, OuterCone: 0.9, Intensity: 1})
	}
	floor := boxAt(up.Mul(-0.5), mgl32.Vec3{8, 0.5, 8}, shadowatlas.Stills)
	h.render(shadowatlas.Frame{Views: []shadowatlas.View{looking(0, mgl32.Vec3{0, 3, 4}, mgl32.Vec3{})}}, append(slices.Clip(boxes), floor))
	var questions []question
	for _, x := range xs {
		light.Point, light.Normal, light.Word = mgl32.Vec3{x}, up, h.Word(0)
		questions = append(questions, slices.Repeat([]question{light}, noises)...)
	}
	means := make([]float32, len(xs))
	for i, answer := range h.ask(0, questions) {
		means[i/noises] += answer / noises
	}
	return means
}

// unblocked casts rays at a light, and returns the share of its lux that arrives.
func unblocked(light question, boxes []box, point mgl32.Vec3) float32 {
	const rays = 1000
	var arrives, all float32
	for i := range rays {
		u, v := (float64(i)+0.5)/rays, math.Mod(float64(i)/math.Phi, 1)
		ray := light.Lamp.Sub(point).Add(light.HalfX.Mul(float32(2*u - 1))).Add(light.HalfY.Mul(float32(2*v - 1)))
		if radius := light.Radius; radius > 0 {
			if light.IsSun != 0 {
				ray, radius = light.Lamp.Normalize().Mul(100), 100*radius
			}
			x := ray.Cross(mgl32.Vec3{0, 0, 1}).Normalize().Mul(radius * float32(math.Sqrt(u)))
			sin, cos := math.Sincos(2 * math.Pi * v)
			ray = ray.Add(x.Mul(float32(cos))).Add(x.Cross(ray.Normalize()).Mul(float32(sin)))
		}
		lux := ray[1] / (ray.LenSqr() * ray.LenSqr())
		if all += lux; !blocked(boxes, point, ray) {
			arrives += lux
		}
	}
	return arrives / all
}

func plate(fromX, toX, height float32) box {
	return boxAt(mgl32.Vec3{(fromX + toX) / 2, height, 0}, mgl32.Vec3{(toX - fromX) / 2, 0.002, 3}, shadowatlas.Stills)
}

func steps(from, to float32, count int) (xs []float32) {
	for i := range count {
		xs = append(xs, from+(to-from)*float32(i)/float32(count-1))
	}
	return xs
}

func TestPenumbrasAgreeWithRayCasts(t *testing.T) {
	for scene, boxes := range map[string][]box{
		"low plate":  {plate(0, 3, 0.5)},
		"high plate": {plate(0, 3, 2.5)},
		// One width for both would blur the low plate's edge, and sharpen the slats'.
		"slats over a plate": {plate(0.5, 3, 0.5), plate(-0.3, -0.2, 2.5), plate(0, 0.1, 2.5), plate(0.4, 0.5, 2.5)},
	} {
		for name, light := range sizedLights {
			xs := steps(-1.5, 1.5, 61)
			var mean, worst float32
			for i, got := range askAlongX(newHost(t, shadowatlas.Config{Size: 2048, MaxTile: 1024}), light, boxes, xs) {
				off := mgl32.Abs(got - unblocked(light, boxes, mgl32.Vec3{xs[i]}))
				mean, worst = mean+off/float32(len(xs)), max(worst, off)
			}
			assert.Less(t, mean, float32(0.015), "%s, %s", scene, name)
			assert.Less(t, worst, float32(0.2), "%s, %s", scene, name) // where a penumbra is as narrow as a texel
		}
	}
}

func TestSoftShadowsLeaveAnOpenFloorLit(t *testing.T) {
	for name, light := range sizedLights {
		light.Lamp[1] /= 8
		light.HalfX[1], light.Direction = 0, mgl32.Vec3{}
		assert.InDelta(t, 1, slices.Min(askAlongX(newHost(t, shadowatlas.Config{Size: 1024}), light, nil, steps(-7, 7, 50))), 0.001, name)
	}
}

// The map has no texel of the roof where the slats are over it.
func TestNoLightLeaksThroughWhatAnotherCasterHides(t *testing.T) {
	roof := boxAt(up.Mul(0.2), mgl32.Vec3{12, 0.002, 12}, shadowatlas.Stills)
	boxes := []box{roof, plate(-0.3, -0.2, 2.5), plate(0.2, 0.5, 3), plate(0.8, 1, 1)}
	for name, light := range sizedLights {
		assert.InDelta(t, 0, slices.Max(askAlongX(newHost(t, shadowatlas.Config{Size: 2048, MaxTile: 1024}), light, boxes, steps(-2, 2, 100))), 0.001, name)
	}
}

// From the light's centre, the high bar hides a stretch of the low one.
func TestAShadowGoesOnBehindAnotherCaster(t *testing.T) {
	for _, name := range []string{"ball", "rectangle"} {
		for _, aside := range []float32{0, 0.17} {
			boxes := []box{plate(-0.06, 0.06, 2.5), boxAt(mgl32.Vec3{0, 0.15, aside}, mgl32.Vec3{3, 0.002, 0.09}, shadowatlas.Stills)}
			light, xs := sizedLights[name], steps(-0.2, 0.2, 21)
			for i, got := range askAlongX(newHost(t, shadowatlas.Config{Size: 2048, MaxTile: 1024}), light, boxes, xs) {
				assert.InDelta(t, unblocked(light, boxes, mgl32.Vec3{xs[i]}), got, 0.08, "%s, %v m aside, at %v", name, aside, xs[i])
			}
		}
	}
}
