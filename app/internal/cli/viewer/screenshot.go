package viewer

import (
	"fmt"
	"image"
	"image/png"
	"io"
	"os"
	"sync"

	"github.com/sconce3d/sconce/app/engine"
	"github.com/sconce3d/sconce/app/internal/cli/wholefile"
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
				name, err = save(shot.Image)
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

// save writes a picture under the first free name in the working folder.
func save(picture image.Image) (name string, err error) {
	for number := 1; err == nil; number++ {
		name = fmt.Sprintf("sconce-%03d.png", number)
		_, err = os.Lstat(name)
	}
	return name, wholefile.Write(name, func(w io.Writer) error {
		return (&png.Encoder{CompressionLevel: png.BestSpeed}).Encode(w, picture)
	})
}
