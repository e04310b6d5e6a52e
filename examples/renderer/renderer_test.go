package main

import (
	"image"
	"math"
	"testing"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/stretchr/testify/assert"

	"github.com/sconce3d/sconce/gpu"
	"github.com/sconce3d/sconce/gpu/camera"
	"github.com/sconce3d/sconce/sh"
)

// Each channel has a closed form of its own. The wall is pure red, so on the floor green is the sun
// alone, blue the lamp alone, and red less green what the wall bounces.
func TestPixelsMatchClosedForms(t *testing.T) {
	type v = mgl32.Vec3
	const red, green, blue = 0, 1, 2
	const floor, mirror, wall = 0.02, 0.1, 0.8 // albedos: the first two dark, so that a second bounce is slight
	const lux, candela = 100.0, 50.0
	const sunAngle, lampRadius = 0.1, 0.15
	scope := gpu.NewScope(openDevice())
	defer scope.Device().Release()
	defer scope.Release()
	r := newRenderer(scope, scene{
		solids: []solid{
			box(v{0, -0.2, -4}, v{8, 0, 4}, material{albedo: v{floor, floor, floor}}),
			box(v{-0.2, 0, -4}, v{0, 4, 4}, material{albedo: v{wall, 0, 0}}),
			box(v{5.5, 1, 1.5}, v{6.5, 1.05, 2.5}, material{}),
			box(v{2.5, 0, -3}, v{3.5, 0.01, -2}, material{v{mirror, mirror, mirror}, 1, 1}),
		},
		lamps:        []lamp{{position: v{6, 2, 1}, reach: 6, candela: v{0, 0, candela}}},
		sunDirection: v{-0.8, -0.6, 0},
		sunLux:       v{lux, lux, 0},
		sky:          sh.Panorama{Width: 1, Height: 1, Pixels: []v{{}}},
		sunAngle:     sunAngle,
		lampRadius:   lampRadius,
	})
	// look returns the mean of the pixels around a point, which evens out a soft shadow's noise.
	look := func(at v) (mean mgl32.Vec4) {
		const side = 15
		for _, pixel := range r.picture(camera.View{
			ViewFromWorld: mgl32.LookAtV(at.Add(v{1.5, 0.7, 0}), at, v{0, 1, 0}),
			ClipFromView:  camera.Perspective(0.005, 1, 0.1, 100, camera.Ordinary),
		}, image.Pt(side, side)) {
			mean = mean.Add(pixel.Mul(1.0 / (side * side)))
		}
		return mean
	}

	sunlit := floor / math.Pi * lux * 0.6
	assert.InEpsilon(t, sunlit, look(v{4.7, 0, 0})[green], 0.01, "the sun")
	assert.Less(t, float64(look(v{4.7, 0, 2})[green]), 0.01*sunlit, "the sun's shadow")

	lamplit := floor / math.Pi * candela / (2 * 2) * (1 - math.Pow(2.0/6, 4))
	assert.InEpsilon(t, lamplit, look(v{6, 0, 1})[blue], 0.01, "under the lamp")
	assert.Less(t, float64(look(v{6, 0, 3})[blue]), 0.01*lamplit, "the lamp's shadow")

	// An edge that is half a radius from the middle of a light's disc leaves this share of it, or the rest.
	most := 1 - (math.Acos(0.5)-0.5*math.Sqrt(0.75))/math.Pi
	// The slab's side at z = 1.5 is along the sun's way, which reaches the floor 1/0.6 m on.
	offset := float32(0.5 * math.Tan(sunAngle/2) / 0.6)
	assert.InDelta(t, most, float64(look(v{4.7, 0, 1.5 - offset})[green])/sunlit, 0.1, "the sun's penumbra, outside")
	assert.InDelta(t, 1-most, float64(look(v{4.7, 0, 1.5 + offset})[green])/sunlit, 0.1, "and inside")
	// The plane through the slab's top edge at x = 6.5 that passes half a radius from the lamp meets the floor here.
	lean := math.Atan2(0.5, 0.95) + math.Asin(0.5*lampRadius/math.Hypot(0.5, 0.95))
	at := v{float32(6.5 + 1.05*math.Tan(lean)), 0, 3}
	far := float64(at.Sub(v{6, 2, 1}).Len())
	unshadowed := floor / math.Pi * candela * 2 / (far * far * far) * (1 - math.Pow(far/6, 4))
	assert.InDelta(t, most, float64(look(at)[blue])/unshadowed, 0.1, "the lamp's penumbra")

	// The share of a floor point's sky that the wall fills, at distance d in front of its middle.
	const d, tall, halfWide = 1.5, 4.0, 4.0
	slant := math.Hypot(d, tall)
	share := (math.Atan(halfWide/d) - d/slant*math.Atan(halfWide/slant)) / math.Pi
	wallRadiance := wall / math.Pi * lux * 0.8
	near := look(v{d, 0, 0})
	assert.InEpsilon(t, floor*share*wallRadiance, near[red]-near[green], 0.1, "red bounces off the wall")
	assert.InEpsilon(t, sunlit, near[green], 0.01, "and green does not")

	seen := look(v{0, 1.41, -2.5})[red]
	assert.InEpsilon(t, wallRadiance, seen, 0.05, "the wall")
	assert.InEpsilon(t, mirror*seen, look(v{3, 0.01, -2.5})[red], 0.01, "that point in the mirror")
}
