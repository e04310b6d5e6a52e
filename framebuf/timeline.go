package framebuf

import (
	"iter"
	"time"
)

// Timeline passes timed frames of type T, and events of type E, from one writer to one reader. It is a
// [Triple] with a fourth slot, so the reader holds two frames and can interpolate between them. Frames
// may be dropped; events never are.
//
// The writer calls Back, Send and Publish. The reader calls At or Follow, and Events.
// The zero value is ready. A Timeline must not be copied after use.
type Timeline[T, E any] struct {
	exchange exchange
	slots    [4]timed[T]
	events   queue[E]

	published time.Duration // the writer's last time
	_         pad

	previous, latest uint32
	held             int // how many of those two hold a frame
	playhead         playhead
}

// timed is a frame, and what Publish knew of it.
type timed[T any] struct {
	frame  T
	at     time.Duration
	after  time.Duration // the time of the frame published before it
	events uint64        // how many were sent with it and all earlier frames
	_      pad
}

// Span is the two frames that the reader holds, and a moment between them. The reader may read and write
// both until its next At or Follow. A frame stays at one address, unchanged, for as long as it is held.
type Span[T any] struct {
	// Previous and Latest need not be consecutive. Until a second frame is taken they are the same.
	Previous, Latest *T
	// PreviousAt and LatestAt are the times at which they were published.
	PreviousAt, LatestAt time.Duration
	// Alpha runs from 0 at PreviousAt to 1 at LatestAt, and stops at both. It is 1 if they are equal.
	Alpha float32
	// Fresh is true if this call took Latest. Previous is then the last call's Latest, if it had one.
	Fresh bool
}

// Back returns the frame for the writer to fill, which is the writer's alone until Publish. It still
// holds some older frame: set every field, and cut slices to [:0] to reuse their memory.
func (t *Timeline[T, E]) Back() *T { return &t.slots[t.exchange.back()].frame }

// Send adds an event to the frame being written. It allocates only when more events are unread than
// ever before.
func (t *Timeline[T, E]) Send(event E) { t.events.push(event) }

// Publish hands the frame from Back, and its events, to the reader. at is the frame's timestamp, which should not be
// earlier than the previous frame's.
func (t *Timeline[T, E]) Publish(at time.Duration) {
	slot := &t.slots[t.exchange.back()]
	slot.at, slot.after, slot.events = at, t.published, t.events.pushed
	t.published = at
	t.exchange.publish()
}

// At returns the frames around the moment now, or false if none has been published.
//
// It takes a newer frame only once now has reached the latest one that it holds. So now stays between the two, and
// motion is smooth at any rates. That needs the next frame to arrive in time: pass a time that lags the writer's clock
// by one step plus the duration of a tick.
func (t *Timeline[T, E]) At(now time.Duration) (span Span[T], ok bool) {
	if t.held == 0 {
		t.previous, t.latest = firstPrevious, firstLatest
	}
	if (t.held == 0 || now >= t.slots[t.latest].at) && t.exchange.waiting() {
		t.previous, t.latest = t.latest, t.exchange.take(t.previous)
		t.held = min(t.held+1, 2)
		span.Fresh = true
	}
	if t.held == 0 {
		return span, false
	}
	previous, latest := &t.slots[t.previous], &t.slots[t.latest]
	if t.held == 1 {
		previous = latest
	}
	span.Previous, span.PreviousAt = &previous.frame, previous.at
	span.Latest, span.LatestAt = &latest.frame, latest.at
	span.Alpha = alpha(previous.at, latest.at, now)
	return span, true
}

// Events yields the unread events of every frame up to the span's Latest, including dropped frames, once each and in
// the order sent. If you break out of the loop, the rest come first next time. The Timeline keeps no reference to an
// event that it has yielded.
func (t *Timeline[T, E]) Events() iter.Seq[E] {
	return func(yield func(E) bool) {
		for t.held > 0 {
			event, ok := t.events.pop(t.slots[t.latest].events)
			if !ok || !yield(event) {
				return
			}
		}
	}
}

func alpha(from, to, now time.Duration) float32 {
	switch {
	case now >= to || from >= to:
		return 1
	case now <= from:
		return 0
	}
	return float32(float64(now-from) / float64(to-from))
}
