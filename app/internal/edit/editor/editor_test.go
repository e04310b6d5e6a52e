package editor

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/sconce3d/sconce/app/engine"
	"github.com/sconce3d/sconce/app/internal/edit/session"
)

const room = `# The room
[material.stone] # grey
color = "#808080"

[[group]]
name = "rig"
position = [1.0, 0, 0]
rotation = [0, 90, 0]

[[shape]]
name = "wall"
type = 'box'
material = "stone"
position = [0, 0.50, 0] # keep

[[light]]
name = "lamp"
type = "spot"
outer_angle = 30
position = [0, 2, 0]

[[camera]]
name = "eye"
position = [2, 2, 6]
look_at = [0, 0.5, 0]

[[view]]
camera = "eye"
`

func (r *rig) numbers(at ...string) []float64 { return r.Scene.Find(at...).Numbers() }

func TestHandlesMoveTurnAndScaleWithSnapping(t *testing.T) {
	r := sceneRig(t, room)
	first := r.text()
	r.click("viewport")
	require.Equal(t, session.Ref{Table: "shape", Key: "0"}, r.Current(), "the camera looks at the wall")
	screen := func(x, y, z float32) mgl32.Vec2 {
		view, box := r.Instance().Views()[0], r.find("viewport")
		view.Camera.FovY, view.Area = 0.8, engine.Area{X: box.X / 1200, Y: box.Y / 1000, Width: box.W / 1200, Height: box.H / 1000}
		point, _ := r.ui.Tick.ScreenPoint(view, mgl32.Vec3{x, y, z})
		return point
	}
	r.click("Snap to steps (or hold Ctrl)")
	r.drag(screen(0.4, 0.5, 0), screen(1.2, 0.5, 0).Add(mgl32.Vec2{0, 3}))
	assert.Equal(t, strings.Replace(first, "[0, 0.50, 0]", "[0.75, 0.50, 0]", 1), r.text())
	assert.Equal(t, float32(0.75), r.Instance().Find("wall").Transform().Position.X())

	r.press(engine.MouseLeft, r.at("handle Y"))
	r.point(r.at("handle Y").Sub(mgl32.Vec2{0, 90}))
	assert.Greater(t, r.Instance().Find("wall").Transform().Position.Y(), float32(0.9), "it shows at once")
	r.keys(engine.KeyEscape)
	r.release(engine.MouseLeft)
	assert.Equal(t, float32(0.5), r.Instance().Find("wall").Transform().Position.Y())

	r.keys('R')
	centre := screen(0.75, 0.5, 0)
	r.drag(r.at("handle Y"), centre.Add(r.at("handle Y").Sub(centre).Mul(2)))
	assert.Equal(t, []float64{1, 2, 1}, r.numbers("shape", "0", "size"))

	r.keys('E')
	ring := r.at("handle Z")
	r.drag(ring, ring.Add(mgl32.Vec2{-30, -30}))
	assert.Equal(t, []float64{0, 0, 30}, r.numbers("shape", "0", "rotation"))

	for range 3 {
		r.keys(engine.KeyControl, 'Z')
	}
	assert.Equal(t, first, r.text())
}

func TestTheOutlineParentsRenamesDuplicatesAndDeletes(t *testing.T) {
	r := sceneRig(t, room)
	before := r.Instance().Find("wall").Transform()
	r.drag(r.at("wall"), r.at("rig"))
	after := r.Instance().Find("wall")
	assert.Equal(t, "rig", after.Parent().Name())
	assert.True(t, before.Matrix().ApproxFuncEqual(after.Transform().Matrix(), func(a, b float32) bool { return mgl32.Abs(a-b) < 1e-4 }), r.text())
	r.drag(r.at("rig"), r.at("wall"))
	r.requireSound()

	for _, names := range [][2]string{{"stone", "rock"}, {"eye", "main"}, {"rig", "arm"}} {
		was, now := names[0], names[1]
		r.keys(engine.KeyEscape)
		r.click(was)
		r.keys(engine.KeyF2)
		r.enter(now)
		r.requireSound()
		assert.NotContains(t, r.text(), was+`"`)
	}
	r.keys(engine.KeyEscape)
	r.ticks(30) // or this would make a double click of the last one
	r.click("arm")
	r.keys(engine.KeyControl, 'D')
	assert.Equal(t, "arm 2", r.Instance().Find("wall 2").Parent().Name())
	r.keys(engine.KeyControl, 'X')
	assert.Nil(t, r.Instance().Find("wall 2"))
	r.keys(engine.KeyControl, 'V')
	assert.NotNil(t, r.Instance().Find("wall 2"))

	r.fill("outline search", "MAI")
	assert.NotContains(t, r.drawn, "lamp")
	r.click("main")
	r.keys(engine.KeyDelete)
	r.requireSound()
	assert.Nil(t, r.Scene.Find("view"))
}

