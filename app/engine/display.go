package engine

import "github.com/oliverbestmann/webgpu/wgpu"

// Display is a window to run in. Package window has one; implement this to use another toolkit.
// All its methods are called on the goroutine that called [Engine.Run]. It will get no more methods:
// what is new comes as fields of [Input] and [DisplaySettings], which a display may ignore.
// It may also be a [Clipboard].
type Display interface {
	// Surface describes the window to WebGPU.
	Surface() *wgpu.SurfaceDescriptor
	// Poll brings the input up to date without waiting, and reports whether the window is still open.
	// The size is 0 while the window is minimised.
	Poll(*Input) bool
	// Apply is called when the game has changed any of the settings, which start as zero.
	Apply(DisplaySettings)
}

// DisplaySettings are the [Settings] that the window carries out.
type DisplaySettings struct {
	// CaptureMouse hides the cursor and keeps it in the window, for looking around.
	CaptureMouse bool
	// CursorShape is how the cursor looks over the window.
	CursorShape CursorShape
	// Fullscreen fills the monitor that the window is on, at that monitor's own resolution.
	Fullscreen bool
	// KeepOpen makes the close button set [Input.Closing], and not end the run.
	KeepOpen bool
	// NoVSync shows each frame as soon as it is drawn, where the system can. That may tear.
	// The engine implements this and MaxFrameRate itself, so a Display can ignore them.
	NoVSync bool
	// MaxFrameRate caps the frames a second. Ticks keep their rate. Default: no cap.
	MaxFrameRate float64
}

// CursorShape is one of the system's cursors. Where the system lacks one, the arrow shows.
type CursorShape uint8

// The shapes.
const (
	CursorArrow CursorShape = iota
	CursorHidden
	CursorText
	CursorCrosshair
	CursorHand
	CursorMove
	CursorResizeEW // left and right
	CursorResizeNS
	CursorResizeNWSE
	CursorResizeNESW
	CursorNotAllowed
)
