//go:build !headless && !js

package window

import (
	"image"
	"sync"
	"testing"
	"time"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/sconce3d/sconce/app/asset"
	"github.com/sconce3d/sconce/app/engine"
	"github.com/sconce3d/sconce/app/internal/check/xtest"
)

// probe is a game that shows a red sky, and notes its input.
type probe struct {
	sync.Mutex
	engine.Input
	motion, scroll mgl32.Vec2
	presses        map[engine.Key]int
	settings       engine.DisplaySettings
	strokes        []engine.Keystroke
	dropped        []engine.DroppedFile
	once           func(*engine.Tick) // for the next tick
	shot           <-chan engine.Screenshot
	shown          image.Point // the size of the newest frame
}

var red = asset.UniformSky(mgl32.Vec3{1, 0, 0})

func (p *probe) play(t *engine.Tick) error {
	p.Lock()
	defer p.Unlock()
	p.Input, p.motion, p.scroll = t.Input, p.motion.Add(t.Input.Motion), p.scroll.Add(t.Input.Scroll)
	for key := range 256 {
		if t.Input.Pressed(engine.Key(key)) {
			p.presses[engine.Key(key)]++
		}
	}
	if len(p.shot) > 0 {
		if shot := <-p.shot; shot.Err == nil && shot.Image.Pix[0] > 2*shot.Image.Pix[1] {
			p.shown = shot.Image.Rect.Size()
		}
		p.shot = nil
	}
	if p.shot == nil {
		p.shot = t.Screenshot()
	}
	p.strokes, p.dropped = append(p.strokes, t.Input.Keystrokes()...), append(p.dropped, t.Input.Dropped()...)
	if p.once != nil {
		p.once(t)
		p.once = nil
	}
	t.Sky, t.GI, t.DisplaySettings = red, engine.GIOff, p.settings
	t.View(engine.View{ID: 1})
	return nil
}

func (p *probe) until(t *testing.T, what string, holds func() bool) {
	t.Helper()
	require.Eventually(t, func() bool {
		p.Lock()
		defer p.Unlock()
		return holds()
	}, xtest.Patience, 5*time.Millisecond, what)
}

func TestWindowUnderX11(t *testing.T) {
	x := xtest.Start(t)
	x.SetScale(2)
	p, ended := &probe{presses: map[engine.Key]int{}}, make(chan error, 1)
	var running sync.WaitGroup
	running.Go(func() {
		ended <- Run(t.Context(), engine.New(engine.Config{Warn: func(string) {}}), Config{Title: "probe", Width: 64, Height: 48}, p.play)
	})
	t.Cleanup(running.Wait)
	until := func(what string, holds func() bool) {
		t.Helper()
		p.until(t, what, holds)
	}
	window := x.Focus("probe")
	until("a dense display has more pixels", func() bool { return p.shown == image.Pt(128, 96) && p.PixelsPerPoint == 2 })

	x.Do("mousemove --window %d 20 40", window)
	until("the cursor is in points", func() bool { return p.Cursor == mgl32.Vec2{10, 20} })
	x.Do("mousemove_relative 8 6 click 4 click 7 click 3 key w F5 bracketleft Up")
	until("short presses arrive", func() bool { return p.presses[engine.KeyUp] == 1 })
	until("the mouse moves and scrolls", func() bool { return p.motion == mgl32.Vec2{4, 3} && p.scroll == mgl32.Vec2{1, 1} })
	p.Lock()
	assert.Equal(t, map[engine.Key]int{'W': 1, '[': 1, engine.KeyF5: 1, engine.KeyUp: 1, engine.MouseRight: 1}, p.presses)
	p.Unlock()

	const leftShift, rightShift = 50, 62
	x.Do("keydown %d keydown %d keyup %[1]d keydown a", leftShift, rightShift)
	until("either shift holds the key", func() bool { return p.Held('A') && p.Held(engine.KeyShift) })
	x.Do("windowfocus 0")
	until("losing focus releases keys", func() bool { return !p.Held('A') && !p.Held(engine.KeyShift) })
	x.Do("keyup a keyup %d windowfocus %d", rightShift, window)

	until("", func() bool { p.settings.CaptureMouse = true; return true })
	until("a captured mouse moves without end", func() bool {
		x.Do("mousemove_relative 20 0")
		return p.motion[0] > 640
	})
	until("", func() bool { p.settings.CaptureMouse = false; return true })

	for _, size := range []image.Point{{1, 1}, {7, 7}, {0, 0}, {128, 96}} {
		x.Minimise(window, size.X == 0)
		if size.X > 0 {
			x.Do("windowsize %d %d %d", window, size.X, size.Y)
		}
		until("the size becomes "+size.String(), func() bool { return p.Size == size && (size.X == 0 || p.shown == size) })
	}

	// These share the window, as opening one is slow.
	d := desktop{t, x, p, window}
	d.checkTyping()
	d.checkClipboard()
	d.checkDrop()
	d.checkCursors()
	d.checkPacingAndFullscreen()

	x.Close(window)
	until("closing ends the run", func() bool { return len(ended) > 0 })
	assert.NoError(t, <-ended)
}

func TestNoDisplay(t *testing.T) {
	t.Setenv("WAYLAND_DISPLAY", "")
	for display, cause := range map[string]string{"": "neither DISPLAY nor", "malformed": "Failed to open display malformed"} {
		t.Setenv("DISPLAY", display)
		err := Run(t.Context(), engine.New(engine.Config{}), Config{}, nil)
		assert.ErrorIs(t, err, ErrNoDisplay)
		assert.ErrorContains(t, err, cause)
	}
}
