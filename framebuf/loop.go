package framebuf

import (
	"context"
	"fmt"
	"math"
	"time"
)

// Loop is a system that ticks at a fixed rate. A [Clock] runs it.
type Loop struct {
	// Hz is the number of steps a second.
	Hz float64
	// MaxCatchUp is how many missed steps the loop makes up after a stall, by running them back to
	// back. It drops older ones. The default is 5, and a negative number makes up none.
	MaxCatchUp int
	// Tick runs one step. An error stops the clock's loops.
	Tick func(Step) error
}

// Step is one tick of a [Loop].
type Step struct {
	// Index counts the loop's ticks from 0, with no gaps.
	Index uint64
	// Time is when the step was due on the clock: Index / Hz, plus the steps dropped so far. Publish
	// a frame at this time.
	Time time.Duration
	// Delta is 1 / Hz to the nearest nanosecond, and the same for every step.
	Delta time.Duration
}

// Validate returns an error if Hz is not a rate that a loop can have.
func (l Loop) Validate() error {
	if !(l.Hz >= minHz && l.Hz <= maxHz) {
		return fmt.Errorf("rate is %g Hz, but must be from %g to %g", l.Hz, minHz, maxHz)
	}
	return nil
}

// Step returns the step with this index, in a run that drops none. A simulated clock passes these to
// Tick itself. Each time is rounded alone, so no error builds up. The loop must be valid.
func (l Loop) Step(index uint64) Step {
	return Step{Index: index, Time: l.due(index), Delta: l.due(1)}
}

// due is the time of a beat. Beats count all steps, run or dropped.
func (l Loop) due(beat uint64) time.Duration {
	return time.Duration(math.Round(float64(beat) * float64(time.Second) / l.Hz))
}

// oldestKept is the first beat that is still worth running at the time now.
func (l Loop) oldestKept(now time.Duration) uint64 {
	catchUp := uint64(max(l.MaxCatchUp, 0))
	if l.MaxCatchUp == 0 {
		catchUp = defaultCatchUp
	}
	// The half matches the rounding in due.
	current := uint64((float64(now) + 0.5) * l.Hz / float64(time.Second))
	return current - min(current, catchUp)
}

// run ticks until ctx ends or a tick fails.
func (l Loop) run(ctx context.Context, clock *Clock) error {
	timer := time.NewTimer(0)
	defer timer.Stop()
	for index, beat := uint64(0), uint64(0); ; index, beat = index+1, beat+1 {
		if wait := l.due(beat) - clock.Now(); wait > 0 {
			timer.Reset(wait)
			select {
			case <-timer.C:
			case <-ctx.Done():
			}
		}
		if ctx.Err() != nil {
			return nil
		}
		beat = max(beat, l.oldestKept(clock.Now()))
		step := l.Step(beat)
		step.Index = index
		if err := l.Tick(step); err != nil {
			return err
		}
	}
}