func TestTheInspectorMendsWhatAChoiceLeavesNoMeaningFor(t *testing.T) {
	r := sceneRig(t, room+"[sky]\nsun = [0, 1, 0]\nhaze = 3\n")
	first := r.text()
	r.click("lamp", "scene.toml:light.0.type", "tube")
	r.requireSound()
	assert.Equal(t, strings.Replace(first, "\"spot\"\nouter_angle = 30", `"tube"`, 1), r.text())
	r.keys(engine.KeyControl, 'Z')
	assert.Equal(t, first, r.text())

	r.fill("scene.toml:light.0.intensity.0", "-4")
	assert.Equal(t, []float64{0}, r.numbers("light", "0", "intensity"))
	r.keys('K')
	r.click("Not set##scene.toml:light.0.look_at")
	r.requireSound()
	assert.NotContains(t, r.drawn, "key scene.toml:light.0.rotation")
	r.click("Sky", "Not set##scene.toml:sky.color")
	r.requireSound()
	assert.Len(t, r.Scene.Find("sky").Children(), 1)
	r.Select(session.Ref{Table: "view", Key: "0"})
	r.ticks(2)
	r.fill("name", "feed")
	r.requireSound()
}

func TestEveryKindOfThingCanBeAdded(t *testing.T) {
	r := newRig(t, folder(t), "scene.toml")
	for _, s := range starters {
		if _, needsFile := fileUses[s.table]; s.table != "" && !needsFile {
			r.keys(engine.KeyTab)
			r.enter(s.label)
			r.requireSound()
			require.Equal(t, s.table, r.Current().Table)
		}
	}
	r.click("Add", "Particles…", "New particle file")
	r.requireSound()
	model, err := filepath.Abs(samples + "/parts/hut.gltf")
	require.NoError(t, err)
	r.Input.Drop(engine.DroppedFile{FS: os.DirFS(filepath.Dir(model)), Name: "hut.gltf", Path: model})
	r.ticks(3)
	r.requireSound()
	thing, _ := r.Thing(session.Ref{Table: "model", Key: "0"})
	assert.NotNil(t, thing.Model)
}

func TestNoMonitorSeesTheGrid(t *testing.T) {
	const monitor = room + "[[view]]\nname = 'feed'\ncamera = 'eye'\nresolution = [8, 8]\n"
	r := sceneRig(t, monitor)
	assert.NotZero(t, r.GuideLayer())
	assert.Equal(t, engine.AllLayers&^r.GuideLayer(), r.Content().Views[1].Layers)

	r.Doc.Replace(r.Scene, []byte("version = 1\nlayers = ['"+strings.Join(strings.Split("abcdefghijklmno", ""), "', '")+"']\n"+monitor))
	r.ticks(2)
	r.requireSound()
	assert.Zero(t, r.GuideLayer(), "the scene has taken every layer")
	assert.Zero(t, r.Content().Views[1].Layers)
}

func TestKeyframes(t *testing.T) {
	r := sceneRig(t, room+"[[projector]]\n[[post_effect]]\nshader = 'invert'\n")
	r.click("lamp")
	r.fill("time", "2")
	r.keys('K')
	r.fill("scene.toml:light.0.position.1", "4")
	assert.Contains(t, r.text(), "position = [0, 2, 0]\nkeyframes = [{ time = 2, position = [0, 4, 0], rotation = [0, 0, 0] }]")
	assert.InDelta(t, 4, r.Instance().Find("lamp").Transform().Position.Y(), 1e-4, "the end of a loop is not its start")
	second := func(seconds float32) mgl32.Vec2 { return r.find("time ruler").Inset(10, 0).At(seconds/10, 0.5) }
	r.drag(second(2), second(4))
	r.drag(second(9), second(1))
	assert.InDelta(t, 2.5, r.Instance().Find("lamp").Transform().Position.Y(), 1e-4)
	assert.Contains(t, r.drawn, "2.5")
	r.press(engine.MouseRight, second(4))
	r.release(engine.MouseRight)
	assert.NotContains(t, r.text(), "keyframes")

	r.click("invert", "key scene.toml:post_effect.0.params.amount")
	r.fill("scene.toml:post_effect.0.params.amount.0", "0.25")
	assert.Contains(t, r.text(), "keyframes = [{ time = 1, params.amount = 0.25 }]")
	r.keys(engine.KeySpace)
	assert.Greater(t, r.Time, 1.0)
}

