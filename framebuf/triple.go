package framebuf

// Triple passes the newest frame from one writer to one reader. Neither waits for the other, a frame is
// never torn, and nothing is allocated. Frames that the reader is too slow to see are dropped.
//
// The zero value is ready. A Triple must not be copied after use.
type Triple[T any] struct {
	exchange exchange
	slots    [3]struct {
		frame T
		_     pad
	}
	reader uint32
}

// Back returns the frame for the writer to fill, which is the writer's alone until Publish. It still
// holds some older frame: set every field, and cut slices to [:0] to reuse their memory.
func (t *Triple[T]) Back() *T { return &t.slots[t.exchange.back()].frame }

// Publish hands the frame from Back to the reader.
func (t *Triple[T]) Publish() { t.exchange.publish() }

// Acquire returns the newest published frame, and whether this is the first call to return it. Before
// any is published it returns a zero T. The reader may read and write the frame until its next Acquire.
func (t *Triple[T]) Acquire() (frame *T, fresh bool) {
	if fresh = t.exchange.waiting(); fresh {
		t.reader = t.exchange.take(t.reader^firstLatest) ^ firstLatest
	}
	return &t.slots[t.reader^firstLatest].frame, fresh
}
