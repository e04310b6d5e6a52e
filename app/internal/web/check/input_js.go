package main

import (
	"context"
	"errors"
	"image"
	"io/fs"
	"syscall/js"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/sconce3d/sconce/app/engine"
	"github.com/sconce3d/sconce/app/window"
)

// seen is the input so far.
type seen struct {
	Size                   image.Point
	PixelsPerPoint         float32
	Cursor, Motion, Scroll mgl32.Vec2
	Held                   []int
	Presses                map[engine.Key]int
	Typed                  string
	Fingers                []mgl32.Vec2
	Pad                    string
	Stick                  mgl32.Vec2
	South                  bool
	Fetched                string
	Missing                bool
	Shot                   image.Point // the size of a screenshot
}

// echoInput runs a game that publishes what it has seen, and takes the global "capture" for its setting.
func echoInput() error {
	served := window.Files("served")
	text, err := fs.ReadFile(served, "a #1.txt")
	if err != nil {
		return err
	}
	_, err = fs.Stat(served, "missing")
	s := seen{Presses: map[engine.Key]int{}, Fetched: string(text), Missing: errors.Is(err, fs.ErrNotExist)}
	var shot <-chan engine.Screenshot
	return window.Run(context.Background(), engine.New(engine.Config{}), window.Config{}, func(t *engine.Tick) error {
		s.add(&t.Input)
		if shot == nil {
			shot = t.Screenshot()
		} else if len(shot) > 0 {
			taken := <-shot
			if taken.Err != nil {
				return taken.Err
			}
			s.Shot = taken.Image.Rect.Size()
		}
		t.CaptureMouse = js.Global().Get("capture").Truthy()
		return publish(s, nil)
	})
}

func (s *seen) add(in *engine.Input) {
	s.Size, s.PixelsPerPoint, s.Cursor = in.Size, in.PixelsPerPoint, in.Cursor
	s.Motion, s.Scroll, s.Typed = s.Motion.Add(in.Motion), s.Scroll.Add(in.Scroll), s.Typed+in.Typed()
	s.Held, s.Fingers = []int{}, []mgl32.Vec2{}
	for key := range 256 {
		if in.Held(engine.Key(key)) {
			s.Held = append(s.Held, key)
		}
		if in.Pressed(engine.Key(key)) {
			s.Presses[engine.Key(key)]++
		}
	}
	for _, touch := range in.Touches {
		if touch.Down {
			s.Fingers = append(s.Fingers, touch.Position)
		}
	}
	pad := &in.Gamepads[0]
	s.Pad, s.Stick, s.South = pad.Name, pad.Raw().LeftStick, pad.Held(engine.PadSouth)
}
