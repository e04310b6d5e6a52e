package shgpu

import (
	"fmt"
	"math"
	"testing"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/oliverbestmann/webgpu/wgpu"

	"github.com/sconce3d/sconce/gpu/gputest"
	"github.com/sconce3d/sconce/sh"
)

func sunAt(degrees float64) mgl32.Vec3 {
	up, level := math.Sincos(degrees * math.Pi / 180)
	return mgl32.Vec3{float32(0.6 * level), float32(up), float32(0.8 * level)}
}

func (h *host) setAtmosphere(a sh.Atmosphere) {
	gputest.Run(h.t, func(encoder *wgpu.CommandEncoder) error { return h.SetAtmosphere(encoder, nil, a) })
}

func TestDump(t *testing.T) {
	h := newHost(t, sh.SkyConfig{})
	for _, d := range []float64{90, 60, 45, 30, 15, 10, 5, 2, 0, -1.5, -3, -4.5, -6, -7.5, -9, -10.5, -12, -14, -16, -18, -30, -90} {
		a := sh.Atmosphere{TowardSun: sunAt(d), Haze: 1}
		h.setAtmosphere(a)
		r := h.read([]mgl32.Vec3{{0, 1, 0}, {0, -1, 0}, sunAt(0), sunAt(180)}, 1)
		_, lux := a.Light()
		fmt.Printf("%5.1f sun %.3f E %.3f down %.2f zen %.3f near %.2f far %.3f\n", d, lux, r[0].irradiance, r[1].irradiance, r[0].background, r[2].background, r[3].background)
	}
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
