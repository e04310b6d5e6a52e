//go:build !headless && !js

package window

import (
	"bytes"
	"image"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"testing"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/sconce3d/sconce/app/engine"
	"github.com/sconce3d/sconce/app/internal/check/xtest"
)

// desktop is a probe's window of 128 by 96 pixels, at 2 a point.
type desktop struct {
	t *testing.T
	x *xtest.Server
	*probe
	window uint32
}

func (d desktop) wait(what string, holds func() bool) {
	d.t.Helper()
	d.until(d.t, what, holds)
}

func (d desktop) change(do func()) {
	d.Lock()
	defer d.Unlock()
	do()
}

// apply returns once a frame has been shown with the settings.
func (d desktop) apply(settings engine.DisplaySettings) {
	for range 2 { // a screenshot comes just before its frame is shown
		var shot <-chan engine.Screenshot
		d.change(func() { d.settings, d.once = settings, func(t *engine.Tick) { shot = t.Screenshot() } })
		d.wait("frames go on", func() bool { return len(shot) > 0 })
	}
}

func (d desktop) checkTyping() {
	d.x.Do("windowfocus %d", d.window)
	d.change(func() { d.strokes = nil })
	d.x.Do("key a BackSpace shift+1 ctrl+c super+Left")
	want := []engine.Keystroke{
		{Key: 'A'}, {Char: 'a'}, {Key: engine.KeyBackspace},
		{Key: engine.KeyShift, Shift: true}, {Key: '1', Shift: true}, {Char: '!', Shift: true},
		{Key: engine.KeyControl, Control: true}, {Key: 'C', Control: true},
		{Key: engine.KeySuper, Super: true}, {Key: engine.KeyLeft, Super: true},
	}
	d.wait("keystrokes arrive", func() bool { return len(d.strokes) >= len(want) })
	d.change(func() { assert.Equal(d.t, want, d.strokes) })

	d.x.Do("key plusminus")
	d.wait("text is not only ASCII", func() bool { return d.strokes[len(d.strokes)-1].Char == '±' })

	d.change(func() { d.strokes = nil })
	d.x.Do("keydown Delete")
	d.wait("a held key repeats", func() bool { return len(d.strokes) >= 3 && d.strokes[2].Key == engine.KeyDelete })
	d.x.Do("keyup Delete")
	d.change(func() { assert.Equal(d.t, 1, d.presses[engine.KeyDelete]) })
}

func (d desktop) checkClipboard() {
	var pasted <-chan string
	paste := func() { d.change(func() { d.once = func(t *engine.Tick) { pasted = t.Clipboard() } }) }
	result := func() string {
		d.wait("the clipboard answers", func() bool { return len(pasted) > 0 })
		return <-pasted
	}
	paste()
	assert.Empty(d.t, result())

	d.x.Copy("from outside: 世界\n", paste)
	assert.Equal(d.t, "from outside: 世界\n", result())

	d.change(func() { d.once = func(t *engine.Tick) { t.SetClipboard("from the game: é"); pasted = t.Clipboard() } })
	assert.Equal(d.t, "from the game: é", result())
	assert.Equal(d.t, "from the game: é", d.x.Clipboard())
}

func (d desktop) checkDrop() {
	folder := d.t.TempDir()
	file := filepath.Join(folder, "a fox é.glb")
	require.NoError(d.t, os.WriteFile(file, []byte("fox"), 0o600))
	d.x.Do("windowmove %d 0 0", d.window)
	d.x.Drop(d.window, 30, 50, file, folder+"/")
	d.wait("files arrive, where they were dropped", func() bool { return len(d.dropped) == 2 && d.Cursor == mgl32.Vec2{15, 25} })
	d.change(func() {
		assert.Equal(d.t, []string{file, folder}, []string{d.dropped[0].Path, d.dropped[1].Path})
		for i, name := range []string{d.dropped[0].Name, d.dropped[1].Name + "/a fox é.glb"} {
			content, err := fs.ReadFile(d.dropped[i].FS, name)
			assert.NoError(d.t, err)
			assert.Equal(d.t, "fox", string(content))
		}
	})
}

func (d desktop) checkCursors() {
	d.x.Do("mousemove --window %d 20 20", d.window)
	seen := [][]byte{d.x.Cursor()}
	for _, shape := range []engine.CursorShape{
		engine.CursorText, engine.CursorCrosshair, engine.CursorHand, engine.CursorMove, engine.CursorResizeEW, engine.CursorResizeNS, engine.CursorHidden,
	} {
		d.apply(engine.DisplaySettings{CursorShape: shape})
		cursor := d.x.Cursor()
		assert.False(d.t, slices.ContainsFunc(seen, func(other []byte) bool { return bytes.Equal(cursor, other) }), "shape %d is its own", shape)
		assert.Equal(d.t, shape == engine.CursorHidden, len(bytes.Trim(cursor, "\x00")) == 0, "whether shape %d is clear", shape)
		seen = append(seen, cursor)
	}
	// Only a cursor theme has the first, and nothing the second.
	d.apply(engine.DisplaySettings{CursorShape: engine.CursorNotAllowed})
	d.apply(engine.DisplaySettings{CursorShape: 200})
	assert.Equal(d.t, seen[0], d.x.Cursor())
}

func (d desktop) checkPacingAndFullscreen() {
	d.apply(engine.DisplaySettings{NoVSync: true, MaxFrameRate: 100})
	d.x.Do("windowmove %d 40 30", d.window)
	before := d.x.Do("getwindowgeometry %d", d.window)
	d.apply(engine.DisplaySettings{Fullscreen: true})
	d.wait("it fills the screen", func() bool { return d.shown == image.Pt(xtest.Width, xtest.Height) })
	d.apply(engine.DisplaySettings{})
	d.wait("it returns to its size", func() bool { return d.shown == image.Pt(128, 96) })
	assert.Equal(d.t, before, d.x.Do("getwindowgeometry %d", d.window))
}
