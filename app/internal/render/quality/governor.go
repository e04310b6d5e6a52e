package quality

import (
	"time"

	"github.com/sconce3d/sconce/app/internal/render/command"
)

// Governor chooses a level from the times of frames. It has no clock: only they move it on.
//
// It goes down at once when frames are late and the GPU is the cause. It goes up one level at a time: soon if the
// scene has become lighter, and otherwise only after a wait, which doubles each time that was a mistake.
type Governor struct {
	level  command.Quality
	stale  int // frames still to come that were drawn at another level
	window window

	calm     time.Duration // for which the next level up has looked affordable
	patience time.Duration
	trial    time.Duration // left, in which going down shows that going up was a mistake
	// fell says that the last change lowered the level, and landed is the first GPU time measured after it.
	fell   bool
	landed time.Duration

	// Without GPU timestamps, only trying tells whether a lower level helps. These are the level and the frame
	// interval before the try.
	from     command.Quality
	interval time.Duration
	// slowest is the interval that something other than the GPU holds frames to, or 0.
	slowest time.Duration
}

// Frame is how one went.
type Frame struct {
	// Period is the frame's target time, and Interval the time since the frame before.
	Period, Interval time.Duration
	// GPU is the newest known time of a frame on the GPU, or 0.
	GPU time.Duration
	// Loading says that the CPU had more to do than draw it.
	Loading bool
}

const (
	// A frame's times are known this many frames after it was asked for.
	lagFrames = 3
	// Frames are late from this many periods on, and the GPU is to blame if it is busy for this share of one.
	lateShare, busyShare = 1.08, 0.8
	// A level takes about this share of the time of the one above. Going down hopes for less, so as not to go too far.
	usualRatio, hopedRatio = 0.7, 0.6
	// A scene is lighter once it takes this share of the time that it did.
	lighterShare = 0.7

	shortWait, longWait, trialTime = 2 * time.Second, 30 * time.Second, 10 * time.Second
)

// NewGovernor returns one that starts at a level.
func NewGovernor(level command.Quality) Governor {
	return Governor{level: level, stale: lagFrames, patience: longWait}
}

// Level is the one for the next frame.
func (g *Governor) Level() command.Quality { return g.level }

// Observe takes each frame in turn.
func (g *Governor) Observe(f Frame) {
	if f.Loading && f.GPU == 0 {
		g.stale, g.window = lagFrames, window{}
	}
	if g.stale > 0 {
		g.stale--
		return
	}
	if !g.window.add(f) {
		return
	}
	span, interval, gpu := g.window.take()
	if g.trial -= min(span, g.trial); g.fell && g.landed == 0 {
		g.landed = gpu
	}
	if interval < times(g.slowest, busyShare) {
		g.slowest = 0
	}
	period := max(f.Period, g.slowest)
	switch late := interval > times(period, lateShare); {
	case late && gpu == 0:
		g.descendBlindly(interval, period)
	case late && gpu > times(period, busyShare):
		g.descend(gpu, period)
	case times(gpu, 1/usualRatio) < times(period, busyShare):
		g.from = 0
		g.rest(span, gpu)
	default:
		g.calm = 0
	}
}

func (g *Governor) descend(cost, period time.Duration) {
	level := g.level
	for level > command.QualityLowest && (level == g.level || cost > period) {
		level, cost = level-1, times(cost, hopedRatio)
	}
	if g.calm = 0; level == g.level {
		return
	}
	if g.trial > 0 {
		g.patience, g.trial = 2*g.patience, 0
	}
	g.move(level)
}

// descendBlindly goes back to where it began if even the lowest level is no faster.
func (g *Governor) descendBlindly(interval, period time.Duration) {
	if g.from == 0 {
		g.from, g.interval = g.level, interval
	}
	if g.level == command.QualityLowest && g.from > g.level && times(interval, lateShare) > g.interval && interval < times(g.interval, lateShare) {
		g.move(g.from)
		g.from, g.slowest = 0, interval
		return
	}
	g.descend(interval-period, period) // the wait for the display may be most of a period
}

func (g *Governor) rest(span, gpu time.Duration) {
	wait := g.patience
	if gpu > 0 && (!g.fell || gpu < times(g.landed, lighterShare)) {
		wait = shortWait
	}
	if g.calm += span; g.calm >= wait && g.level < command.QualityHighest {
		g.move(g.level + 1)
		g.trial = trialTime
	}
}

func (g *Governor) move(level command.Quality) {
	g.level, g.fell, g.landed, g.stale, g.calm = level, level < g.level, 0, lagFrames, 0
}

func times(d time.Duration, factor float64) time.Duration { return time.Duration(float64(d) * factor) }
