package engine

import (
	"testing"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/sconce3d/sconce/framebuf"
)

func TestAnAnchorMovesTextByItsSize(t *testing.T) {
	text := Text{Position: mgl32.Vec2{100, 50}, Anchor: mgl32.Vec2{1, 0.5}, Text: "two\nlines"}
	tick := &Tick{engine: quiet(1)}
	require.NoError(t, tick.run(func(t *Tick) error { t.Text(text); return nil }, framebuf.Step{}))
	size := text.Measure()
	assert.Equal(t, mgl32.Vec2{100 - size[0], 50 - size[1]/2}, tick.frame.ui[0].Position)
}

func TestShaderTimeIsTimeUnlessATickSetsIt(t *testing.T) {
	tick := &Tick{engine: quiet(1)}
	for index, want := range []float64{0, 7, 2} {
		require.NoError(t, tick.run(func(t *Tick) error {
			if t.Index == 1 {
				t.ShaderTime = 7
			}
			return nil
		}, framebuf.Step{Index: uint64(index)}))
		assert.Equal(t, want, tick.frame.seconds)
	}
}
