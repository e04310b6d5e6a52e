package engine

import (
	"flag"
	"math"
	"os"
	"path/filepath"
	"testing"
	"time"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/stretchr/testify/require"

	"github.com/sconce3d/sconce/app/asset"
	"github.com/sconce3d/sconce/app/internal/format/gltf"
	"github.com/sconce3d/sconce/app/internal/render/gpuscene/deform/deformtest"
)

var figureFile = flag.String("figure", "", "an animated glTF file for BenchmarkThousandFigures, in place of a small one")

// benchCrowd times whole frames under a sun, at default settings. With -cpu 1, cpu-µs includes what other cores would share.
func benchCrowd(b *testing.B, e *Engine, draw func(*Tick)) {
	sun := Light{ID: 1, Light: asset.Light{Kind: asset.Directional, Color: mgl32.Vec3{1, 1, 1}, Intensity: 1}, Transform: asset.At(0, 0, 0).Turned(1, -1)}
	h, err := e.Headless(64, 36, func(t *Tick) error {
		draw(t)
		t.Light(sun)
		t.View(View{ID: 1, Transform: asset.At(0, 5, 10)})
		return nil
	})
	require.NoError(b, err)
	defer h.Release()
	b.ReportAllocs()
	var all time.Duration
	frames := 0
	measure(b, func() {
		start := time.Now()
		require.NoError(b, h.Advance(time.Second/60))
		require.NoError(b, h.Render())
		if frames++; frames > 10 {
			all += time.Since(start)
		}
		h.Wait()
	})
	b.ReportMetric(all.Seconds()*1000/float64(max(frames-10, 1)), "frame-ms")
}

func BenchmarkHundredThousandDraws(b *testing.B) {
	e := quiet(60)
	cube := e.Add(asset.NewModel(asset.Cube(), grey))
	benchCrowd(b, e, func(t *Tick) {
		d := Draw{Model: cube, Transform: asset.At(0, 0, 0).Turned(float32(t.Time), 0)}
		height := float32(math.Sin(t.Time))
		for i := range 100_000 {
			d.ID, d.Transform.Position = ID(1+i), mgl32.Vec3{float32(i%316*2 - 316), height, float32(i / 316 * -2)}
			t.Draw(d)
		}
	})
}

func BenchmarkThousandFigures(b *testing.B) {
	figure := deformtest.Figure(1, 4)
	if *figureFile != "" {
		var err error
		figure, err = gltf.Load(os.DirFS(filepath.Dir(*figureFile)), filepath.Base(*figureFile), func(string) {})
		require.NoError(b, err)
	}
	e := quiet(60)
	model, size := e.Add(figure), 1/figure.Bounds(asset.Pose{}).Size().Len()
	benchCrowd(b, e, func(t *Tick) {
		for i := range 1000 {
			pose := asset.Pose{Play: asset.Play{Clip: figure.Clips[i%len(figure.Clips)].Name, Seconds: t.Time + float64(i)/97}}
			t.Draw(Draw{ID: ID(1 + i), Model: model, Pose: pose, Transform: asset.At(float32(i%32-16), 0, float32(t.Time)-float32(i/32)).Scaled(size, size, size)})
		}
	})
}
