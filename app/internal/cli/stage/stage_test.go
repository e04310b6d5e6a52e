package stage

import (
	"image"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/sconce3d/sconce/app/asset"
	"github.com/sconce3d/sconce/app/engine"
	"github.com/sconce3d/sconce/sh"
)

// In flag.gltf, over 2 s, the clip "hoist" raises a triangle by 2 m and "pass" moves the camera by 4 m.
const flag = "../../format/scenefile/testdata/version1/parts/flag.gltf"

var square = image.Pt(8, 8)

func open(t *testing.T, name string) *Scene {
	t.Helper()
	scene, _, err := Open(name, func(warning string) { t.Error(warning) })
	require.NoError(t, err)
	return scene
}

func openText(t *testing.T, text string) *Scene {
	t.Helper()
	return openFiles(t, nil, text)
}

// openFiles opens a scene that has other files beside it.
func openFiles(t *testing.T, others map[string]string, text string) *Scene {
	t.Helper()
	dir := t.TempDir()
	for name, content := range others {
		require.NoError(t, os.WriteFile(filepath.Join(dir, name), []byte(content), 0o666))
	}
	name := filepath.Join(dir, "scene.toml")
	require.NoError(t, os.WriteFile(name, []byte("version = 1\n"+text), 0o666))
	return open(t, name)
}

func TestOpenListsItsFilesEvenWhenItFails(t *testing.T) {
	dir := t.TempDir()
	in := func(name string) string { return filepath.Join(dir, name) }
	require.NoError(t, os.WriteFile(in("a.toml"), []byte("version = 1\nmaterial.a.color_map = 'b.png'\n[[model]]\nfile = 'sub/c.glb'"), 0o666))
	var warnings []string
	_, files, err := Open(in("a.toml"), func(warning string) { warnings = append(warnings, warning) })
	assert.ErrorContains(t, err, in("a.toml")+": line 4: model.file: sub/c.glb")
	assert.Equal(t, []string{in("a.toml"), in("b.png"), in("sub/c.glb")}, files)
	assert.Len(t, warnings, 1)
}

func TestACameraFollowsItsNode(t *testing.T) {
	scene := open(t, flag)
	for clip, x := range map[string]float32{"": 0, "pass": 3, asset.AllClips: 3} {
		shot, err := scene.Shot(1.5, Options{Animation: clip}, square)
		require.NoError(t, err)
		assert.Equal(t, mgl32.Vec3{x, 0, 3}, shot.Transform.Position, clip)
	}
	assert.ErrorContains(t, scene.Check(Options{Animation: "run"}), `["hoist" "pass"]`)
}

func TestBoundsHoldAWholeClipAndAWholeMotion(t *testing.T) {
	scene := open(t, flag)
	assert.Equal(t, mgl32.Vec3{1, 3, 0}, scene.Bounds("").Max)
	assert.Equal(t, mgl32.Vec3{1, 1, 0}, scene.Bounds("pass").Max)

	scene = openText(t, `shape = [{ type = "box", keyframes = [{ time = 4, position = [9, 0, 0] }] }]`)
	assert.InDelta(t, 9.5, scene.Bounds("").Max.X(), 0.15)
	first, err := scene.Shot(0, Options{}, square)
	require.NoError(t, err)
	later, err := scene.Shot(3, Options{}, square)
	require.NoError(t, err)
	assert.Equal(t, first, later)
}

func TestTheDefaultSky(t *testing.T) {
	sky, err := open(t, flag).sky(SkyChoice{})
	require.NoError(t, err)
	assert.True(t, sky.At(0).Shines)

	sky, err = openText(t, `light = [{ type = "directional", intensity = 314.159 }]`).sky(SkyChoice{})
	require.NoError(t, err)
	dusk := sky.At(0)
	assert.False(t, dusk.Shines)
	panorama := sh.Atmosphere(*dusk.Sky.Atmosphere).Panorama(32, 32)
	var sum float64
	for _, pixel := range panorama.Pixels {
		sum += float64(brightest(pixel) * dusk.Intensity)
	}
	assert.InEpsilon(t, 4, sum/float64(len(panorama.Pixels)), 0.01)
}

