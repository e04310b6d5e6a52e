package decalfxgpu

import (
	"fmt"
	"image/color"
	"math/rand/v2"
	"testing"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/oliverbestmann/webgpu/wgpu"
	"github.com/stretchr/testify/require"

	"github.com/sconce3d/sconce/decalfx"
	"github.com/sconce3d/sconce/gpu"
	"github.com/sconce3d/sconce/gpu/camera"
	"github.com/sconce3d/sconce/gpu/gputest"
)

// overField sees only ground, and all of a field of 32 x 18 m.
var overField = looking(vec3{0, 24, 10}, vec3{}, camera.Perspective(0.8, 16.0/9, 0.1, 200, camera.Reversed))

// field returns turned, textured, faded boxes and spheres that are all in view of overField.
func field(count, layers int, radius float32) (projectors []decalfx.Projector) {
	r := rand.New(rand.NewPCG(3, 4))
	image := solid(color.NRGBA{200, 100, 50, 200})
	for i := range count {
		turn := mgl32.HomogRotate3DY(7 * r.Float32()).Mul4(mgl32.HomogRotate3DX(-1.5))
		projectors = append(projectors, decalfx.Projector{
			WorldFromShape: box(vec3{32*r.Float32() - 16, 0, 18*r.Float32() - 10}, vec3{radius, radius, radius}).Mul4(turn),
			Shape:          decalfx.Shape(r.IntN(2)), Layers: 1 << (i % layers), Reaches: 1, Order: r.Int32N(4), EdgeFade: 0.3,
			AngleFade: decalfx.AngleFade{StartRadians: 1, EndRadians: 1.4}, Source: decalfx.Source{Image: image},
		})
	}
	return projectors
}

// BenchmarkProject times the decal passes at 1080p, and a post effect on each layer.
func BenchmarkProject(b *testing.B) {
	for _, c := range []struct {
		count, layers int
		radius        float32
	}{{1000, 1, 0.5}, {1000, 1, 2}, {1000, 8, 0.5}, {30000, 1, 0.1}} {
		b.Run(fmt.Sprintf("%d of %g m on %d layers", c.count, 2*c.radius, c.layers), func(b *testing.B) {
			r := newRig(b, plane(1, 1, vec3{}, vec3{60, 0, 0}, vec3{0, 0, -60}))
			r.width, r.height = 1920, 1080
			frame := decalfx.Frame{Projectors: field(c.count, c.layers, c.radius)}
			for layer := range c.layers {
				frame.Listeners = append(frame.Listeners, decalfx.Listener{Effect: r.effect, Layer: layer})
			}
			require.NoError(b, r.Set(frame))
			s := r.shot(overField)
			picture := Picture{Color: r.scope.Target("picture", r.width, r.height, linearFormat, passUsage)}
			record(b, func(encoder *wgpu.CommandEncoder) {
				picture.Depth = s.draw(encoder, "still", "receiver", Slice{Reaches: 1}).depth.View
			})
			gputest.Bench(b, func(encoder *wgpu.CommandEncoder, timer *gpu.Timer) error {
				planned, err := s.view.Plan(overField, r.width, r.height, everything)
				for _, slice := range planned {
					require.NoError(b, s.view.Project(encoder, timer, slice.Layer, Receivers{Depth: picture.Depth}))
					require.NoError(b, s.view.Post(encoder, timer, slice.Layer, picture))
				}
				return err
			})
		})
	}
}

// BenchmarkSetAndPlan times the CPU's share for 1,000 projectors that cut holes, or that displace
// while the previous frame is kept.
func BenchmarkSetAndPlan(b *testing.B) {
	for name, speed := range map[string]float32{"still": 0, "moving": 1.0 / 60, "jumping": 1} {
		b.Run(name, func(b *testing.B) { benchSetAndPlan(b, cut, speed, false) })
		b.Run(name+", keeping previous", func(b *testing.B) { benchSetAndPlan(b, swell, speed, true) })
	}
}

func benchSetAndPlan(b *testing.B, effect string, speed float32, keepPrevious bool) {
	d := newDecals(b)
	d.KeepPrevious(keepPrevious)
	view, err := d.NewView()
	require.NoError(b, err)
	frame := decalfx.Frame{Projectors: field(1000, 1, 0.5), Listeners: []decalfx.Listener{{Effect: parse(b, effect)}}}
	b.ReportAllocs()
	for step := 0; b.Loop(); step++ {
		for i := range frame.Projectors {
			frame.Projectors[i].WorldFromShape[13] += speed * float32(1-step/20%2*2)
		}
		require.NoError(b, d.Set(frame))
		_, err := view.Plan(overField, 1920, 1080, 1)
		require.NoError(b, err)
		d.queue.Submit()
	}
}
