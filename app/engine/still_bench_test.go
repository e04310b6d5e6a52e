package engine

import (
	"fmt"
	"slices"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"github.com/sconce3d/sconce/app/asset"
)

// In each tick a bullet ends, and another begins beyond all the stills. The CPU's time should not depend on their number.
func BenchmarkBulletAmongStills(b *testing.B) {
	for _, gi := range []GI{GIOff, GITraced} {
		for _, stills := range []int{2000, 200_000} {
			b.Run(fmt.Sprintf("gi=%v/stills=%d", gi, stills), func(b *testing.B) {
				e := New(Config{TickRate: 60, ProbeCount: 64, ProbesPerFrame: 1, Warn: func(string) {}, Shadows: hurried(60).config.Shadows})
				stone := e.Add(asset.NewModel(asset.Cube(), grey))
				bullets := [...]*Model{stone, e.Add(asset.NewModel(crate.Mesh, crate.Material))}
				for i := range stills {
					e.Place(Still{Model: stone, Transform: asset.At(float32(2*(i%500)), 0, float32(2*(i/500)))})
				}
				h, err := e.Headless(16, 16, func(t *Tick) error {
					t.GI = gi
					t.View(View{ID: 1, Transform: asset.At(0, 2, -3)})
					t.Light(Light{ID: 1, Light: asset.Light{Color: red, Intensity: 1, Range: 5}, Transform: asset.At(0, 3, -4)})
					t.Draw(Draw{ID: ID(1 + t.Index), Model: bullets[t.Index%2], Transform: asset.At(0, 2, -5).Scaled(0.1, 0.1, 0.1)})
					return nil
				})
				require.NoError(b, err)
				defer h.Release()
				frame := func() time.Duration {
					require.NoError(b, h.Advance(time.Second/60))
					require.NoError(b, h.Render())
					h.Wait()
					return h.Stats().CPU
				}
				for range 10 {
					frame()
				}
				var cpu []time.Duration
				for b.Loop() {
					cpu = append(cpu, frame())
				}
				slices.Sort(cpu)
				b.ReportMetric(cpu[len(cpu)/2].Seconds()*1000, "cpu-ms")
			})
		}
	}
}
