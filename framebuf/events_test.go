package framebuf_test

import (
	"runtime"
	"slices"
	"testing"
	"time"
	"weak"

	"github.com/sconce3d/sconce/framebuf"
)

// Send, Publish and the reading of one event each meet the other goroutine at one atomic operation, so
// these are all the interleavings of their length. They fill, wrap and grow the queue at each position.
func TestEventsInEveryOrderOfCalls(t *testing.T) {
	const calls = 9
	for schedule := range 1 << (2 * calls) {
		var (
			timeline                    framebuf.Timeline[struct{}, int]
			sent, published, held, read int
		)
		readOne := func() bool {
			want := min(read+1, held)
			for event := range timeline.Events() {
				if read++; event != read {
					t.Fatalf("schedule %#x: event %d came in place of %d", schedule, event, read)
				}
				break
			}
			if read != want {
				t.Fatalf("schedule %#x: %d events read, want %d", schedule, read, want)
			}
			return read < held
		}
		for call := range calls {
			switch schedule >> (2 * call) & 3 {
			case 0:
				sent++
				timeline.Send(sent)
			case 1:
				published = sent
				timeline.Publish(0)
			case 2:
				held = published
				timeline.At(0)
			case 3:
				readOne()
			}
		}
		held = sent
		timeline.Publish(0)
		timeline.At(0)
		for readOne() {
		}
	}
}

func TestEventsWaitForTheirFrame(t *testing.T) {
	var timeline framebuf.Timeline[int, string]
	expect := func(now time.Duration, want ...string) {
		t.Helper()
		timeline.At(now)
		if got := slices.Collect(timeline.Events()); !slices.Equal(got, want) {
			t.Fatalf("at %d: events %q, want %q", now, got, want)
		}
	}
	timeline.Send("first")
	expect(0)
	timeline.Publish(10)
	expect(0, "first")
	timeline.Send("dropped frame")
	timeline.Publish(20)
	timeline.Send("newest frame")
	timeline.Publish(30)
	timeline.Send("unpublished")
	expect(9)
	expect(10, "dropped frame", "newest frame")
	expect(99)
}

func TestAStalledReaderLosesNoEvent(t *testing.T) {
	const frames = 100_000
	var timeline framebuf.Timeline[int, int]
	var want []int
	for i := range frames {
		timeline.Send(i)
		timeline.Publish(time.Duration(i))
		want = append(want, i)
	}
	timeline.At(frames)
	if got := slices.Collect(timeline.Events()); !slices.Equal(got, want) {
		t.Fatalf("got %d events, want %d in order", len(got), frames)
	}
}

func TestAReadEventIsNotKeptAlive(t *testing.T) {
	timeline := new(framebuf.Timeline[int, *[1024]byte])
	for range 3 {
		timeline.Send(new([1024]byte))
	}
	timeline.Publish(0)
	timeline.At(0)
	var read []weak.Pointer[[1024]byte]
	for event := range timeline.Events() {
		read = append(read, weak.Make(event))
	}
	runtime.GC()
	if len(read) != 3 || slices.ContainsFunc(read, func(p weak.Pointer[[1024]byte]) bool { return p.Value() != nil }) {
		t.Fatalf("of %d events read, some are still reachable", len(read))
	}
	runtime.KeepAlive(timeline)
}
