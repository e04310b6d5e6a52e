package framebuf

import "time"

// playhead is the moment that Follow shows.
type playhead struct {
	shown, clock time.Duration    // at the last call
	needed       [2]time.Duration // the delays that the last two frames needed to be in time
}

// Follow is At(now - delay) for a reader on a real clock, whose writer may be late.
//
// While frames come in time the two are the same. When they keep coming late, At jumps from one to the
// next. Follow instead trails by as much more as they need, so motion stays smooth, and returns to delay
// once they are in time again. After a single stall it jumps ahead, and does not replay the lost time.
func (t *Timeline[T, E]) Follow(now, delay time.Duration) (span Span[T], ok bool) {
	p := &t.playhead
	elapsed := now - p.clock
	// The lesser need ignores one stall, and twice that leaves room for ticks of uneven length.
	furthest := 2 * min(p.needed[0], p.needed[1])
	p.shown = min(max(p.shown+elapsed+elapsed/hurry, now-furthest), now-delay)
	p.clock = now

	if span, ok = t.At(p.shown); ok {
		p.shown = min(max(p.shown, span.LatestAt-longestGlide), span.LatestAt, now-delay)
		span.Alpha = alpha(span.PreviousAt, span.LatestAt, p.shown)
	}
	if span.Fresh {
		p.needed = [2]time.Duration{p.needed[1], now - t.slots[t.latest].after}
	}
	return span, ok
}
