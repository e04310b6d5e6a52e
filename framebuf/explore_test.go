package framebuf

import (
	"fmt"
	"slices"
	"testing"
	"time"
)

// These tests run the real Triple and Timeline under every schedule of one writer and one reader. Go's
// atomics are sequentially consistent, so a schedule need only order the steps below, each of which has
// at most one atomic operation that can change what happens:
//
//	writer   write half a frame; write the other half; Publish (a swap)
//	reader   look at the middle (a load); if a frame waits, take it (a swap); read each half
//
// Acquire and At hold both the load and the swap. To let the writer run between them, the reader makes
// the load itself, and the call that follows must agree with it.

// halves is a frame that is torn when its two numbers differ. Frames count from 1.
type halves [2]int

// buffer is a Triple or a Timeline, as the explorer sees it.
type buffer struct {
	exchange *exchange
	slots    []*halves
	back     func() *halves
	publish  func(frame int)
	acquire  func() (held []*halves, fresh bool) // oldest first
	owned    func() []uint32                     // the reader's slots
}

func tripleBuffer() buffer {
	b := new(Triple[halves])
	return buffer{
		exchange: &b.exchange,
		slots:    []*halves{&b.slots[0].frame, &b.slots[1].frame, &b.slots[2].frame},
		back:     b.Back,
		publish:  func(int) { b.Publish() },
		acquire: func() ([]*halves, bool) {
			frame, fresh := b.Acquire()
			return []*halves{frame}, fresh
		},
		owned: func() []uint32 { return []uint32{b.reader ^ firstLatest} },
	}
}

func timelineBuffer() buffer {
	b := new(Timeline[halves, int])
	return buffer{
		exchange: &b.exchange,
		slots:    []*halves{&b.slots[0].frame, &b.slots[1].frame, &b.slots[2].frame, &b.slots[3].frame},
		back:     b.Back,
		publish:  func(frame int) { b.Publish(time.Duration(frame)) },
		acquire: func() ([]*halves, bool) {
			span, ok := b.At(time.Hour) // an earlier moment would not touch the exchange
			if !ok {
				return nil, false
			}
			return []*halves{span.Previous, span.Latest}, span.Fresh
		},
		owned: func() []uint32 {
			if b.held == 0 {
				return []uint32{firstPrevious, firstLatest}
			}
			return []uint32{b.previous, b.latest}
		},
	}
}

// world is a buffer, how far its two goroutines have got, and what the reader ought to hold.
type world struct {
	buffer
	writerStep, readerStep int
	writing                *halves
	held                   []*halves
	published              int
	previous, latest       int
}

func (w *world) write() {
	switch w.writerStep {
	case 0:
		w.writing = w.back()
		w.writing[0] = w.published + 1
	case 1:
		w.writing[1] = w.published + 1
	case 2:
		w.published++
		w.publish(w.published)
		w.writing = nil
	}
	w.writerStep = (w.writerStep + 1) % 3
}

func (w *world) read() error {
	step := w.readerStep
	w.readerStep = (step + 1) % 4
	if step >= 2 {
		want := []int{w.previous, w.latest}[2-len(w.held):]
		for i, frame := range w.held {
			if frame[step-2] != want[i] {
				return fmt.Errorf("read %v, want frame %d", *frame, want[i])
			}
		}
		return nil
	}
	if step == 0 && w.exchange.waiting() {
		return nil
	}
	held, fresh := w.acquire()
	if fresh != (step == 1) || fresh != (w.published > w.latest) {
		return fmt.Errorf("fresh is %t with frame %d held and %d published", fresh, w.latest, w.published)
	}
	if fresh {
		w.previous, w.latest = w.latest, w.published
		if w.previous == 0 {
			w.previous = w.latest
		}
	}
	w.held, w.readerStep = held, 2
	return nil
}

// check fails unless each slot has exactly one owner.
func (w *world) check() error {
	owners := append(w.owned(), w.exchange.back(), w.exchange.middle.Load()&^unread)
	if !slices.Equal(slices.Sorted(slices.Values(owners)), []uint32{0, 1, 2, 3}[:len(w.slots)]) {
		return fmt.Errorf("the reader, writer and middle own slots %v", owners)
	}
	if slices.Contains(w.held, w.writing) {
		return fmt.Errorf("the reader holds the frame being written")
	}
	return nil
}

// state describes the world with each frame number replaced by its rank. Only their order bears on what
// happens next, so there are finitely many states, and the search covers runs of any length.
func (w *world) state() string {
	numbers := []int{0, w.published, w.previous, w.latest}
	for _, slot := range w.slots {
		numbers = append(numbers, slot[:]...)
	}
	order := slices.Compact(slices.Sorted(slices.Values(numbers)))
	for i, n := range numbers {
		numbers[i] = slices.Index(order, n)
	}
	return fmt.Sprint(w.writerStep, w.readerStep, w.exchange.middle.Load(), w.exchange.back(), w.owned(), numbers)
}

// replay runs a schedule, such as "wwrwr", on a new buffer.
func replay(b buffer, schedule string) (*world, error) {
	w := &world{buffer: b}
	for _, who := range schedule {
		if who == 'w' {
			w.write()
		} else if err := w.read(); err != nil {
			return nil, err
		}
	}
	return w, w.check()
}

// explore searches breadth first until no schedule reaches a new state.
func explore(newBuffer func() buffer) (states int, err error) {
	seen := map[string]bool{}
	for open := []string{""}; len(open) > 0; open = open[1:] {
		w, err := replay(newBuffer(), open[0])
		if err != nil {
			return 0, fmt.Errorf("schedule %s: %w", open[0], err)
		}
		if state := w.state(); !seen[state] {
			seen[state] = true
			open = append(open, open[0]+"w", open[0]+"r")
		}
	}
	return len(seen), nil
}

func TestEveryInterleaving(t *testing.T) {
	for name, newBuffer := range map[string]func() buffer{"Triple": tripleBuffer, "Timeline": timelineBuffer} {
		t.Run(name, func(t *testing.T) {
			states, err := explore(newBuffer)
			if err != nil {
				t.Fatal(err)
			}
			t.Logf("%d states", states)
		})
	}
}

// The classic mistake is to load the middle and then store it, where one swap is needed.
func TestExplorerFindsASplitSwap(t *testing.T) {
	_, err := explore(func() buffer {
		b := tripleBuffer()
		x, back := b.exchange, b.back
		var middle uint32
		b.back = func() *halves {
			middle = x.middle.Load()
			return back()
		}
		b.publish = func(int) {
			x.middle.Store(x.back() | unread)
			x.writer = (middle &^ unread) ^ firstBack
		}
		return b
	})
	if err == nil {
		t.Fatal("a broken exchange passed")
	}
	t.Log(err)
}
