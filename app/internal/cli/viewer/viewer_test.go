package viewer

import (
	"image"
	"image/png"
	"os"
	"strings"
	"testing"
	"time"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/sconce3d/sconce/app/engine"
	"github.com/sconce3d/sconce/app/internal/cli/stage"
	"github.com/sconce3d/sconce/gpu"
)

const everything = "../../format/scenefile/testdata/version1/scene.toml"

func TestKeysCycleAndPause(t *testing.T) {
	r := newRig(t, Config{Scene: everything, Seconds: 5}).loaded()
	after := func(value *string, keys ...engine.Key) string {
		r.tap(keys...)
		return *value
	}
	camera, clip := &r.options.Camera, &r.options.Animation
	assert.Equal(t, []string{"map", "dolly", "3", "front", "3"},
		[]string{after(camera, 'C'), after(camera, 'C'), after(camera, 'C'), after(camera, 'C'), after(camera, engine.KeyShift, 'C')})
	assert.Equal(t, []string{"pass", "all", "hoist"}, []string{after(clip, 'N'), after(clip, 'N'), after(clip, 'N')})

	r.tap('W')
	assert.NotNil(t, r.options.Free)
	assert.Equal(t, "3", after(camera, 'C'), "C first goes back")
	assert.Nil(t, r.options.Free)

	for want := engine.DebugDepth; want <= engine.DebugDecals; want++ {
		r.tap('V')
		assert.Equal(t, want, r.options.Debug)
	}
	r.tap('V')
	assert.Equal(t, engine.DebugNone, r.options.Debug)

	r.tap(engine.KeySpace)
	paused := r.seconds
	r.play(time.Second)
	r.tap('.')
	assert.InDelta(t, paused+stepSeconds, r.seconds, 1e-6)
	r.hold(time.Second, engine.KeySpace)
	assert.InDelta(t, paused+stepSeconds+1, r.seconds, 1e-6)

	r.tap('H')
	r.tap(engine.KeyEscape)
	assert.False(t, r.showHelp)
	r.Input.Press(engine.KeyEscape)
	assert.ErrorIs(t, r.Advance(tickTime), engine.ErrQuit)
}

func TestFrameKeyFindsTheSceneAgain(t *testing.T) {
	r := newRig(t, Config{Scene: everything, Options: stage.Options{Camera: "map"}}).loaded()
	r.hold(3*time.Second, 'D', engine.KeyLeft)
	r.play(time.Second)
	r.hold(time.Second, 'F')
	shot, box := r.options.Free, r.bounds()
	clipFromWorld := mgl32.Perspective(shot.Camera.FovY, 64.0/48, 1, 2).Mul4(shot.Transform.Matrix().Inv())
	var furthest float32
	for i := range 8 {
		ends := [2]mgl32.Vec3{box.Min, box.Max}
		at := mgl32.TransformCoordinate(mgl32.Vec3{ends[i&1][0], ends[i>>1&1][1], ends[i>>2][2]}, clipFromWorld)
		furthest = max(furthest, mgl32.Abs(at[0]), mgl32.Abs(at[1]))
	}
	assert.InDelta(t, 0.9, furthest, 0.1)
}

func TestEditsShowAndBrokenOnesKeepTheScene(t *testing.T) {
	t.Chdir(t.TempDir())
	write(t, "a.toml", wall("#ff0000", "old"))
	r := newRig(t, Config{Scene: "a.toml", Options: stage.Options{Camera: "old", GI: engine.GIOff}}).loaded()
	r.Input.Size = image.Pt(128, 128)
	r.hold(time.Second/4, 'D')
	r.play(4 * time.Second)
	moved := *r.options.Free
	require.Positive(t, moved.Transform.Position[0])
	require.Equal(t, "red", r.seen(64, 110))

	write(t, "a.toml", "version = 1\nshap = 3")
	r.until("the error shows", func() bool { return r.fault != nil })
	assert.ErrorContains(t, r.fault, "a.toml: line 2")
	_, warned := r.warnings.Load("not reloaded: " + r.fault.Error())
	assert.True(t, warned)
	assert.Equal(t, "red", r.seen(2, 2))
	assert.Equal(t, "neither", r.seen(64, 110), "the error's panel")

	write(t, "draft", wall("#00ff00", "new"))
	require.NoError(t, os.Rename("draft", "a.toml"))
	r.until("the mended scene shows", func() bool { return r.fault == nil })
	assert.Equal(t, "green", r.seen(64, 110))
	r.Wait()
	assert.Equal(t, 1, r.Stats().InstancesDrawn, "the old wall is gone")
	assert.Equal(t, moved, *r.options.Free)
	r.tap('C')
	assert.Equal(t, "new", r.options.Camera)

	before := r.scene
	r.tap('R')
	r.until("R reloads", func() bool { return r.scene != before })

	// A screenshot leaves the overlays out, and takes no file's place.
	write(t, "sconce-001.png", "taken")
	r.tap('H', 'I')
	require.Equal(t, "neither", r.seen(64, 64))
	r.tap('P')
	r.until("it is saved", func() bool { return r.Render() == nil && r.toast.message == "Saved sconce-002.png" })
	file, err := os.Open("sconce-002.png")
	require.NoError(t, err)
	defer file.Close()
	saved, err := png.Decode(file)
	require.NoError(t, err)
	assert.Equal(t, image.Pt(128, 128), saved.Bounds().Size())
	assert.Greater(t, saved.(*image.RGBA).RGBAAt(64, 64).G, uint8(150))
	assert.Equal(t, "neither", r.seen(64, 64), "the overlays are back")

	for _, side := range []int{0, 1, 7} {
		r.Input.Size = image.Pt(side, side)
		r.tap('F', 'C', engine.MouseMiddle)
		if side > 0 {
			require.NoError(t, r.Render())
		}
	}
}

