package viewer

import (
	"fmt"
	"image/png"
	"io"
	"sync"

	"github.com/sconce3d/sconce/app/engine"
)

// shutter takes one screenshot at a time, and saves it in the background.
type shutter struct {
	picture <-chan engine.Screenshot
	outcome chan string
	saving  sync.WaitGroup
}

func (s *shutter) release(t *engine.Tick) {
	if s.outcome == nil {
		s.picture, s.outcome = t.Screenshot(), make(chan string, 1)
	}
}

// open reports whether this tick may still end up in a screenshot.
func (s *shutter) open() bool { return s.picture != nil }

// poll returns what became of a screenshot, once.
func (s *shutter) poll() (message string) {
	select {
	case shot := <-s.picture:
		s.picture = nil
		outcome := s.outcome
		s.saving.Go(func() {
			name, err := "", shot.Err
			if err == nil {
				name, err = save(func(w io.Writer) error { return (&png.Encoder{CompressionLevel: png.BestSpeed}).Encode(w, shot.Image) })
			}
			if err != nil {
				outcome <- fmt.Sprintf("No screenshot: %v", err)
			} else {
				outcome <- "Saved " + name
			}
		})
	case message = <-s.outcome:
		s.outcome = nil
	default:
	}
	return message
}
