package shgpu

import (
	"fmt"
	"math"
	"strings"
	"testing"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/oliverbestmann/webgpu/wgpu"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/sconce3d/sconce/gpu/gputest"
	"github.com/sconce3d/sconce/gpu/wgsl"
	"github.com/sconce3d/sconce/sh"
)

func sunAt(degrees float64) mgl32.Vec3 {
	up, level := math.Sincos(degrees * math.Pi / 180)
	return mgl32.Vec3{float32(0.6 * level), float32(up), float32(0.8 * level)}
}

func (h *host) setAtmosphere(a sh.Atmosphere) {
	gputest.Run(h.t, func(encoder *wgpu.CommandEncoder) error { return h.SetAtmosphere(encoder, nil, a) })
}

func directionsOf(p sh.Panorama) (directions []mgl32.Vec3) {
	for i := range p.Pixels {
		directions = append(directions, gridOf(p).Direction(i%p.Width, i/p.Width))
	}
	return directions
}

func luminance(c mgl32.Vec3) float32 { return c.Dot(mgl32.Vec3{0.2126, 0.7152, 0.0722}) }

// meanError is that of one field of some readings, over the mean of what they should be.
func meanError(want []mgl32.Vec3, got []reading, field func(reading) mgl32.Vec3) float32 {
	var wrong, all float32
	for i := range want {
		wrong, all = wrong+field(got[i]).Sub(want[i]).Len(), all+want[i].Len()
	}
	return wrong / all
}

func TestAtmosphere(t *testing.T) {
	h := newHost(t, sh.SkyConfig{CubeSize: sh.MinCubeSize})
	up := []mgl32.Vec3{{0, 1, 0}}

	t.Run("matches the reference", func(t *testing.T) {
		for _, a := range []sh.Atmosphere{{TowardSun: sunAt(50), Haze: 1}, {TowardSun: sunAt(4), Haze: 30}, {TowardSun: sunAt(-5)}, {TowardSun: sunAt(-40), Haze: 1}} {
			h.setAtmosphere(a)
			want, normals := a.Panorama(16, 32), spread(40)
			background := meanError(want.Pixels, h.read(directionsOf(want), 0), func(r reading) mgl32.Vec3 { return r.background })
			diffuse := meanError(prefiltered(want, normals, 1), h.read(normals, 0), func(r reading) mgl32.Vec3 { return r.irradiance.Mul(1 / math.Pi) })
			assert.Less(t, background, float32(0.02), a)
			assert.Less(t, diffuse, float32(0.04), a)
			for _, roughness := range []float64{0.63, 1} {
				specular := meanError(prefiltered(want, normals, roughness), h.read(normals, roughness), func(r reading) mgl32.Vec3 { return r.specular })
				assert.Less(t, specular, float32(0.12), a)
			}
		}
	})
	t.Run("a high sun balances it", func(t *testing.T) {
		for _, degrees := range []float64{40, 60, 90} {
			a := sh.Atmosphere{TowardSun: sunAt(degrees), Haze: 1}
			h.setAtmosphere(a)
			_, sun := a.Light()
			shade := h.read(up, 0)[0].irradiance
			assert.InDelta(t, 5, luminance(sun), 0.3)
			assert.InDelta(t, 0.29, luminance(shade)/luminance(sun), 0.045, "a quarter to a third")
			assert.InDelta(t, 1.9, shade[2]/shade[0], 0.5, "the shade is cool")
		}
	})
	t.Run("dusk falls evenly", func(t *testing.T) {
		var last float32
		entries := h.Entries(0)
		for degrees := 20.0; degrees >= -12; degrees-- {
			h.setAtmosphere(sh.Atmosphere{TowardSun: sunAt(degrees)})
			now := luminance(h.read(up, 0)[0].irradiance)
			assert.True(t, last == 0 || now < last && now > last/2, "from %v to %v lux at %v degrees", last, now, degrees)
			last = now
		}
		assert.InDelta(t, 0.008, last, 0.005)
		assert.Equal(t, entries, h.Entries(0), "nothing is made anew")
	})
	t.Run("the same one wakes no probes", func(t *testing.T) {
		h.setAtmosphere(sh.Atmosphere{})
		generation := h.generation
		h.setAtmosphere(sh.Atmosphere{TowardSun: mgl32.Vec3{float32(math.NaN())}})
		assert.Equal(t, generation, h.generation)
		h.setAtmosphere(sh.Atmosphere{TowardSun: sunAt(80)})
		assert.Greater(t, h.generation, generation)
		assert.ErrorContains(t, h.SetAtmosphere(nil, nil, sh.Atmosphere{Haze: -1}), "haze")
	})
}