func TestAParticleFileOpensWithItsCurves(t *testing.T) {
	r := newRig(t, folder(t, "sparks.toml", `version = 1
guid = "3b8f1d52-7c0e-4a69-b1d4-5e2a90c7f613"
[[emitter]]
mesh = "box"
material = "stone"
rate = 5 # few
shape = { type = "cone", spread = 20 }
size_over_life = [{ life = 0, value = 1 }, { life = 1, value = 0 }]
`), "sparks.toml")
	r.Input.Size.Y = 3000
	r.ticks(1)
	plot := r.find("sparks.toml:emitter.0.size_over_life curve").Inset(7, 8)
	r.drag(plot.At(0.25, 0.9), plot.At(0.5, 0.25))
	r.click("sparks.toml:emitter.0.shape.type", "sphere")
	r.keys(engine.KeyControl, 'S')
	r.requireSound()
	assert.Contains(t, r.saved("sparks.toml"), "# few\nshape = { type = \"sphere\" }\nsize_over_life = [{ life = 0, value = 1 }, { life = 0.5, value = 0.75 }, { life = 1")
	assert.Len(t, r.Content().Things[0].Particles.System.Emitters[0].SizeOverLife, 3)
	files, _ := os.ReadDir(r.dir)
	assert.Len(t, files, 1)
}

func TestWorkIsNotLost(t *testing.T) {
	r := sceneRig(t, room)
	r.click("wall")
	r.keys(engine.KeyDelete)
	edited := r.text()
	r.Input.Closing = true
	r.ticks(2)
	r.click("Cancel")
	require.NoError(t, r.ended)

	require.NoError(t, os.WriteFile(filepath.Join(r.dir, "scene.toml"), []byte("version = 1\n"), 0o666))
	r.ticks(40)
	r.click("Keep my edits")
	require.NoError(t, r.Close()) // as after Ctrl-C

	r = newRig(t, r.dir, "scene.toml")
	r.click("Restore")
	assert.Equal(t, edited, r.text())
	r.click("lamp", "scene.toml:light.0.intensity.0")
	r.Input.Type("7")
	r.Input.Closing = true
	r.ticks(2)
	r.keys(engine.KeyEnter)
	assert.ErrorIs(t, r.ended, engine.ErrQuit)
	assert.Contains(t, r.saved("scene.toml"), "intensity = 7")
}

func TestABrokenFileOpensAndIsFollowedOnTheDisk(t *testing.T) {
	r := sceneRig(t, "[[shape]\n")
	_, fault := r.Fault()
	assert.ErrorContains(t, fault, "line 2")
	r.click("Add", "Box")
	assert.Equal(t, "version = 1\n[[shape]\n", r.text())
	require.NoError(t, os.WriteFile(filepath.Join(r.dir, "scene.toml"), []byte("version = 1\n[[shape]]\ntype = 'box'\ncolour = 1\n"), 0o666))
	r.ticks(400)
	r.click("status")
	r.fill("scene.toml:shape.0.position.0", "2")
	r.click("Remove##scene.toml:shape.0.colour")
	r.requireSound()
	assert.Len(t, r.Content().Things, 1)
}

func TestASliderShowsAsItIsDraggedAndIsOneStep(t *testing.T) {
	r := sceneRig(t, room+"[[shape]]\nname = 'ball'\ntype = 'sphere'\nparent = 'rig'\nmaterial.roughness = 0.25\n")
	first := r.text()
	r.click("ball")
	content, slider := r.Content(), r.find("scene.toml:shape.1.material.roughness.0")
	var models []*engine.Model
	r.press(engine.MouseLeft, slider.At(0.25, 0.5))
	for _, share := range []float32{0.5, 0.75} {
		r.point(slider.At(share, 0.5))
		r.ticks(1)
		hit, _ := r.ui.Tick.Raycast(engine.Ray{Origin: mgl32.Vec3{1, 9, 0}, Direction: mgl32.Vec3{0, -1, 0}})
		assert.InDelta(t, share, hit.Material.Roughness, 0.002)
		models = append(models, hit.Model)
	}
	assert.Same(t, content, r.Content(), "only its own table is read")
	r.release(engine.MouseLeft)
	assert.InDelta(t, 0.75, r.Instance().Find("ball").Model().Nodes[0].Parts[0].Material.Roughness, 0.002)
	for _, model := range models {
		assert.ErrorIs(t, model.Err(), engine.ErrUnloaded)
	}
	r.keys(engine.KeyControl, 'Z')
	assert.Equal(t, first, r.text())
}
