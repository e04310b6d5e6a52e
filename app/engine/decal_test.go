package engine

import (
	"fmt"
	"runtime"
	"runtime/debug"
	"testing"
	"time"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/sconce3d/sconce/app/asset"
	"github.com/sconce3d/sconce/decalfx"
	"github.com/sconce3d/sconce/framebuf"
	"github.com/sconce3d/sconce/gpu/wgsl"
)

// coloring is an effect whose surface, post and source hooks all give the colour of an expression on line 2.
func coloring(t *testing.T, expression string) *decalfx.Effect {
	t.Helper()
	effect, err := decalfx.ParseEffect("mine.wgsl", `fn color() -> vec3f {
		return `+expression+`;
	}
	fn surface(in: DecalFragment, before: DecalSurface) -> DecalSurface {
		var after = before;
		after.color = mix(before.color, color(), in.decal.mask);
		return after;
	}
	fn post(in: DecalPixel) -> vec3f { return color(); }
	fn source(in: DecalSample) -> vec4f { return vec4f(color(), 1.0); }`)
	require.NoError(t, err)
	return effect
}

func hooked(c mgl32.Vec3, listeners ...decalfx.Listener) *asset.Model {
	model := glowing(c)
	model.Nodes[0].Parts[0].Material.Effects = listeners
	return model
}

func TestProjectorsAndTimeMoveBetweenTicks(t *testing.T) {
	e := quiet(1)
	e.Place(Still{Model: e.Add(glowing(red)), Transform: wall(0, -1)})
	clock := coloring(t, "select(vec3f(0.0, 1.0, 0.0), vec3f(0.0, 0.0, 1.0), abs(decal_time() - 0.5) < 0.001)")
	h := start(t, e, 8, 8, func(t *Tick) error {
		t.Draw(Draw{ID: 1, Transform: asset.At(float32(t.Time), 0, -1)})
		t.Projector(Projector{ID: 1, Parent: 1, Transform: asset.At(-0.875, 0, 0).Scaled(0.125, 1, 1)})
		t.PostEffect(PostEffect{Listener: decalfx.Listener{Effect: clock}})
		t.View(plain(1, asset.At(0, 0, 0)))
		return nil
	})
	for step, color := range []mgl32.Vec3{green, green, blue, green, green} {
		want := []mgl32.Vec3{red, red, red, red, red}
		want[step] = color
		assert.Equal(t, want, seen(t, h, 0, 1, 2, 3, 4))
		require.NoError(t, h.Advance(time.Second/4))
	}
}

// editing is a game whose three columns show an effect on a material, on the picture and as a source.
// Each tick takes the next version of it.
func editing(e *Engine, version func(tick uint64) *decalfx.Effect) Game {
	var model *Model
	var effect *decalfx.Effect
	return func(t *Tick) error {
		if next := version(t.Index); next != effect {
			if effect = next; model != nil {
				e.Unload(model)
			}
			model = e.Add(hooked(red, decalfx.Listener{Effect: effect}))
		}
		column := func(x float32) asset.Transform { return asset.At(x, 0, -1).Scaled(0.25, 1, 1) }
		t.Draw(Draw{Model: model, Transform: wall(0, -1)})
		t.Projector(Projector{Transform: column(-0.75)})
		t.Projector(Projector{Transform: column(-0.25), Projector: decalfx.Projector{Layers: 2, Reaches: 1}})
		t.Projector(Projector{Transform: column(0.25), Projector: decalfx.Projector{Paint: decalfx.Paint{Color: true}, Source: decalfx.Source{Effect: effect}}})
		t.PostEffect(PostEffect{Listener: decalfx.Listener{Effect: effect, Layer: 1}})
		t.View(plain(1, asset.At(0, 0, 0)))
		return nil
	}
}

