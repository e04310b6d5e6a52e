package engine

import (
	"image"
	"sync"

	"github.com/go-gl/mathgl/mgl32"
)

// Input is the state of the keys, the mouse, the pads and the window, and what they did since the last tick.
// No press is lost, however short.
type Input struct {
	// Size is the screen's, in pixels.
	Size image.Point
	// PixelsPerPoint is above 1 on a dense display. UI and the mouse are measured in points.
	PixelsPerPoint float32
	// RefreshRate is how many frames a second the display shows, or 0 if that is not known.
	RefreshRate float64
	// Cursor is the mouse's position, in points from the screen's top left.
	Cursor mgl32.Vec2
	// PressedAt is where the cursor was when a mouse button last went down. In a slow frame it may have moved since.
	PressedAt mgl32.Vec2
	// Motion is how far the mouse has moved, even if captured. Scroll is in notches, up and right.
	Motion, Scroll mgl32.Vec2
	// Closing says that the user has asked to close a window that has [DisplaySettings.KeepOpen].
	Closing bool
	// Gamepads has a slot for each player. A new pad takes the first free slot, and keeps it until it is unplugged.
	Gamepads [MaxGamepads]Gamepad
	// Touches has a slot for each finger, which takes the first free one. A single finger also acts as the cursor and
	// the left button. Only browsers report touches.
	Touches [MaxTouches]Touch

	keys    buttons
	strokes *sequence[Keystroke]
	dropped *sequence[DroppedFile]
}

// Points returns the screen's size in points.
func (in *Input) Points() mgl32.Vec2 {
	size := mgl32.Vec2{float32(in.Size.X), float32(in.Size.Y)}
	if in.PixelsPerPoint > 0 {
		return size.Mul(1 / in.PixelsPerPoint)
	}
	return size
}

// Held reports whether a key is down, or went down since the last tick.
func (in *Input) Held(key Key) bool { return in.keys.held.has(key) || in.keys.pressed.has(key) }

// Pressed reports whether a key went down since the last tick.
func (in *Input) Pressed(key Key) bool { return in.keys.pressed.has(key) }

// Released reports whether a key came up since the last tick.
func (in *Input) Released(key Key) bool { return in.keys.released.has(key) }

// Axis returns -1 while the first key is held, 1 for the second, and 0 for both or neither.
func (in *Input) Axis(negative, positive Key) (axis float32) {
	if in.Held(negative) {
		axis--
	}
	if in.Held(positive) {
		axis++
	}
	return axis
}

// Press puts a key down. Like Release, Repeat, Strike, Type and Drop, it is for a [Display], or a test.
func (in *Input) Press(key Key) {
	if in.keys.press(key) {
		if key.onMouse() {
			in.PressedAt = in.Cursor
		}
		in.Repeat(key)
	}
}

// Release lets a key up.
func (in *Input) Release(key Key) { in.keys.release(key) }

// remember adds what happened earlier.
func (in *Input) remember(earlier *Input) {
	in.Motion, in.Scroll = in.Motion.Add(earlier.Motion), in.Scroll.Add(earlier.Scroll)
	in.strokes, in.dropped = earlier.strokes.with(in.Keystrokes()...), earlier.dropped.with(in.Dropped()...)
	in.Closing = in.Closing || earlier.Closing
	in.keys.remember(&earlier.keys)
	for i := range in.Gamepads {
		in.Gamepads[i].buttons.remember(&earlier.Gamepads[i].buttons)
	}
	for i := range in.Touches {
		in.Touches[i].remember(&earlier.Touches[i])
	}
}

// forget drops what happened, and keeps what is.
func (in *Input) forget() {
	in.Motion, in.Scroll, in.strokes, in.dropped, in.Closing = mgl32.Vec2{}, mgl32.Vec2{}, nil, nil, false
	in.keys.forget()
	for i := range in.Gamepads {
		in.Gamepads[i].buttons.forget()
	}
	for i := range in.Touches {
		in.Touches[i].forget()
	}
}

// sharedInput gathers the input of any number of frames for the next tick.
type sharedInput struct {
	mutex    sync.Mutex
	gathered Input
}

func (s *sharedInput) put(in *Input) {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	sum := *in
	sum.remember(&s.gathered)
	s.gathered = sum
	in.forget()
}

func (s *sharedInput) take() Input {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	defer s.gathered.forget()
	return s.gathered
}
