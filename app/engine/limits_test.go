package engine

import (
	"image"
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/sconce3d/sconce/app/asset"
	"github.com/sconce3d/sconce/instancing"
	"github.com/sconce3d/sconce/particles"
	"github.com/sconce3d/sconce/shadowatlas"
)

func TestWhatIsPastALimitIsRefusedByName(t *testing.T) {
	idle := func(*Tick) error { return nil }
	for want, config := range map[string]Config{
		"ProbeCount is 1000000, and not from 0 to the limit of 65536": {ProbeCount: 1e6},
		"ProbesPerFrame is -1": {ProbesPerFrame: -1},
		"Size is 65536":        {Shadows: shadowatlas.Config{Size: 1 << 16}},
		"Slots is 1000000000":  {Particles: particles.Config{Slots: 1e9}},
	} {
		config.Warn = func(string) {}
		_, err := New(config).Headless(1, 1, idle)
		assert.ErrorContains(t, err, want)
	}
	_, err := quiet(1).Headless(100000, 100000, idle)
	assert.ErrorContains(t, err, "100000x100000 is past the limit of 16384 pixels a side")

	h := start(t, quiet(1), 1, 1, idle)
	assert.ErrorContains(t, h.RenderStill(t.Context(), 5000), "limit of 4096")
	h.Input.Size = image.Pt(16000, 16000)
	assert.ErrorContains(t, h.Render(), "67108864 in all")

	crowd := make([]asset.Transform, instancing.MaxInstances+1) // whose pages are never touched
	for want, game := range map[string]func(*Engine, *Tick){
		"draw 7: its 8388608 copies are more than the limit": func(_ *Engine, t *Tick) { t.Draw(Draw{ID: 7, Copies: crowd}) },
		"placing a model: its 8388608 copies":                func(e *Engine, _ *Tick) { e.Place(Still{Model: e.Add(glowing(red)), Copies: crowd}) },
		`target "wide": 16000x16000 is past the limit`: func(e *Engine, t *Tick) {
			t.Draw(Draw{Model: e.Add(monitor(&asset.Target{Name: "wide", Width: 16000, Height: 16000}))})
		},
		"limit of 256 views": func(_ *Engine, t *Tick) {
			for range 257 {
				t.View(View{})
			}
		},
	} {
		e := quiet(1)
		h := start(t, e, 1, 1, func(t *Tick) error { game(e, t); return nil })
		assert.ErrorContains(t, h.Render(), want)
	}
}
