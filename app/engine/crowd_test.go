package engine

import (
	"image"
	"math/rand/v2"
	"runtime"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"github.com/sconce3d/sconce/app/asset"
	"github.com/sconce3d/sconce/framebuf"
)

// Each draw's x is the tick, its y is its id, and its parent adds 1 to its z.
func TestACrowdOfDrawsIsBlendedOnManyCores(t *testing.T) {
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(4))
	e, random := quiet(1), rand.New(rand.NewPCG(1, 2))
	tick, in := &Tick{engine: e}, &interpolator{}
	ready, loading := &Model{}, &Model{}
	ready.outcome.Store(&outcome{model: &asset.Model{}})
	shown := func(m *Model, _ string) (*asset.Model, error) { return m.Asset(), nil }
	for index := range uint64(8) {
		var want []Draw
		step := framebuf.Loop{Hz: 1}.Step(index)
		require.NoError(t, tick.run(func(tick *Tick) error {
			tick.Draw(Draw{ID: 1, Transform: asset.At(0, 0, 1)})
			for id := ID(2); id < ID(crowd+100-index/3); id++ {
				d := Draw{ID: id, Model: ready, Transform: asset.At(float32(index), float32(id), 0), Parent: ID(id % 5 / 4)}
				switch fate := random.IntN(20); {
				case fate == 0:
					d.Model = nil
				case fate == 1 && index%2 == 1:
					d.Model = loading
				case fate == 2:
					d.Teleport = true
				case fate == 3:
					d.Pose.Clip = "walk"
				}
				if tick.Draw(d); d.Model == ready {
					want = append(want, d)
				}
			}
			return nil
		}, step))
		span, _ := e.timeline.At(step.Time - time.Second/4)
		require.NoError(t, in.fill(span, image.Pt(1, 1), shown))
		require.Len(t, in.Draws, len(want))
		for i, d := range want {
			got, at := &in.Draws[i], d.Transform.Position
			if at[2] = float32(d.Parent); index > 0 && !d.Teleport {
				at[0] -= 0.25
			}
			if got.Transform.Col(3).Vec3() != at || got.Pose.Clip != d.Pose.Clip || got.Model != ready.Asset() {
				t.Fatalf("tick %d: %+v became %+v", index, d, got)
			}
		}
	}
}
