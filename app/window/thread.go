//go:build !headless && !js

package window

import (
	"sync"
	"time"
)

// patience is how long either thread waits for the other, before it goes on without.
const patience = 50 * time.Millisecond

// mainThread makes the window system's calls for the thread that renders. On Windows and macOS, looking for
// events does not return for as long as the window is dragged or resized, and frames must go on meanwhile.
type mainThread struct {
	mutex sync.Mutex
	calls []func() // each stays until it has returned
	wake  chan struct{}
}

func newMainThread() *mainThread { return &mainThread{wake: make(chan struct{}, 1)} }

// serve makes the calls, in order, until done is closed. When none come it calls idle, so that the window
// still answers during a long frame.
func (m *mainThread) serve(idle func(), done <-chan struct{}) {
	for {
		select {
		case <-done:
			return
		case <-m.wake:
		case <-time.After(patience):
			idle()
		}
		for call := m.first(); call != nil; call = m.first() {
			call()
		}
	}
}

func (m *mainThread) first() func() {
	m.mutex.Lock()
	defer m.mutex.Unlock()
	if len(m.calls) == 0 {
		return nil
	}
	return m.calls[0]
}

// held reports whether an earlier call has yet to return.
func (m *mainThread) held() bool { return m.first() != nil }

// do has a call made. It waits a short while for that, unless the thread is held already.
func (m *mainThread) do(call func()) {
	held, returned := m.held(), make(chan struct{})
	m.mutex.Lock()
	m.calls = append(m.calls, func() {
		call()
		m.mutex.Lock()
		defer m.mutex.Unlock()
		m.calls = m.calls[1:]
		close(returned)
	})
	m.mutex.Unlock()
	select {
	case m.wake <- struct{}{}:
	default:
	}
	if !held {
		select {
		case <-returned:
		case <-time.After(patience):
		}
	}
}
