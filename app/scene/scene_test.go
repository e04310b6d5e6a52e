package scene

import (
	"fmt"
	"io/fs"
	"strings"
	"testing"
	"testing/fstest"
	"time"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/sconce3d/sconce/app/asset"
	"github.com/sconce3d/sconce/app/engine"
)

// gatedFS holds back one file until its gate is closed.
type gatedFS struct {
	fs.FS
	name string
	gate chan struct{}
}

func (g gatedFS) Open(name string) (fs.File, error) {
	if name == g.name {
		<-g.gate
	}
	return g.FS.Open(name)
}

func TestLoadingGoesOnInTheBackground(t *testing.T) {
	files := gatedFS{fstest.MapFS{
		"a.toml": {Data: []byte("version = 1\ninclude = [{ file = 'c.toml' }, { file = 'b.toml' }]")},
		"c.toml": {Data: []byte("version = 1")},
		"b.toml": {Data: []byte("version = 1\n[[shape]]\nname = 'ball'\ntype = 'sphere'")},
	}, "b.toml", make(chan struct{})}
	e := engine.New(engine.Config{Warn: func(string) {}})
	s := NewWorld(e).Load(files, "a.toml")
	in := s.Place(asset.Transform{})
	for start := time.Now(); s.Progress() != 0.125; time.Sleep(time.Millisecond) {
		require.Less(t, time.Since(start), time.Minute)
	}
	assert.Nil(t, in.Find("ball"))
	close(files.gate)

	var progress []float32
	h, err := e.Headless(1, 1, func(*engine.Tick) error {
		progress = append(progress, s.Progress())
		return nil
	})
	require.NoError(t, err)
	defer h.Release()
	require.NoError(t, h.Advance(time.Second/60))
	assert.Equal(t, []float32{0.5, 1}, progress)
	assert.True(t, s.Ready())
	assert.NotNil(t, in.Find("ball"))
}

func TestAFailedLoadEndsOnlyARunThatPlacesIt(t *testing.T) {
	r := newRig(t)
	s := r.Load(r.files, "./gone.toml")
	r.ticks(1)
	assert.ErrorIs(t, s.Err(), fs.ErrNotExist)
	assert.ErrorContains(t, r.Load(r.files, "/a.toml").Wait(), "/a.toml: a name in an fs.FS is relative")
	s.Place(asset.Transform{})
	assert.ErrorContains(t, r.Advance(time.Second), "gone.toml: file does not exist")
}

func TestAWatchedSceneFollowsItsIncludesAndKeepsTheGamesChanges(t *testing.T) {
	r := newRig(t)
	r.save("yard.toml", yard)
	s := r.load("a.toml", "include = [{ file = 'yard.toml' }]")
	in := s.Place(asset.Transform{})
	cart, crate := in.Find("cart"), in.Find("crate")
	cart.Teleport(asset.At(20, 0, 0))
	s.Watch = true

	r.save("yard.toml", "shap = 1")
	r.ticks(8)
	require.ErrorContains(t, s.Err(), "a.toml: line 2: include.file: yard.toml: line 2: shap")
	_, warned := r.warnings.Load("not reloaded: " + s.Err().Error())
	assert.True(t, warned)
	assert.Same(t, crate, r.at(20, 2))

	r.save("yard.toml", strings.NewReplacer("[0, 0, 2]", "[0, 0, 7]", `"lamp"`, `"bulb"`).Replace(yard))
	r.ticks(8)
	require.NoError(t, s.Err())
	assert.Same(t, crate, r.at(20, 7))
	assert.Nil(t, r.at(20, 2))
	assert.Nil(t, in.Find("lamp"))
	near(t, mgl32.Vec3{-5, 0, 10}, in.Find("bulb").Transform().Position)
}

func TestScenesShareLayersByNameAndGiveThemBack(t *testing.T) {
	r := newRig(t)
	box := func(layer string, x int) string {
		return fmt.Sprintf("[[shape]]\ntype = 'box'\nposition = [%d, 0, 0]\nlayers = [%q]\n", x, layer)
	}
	walls := r.Layer("walls")
	r.load("a.toml", box("loot", 0)+box("walls", 2)).Place(asset.Transform{})
	r.load("b.toml", box("walls", 4)+box("loot", 6)).Place(asset.Transform{})
	r.tick(func(tick *engine.Tick) {
		for x, want := range map[float32]bool{0: false, 2: true, 4: true, 6: false} {
			ray := down(x, 0)
			ray.Layers = walls
			_, hit := tick.Raycast(ray)
			assert.Equal(t, want, hit, x)
		}
	})
	for i := range 20 {
		r.load("c.toml", box(fmt.Sprint(i), 0)).Unload()
		r.ticks(1)
	}
	for i := range 14 {
		r.Layer(fmt.Sprint(i))
	}
	assert.ErrorContains(t, r.Advance(time.Second), `layer "13"`)
}