func TestAShaderReloadsAndABrokenOneKeepsTheLast(t *testing.T) {
	t.Chdir(t.TempDir())
	save := func(color string) {
		write(t, "my.wgsl", "\ufeff// Mine.\r\nfn post(in: DecalPixel) -> vec3f {\r\n\treturn "+color+";\r\n}\r\n")
	}
	save("vec3f(1, 0, 0)")
	write(t, "a.toml", wall("#808080", "eye")+"\n[[projector]]\nsize = 99\n[[post_effect]]\nshader = 'my.wgsl'\nafter_tone_mapping = true")
	r := newRig(t, Config{Scene: "a.toml", Options: stage.Options{GI: engine.GIOff, Disable: engine.FeaturePost}}).loaded()
	r.Input.Size = image.Pt(128, 128)
	r.play(4 * time.Second)
	require.Equal(t, "red", r.seen(64, 110))

	save("green")
	r.until("the error shows", func() bool { return r.seen(64, 110) == "neither" })
	require.Len(t, r.Stats().ShaderErrors, 1)
	message := r.Stats().ShaderErrors[0].Error()
	assert.Regexp(t, `^my.wgsl:3:9: .*green.*\n\treturn green;$`, message)
	_, warned := r.warnings.Load(message)
	assert.True(t, warned)
	assert.Equal(t, "red", r.seen(2, 2))

	require.NoError(t, os.Remove("my.wgsl"))
	r.until("the file is missed", func() bool { return r.fault != nil })
	assert.Equal(t, "red", r.seen(2, 2))

	save("vec3f(0, 1, 0)")
	r.until("the mended shader shows", func() bool { return r.seen(64, 110) == "green" })
	assert.Empty(t, r.Stats().ShaderErrors)
}

func TestAFirstLoadThatFailsEndsTheRun(t *testing.T) {
	r := newRig(t, Config{Scene: everything, Options: stage.Options{Camera: "nosuch"}})
	var err error
	for start := time.Now(); err == nil && time.Since(start) < time.Minute; time.Sleep(time.Millisecond) {
		err = r.Advance(tickTime)
	}
	assert.ErrorContains(t, err, `no camera is named "nosuch"`)
}

func TestMeterShowsMeans(t *testing.T) {
	var m meter
	for i := range 11 {
		took := time.Duration(10+i%2*10) * time.Millisecond
		m.add(engine.Stats{Frame: took, Passes: []gpu.PassTime{{Name: "a", Time: took / 2}}}, float64(i)*meterSeconds/10)
	}
	assert.Equal(t, 15*time.Millisecond, m.shown.Frame)
	assert.Equal(t, []gpu.PassTime{{Name: "a", Time: 7500 * time.Microsecond}}, m.shown.Passes)
	assert.Equal(t, 20*time.Millisecond, m.graph[1])
}

func TestWrapLosesNothingThatFits(t *testing.T) {
	text := label("a few words, "+strings.Repeat("é", 70)+"\nand more", bright)
	wrapped := wrap(text, 100, 20)
	assert.LessOrEqual(t, wrapped.Measure()[0], float32(100))
	assert.Equal(t, strings.ReplaceAll(text.Text, "\n", ""), strings.ReplaceAll(wrapped.Text, "\n", ""))
	assert.Regexp(t, `^.+\n.+…$`, wrap(text, -5, 2).Text)
}

func TestLookUpTablesReload(t *testing.T) {
	for _, c := range []struct{ key, flag string }{{key: "\n[look]\nlut = 'my.cube'"}, {flag: "my.cube"}} {
		t.Chdir(t.TempDir())
		write(t, "my.cube", "LUT_1D_SIZE 2\n1 0 0\n1 0 0")
		write(t, "a.toml", "version = 1\nsky.color = [1, 1, 1]"+c.key)
		r := newRig(t, Config{Scene: "a.toml", Options: stage.Options{GI: engine.GIOff, Look: stage.LookChoice{LUT: c.flag}}}).loaded()
		r.play(4 * time.Second)
		require.Equal(t, "red", r.seen(2, 2))
		write(t, "my.cube", "LUT_1D_SIZE 2\n0 1 0\n0 1 0")
		r.until("the new table shows", func() bool { return r.seen(2, 2) == "green" })
	}
}
