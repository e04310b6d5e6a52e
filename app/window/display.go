//go:build !headless

package window

import (
	"image"
	"os"
	"path/filepath"

	"github.com/go-gl/glfw/v3.4/glfw"
	"github.com/go-gl/mathgl/mgl32"
	"github.com/oliverbestmann/webgpu/wgpu"
	"github.com/oliverbestmann/webgpu/wgpuglfw"

	"github.com/sconce3d/sconce/app/engine"
)

// display is a GLFW window as an [engine.Display].
type display struct {
	window *glfw.Window
	input  *engine.Input // of the Poll that is under way, which is where GLFW calls back
	// down counts what holds each key, as there are two of some. GLFW releases all when focus is lost.
	down          map[engine.Key]int
	x, y          float64 // the cursor, in GLFW's units
	pointsPerUnit float32
	tracked       bool // whether the cursor's next place follows on from this one

	applied  engine.DisplaySettings
	windowed image.Rectangle // where to return to from full screen
	cursors  cursors
	pads     pads
}

func newDisplay(window *glfw.Window) *display {
	d := &display{window: window, input: &engine.Input{}, down: map[engine.Key]int{}, cursors: cursors{}, pads: pads{}}
	window.SetKeyCallback(func(_ *glfw.Window, key glfw.Key, _ int, action glfw.Action, _ glfw.ModifierKey) {
		d.act(keyOf(key), action)
	})
	window.SetMouseButtonCallback(func(_ *glfw.Window, button glfw.MouseButton, action glfw.Action, _ glfw.ModifierKey) {
		d.act(buttons[button], action)
	})
	window.SetScrollCallback(func(_ *glfw.Window, left, up float64) {
		d.input.Scroll = d.input.Scroll.Add(mgl32.Vec2{float32(-left), float32(up)})
	})
	window.SetCursorPosCallback(func(_ *glfw.Window, x, y float64) {
		if d.tracked {
			d.input.Motion = d.input.Motion.Add(d.points(x-d.x, y-d.y))
		}
		d.x, d.y, d.tracked = x, y, true
	})
	window.SetCursorEnterCallback(func(_ *glfw.Window, entered bool) { d.tracked = d.tracked && entered })
	window.SetCharCallback(func(_ *glfw.Window, char rune) { d.input.Type(string(char)) })
	window.SetDropCallback(func(_ *glfw.Window, paths []string) {
		files := make([]engine.DroppedFile, len(paths))
		for i, path := range paths {
			path = filepath.Clean(path) // a folder's may end in a slash
			files[i] = engine.DroppedFile{FS: os.DirFS(filepath.Dir(path)), Name: filepath.Base(path), Path: path}
		}
		d.input.Drop(files...)
	})
	return d
}

func (d *display) points(x, y float64) mgl32.Vec2 {
	return mgl32.Vec2{float32(x), float32(y)}.Mul(d.pointsPerUnit)
}

func (d *display) act(key engine.Key, action glfw.Action) {
	switch {
	case key == unknownKey:
	case action == glfw.Press:
		d.down[key]++
		d.input.Press(key)
	case action == glfw.Repeat:
		d.input.Repeat(key)
	case action == glfw.Release:
		if d.down[key] = max(d.down[key]-1, 0); d.down[key] == 0 {
			d.input.Release(key)
		}
	}
}

func (d *display) Surface() *wgpu.SurfaceDescriptor { return wgpuglfw.GetSurfaceDescriptor(d.window) }

func (d *display) Poll(input *engine.Input) bool {
	d.input = input
	// GLFW's units are points on macOS and Wayland, and pixels elsewhere.
	input.PixelsPerPoint, _ = d.window.GetContentScale()
	glfw.PollEvents()
	d.pads.poll(&input.Gamepads, readJoystick)
	input.Size = image.Pt(d.window.GetFramebufferSize())
	if units, _ := d.window.GetSize(); units > 0 && input.Size.X > 0 {
		d.pointsPerUnit = float32(input.Size.X) / float32(units) / input.PixelsPerPoint
	}
	if d.window.GetAttrib(glfw.Iconified) == glfw.True {
		input.Size = image.Point{}
	}
	input.Cursor = d.points(d.x, d.y)
	return !d.window.ShouldClose()
}

func (d *display) Apply(settings engine.DisplaySettings) {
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

func (d *display) ReadClipboard(text chan<- string) { text <- glfw.GetClipboardString() }
func (d *display) WriteClipboard(text string)       { glfw.SetClipboardString(text) }
