// Package parallel spreads a long loop over the cores, or hands one a [Task]. With one core, as in a browser, a loop is a plain one.
//
// Waking a core is slow compared with a frame's loops. So the calling goroutine starts at once, workers take what is
// left when they wake, and they stay awake briefly in case another loop follows.
// If work panics with a value of its own, so does the call, once the other cores have finished.
package parallel

import "runtime"

// leastItems is about as many transforms as are worked out in the time that waking a core takes.
const leastItems = 2048

// Ranges is [RangesOf] for cheap items, which each cost about as much as computing a transform.
func Ranges(count int, work func(first, end int)) { RangesOf(leastItems, count, work) }

// RangesOf splits 0 to count into ranges, calls work for each, possibly in parallel, and waits for them all. It uses at
// most one core per least items.
func RangesOf(least, count int, work func(first, end int)) {
	const sharesEach = 4 // so that a core that comes late takes fewer
	cores := coresFor(count / least)
	if cores < 2 {
		work(0, count)
		return
	}
	shares := min(cores*sharesEach, count)
	spread(shares, cores, func(share int) { work(count*share/shares, count*(share+1)/shares) })
}

// Each calls work for each index below count, possibly in parallel, and waits for them all. cores limits how many run
// at once.
func Each(count, cores int, work func(index int)) {
	if cores = coresFor(min(count, cores)); cores >= 2 {
		spread(count, cores, work)
		return
	}
	for i := range count {
		work(i)
	}
}

// Cores returns how many cores are worth using for work that costs about as much as computing this many transforms.
func Cores(transforms int) int { return coresFor(transforms / leastItems) }

func coresFor(tasks int) int {
	if tasks < 2 {
		return 1
	}
	return min(tasks, runtime.GOMAXPROCS(0))
}
