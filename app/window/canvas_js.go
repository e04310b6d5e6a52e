//go:build !headless

package window

import (
	"fmt"
	"image"
	"math"
	"syscall/js"
	"time"

	"github.com/oliverbestmann/webgpu/wgpu"

	"github.com/sconce3d/sconce/app/engine"
)

// canvas is an HTML canvas as an [engine.Display]. Its listeners never block, as the page waits for them.
type canvas struct {
	events
	element js.Value
	undo    []func()

	down    map[string]engine.Key // by the code of each key that is held
	buttons int                   // the mouse's, as in MouseEvent.buttons
	fingers fingers
	pads    pads

	laidOut  image.Point // in pixels
	resized  time.Time   // when that last changed
	applied  engine.DisplaySettings
	widening bool // full screen is wanted, and has yet to be granted
}

func newCanvas(element js.Value) *canvas {
	c := &canvas{element: element, down: map[string]engine.Key{}, pads: pads{}}
	style := element.Get("style")
	style.Set("touchAction", "none")
	// Otherwise a canvas with no size in CSS would grow with its own pixels.
	style.Set("contain", "size")
	style.Set("containIntrinsicSize", fmt.Sprintf("%dpx %dpx", element.Get("width").Int(), element.Get("height").Int()))
	if element.Get("tabIndex").Int() < 0 {
		element.Set("tabIndex", 0) // so that it can have the keys
	}
	c.focus()
	c.followKeys()
	c.followPointers()
	c.followDrops()
	return c
}

func (c *canvas) focus() { c.element.Call("focus", map[string]any{"preventScroll": true}) }

func (c *canvas) listen(target js.Value, kind string, handle func(event js.Value)) {
	listener := js.FuncOf(func(_ js.Value, args []js.Value) any {
		handle(args[0])
		return nil
	})
	target.Call("addEventListener", kind, listener, map[string]any{"passive": false})
	c.undo = append(c.undo, func() {
		target.Call("removeEventListener", kind, listener)
		listener.Release()
	})
}

func (c *canvas) close() {
	c.Apply(engine.DisplaySettings{})
	for _, undo := range c.undo {
		undo()
	}
}

func (c *canvas) Surface() *wgpu.SurfaceDescriptor { return &wgpu.SurfaceDescriptor{Canvas: c.element} }

func (c *canvas) Poll(input *engine.Input) bool {
	c.replay(input)
	c.pads.poll(&input.Gamepads)
	c.measure(input)
	return c.element.Get("isConnected").Bool()
}

const (
	// settleTime is how long a new size must last. Meanwhile the page stretches the picture: a browser
	// is slow to free textures, and a set of them for each step of a drag would fill the GPU.
	settleTime = 100 * time.Millisecond
	// largestSide is what any WebGPU device can draw.
	largestSide = 8192
)

func (c *canvas) measure(input *engine.Input) {
	width, height := c.element.Get("clientWidth").Float(), c.element.Get("clientHeight").Float()
	scale := min(js.Global().Get("devicePixelRatio").Float(), largestSide/max(width, height))
	if size := image.Pt(int(math.Round(width*scale)), int(math.Round(height*scale))); size != c.laidOut {
		c.laidOut, c.resized = size, time.Now()
	}
	if input.Size.X == 0 || input.Size.Y == 0 || time.Since(c.resized) >= settleTime {
		input.Size, input.PixelsPerPoint = c.laidOut, float32(scale)
	}
}

var cursorNames = map[engine.CursorShape]string{
	engine.CursorHidden: "none", engine.CursorText: "text", engine.CursorCrosshair: "crosshair", engine.CursorHand: "pointer",
	engine.CursorMove: "move", engine.CursorNotAllowed: "not-allowed",
	engine.CursorResizeEW: "ew-resize", engine.CursorResizeNS: "ns-resize",
	engine.CursorResizeNWSE: "nwse-resize", engine.CursorResizeNESW: "nesw-resize",
}

func (c *canvas) Apply(settings engine.DisplaySettings) {
	c.element.Get("style").Set("cursor", cursorNames[settings.CursorShape])
	if settings.Fullscreen != c.applied.Fullscreen {
		if c.widening = settings.Fullscreen; !c.widening && c.is("fullscreenElement") {
			attempt(document, "exitFullscreen")
		}
	}
	if c.applied = settings; !settings.CaptureMouse && c.is("pointerLockElement") {
		attempt(document, "exitPointerLock")
	}
	c.claim()
}

// is reports whether a property of the document, such as "pointerLockElement", is the canvas.
func (c *canvas) is(role string) bool { return document.Get(role).Equal(c.element) }

// claim asks for what a browser grants only soon after a click or a key, so it is called again after each.
func (c *canvas) claim() {
	if c.applied.CaptureMouse && !c.is("pointerLockElement") {
		attempt(c.element, "requestPointerLock")
	}
	if c.widening = c.widening && !c.is("fullscreenElement"); c.widening {
		attempt(c.element, "requestFullscreen")
	}
}

// attempt calls a method that the browser may refuse, or that a phone's may lack.
func attempt(on js.Value, method string, args ...any) {
	if on.Truthy() && on.Get(method).Truthy() {
		if promise := on.Call(method, args...); promise.Truthy() {
			promise.Call("catch", js.Global().Get("Boolean")) // any function will do
		}
	}
}
