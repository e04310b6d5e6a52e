package engine

import (
	"testing"
	"time"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/sconce3d/sconce/app/asset"
)

func TestCopiesMoveBetweenTicksAndChangeInNumber(t *testing.T) {
	e := quiet(1)
	source := glowing(red)
	source.Nodes[0].Transform = asset.At(0.5, 0, 0) // so its left edge is at its origin
	model := e.Add(source)
	// In pixels of a picture 8 wide. The thousands that come first are out of sight.
	ticks := [][]float32{{0}, {4, 7}, {6}, {}, nil}
	var copies []asset.Transform
	h := start(t, e, 8, 1, func(t *Tick) error {
		copies = copies[:0]
		for i := 0; i < 5000 && len(ticks[t.Index]) > 0; i++ {
			copies = append(copies, asset.At(0, 9, 0))
		}
		for _, x := range ticks[t.Index] {
			copies = append(copies, asset.At(x, 0, 0))
		}
		draw := Draw{ID: 1, Model: model, Transform: wall(-8, -1)}
		if ticks[t.Index] != nil {
			draw.Copies = copies
		}
		t.Draw(draw)
		clear(copies)
		t.View(plain(1, asset.At(0, 0, 0)))
		return nil
	})
	for half, want := range [][]int{{0}, {2, 7}, {4, 7}, {5}, {6}, nil, nil, {0}} {
		var got []int
		for x, color := range seen(t, h, 0, 1, 2, 3, 4, 5, 6, 7) {
			if color != (mgl32.Vec3{}) {
				got = append(got, x)
			}
		}
		assert.Equal(t, want, got, "after %d half ticks", half)
		require.NoError(t, h.Advance(time.Second/2))
	}
}
