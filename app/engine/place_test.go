package engine

import (
	"testing"
	"time"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/sconce3d/sconce/app/asset"
)

func TestStillsTakeTheirPoseAndCopies(t *testing.T) {
	e := quiet(1)
	source := glowing(red)
	source.Nodes[0].Transform = asset.Transform{}
	source.Clips = []asset.Clip{{Name: "slide", Channels: []asset.Channel{
		{Property: asset.Position, Times: []float32{0, 4}, Values: []float32{0, 0, 0, 4, 0, 0}},
	}}}
	copies := []asset.Transform{{}, {Position: mgl32.Vec3{2, 0, 0}}}
	// In pixels of a picture 4 wide.
	e.Place(Still{Model: e.Add(source), Transform: wall(-3, -1), Pose: asset.Pose{Play: asset.Play{Clip: "slide", Seconds: 1}}, Copies: copies})
	clear(copies)
	h := start(t, e, 4, 1, func(t *Tick) error {
		t.View(plain(1, asset.Transform{}))
		return nil
	})
	assert.Equal(t, []mgl32.Vec3{{}, red, {}, red}, seen(t, h, 0, 1, 2, 3))
}

func TestProbesSeeAStillsCopies(t *testing.T) {
	e := New(Config{ProbeCount: 125, Warn: func(string) {}})
	slab := hut(0.1)
	walls := slab.Nodes[0].Copies
	slab.Nodes[0].Copies = nil
	e.Place(Still{Model: e.Add(slab), Copies: walls})
	h := start(t, e, 4, 4, func(t *Tick) error {
		t.GI = GITraced
		t.View(View{})
		return nil
	})
	require.NoError(t, h.RenderStill(t.Context(), 1))
	radiance, err := h.Radiance()
	require.NoError(t, err)
	assert.InEpsilon(t, 0.1/(1-0.5), radiance.Pixels[5][1], 0.05)
}

func TestCopiesWithUnsetTransformsMoveBetweenTicks(t *testing.T) {
	e := quiet(1)
	model := e.Add(glowing(red))
	ticks := []asset.Transform{{}, asset.At(2, 0, 0)}
	h := start(t, e, 4, 1, func(t *Tick) error {
		t.Draw(Draw{ID: 1, Model: model, Transform: wall(-3, -1), Copies: ticks[t.Index:][:1]})
		t.View(plain(1, asset.Transform{}))
		return nil
	})
	require.NoError(t, h.Advance(time.Second/2))
	assert.Equal(t, []mgl32.Vec3{{}, red, {}, {}}, seen(t, h, 0, 1, 2, 3))
}
