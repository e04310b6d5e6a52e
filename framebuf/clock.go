package framebuf

import (
	"context"
	"errors"
	"fmt"
	"sync"
	"sync/atomic"
	"time"
)

// Clock runs loops, and tells their time to any goroutine. It never waits for a loop: one that falls
// behind drops steps of its own, and the other loops and the readers go on.
//
// The zero value is ready. A Clock runs once, and must not be copied after use.
type Clock struct {
	start atomic.Pointer[time.Time]
}

// Now returns the monotonic time since Run began, or 0 before that. It is the time base of [Step.Time].
// It is wait-free.
func (c *Clock) Now() time.Duration {
	start := c.start.Load()
	if start == nil {
		return 0
	}
	return time.Since(*start)
}

// Run starts the clock and runs each loop on its own goroutine, with a first step due at once. It stops
// them when ctx ends or a tick fails, and waits for ticks in progress. It returns the first error from
// a tick, unchanged, or else nil: the end of ctx is the normal way to stop.
//
// If a loop is invalid or has no Tick, Run returns an error and starts nothing.
func (c *Clock) Run(ctx context.Context, loops ...Loop) error {
	for i, loop := range loops {
		if err := loop.Validate(); err != nil {
			return fmt.Errorf("framebuf: loop %d: %w", i, err)
		}
		if loop.Tick == nil {
			return fmt.Errorf("framebuf: loop %d has no Tick", i)
		}
	}
	if !c.start.CompareAndSwap(nil, new(time.Now())) {
		return errors.New("framebuf: this clock has already been run")
	}

	ctx, stop := context.WithCancel(ctx)
	defer stop()
	var (
		running sync.WaitGroup
		fail    sync.Once
		failure error
	)
	for _, loop := range loops {
		running.Go(func() {
			defer stop()
			if err := loop.run(ctx, c); err != nil {
				fail.Do(func() { failure = err })
			}
		})
	}
	<-ctx.Done()
	running.Wait()
	return failure
}
