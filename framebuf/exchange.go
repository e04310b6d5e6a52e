package framebuf

import "sync/atomic"

// At any moment a slot has one owner: the writer, the reader, or the middle, through which they trade.
// The middle starts with slot 0. The others store their slot XOR the one that they start with, which
// makes the zero value ready.
const (
	firstBack     = 1
	firstLatest   = 2
	firstPrevious = 3

	// unread marks a middle slot that holds a frame newer than the reader's.
	unread = 1 << 2
)

// pad keeps what one goroutine writes off the cache lines of the other.
type pad [cacheLine]byte

// exchange trades slots between one writer and one reader. No method has more than one atomic operation.
type exchange struct {
	middle atomic.Uint32
	_      pad
	writer uint32
	_      pad
}

// back is the writer's slot.
func (x *exchange) back() uint32 { return x.writer ^ firstBack }

// publish trades the writer's slot for the middle one, whether that was read or not.
func (x *exchange) publish() {
	x.writer = (x.middle.Swap(x.back()|unread) &^ unread) ^ firstBack
}

// waiting reports whether there is a frame to take. Only take clears the mark, so a true answer holds
// until then, and the reader need never retry.
func (x *exchange) waiting() bool { return x.middle.Load()&unread != 0 }

// take trades one of the reader's slots for the middle one.
func (x *exchange) take(spent uint32) uint32 { return x.middle.Swap(spent) &^ unread }