// theatre plays one scene at a time, at 10 ticks a second.
type theatre struct {
	*engine.Headless
	t       *testing.T
	engine  *engine.Engine
	player  *Player
	options Options
	start   float64 // the scene's time at the first tick
}

func newTheatre(t *testing.T, scene *Scene) *theatre {
	th := &theatre{t: t, engine: engine.New(engine.Config{TickRate: 10}), options: Options{GI: engine.GIOff}}
	th.player = scene.Mount(th.engine, th.options)
	var err error
	th.Headless, err = th.engine.Headless(square.X, square.Y, func(tick *engine.Tick) error { return th.player.Play(tick, th.start+tick.Time, th.options) })
	require.NoError(t, err)
	t.Cleanup(th.Release)
	return th
}

// after returns the red at the left and the right of the picture.
func (th *theatre) after(wait time.Duration) []float32 {
	require.NoError(th.t, th.Advance(wait))
	require.NoError(th.t, th.RenderStill(th.t.Context(), 1))
	radiance, err := th.Radiance()
	require.NoError(th.t, err)
	return []float32{radiance.Pixels[33].X(), radiance.Pixels[38].X()}
}

const wall = `sky.color = [0, 0, 0]
	[[camera]]
	name = "eye"
	height = 1
	[[shape]]
	type = "quad"
	size = 9
	position = [0, 0, -2]
	material = { color = [0.5, 0.5, 0.5], specular = 0 }
`

func TestStillThingsArePlacedAndLeaveWithTheirScene(t *testing.T) {
	lamp := "[[light]]\ntype = 'directional'\nintensity = 3.14159\n"
	th := newTheatre(t, openText(t, wall+lamp+lamp))
	assert.InEpsilonSlice(t, []float32{1, 1}, th.after(0), 0.01)

	th.player.Unmount()
	th.player = openText(t, strings.Replace(wall, "-2]", "-3]", 1)+lamp).Mount(th.engine, th.options)
	assert.InEpsilonSlice(t, []float32{0.5, 0.5}, th.after(100*time.Millisecond), 0.01)
	th.options.Debug = engine.DebugDepth
	assert.InEpsilonSlice(t, []float32{3, 3}, th.after(100*time.Millisecond), 1e-3)
}

func TestMotionIsSmoothButALoopsEndAndACutAreNot(t *testing.T) {
	th := newTheatre(t, openText(t, wall+`keyframes = [{ time = 0.4, position = [0, 0, -6] }]
		[[camera]]
		name = "far"
		height = 1
		position = [0, 0, 10]`))
	th.options.Debug = engine.DebugDepth
	assert.InEpsilon(t, 3.5, th.after(150 * time.Millisecond)[0], 1e-3)
	assert.InEpsilon(t, 2, th.after(200 * time.Millisecond)[0], 1e-3)
	th.options.Camera = "far"
	assert.InEpsilon(t, 12.5, th.after(100 * time.Millisecond)[0], 1e-3)
}

func TestSplitScreenLayersAndAMonitor(t *testing.T) {
	th := newTheatre(t, openText(t, `sky.color = [0, 0, 0]
		camera = [{ name = "eye", height = 1 }]
		shape = [
			{ type = "quad", size = 9, position = [0, 0, -2], material = { color = [0.4, 0.4, 0.4], unlit = true } },
			{ type = "quad", size = 9, position = [0, 0, -1], layers = ["tv"], material = { color = [0, 0, 0], emissive_strength = 10, emissive_map.view = "feed" } },
		]
		view = [
			{ camera = "eye", area = [0, 0, 0.5, 1], layers = ["default"] },
			{ camera = "eye", area = [0.5, 0, 0.5, 1] },
			{ camera = "eye", name = "feed", resolution = [4, 4], layers = ["default"], exposure = 0, tone_map = "neutral", skip = ["post"] },
		]`))
	assert.InEpsilonSlice(t, []float32{0.4, 10 * 0.4}, th.after(0), 0.02)
	assert.Equal(t, 3, th.Stats().ViewsRendered)
}
