package parallel

import (
	"fmt"
	"runtime"
	"slices"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestEachItemIsWorkedOnceWhateverElseRuns(t *testing.T) {
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(0))
	for _, cores := range []int{1, 2, 7} {
		runtime.GOMAXPROCS(cores)
		var callers sync.WaitGroup
		for _, count := range []int{0, 1, 5, 1000} {
			callers.Go(func() {
				const rows = 9
				worked := make([]int, rows*count)
				Each(rows, rows, func(row int) {
					RangesOf(2, count, func(first, end int) {
						for i := first; i < end; i++ {
							worked[row*count+i]++
						}
					})
				})
				assert.Equal(t, slices.Repeat([]int{1}, rows*count), worked, "%d items on %d cores", count, cores)
			})
		}
		callers.Wait()
	}
}

// Each loop starts while the last one's helper is about to leave.
func TestALoopGetsItsHelperWheneverItStarts(t *testing.T) {
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(2))
	for round := range 20_000 {
		var begun atomic.Int32
		var alone atomic.Bool
		Each(2, 2, func(int) {
			begun.Add(1)
			for start := time.Now(); begun.Load() < 2 && !alone.Load(); runtime.Gosched() {
				alone.Store(time.Since(start) > time.Minute)
			}
		})
		require.False(t, alone.Load(), "loop %d", round)
	}
}

func TestAPanicOnAnyCoreReachesTheCaller(t *testing.T) {
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(2))
	for faulty := range 2 {
		var both sync.WaitGroup
		both.Add(2)
		assert.PanicsWithValue(t, "lost", func() {
			Each(2, 2, func(i int) {
				both.Done()
				if both.Wait(); i == faulty {
					panic("lost")
				}
			})
		})
	}
}

// BenchmarkWaking times a loop after some work on one core, during which the others go to sleep.
func BenchmarkWaking(b *testing.B) {
	busy := func(first, end int) {
		x := 1.0
		for range 400 * (end - first) {
			x = x*0.999 + 1
		}
		runtime.KeepAlive(x)
	}
	for _, pause := range []int{0, 50, 1000} {
		for _, items := range []int{0, 256, 1024} {
			b.Run(fmt.Sprintf("pause=%d/items=%d", pause, items), func(b *testing.B) {
				for b.Loop() {
					busy(0, pause)
					RangesOf(16, items, busy)
				}
			})
		}
	}
}

func TestEachTaskRunsOnceWhetherOrNotItIsWaitedFor(t *testing.T) {
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(0))
	for _, cores := range []int{1, 2, 7} {
		runtime.GOMAXPROCS(cores)
		runs := make([]int, 300)
		var all sync.WaitGroup
		all.Add(len(runs))
		Rouse(cores)
		for i := range runs {
			task := Go(func() {
				runs[i]++
				all.Done()
			})
			if i%100 == 0 {
				task.Wait()
				assert.Equal(t, 1, runs[i])
			}
		}
		all.Wait()
		assert.Equal(t, slices.Repeat([]int{1}, len(runs)), runs, "on %d cores", cores)
	}
}
