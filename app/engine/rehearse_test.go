package engine

import (
	"image"
	"slices"
	"testing"
	"testing/fstest"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/sconce3d/sconce/app/asset"
	"github.com/sconce3d/sconce/decalfx"
)

var tiny = image.Pt(44, 28)

func sightsNamed(names ...string) []sight {
	return slices.DeleteFunc(slices.Clone(sights), func(s sight) bool { return !slices.Contains(names, s.name) })
}

// BenchmarkFirstSight makes the same check of every sight, and with traced light.
func TestNoFirstSightCompiles(t *testing.T) {
	held := sightsNamed("glass", "cutout", "shadow", "source", "sparks")
	l := newLevel(t, hurried(60), tiny, GIOff, true, held)
	l.frame(t)
	require.EqualValues(t, 1, l.engine.Progress())
	loaded := l.Stats().Compiled
	play := func(name string, show func(*Tick)) {
		l.showing = show
		playFrames(t, l.Headless, 3, time.Second/60)
		assert.Equal(t, loaded, l.Stats().Compiled, name)
	}
	for i, show := range l.shows {
		play(held[i].name, show)
	}
	play("all but one", func(t *Tick) {
		for _, show := range slices.Delete(slices.Clone(l.shows), 1, 2) {
			show(t)
		}
	})

	l.showing = lightSight("", asset.Light{Radius: 1}).load(t, quiet(60)) // which this engine does not expect
	l.frame(t)
	assert.Greater(t, l.Stats().Compiled, loaded)
}

func TestALoadLeavesThePictureAlone(t *testing.T) {
	play := func(compileAhead bool) (picture *image.RGBA, compiled int) {
		l := newLevel(t, hurried(60), tiny, GIOff, compileAhead, sightsNamed("shadow"))
		defer l.Release()
		l.showing = l.shows[0]
		playFrames(t, l.Headless, 3, time.Second/60)
		l.engine.Add(asset.NewModel(asset.Quad(), grey))
		playFrames(t, l.Headless, 2, time.Second/60)
		assert.Zero(t, l.Stats().ShadowTilesDrawn)
		picture, err := l.Picture()
		require.NoError(t, err)
		return picture, l.Stats().Compiled
	}
	usual, needed := play(false)
	rehearsed, compiled := play(true)
	assert.Equal(t, usual.Pix, rehearsed.Pix)
	// Beyond what was shown, the models are compiled only as mirrored and as moving.
	assert.Greater(t, compiled, needed)
	assert.LessOrEqual(t, compiled, needed+8)
}

func TestProgressRisesToOneWhileFramesGoOn(t *testing.T) {
	e := hurried(200)
	assert.EqualValues(t, 1, e.Progress())
	e.Add(glowing(red))
	e.Add(asset.NewModel(asset.Quad(), grey))
	missing := e.LoadFS(fstest.MapFS{}, "missing.glb")
	shares := []float32{e.Progress()}
	runLive(t, e, func(t *Tick) error {
		if t.View(plain(1, asset.At(0, 0, 1))); e.Progress() == 1 {
			return ErrQuit
		}
		return nil
	}, func() { shares = append(shares, e.Progress()) })
	assert.Zero(t, shares[0])
	assert.True(t, slices.IsSorted(shares), shares)
	assert.EqualValues(t, 1, e.Progress())
	assert.Error(t, missing.Err())
}

func TestHeadlessCompilesNothingAheadUnlessAsked(t *testing.T) {
	e := quiet(60)
	h := start(t, e, 1, 1, func(*Tick) error { return nil })
	opened := h.Stats().Compiled
	for _, s := range sights {
		s.load(t, e)
	}
	assert.Zero(t, e.Progress())
	require.NoError(t, h.Advance(0))
	assert.EqualValues(t, 1, e.Progress())
	assert.LessOrEqual(t, h.Stats().Compiled, opened+8, "the check of two effects, and mipmaps")
}

func TestAnUnloadedEffectsPipelinesAreFreed(t *testing.T) {
	e := hurried(60)
	h := start(t, e, 4, 4, func(t *Tick) error {
		t.View(plain(1, asset.At(0, 0, 1)))
		return nil
	})
	h.CompileAhead = true
	e.Add(glowing(red))
	pipelines := func() uint64 {
		playFrames(t, h, 2, time.Second/60)
		return h.presenter.gpu.Instance.GenerateReport().Hub.RenderPipelines.NumKeptFromUser
	}
	before := pipelines()
	model := e.Add(hooked(red, decalfx.Listener{Effect: coloring(t, "vec3f(1.0)")}))
	assert.Greater(t, pipelines(), before)
	e.Unload(model)
	assert.Equal(t, before, pipelines())
}

func TestExpectingAFaultyThingEndsTheRun(t *testing.T) {
	e := quiet(60)
	e.Expect(Expected{PostEffects: []PostEffect{{}}})
	h := start(t, e, 1, 1, func(*Tick) error { return nil })
	assert.EqualError(t, h.Advance(0), "what the game expects: post effect 0: it has no effect")
}

func TestTheFirstThingFarEnoughForHazeCompilesNothing(t *testing.T) {
	e := hurried(60)
	model, away := e.Add(glowing(red)), float32(3)
	h := start(t, e, tiny.X, tiny.Y, func(t *Tick) error {
		t.GI = GIOff
		t.Sky, _ = Daylight(white.Vec3())
		t.Draw(Draw{ID: 1, Model: model, Transform: asset.At(0, 0, -away)})
		t.View(plain(1, asset.At(0, 0, 0)))
		return nil
	})
	h.CompileAhead = true
	playFrames(t, h, 4, time.Second/60)
	loaded := h.Stats().Compiled
	away = 100
	playFrames(t, h, 3, time.Second/60)
	assert.Equal(t, loaded, h.Stats().Compiled)
}
