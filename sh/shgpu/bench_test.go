package shgpu

import (
	"testing"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/oliverbestmann/webgpu/wgpu"

	"github.com/sconce3d/sconce/gpu"
	"github.com/sconce3d/sconce/gpu/gputest"
	"github.com/sconce3d/sconce/sh"
)

func BenchmarkSet(b *testing.B) {
	for _, c := range []struct {
		name     string
		panorama sh.Panorama
	}{
		{"uniform", flat(1, 1, white)},
		{"256", paint(256, 128, gradient)},
		{"1k", paint(1024, 512, gradient)},
		{"4k", paint(4096, 2048, gradient)},
	} {
		b.Run(c.name, func(b *testing.B) {
			h := newHost(b, sh.SkyConfig{})
			h.set(c.panorama)
			gputest.Bench(b, func(encoder *wgpu.CommandEncoder, timer *gpu.Timer) error {
				return h.Set(encoder, timer, c.panorama)
			})
		})
	}
}

var white = mgl32.Vec3{1, 1, 1}

// gradient rises along another axis in each channel.
func gradient(direction mgl32.Vec3) mgl32.Vec3 { return white.Add(direction.Mul(0.8)) }
