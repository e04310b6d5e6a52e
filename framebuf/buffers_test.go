package framebuf_test

import (
	"math"
	"testing"
	"time"

	"github.com/sconce3d/sconce/framebuf"
)

func TestTripleGivesTheNewestFrame(t *testing.T) {
	var triple framebuf.Triple[int]
	expect := func(want int, wantFresh bool) {
		t.Helper()
		if frame, fresh := triple.Acquire(); *frame != want || fresh != wantFresh {
			t.Fatalf("got %d, %t; want %d, %t", *frame, fresh, want, wantFresh)
		}
	}
	*triple.Back() = 1
	expect(0, false)
	triple.Publish()
	*triple.Back() = 2
	triple.Publish()
	expect(2, true)
	expect(2, false)
}

func TestTimelineSpans(t *testing.T) {
	var timeline framebuf.Timeline[time.Duration, int]
	if span, ok := timeline.At(5); ok || span != (framebuf.Span[time.Duration]{}) {
		t.Fatalf("got %+v, %t before any frame", span, ok)
	}
	for _, c := range []struct {
		why                   string
		publish               []time.Duration
		now, previous, latest time.Duration
		alpha                 float32
		fresh                 bool
	}{
		{"the first frame is taken at once", []time.Duration{100}, -50, 100, 100, 1, true},
		{"a newer one waits", []time.Duration{200}, 99, 100, 100, 1, false},
		{"until the held one is reached", nil, 100, 100, 200, 0, true},
		{"between the two", []time.Duration{300, 400}, 125, 100, 200, 0.25, false},
		{"before both", nil, math.MinInt64, 100, 200, 0, false},
		{"across a dropped frame", nil, 250, 200, 400, 0.25, true},
		{"after both", nil, math.MaxInt64, 200, 400, 1, false},
		{"two frames of one moment", []time.Duration{400}, 400, 400, 400, 1, true},
	} {
		for _, at := range c.publish {
			*timeline.Back() = at
			timeline.Publish(at)
		}
		span, ok := timeline.At(c.now)
		if !ok || *span.Previous != c.previous || *span.Latest != c.latest || span.PreviousAt != c.previous ||
			span.LatestAt != c.latest || span.Alpha != c.alpha || span.Fresh != c.fresh {
			t.Fatalf("%+v: got %+v, %t", c, span, ok)
		}
		if (span.Previous == span.Latest) != (c.latest == 100) {
			t.Fatalf("%s: Previous and Latest must be the same just while there is one frame", c.why)
		}
	}
}

func TestSteadyFramesAllocateNothing(t *testing.T) {
	var (
		triple   framebuf.Triple[[]int]
		timeline framebuf.Timeline[[]int, int]
		clock    framebuf.Clock
		now      time.Duration
		events   int
	)
	values := make([]int, 100)
	// AllocsPerRun rounds its mean down, so make one long run. It warms up with another.
	allocations := testing.AllocsPerRun(1, func() {
		for i := range 1000 {
			now++
			*triple.Back() = append((*triple.Back())[:0], values...)
			triple.Publish()
			*timeline.Back() = append((*timeline.Back())[:0], values...)
			timeline.Send(i)
			timeline.Publish(now)
			if i%5 == 4 {
				triple.Acquire()
				timeline.At(now + clock.Now())
				timeline.Follow(now, 1)
				for range timeline.Events() {
					events++
				}
			}
		}
	})
	if allocations != 0 || events != 2000 {
		t.Fatalf("%v allocations and %d events, want 0 and 2000", allocations, events)
	}
}
