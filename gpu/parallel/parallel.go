// Package parallel spreads a long loop over the cores. With one core, as in a browser, it is a plain loop.
//
// Waking a core takes as long as much of a frame's work. So the caller starts at once, helpers take what is
// left when they arrive, and they stay awake for a moment in case another loop follows.
// If work panics with a value of its own, so does the call, once the other cores have finished.
package parallel

import "runtime"

// leastItems is about as many transforms as are worked out in the time that waking a core takes.
const leastItems = 2048

// Ranges is [RangesOf] for items that each cost about as much as working out a transform.
func Ranges(count int, work func(first, end int)) { RangesOf(leastItems, count, work) }

// RangesOf calls work, perhaps at once, for ranges that together cover 0 to count, and waits for it.
// It takes a core for every so many items.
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

// Each calls work, perhaps at once, for each index below count, and waits for it. It takes at most some cores.
func Each(count, cores int, work func(index int)) {
	if cores = coresFor(min(count, cores)); cores >= 2 {
		spread(count, cores, work)
		return
	}
	for i := range count {
		work(i)
	}
}

// Cores returns how many are worth taking for about as much work as some transforms.
func Cores(transforms int) int { return coresFor(transforms / leastItems) }

func coresFor(tasks int) int {
	if tasks < 2 {
		return 1
	}
	return min(tasks, runtime.GOMAXPROCS(0))
}
