package framebuf_test

import (
	"context"
	"errors"
	"fmt"
	"time"

	"github.com/sconce3d/sconce/framebuf"
)

func ExampleTriple() {
	var names framebuf.Triple[[]string]

	// The writer's goroutine reuses the memory of an old frame.
	for _, name := range []string{"dropped", "newest"} {
		back := names.Back()
		*back = append((*back)[:0], name)
		names.Publish()
	}

	// The reader's goroutine.
	for range 2 {
		frame, fresh := names.Acquire()
		fmt.Println(*frame, fresh)
	}
	// Output:
	// [newest] true
	// [newest] false
}

// A game at 10 Hz and a renderer at 25 frames a second share a simulated clock, so each run is the same.
func ExampleTimeline() {
	var timeline framebuf.Timeline[float32, string]
	game := framebuf.Loop{Hz: 10}

	next := game.Step(0)
	for now := time.Duration(0); now <= 200*time.Millisecond; now += 40 * time.Millisecond {
		// Tick until there is a frame at or after now.
		for ; next.Time-next.Delta < now; next = game.Step(next.Index + 1) {
			*timeline.Back() = 10 * float32(next.Index)
			if next.Index == 2 {
				timeline.Send("bang")
			}
			timeline.Publish(next.Time)
		}

		span, _ := timeline.At(now)
		for event := range timeline.Events() {
			fmt.Println(event, "in the frame at", span.LatestAt)
		}
		fmt.Printf("%v: x = %.0f\n", now, *span.Previous+span.Alpha*(*span.Latest-*span.Previous))
	}
	// Output:
	// 0s: x = 0
	// 40ms: x = 4
	// 80ms: x = 8
	// bang in the frame at 200ms
	// 120ms: x = 12
	// 160ms: x = 16
	// 200ms: x = 20
}

func ExampleClock() {
	errWon := errors.New("won")
	var score framebuf.Triple[uint64]

	game := framebuf.Loop{Hz: 60, Tick: func(step framebuf.Step) error {
		*score.Back() = step.Index
		score.Publish()
		return nil
	}}
	referee := framebuf.Loop{Hz: 10, Tick: func(framebuf.Step) error {
		if points, _ := score.Acquire(); *points >= 3 {
			return errWon
		}
		return nil
	}}

	var clock framebuf.Clock
	fmt.Println(clock.Run(context.Background(), game, referee))
	// Output: won
}
