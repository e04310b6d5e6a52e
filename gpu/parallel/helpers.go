package parallel

import (
	"runtime"
	"sync"
	"sync/atomic"
	"time"
)

// linger is how long a core spins for work, or for the others to finish, before it sleeps.
const linger = 400 * time.Microsecond

type loop struct {
	work        func(int)
	count       int64
	taken, done atomic.Int64
	seats       atomic.Int64 // for helpers
	finished    sync.WaitGroup
	panicked    atomic.Pointer[any] // the first reason
}

// These only save time: a loop's caller does all that no helper takes.
var (
	offered   atomic.Pointer[loop]
	lingering atomic.Int64
)

func spread(count, cores int, work func(int)) {
	l := &loop{work: work, count: int64(count)}
	l.finished.Add(1)
	l.seats.Store(int64(cores - 1))
	offered.Store(l)
	for asleep := cores - 1 - int(lingering.Load()); asleep > 0 && l.takeSeat(); asleep-- {
		go help(l)
	}
	l.run()
	offered.CompareAndSwap(l, nil)
	for start := time.Now(); l.done.Load() < l.count && time.Since(start) < linger; {
	}
	l.finished.Wait()
	if reason := l.panicked.Load(); reason != nil {
		panic(*reason)
	}
}

func (l *loop) takeSeat() bool { return l != nil && l.seats.Load() > 0 && l.seats.Add(-1) >= 0 }

func (l *loop) run() {
	var ran int64
	for i := l.taken.Add(1) - 1; i < l.count; i = l.taken.Add(1) - 1 {
		l.try(int(i))
		ran++
	}
	if ran > 0 && l.done.Add(ran) == l.count {
		l.finished.Done()
	}
}

// try keeps a panic for the caller, who may recover: that is how the binding reports a lost device.
func (l *loop) try(index int) {
	defer func() {
		switch reason := recover().(type) {
		case nil:
		case runtime.Error:
			panic(reason) // a bug, whose stack is here
		default:
			l.panicked.CompareAndSwap(nil, new(reason))
		}
	}()
	l.work(index)
}

// help runs a loop, unless it is nil, and then whatever else comes soon.
func help(l *loop) {
	for more := true; more; l, more = await() {
		if l != nil {
			l.run()
		}
		runQueued()
	}
}

// await waits briefly for a task, or for a loop that has a seat, which it returns. It leaves two cores to other goroutines.
func await() (l *loop, found bool) {
	if lingering.Add(1) <= int64(runtime.GOMAXPROCS(0)-2) {
		for start := time.Now(); !found && time.Since(start) < linger; {
			l, found = look()
		}
	}
	if lingering.Add(-1); !found {
		return look() // for work whose caller has just counted on this helper
	}
	return l, true
}

func look() (*loop, bool) {
	if l := offered.Load(); l.takeSeat() {
		return l, true
	}
	return nil, len(queued) > 0
}