func TestABrokenEffectLeavesTheLastGoodOne(t *testing.T) {
	var warnings []string
	e := New(Config{TickRate: 1, Warn: func(message string) { warnings = append(warnings, message) }})
	versions := []struct {
		effect *decalfx.Effect
		shown  mgl32.Vec3
		faults int
	}{
		{coloring(t, "typo"), red, 1},
		{coloring(t, "vec3f(0.0, 1.0, 0.0)"), green, 0},
		{coloring(t, "vec3f(1.0) * typo"), green, 1},
		{coloring(t, "vec3f(0.0, 0.0, 1.0)"), blue, 0},
	}
	h := start(t, e, 4, 4, editing(e, func(tick uint64) *decalfx.Effect { return versions[tick].effect }))
	for i, v := range versions {
		require.NoError(t, h.Advance(time.Duration(min(i, 1))*time.Second))
		warnings = nil
		for range 2 {
			assert.Equal(t, []mgl32.Vec3{v.shown, v.shown, v.shown, red}, seen(t, h, 0, 1, 2, 3), "version %d", i)
		}
		assert.Len(t, warnings, v.faults)
		assert.Len(t, h.Stats().ShaderErrors, v.faults)
		var fault *wgsl.Error
		if err := h.RenderStill(t.Context(), 1); v.faults == 0 {
			assert.NoError(t, err)
		} else if assert.ErrorAs(t, err, &fault) {
			assert.Equal(t, "mine.wgsl:2", fmt.Sprint(fault.File, ":", fault.Line))
		}
	}
}

func TestEditedEffectsDoNotPileUp(t *testing.T) {
	// Long enough for all that is kept for a while to be freed.
	const edits, period = 3, 700
	e := quiet(60)
	var effect *decalfx.Effect
	h := start(t, e, 4, 4, editing(e, func(tick uint64) *decalfx.Effect {
		if tick%period < edits {
			effect = coloring(t, fmt.Sprintf("vec3f(1.0 / %d.0)", tick+1))
		}
		return effect
	}))
	play := func(frames int) [5]uint64 {
		for range frames {
			require.NoError(t, h.Advance(time.Second/60))
			require.NoError(t, h.Render())
			h.Wait()
		}
		hub := h.presenter.gpu.Instance.GenerateReport().Hub
		return [...]uint64{
			hub.Buffers.NumKeptFromUser, hub.Textures.NumKeptFromUser + hub.TextureViews.NumKeptFromUser, hub.BindGroups.NumKeptFromUser,
			hub.ShaderModules.NumKeptFromUser, hub.RenderPipelines.NumKeptFromUser + hub.ComputePipelines.NumKeptFromUser,
		}
	}
	// So that no finaliser frees what should have been released.
	runtime.GC()
	defer debug.SetGCPercent(debug.SetGCPercent(-1))
	assert.Equal(t, play(period-1), play(period))
}

func TestFaultyEffectsAreNamed(t *testing.T) {
	good := coloring(t, "vec3f()")
	postOnly, err := decalfx.ParseEffect("dim.wgsl", "fn post(in: DecalPixel) -> vec3f { return in.color / 2.0; }")
	require.NoError(t, err)
	post := func(l decalfx.Listener) func(*Tick) { return func(t *Tick) { t.PostEffect(PostEffect{Listener: l}) } }
	for want, commands := range map[string]func(*Tick){
		"two projectors have the id 7":      func(t *Tick) { t.Projector(Projector{ID: 7}); t.Projector(Projector{ID: 7}) },
		"post effect 0: it has no effect":   post(decalfx.Listener{}),
		"its layer is 16, not from 0 to 15": post(decalfx.Listener{Effect: good, Layer: 16}),
		`mine.wgsl has no parameter "hue"`:  post(decalfx.Listener{Effect: good, Params: decalfx.Params{}.With("hue", 1)}),
		"projector 2: dim.wgsl has no source hook": func(t *Tick) {
			t.Projector(Projector{ID: 2, Projector: decalfx.Projector{Source: decalfx.Source{Effect: postOnly}}})
		},
	} {
		tick := &Tick{engine: quiet(1)}
		assert.ErrorContains(t, tick.run(func(t *Tick) error { commands(t); return nil }, framebuf.Step{}), want)
	}

	e := quiet(1)
	models := map[string]*Model{
		"effect 1: dim.wgsl has no vertex or surface hook": e.Add(hooked(red, decalfx.Listener{Effect: good}, decalfx.Listener{Effect: postOnly})),
		"effect 0: its layer is -1":                        e.Add(hooked(red, decalfx.Listener{Effect: good, Layer: -1})),
		"it has 17 effects, more than the limit of 16":     e.Add(hooked(red, make([]decalfx.Listener, 17)...)),
	}
	require.NoError(t, start(t, e, 1, 1, func(*Tick) error { return nil }).Advance(0))
	for want, model := range models {
		assert.ErrorContains(t, model.Err(), want)
	}
}
