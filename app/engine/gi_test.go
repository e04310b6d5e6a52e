package engine

import (
	"testing"
	"time"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/sconce3d/sconce/app/asset"
)

// hut is a closed room of 3 m whose walls reflect half, and glow.
func hut(glow float32) *asset.Model {
	paint := asset.NewMaterial(mgl32.Vec3{0.5, 0.5, 0.5}, 1)
	paint.Specular, paint.Emissive = 0, mgl32.Vec3{glow, glow, glow}
	model := asset.NewModel(asset.Cube(), paint)
	for side := range 6 {
		at := asset.At(0, 0, 0).Scaled(3.4, 3.4, 3.4)
		at.Position[side%3], at.Scale[side%3] = float32(1-side/3*2)*1.6, 0.2
		model.Nodes[0].Copies = append(model.Nodes[0].Copies, at)
	}
	return model
}

// With no stills to help it, the running engine finds the room's light, follows a change, and rests.
func TestIndirectLightRefinesWhileRunning(t *testing.T) {
	e := New(Config{ProbeCount: 125, ProbesPerFrame: 100, Warn: func(string) {}})
	huts, shown := []*Model{e.Add(hut(0.1)), e.Add(hut(0.2))}, 0
	glass := asset.NewMaterial(mgl32.Vec3{1, 1, 1}, 1)
	glass.Specular, glass.AlphaMode, glass.BaseColor[3] = 0, asset.Blend, 0.4
	pane := e.Add(asset.NewModel(asset.Quad(), glass))
	h := start(t, e, 8, 8, func(t *Tick) error {
		t.GI, t.TimePasses = GITraced, true
		t.Draw(Draw{ID: 1, Model: huts[shown]})
		t.Draw(Draw{ID: 2, Model: pane, Transform: asset.At(0, 0, -0.5-float32(t.Index%2)/9).Scaled(0.3, 0.3, 1)})
		t.View(View{Exposure: new(float32), Skip: PassPost, Look: Look{ToneMap: ToneMapNeutral}})
		return nil
	})
	for ; shown < 2; shown++ {
		for frame := 0; frame < 3 || h.Stats().GI < 1; frame++ {
			require.Less(t, frame, 400)
			require.NoError(t, h.Advance(time.Second/60))
			require.NoError(t, h.Render())
		}
		picture, err := h.Picture()
		require.NoError(t, err)
		// Radiances of 0.2 and 0.4, less the 0.04 that PBR Neutral takes off, as sRGB.
		want := []float64{111, 162}[shown]
		assert.InDelta(t, want, picture.RGBAAt(0, 0).G, 2, "a wall")
		assert.InDelta(t, want, picture.RGBAAt(4, 4).G, 2, "a white pane that moves")
		require.NoError(t, h.Render())
		h.Wait()
		for _, pass := range h.Stats().Passes {
			assert.NotContains(t, []string{"probes", "capture"}, pass.Name, "at rest")
		}
	}
}

func TestLightIsKeptWhenSomethingIsPlacedFarAwayAndNotWhenTheLevelIsSwapped(t *testing.T) {
	e := New(Config{ProbeCount: 1024, ProbesPerFrame: 1024, Warn: func(string) {}})
	level := e.Place(Still{Model: e.Add(hut(10))})
	h := start(t, e, 4, 4, func(t *Tick) error {
		t.GI, t.Disable = GITraced, FeatureContact
		t.View(View{Exposure: new(float32(-6)), Skip: PassPost, Look: Look{ToneMap: ToneMapNeutral}})
		return nil
	})
	wall := func() uint8 {
		require.NoError(t, h.Advance(time.Second/60))
		require.NoError(t, h.Render())
		picture, err := h.Picture()
		require.NoError(t, err)
		return picture.RGBAAt(2, 2).G
	}
	for frame := 0; !h.Stats().LightReady; frame++ {
		require.Less(t, frame, 40)
		wall()
	}
	// A radiance of 20/64, less the 0.04 that PBR Neutral takes off, as sRGB.
	const lit = 143
	e.Place(Still{Model: e.Add(hut(1)), Transform: asset.At(5000, 0, 0)})
	for range 35 {
		require.InDelta(t, lit, wall(), 2)
		require.True(t, h.Stats().LightReady)
	}
	e.Remove(level)
	e.Place(Still{Model: e.Add(hut(0))})
	for range 9 {
		wall()
	}
	assert.Zero(t, wall())
}