// booth has a camera that sees only its monitor, which shows what another sees: a card, from a reach of 2 m.
const booth = `sky.sun = [0, 1, 0]
	look = { aa = "off", exposure = 0, bloom = 0 }
	probe_grid = [{ size = 2, probes = 8 }]
	camera = [{ name = "eye", height = 1, far = 2 }, { name = "spy", height = 1, far = 2, position = [0, 9, 0] }]
	view = [{ name = "feed", camera = "spy", resolution = [2, 2], exposure = 0, tone_map = "none", aa = "off", skip = ["post"] }]
	post_effect = [{ shader = "blue.wgsl", everywhere = true, after_tone_mapping = true }]
	shape = [
		{ type = "quad", size = 3, position = [0, 0, -1], material = { color_map.view = "feed", unlit = true } },
		{ type = "quad", size = 3, position = [0, 9, -1], material = { color = [1, 0, 0], unlit = true }, name = "red" },
		{ type = "quad", size = 3, position = [0, 9, -1.5], material = { color = [0, 1, 0], unlit = true } },
	]`

func TestEachPlaceHasItsOwnMonitorsButTheWorldOneSky(t *testing.T) {
	r := newRig(t)
	r.files["blue.wgsl"] = &fstest.MapFile{Data: []byte("fn post(in: DecalPixel) -> vec3f { return in.color + vec3f(0, 0, 0.108); }")}
	s := r.load("booth.toml", booth)
	left, right := s.Place(asset.Transform{}), s.Place(asset.At(50, 0, 0))
	right.Find("red").Hide(true)
	left.Find("red").SetTint(mgl32.Vec4{0.216, 1, 1, 1})
	r.views = func() []engine.View {
		a, _ := left.View("eye")
		b, _ := right.View("eye")
		a.Area, b.Area = engine.Area{Width: 0.5, Height: 1}, engine.Area{X: 0.5, Width: 0.5, Height: 1}
		return []engine.View{a, b}
	}
	r.tick(func(tick *engine.Tick) {
		tick.Disable = engine.FeatureShadows
		require.Len(t, tick.Probes.Grids, 2)
		assert.Equal(t, mgl32.Vec3{50, 0, 0}, tick.Probes.Grids[1].Centre)
		require.NotNil(t, tick.Sky)
		tick.Sky = nil // which takes seconds to compile
	})
	require.NoError(t, r.Render())
	picture, err := r.Picture()
	require.NoError(t, err)
	// The effect has added its blue twice: once in the monitor's view, and once on the screen.
	assert.InDeltaSlice(t, []uint8{128, 0, 128}, picture.Pix[picture.PixOffset(1, 4):][:3], 2)
	assert.InDeltaSlice(t, []uint8{0, 255, 128}, picture.Pix[picture.PixOffset(6, 4):][:3], 2)
	assert.Equal(t, 1, r.Stats().LightsVisible/r.Stats().ViewsRendered)

	r.tick(func(*engine.Tick) { s.Unload() }) // though this tick has drawn it
	r.views = func() []engine.View { return []engine.View{{}} }
	r.tick(func(tick *engine.Tick) { assert.True(t, tick.Sky == nil && tick.Probes == nil) })
	assert.ErrorIs(t, s.Err(), ErrUnloaded)
	assert.Empty(t, r.byPlacement)
	assert.Empty(t, r.byDraw)
	assert.Nil(t, r.at(0, -1))
}

func BenchmarkPlay(b *testing.B) {
	for _, motion := range []string{"", "spin = [0, 9, 0]\n"} {
		b.Run(fmt.Sprint("5000 things, moving: ", motion != ""), func(b *testing.B) {
			e := engine.New(engine.Config{Warn: func(string) {}})
			world, text := NewWorld(e), "version = 1\n"+strings.Repeat("[[shape]]\ntype = 'box'\n"+motion, 5000)
			world.Load(fstest.MapFS{"a.toml": {Data: []byte(text)}}, "a.toml").Place(asset.Transform{})
			h, err := e.Headless(1, 1, func(t *engine.Tick) error { return world.Play(t) })
			require.NoError(b, err)
			defer h.Release()
			require.NoError(b, h.Advance(time.Second))
			for b.Loop() {
				require.NoError(b, h.Advance(time.Second/60))
			}
		})
	}
}

func TestAScenesShadersAreExpectedWithTheGamesSettings(t *testing.T) {
	s := newRig(t).load("a.toml", `sky.sun = [0, 1, 0]
		camera = [{}]
		light = [{ type = "spot", spin = [0, 1, 0] }]
		decal = [{ color = [1, 0, 0] }]
		fog_volume = [{ density = 1 }]
		post_effect = [{ shader = "invert", everywhere = true }]`)
	x := expected(s.current.content, engine.Settings{GI: engine.GICaptured}, false)
	assert.Equal(t, []int{2, 1, 1, 1}, []int{len(x.Lights), len(x.Projectors), len(x.PostEffects), len(x.Views)})
	assert.True(t, x.Fog && x.Settings.Sky.Atmosphere != nil && x.Settings.GI == engine.GICaptured)
}
