//go:build !headless

package window

import (
	"sync"

	"github.com/sconce3d/sconce/app/engine"
)

const unknownKey engine.Key = 0

// events keeps what the window system reports, until the engine polls.
type events struct {
	mutex   sync.Mutex
	pending []func(*engine.Input)
}

func (e *events) report(event func(*engine.Input)) {
	e.mutex.Lock()
	defer e.mutex.Unlock()
	e.pending = append(e.pending, event)
}

func (e *events) replay(input *engine.Input) {
	e.mutex.Lock()
	defer e.mutex.Unlock()
	for _, event := range e.pending {
		event(input)
	}
	clear(e.pending)
	e.pending = e.pending[:0]
}
