package framebuf_test

import (
	"math/rand/v2"
	"runtime"
	"slices"
	"sync"
	"testing"
	"time"

	"github.com/sconce3d/sconce/framebuf"
)

// These tests are for the race detector, which checks the plain loads and stores that the atomics order.

const stressFrames = 50_000

// numbered is a frame whose every value is its number, with a field that the reader writes.
type numbered struct {
	number int
	values []int
	cached int
}

func (f *numbered) fill(number int) {
	f.number, f.values, f.cached = number, f.values[:0], 0
	for range number % 16 {
		f.values = append(f.values, number)
	}
}

func (f *numbered) whole() bool {
	return len(f.values) == f.number%16 && !slices.ContainsFunc(f.values, func(v int) bool { return v != f.number })
}

// dawdler returns a function that sometimes yields, so that goroutines mix even on one core.
func dawdler(seed uint64) func() {
	random := rand.New(rand.NewPCG(seed, 0))
	return func() {
		if random.IntN(4) == 0 {
			runtime.Gosched()
		}
	}
}

func TestTripleUnderStress(t *testing.T) {
	var triple framebuf.Triple[numbered]
	var writer sync.WaitGroup
	defer writer.Wait()
	writer.Go(func() {
		dawdle := dawdler(1)
		for n := 1; n <= stressFrames; n++ {
			triple.Back().fill(n)
			dawdle()
			triple.Publish()
		}
	})
	dawdle := dawdler(2)
	for last := 0; last < stressFrames; {
		frame, fresh := triple.Acquire()
		dawdle()
		if !frame.whole() || frame.number < last || fresh != (frame.number > last) {
			t.Fatalf("after frame %d came %+v, fresh %t", last, *frame, fresh)
		}
		frame.cached++
		last = frame.number
	}
}

func TestTimelineUnderStress(t *testing.T) {
	type event struct{ frame, serial int }
	var timeline framebuf.Timeline[numbered, event]
	var writer sync.WaitGroup
	defer writer.Wait()
	writer.Go(func() {
		dawdle := dawdler(1)
		for n := 1; n <= stressFrames; n++ {
			timeline.Back().fill(n)
			timeline.Send(event{n, 2*n - 1})
			dawdle()
			timeline.Send(event{n, 2 * n})
			timeline.Publish(time.Duration(n))
		}
	})
	dawdle := dawdler(2)
	for last, serial := 0, 0; last < stressFrames; dawdle() {
		span, ok := timeline.At(time.Duration(last))
		if !ok {
			continue
		}
		previous, latest := span.Previous, span.Latest
		if !previous.whole() || !latest.whole() || span.Fresh != (latest.number > last) ||
			span.PreviousAt != time.Duration(previous.number) || span.LatestAt != time.Duration(latest.number) {
			t.Fatalf("after frame %d came %+v and %+v in %+v", last, *previous, *latest, span)
		}
		if span.Fresh && last > 0 && previous.cached != last {
			t.Fatalf("the previous frame is %+v, want frame %d as the reader left it", *previous, last)
		}
		last, latest.cached = latest.number, latest.number
		for e := range timeline.Events() {
			if serial++; e.serial != serial || e.frame > last {
				t.Fatalf("with frame %d held, %+v came in place of event %d", last, e, serial)
			}
			dawdle()
		}
		if serial != 2*last {
			t.Fatalf("%d events came with %d frames", serial, last)
		}
	}
}
