package framebuf

import "time"

// playhead is the moment that Follow shows.
type playhead struct {
	shown, clock time.Duration    // at the last call
	needed       [2]time.Duration // the delays that the last two frames needed to be in time
}

// Follow is At(now - delay) for a reader on a real clock, whose writer may be late.
//
// While frames arrive on time, the two are the same. When they keep arriving late, At jumps from one frame to the next.
// Follow instead increases the delay as much as needed to keep motion smooth, and reduces it again once they are on
// time. After a single stall it jumps ahead, and does not replay the lost time.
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
