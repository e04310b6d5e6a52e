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
	awake := min(int(lingering.Load()), cores-1)
	l.seats.Store(int64(awake))
	offered.Store(l)
	for range cores - 1 - awake {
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
	runQueued() // whose caller counted on this helper
}

// await waits briefly for a task, or for a loop that has a seat, which it returns. It leaves two cores to other goroutines.
func await() (l *loop, found bool) {
	defer lingering.Add(-1)
	if lingering.Add(1) > int64(runtime.GOMAXPROCS(0)-2) {
		return nil, false
	}
	for start := time.Now(); time.Since(start) < linger; {
		if l := offered.Load(); l != nil && l.seats.Load() > 0 && l.seats.Add(-1) >= 0 {
			return l, true
		}
		if len(queued) > 0 {
			return nil, true
		}
	}
	return nil, false
}
