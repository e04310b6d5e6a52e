// Package parallel spreads a long loop over the cores.
package parallel

import (
	"runtime"
	"sync"
	"sync/atomic"
)

// leastItems is about as many transforms as are worked out in the time that waking a core takes.
const leastItems = 2048

// Ranges calls work, perhaps at once, for ranges that together cover 0 to count, and waits for it.
func Ranges(count int, work func(first, end int)) {
	shares := min(count/leastItems, runtime.GOMAXPROCS(0))
	if shares < 2 {
		work(0, count)
		return
	}
	var others sync.WaitGroup
	for share := 1; share < shares; share++ {
		others.Go(func() { work(count*share/shares, count*(share+1)/shares) })
	}
	work(0, count/shares)
	others.Wait()
}

// Each calls work for each index below count, in parallel if that pays, and waits. The total cost is given as a
// number of transforms that would take as long to compute.
func Each(count, transforms int, work func(index int)) {
	helpers := min(transforms/leastItems, runtime.GOMAXPROCS(0), count) - 1
	if helpers < 1 {
		for i := range count {
			work(i)
		}
		return
	}
	var taken atomic.Int64
	var others sync.WaitGroup
	take := func() {
		for i := int(taken.Add(1)) - 1; i < count; i = int(taken.Add(1)) - 1 {
			work(i)
		}
	}
	for range helpers {
		others.Go(take)
	}
	take()
	others.Wait()
}
