package clustergpu_test

import (
	"fmt"
	"math"
	"testing"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/oliverbestmann/webgpu/wgpu"
	"github.com/stretchr/testify/require"

	"github.com/sconce3d/sconce/cluster"
	"github.com/sconce3d/sconce/gpu"
	"github.com/sconce3d/sconce/gpu/camera"
	"github.com/sconce3d/sconce/gpu/gputest"
)

// benchSize is 1080p, or 480x270 on a CPU driver.
func benchSize(b *testing.B) (width, height int) {
	if onCPU(b) {
		return 480, 270
	}
	return 1920, 1080
}

// BenchmarkFill scatters elements of 1 to 4 m through a cube of 200 m, with the camera at its centre
// or, for "all", outside it.
func BenchmarkFill(b *testing.B) {
	for _, bench := range []struct {
		name      string
		count     int
		kinds     int
		back, far float32
	}{
		{"points-1", 1, 1, 300, 500},
		{"points-1k", 1000, 1, 0, 97},
		{"points-100k", 100_000, 1, 0, 86},
		{"mixed-100k", 100_000, 4, 0, 86},
		{"points-1m", 1_000_000, 1, 0, 86},
		{"mixed-1m", 1_000_000, 4, 0, 86},
		{"all-1m", 1_000_000, 1, 300, 500},
	} {
		b.Run(bench.name, func(b *testing.B) {
			s := plainShot(benchSize(b))
			s.ViewFromWorld = mgl32.Translate3D(0, 0, -bench.back)
			s.ClipFromView = camera.Perspective(math.Pi/3, 16.0/9, 0.1, bench.far, camera.Reversed)
			r, elements := seeded(1), make([]cluster.Element, bench.count)
			for i := range elements {
				centre := mgl32.Vec3{r.between(-100, 100), r.between(-100, 100), r.between(-100, 100)}
				elements[i] = r.solid(cluster.Kind(i%bench.kinds), centre, r.between(1, 4)).element()
			}
			c := newClusterer(b, cluster.Config{})
			replace(b, c, elements...)
			view := newView(b, c)
			fill(b, view, s)
			fill(b, view, s)
			gputest.Bench(b, func(encoder *wgpu.CommandEncoder, timer *gpu.Timer) error {
				return view.Fill(encoder, timer, s.View, s.width, s.height)
			})
			stats := view.Stats()
			require.False(b, stats.Overflowed)
			b.ReportMetric(float64(stats.Visible(0)+stats.Visible(1)+stats.Visible(2)+stats.Visible(3)), "in-view")
			b.ReportMetric(float64(stats.StorageBytes)/1e6, "MB")
		})
	}
}

// BenchmarkHall fills the cells and walks every pixel's, in a hall where about as many lights reach a
// pixel whatever their number.
func BenchmarkHall(b *testing.B) {
	for _, lights := range []struct {
		count  int
		radius float32
	}{{250, 15}, {4000, 4.9}, {64_000, 1.9}} {
		b.Run(fmt.Sprintf("lights-%d", lights.count), func(b *testing.B) {
			width, height := benchSize(b)
			h := newHall(b, cluster.Config{}, lights.count, lights.radius, width, height)
			_, listed, reaching := h.render(b)
			gputest.Bench(b, h.record)
			require.False(b, h.view.Stats().Overflowed)
			b.ReportMetric(float64(h.view.Stats().Visible(cluster.PointLight)), "in-view")
			b.ReportMetric(listed, "listed/px")
			b.ReportMetric(reaching, "reaching/px")
		})
	}
}
