package engine

import (
	"image"
	"sync"

	"github.com/go-gl/mathgl/mgl32"
)

// Input is the state of the keys, the mouse and the window, and what they did since the last tick.
// No press is lost, however short.
type Input struct {
	// Size is the screen's, in pixels.
	Size image.Point
	// PixelsPerPoint is above 1 on a dense display. UI and the mouse are measured in points.
	PixelsPerPoint float32
	// Cursor is from the screen's top left.
	Cursor mgl32.Vec2
	// Motion is how far the mouse has moved, even if captured. Scroll is in notches, up and right.
	Motion, Scroll mgl32.Vec2

	held, pressed, released keySet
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
func (in *Input) Held(key Key) bool { return in.held.has(key) || in.pressed.has(key) }

// Pressed reports whether a key went down since the last tick.
func (in *Input) Pressed(key Key) bool { return in.pressed.has(key) }

// Released reports whether a key came up since the last tick.
func (in *Input) Released(key Key) bool { return in.released.has(key) }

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

// Press puts a key down. It is for a [Display], or a test.
func (in *Input) Press(key Key) {
	if !in.held.has(key) {
		in.held.flip(key)
		in.pressed.add(key)
	}
}

// Release lets a key up.
func (in *Input) Release(key Key) {
	if in.held.has(key) {
		in.held.flip(key)
		in.released.add(key)
	}
}

// forget drops what happened, and keeps what is.
func (in *Input) forget() {
	in.Motion, in.Scroll, in.pressed, in.released = mgl32.Vec2{}, mgl32.Vec2{}, keySet{}, keySet{}
}

type keySet [4]uint64

func (s *keySet) has(key Key) bool { return s[key/64]&(1<<(key%64)) != 0 }
func (s *keySet) add(key Key)      { s[key/64] |= 1 << (key % 64) }
func (s *keySet) flip(key Key)     { s[key/64] ^= 1 << (key % 64) }

// sharedInput gathers the input of any number of frames for the next tick.
type sharedInput struct {
	mutex    sync.Mutex
	gathered Input
}

func (s *sharedInput) put(in *Input) {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	sum := *in
	sum.Motion, sum.Scroll = sum.Motion.Add(s.gathered.Motion), sum.Scroll.Add(s.gathered.Scroll)
	for i := range sum.pressed {
		sum.pressed[i] |= s.gathered.pressed[i]
		sum.released[i] |= s.gathered.released[i]
	}
	s.gathered = sum
	in.forget()
}

func (s *sharedInput) take() Input {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	defer s.gathered.forget()
	return s.gathered
}
