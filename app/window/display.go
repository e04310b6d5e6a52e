//go:build !headless && !js

package window

import (
	"image"
	"os"
	"path/filepath"
	"sync/atomic"
	"time"

	"github.com/go-gl/glfw/v3.4/glfw"
	"github.com/go-gl/mathgl/mgl32"
	"github.com/oliverbestmann/webgpu/wgpu"
	"github.com/oliverbestmann/webgpu/wgpuglfw"

	"github.com/sconce3d/sconce/app/engine"
)

// display is a GLFW window as an [engine.Display]. Its exported methods are for the thread that renders,
// and the rest of it belongs to the main one.
type display struct {
	events
	main    *mainThread
	surface *wgpu.SurfaceDescriptor
	closed  atomic.Bool

	window *glfw.Window
	// down counts what holds each key, as there are two of some. GLFW releases all when focus is lost.
	down          map[engine.Key]int
	x, y          float64 // the cursor, in GLFW's units
	pointsPerUnit float32
	tracked       bool // whether the cursor's next place follows on from this one

	applied   engine.DisplaySettings
	rateKnown time.Time       // when the refresh rate was last read
	windowed  image.Rectangle // where to return to from full screen
	cursors   cursors
	pads      pads // which only reported events use
}

func newDisplay(window *glfw.Window) *display {
	d := &display{
		main: newMainThread(), surface: wgpuglfw.GetSurfaceDescriptor(window),
		window: window, down: map[engine.Key]int{}, cursors: cursors{}, pads: pads{},
	}
	window.SetKeyCallback(func(_ *glfw.Window, key glfw.Key, _ int, action glfw.Action, _ glfw.ModifierKey) {
		d.act(keyOf(key), printedBy(key), action)
	})
	window.SetMouseButtonCallback(func(_ *glfw.Window, button glfw.MouseButton, action glfw.Action, _ glfw.ModifierKey) {
		at := d.points(d.x, d.y)
		d.report(func(in *engine.Input) { in.Cursor = at })
		d.act(buttons[button], "", action)
	})
	window.SetScrollCallback(func(_ *glfw.Window, left, up float64) {
		d.report(func(in *engine.Input) { in.Scroll = in.Scroll.Add(mgl32.Vec2{float32(-left), float32(up)}) })
	})
	window.SetCursorPosCallback(func(_ *glfw.Window, x, y float64) {
		if motion := d.points(x-d.x, y-d.y); d.tracked {
			d.report(func(in *engine.Input) { in.Motion = in.Motion.Add(motion) })
		}
		d.x, d.y, d.tracked = x, y, true
	})
	window.SetCursorEnterCallback(func(_ *glfw.Window, entered bool) { d.tracked = d.tracked && entered })
	window.SetCharCallback(func(_ *glfw.Window, char rune) { d.report(func(in *engine.Input) { in.Type(string(char)) }) })
	window.SetDropCallback(func(_ *glfw.Window, paths []string) {
		files := make([]engine.DroppedFile, len(paths))
		for i, path := range paths {
			path = filepath.Clean(path) // a folder's may end in a slash
			files[i] = engine.DroppedFile{FS: os.DirFS(filepath.Dir(path)), Name: filepath.Base(path), Path: path}
		}
		at := d.points(d.x, d.y)
		d.report(func(in *engine.Input) {
			in.Cursor = at
			in.Drop(files...)
		})
	})
	window.SetFramebufferSizeCallback(func(*glfw.Window, int, int) { d.measure() }) // also in the middle of a drag
	d.pump()
	return d
}

func (d *display) points(x, y float64) mgl32.Vec2 {
	return mgl32.Vec2{float32(x), float32(y)}.Mul(d.pointsPerUnit)
}

func (d *display) act(key engine.Key, prints string, action glfw.Action) {
	switch {
	case key == unknownKey:
	case action != glfw.Release && prints != "":
		d.down[key] = 1
		d.report(func(in *engine.Input) { in.Strike(key, prints) })
	case action == glfw.Press:
		d.down[key]++
		d.report(func(in *engine.Input) { in.Press(key) })
	case action == glfw.Repeat:
		d.report(func(in *engine.Input) { in.Repeat(key) })
	case action == glfw.Release:
		if d.down[key] = max(d.down[key]-1, 0); d.down[key] == 0 {
			d.report(func(in *engine.Input) { in.Release(key) })
		}
	}
}

// pump takes the window system's events.
func (d *display) pump() {
	glfw.PollEvents()
	d.measure()
	d.measureRate()
	if d.applied.KeepOpen && d.window.ShouldClose() {
		d.window.SetShouldClose(false)
		d.report(func(in *engine.Input) { in.Closing = true })
	}
	d.closed.Store(d.window.ShouldClose())
	joysticks := readJoysticks()
	d.report(func(in *engine.Input) { d.pads.poll(&in.Gamepads, joysticks) })
}

func (d *display) measure() {
	// GLFW's units are points on macOS and Wayland, and pixels elsewhere.
	scale, _ := d.window.GetContentScale()
	size := image.Pt(d.window.GetFramebufferSize())
	if units, _ := d.window.GetSize(); units > 0 && size.X > 0 {
		d.pointsPerUnit = float32(size.X) / float32(units) / scale
	}
	if d.window.GetAttrib(glfw.Iconified) == glfw.True {
		size = image.Point{}
	}
	cursor := d.points(d.x, d.y)
	d.report(func(in *engine.Input) { in.Size, in.PixelsPerPoint, in.Cursor = size, scale, cursor })
}

func (d *display) Surface() *wgpu.SurfaceDescriptor { return d.surface }

func (d *display) Poll(input *engine.Input) bool {
	if !d.main.held() {
		d.main.do(d.pump)
	}
	d.replay(input)
	return !d.closed.Load()
}

func (d *display) Apply(settings engine.DisplaySettings) { d.main.do(func() { d.apply(settings) }) }

func (d *display) apply(settings engine.DisplaySettings) {
	if settings.Fullscreen != d.applied.Fullscreen {
		d.setFullscreen(settings.Fullscreen)
	}
	if mode := cursorMode(settings); mode != cursorMode(d.applied) {
		d.window.SetInputMode(glfw.CursorMode, mode)
		d.x, d.y = d.window.GetCursorPos()
	}
	if settings.CursorShape != d.applied.CursorShape {
		d.window.SetCursor(d.cursors.get(settings.CursorShape))
	}
	d.applied = settings
}

func (d *display) ReadClipboard(text chan<- string) {
	d.main.do(func() { text <- glfw.GetClipboardString() })
}

func (d *display) WriteClipboard(text string) { d.main.do(func() { glfw.SetClipboardString(text) }) }
