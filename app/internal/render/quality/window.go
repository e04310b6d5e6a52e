package quality

import "time"

// window is enough frames to judge by.
type window struct {
	frames         int
	intervals, gpu tally
}

type tally struct{ sum, most time.Duration }

const windowFrames, windowTime = 4, 200 * time.Millisecond

func (t *tally) add(d time.Duration) { t.sum, t.most = t.sum+d, max(t.most, d) }

// add reports whether the window is full.
func (w *window) add(f Frame) bool {
	w.frames++
	w.intervals.add(f.Interval)
	w.gpu.add(f.GPU)
	return w.frames >= windowFrames && w.intervals.sum >= windowTime
}

// take empties the window, and returns its length and its means. Those leave out the slowest frame, as no level mends a hitch.
func (w *window) take() (span, interval, gpu time.Duration) {
	span, others := w.intervals.sum-w.intervals.most, time.Duration(w.frames-1)
	interval, gpu = span/others, (w.gpu.sum-w.gpu.most)/others
	span, *w = span+interval, window{}
	return span, interval, gpu
}
