package parallel

import (
	"runtime"
	"sync"
	"sync/atomic"
	"time"
)

// Task is a call that another core may make.
type Task struct {
	work        func()
	taken, done atomic.Bool
	finished    sync.WaitGroup
}

var queued = make(chan *Task, 64)

// patience is how long Wait spins. A goroutine that sleeps is slow to wake, and may wake on a core with cold caches.
const patience = time.Millisecond

// Go has work called once, soon. It prefers a core that is still awake from other work, to waking one. With one core
// it makes the call itself, and returns nil.
func Go(work func()) *Task {
	if runtime.GOMAXPROCS(0) == 1 {
		work()
		return nil
	}
	t := &Task{work: work}
	t.finished.Add(1)
	select {
	case queued <- t:
		if len(queued) > int(lingering.Load()) {
			go help(nil)
		}
	default:
		t.Take()
	}
	return t
}

// Rouse wakes some cores for tasks that are about to come, so that those do not wait for it.
func Rouse(cores int) {
	for range min(cores, runtime.GOMAXPROCS(0)-2) - int(lingering.Load()) {
		go help(nil)
	}
}

func runQueued() {
	for {
		select {
		case t := <-queued:
			t.Take()
		default:
			return
		}
	}
}

// Take makes the call on this goroutine, unless it has begun on another.
func (t *Task) Take() {
	if t != nil && t.taken.CompareAndSwap(false, true) {
		defer t.finished.Done()
		defer t.done.Store(true)
		t.work()
	}
}

// Wait is [Task.Take], and then waits until the call has returned. A nil task is finished.
func (t *Task) Wait() {
	if t == nil {
		return
	}
	t.Take()
	for start := time.Now(); !t.done.Load() && time.Since(start) < patience; {
	}
	t.finished.Wait()
}