func TestAnySkyTurnsAndDims(t *testing.T) {
	h, turn := newHost(t, sh.SkyConfig{CubeSize: sh.MinCubeSize}), mgl32.QuatRotate(2, mgl32.Vec3{1, 2, 3}.Normalize())
	sunny := paint(128, 64, gradient)
	addSun(sunny, 20, 10, mgl32.Vec3{9, 8, 7})
	directions, turned := spread(50), spread(50)
	for i := range turned {
		turned[i] = turn.Rotate(turned[i])
	}
	for _, set := range []func(){
		func() { h.setAtmosphere(sh.Atmosphere{TowardSun: sunAt(10), Haze: 5}) },
		func() { gputest.Run(t, func(encoder *wgpu.CommandEncoder) error { return h.Set(encoder, nil, sunny) }) },
	} {
		require.NoError(t, h.Adjust(turn, 0.25))
		set()
		got, entries := h.read(turned, 0.4), h.Entries(0)
		require.NoError(t, h.Adjust(mgl32.Quat{}, 1))
		for i, want := range h.read(directions, 0.4) {
			near(t, want.background, got[i].background.Mul(4), 0.005)
			near(t, want.irradiance, got[i].irradiance.Mul(4), 0.005)
			near(t, want.specular, got[i].specular.Mul(4), 0.005)
		}
		assert.Equal(t, entries, h.Entries(0))
	}
	assert.ErrorContains(t, h.Adjust(turn, -1), "intensity")
	assert.ErrorContains(t, h.Adjust(mgl32.Quat{W: float32(math.NaN())}, 1), "rotation")
}

// newViewer reads haze in place of irradiance and reflections, and takes a pixel's angle for the roughness.
func newViewer(t *testing.T) *host {
	h := newHost(t, sh.SkyConfig{})
	text := strings.Replace(readerText, "sh_sky_background(q.xyz), sh_sky_irradiance(q.xyz), sh_sky_specular(q.xyz, q.w)",
		"sh_sky_view(normalize(q.xyz), q.w), sh_sky_haze(q.xyz).light, sh_sky_haze(q.xyz).through", 1)
	h.pipeline = h.scope.ComputePipeline(h.scope.Shader("viewer", wgsl.Join(sh.SkyShader(wgsl.Slot{Binding: 2}), wgsl.File("viewer.wgsl", text))), "main", h.layout)
	return h
}

func TestHazeVeilsWhatIsFarUntilItIsTheSky(t *testing.T) {
	h, white := newViewer(t), mgl32.Vec3{1, 1, 1}
	points := []mgl32.Vec3{{0, 0, 10}, {1030, 0, 0}, {0, -1030, 0}, {1e7, 0, 0}, {-1e7, 1e6, 0}, {0, 1e6, 0}}
	clear := func() {
		assert.False(t, h.HasHaze())
		for _, r := range h.read(points, 0) {
			assert.Equal(t, [2]mgl32.Vec3{{}, white}, [2]mgl32.Vec3{r.irradiance, r.specular})
		}
	}
	clear()
	h.setAtmosphere(sh.Atmosphere{TowardSun: sunAt(20)})
	clear()
	for haze, greenPerKilometre := range map[float32]float64{0.5: 0.0293, 1: 0.0586, 11: 0.5786} {
		h.setAtmosphere(sh.Atmosphere{TowardSun: sunAt(20), Haze: haze})
		assert.True(t, h.HasHaze())
		got := h.read(points, 0)
		assert.Equal(t, [2]mgl32.Vec3{{}, white}, [2]mgl32.Vec3{got[0].irradiance, got[0].specular}, "a room has none")
		for _, r := range got[1:3] {
			assert.InEpsilon(t, math.Exp(-greenPerKilometre), r.specular[1], 0.001)
			assert.Greater(t, r.irradiance[2], r.irradiance[0], "it is blue")
		}
		for _, r := range got[3:] {
			near(t, r.background, r.irradiance, 0.005)
		}
	}
}

func TestStarsAndMoonKeepTheirLightAsPixelsCrossThem(t *testing.T) {
	const side, pixel = 200, 0.001
	h, moon := newViewer(t), mgl32.Vec3{0.3, 0.8, 0.2}.Normalize()
	h.setAtmosphere(sh.Atmosphere{TowardSun: moon.Mul(-1)})
	// shine measures the light beyond the background, in a picture about a direction.
	shine := func(centre mgl32.Vec3, shift float32) (sum, peak float32) {
		right := centre.Cross(mgl32.Vec3{0, 1, 0}).Normalize()
		var rays []mgl32.Vec3
		for i := range side * side {
			rays = append(rays, centre.Add(right.Mul(pixel*(float32(i%side-side/2)+shift))).Add(right.Cross(centre).Mul(pixel*(float32(i/side-side/2)+shift))))
		}
		bare := h.read(rays, 0)
		for i, r := range h.read(rays, pixel) {
			light := r.background[1] - bare[i].background[1]
			sum, peak = sum+light, max(peak, light)
		}
		return sum, peak
	}
	for _, centre := range []mgl32.Vec3{moon, mgl32.Vec3{-1, 1, 1}.Normalize()} {
		want, peak := shine(centre, 0)
		require.Greater(t, peak, float32(0.01))
		for _, shift := range []float32{0.25, 0.5} {
			got, _ := shine(centre, shift)
			assert.InEpsilon(t, want, got, 0.04)
		}
	}
	h.setAtmosphere(sh.Atmosphere{TowardSun: moon, NoDiscs: true})
	byDay, _ := shine(moon, 0)
	assert.Zero(t, byDay)
}

func BenchmarkSetAtmosphere(b *testing.B) {
	for _, degrees := range []float64{40, -5} {
		b.Run(fmt.Sprint(degrees), func(b *testing.B) {
			h, a := newHost(b, sh.SkyConfig{}), sh.Atmosphere{TowardSun: sunAt(degrees), Haze: 1}
			h.setAtmosphere(a)
			gputest.Device(b).Poll(true, nil)
			b.ReportAllocs()
			for b.Loop() {
				a.TowardSun[0] += 1e-4
				h.setAtmosphere(a)
				gputest.Device(b).Poll(true, nil)
			}
		})
	}
}
