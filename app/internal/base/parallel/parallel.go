// Package parallel spreads a long loop over the cores.
package parallel

import (
	"runtime"
	"sync"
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
