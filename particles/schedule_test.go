package particles_test

import (
	"math"
	"slices"
	"sort"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"github.com/sconce3d/sconce/particles"
)

// drawSchedule draws times in 64ths of a second, which are exact, so that births often coincide.
func drawSchedule(t *rapid.T) particles.Emitter {
	seconds := func(label string, low, high int) float32 {
		return float32(rapid.IntRange(low, high).Draw(t, label)) / 64
	}
	life := seconds("life", 1, 256)
	e := particles.Emitter{
		Rate:     rapid.OneOf(rapid.SampledFrom([]float32{0, 1, 16, 60}), rapid.Float32Range(0.1, 100)).Draw(t, "rate"),
		Delay:    seconds("delay", 0, 64),
		Duration: seconds("duration", 0, 200),
		Lifetime: particles.Range{Min: life / 2, Max: life},
	}
	last := 200
	if e.Duration > 0 {
		e.Loop, last = rapid.Bool().Draw(t, "loop"), int(e.Duration*64)-1
	}
	for range rapid.IntRange(1-min(int(math.Ceil(float64(e.Rate))), 1), particles.MaxBursts).Draw(t, "bursts") {
		e.Bursts = append(e.Bursts, particles.Burst{Time: seconds("time", 0, last), Count: rapid.IntRange(1, 5).Draw(t, "count")})
	}
	sort.Slice(e.Bursts, func(i, j int) bool { return e.Bursts[i].Time < e.Bursts[j].Time })
	require.NoError(t, (&particles.System{GUID: particles.GUID{1}, Emitters: []particles.Emitter{e}}).Validate())
	return e
}

// scheduleHorizon is long enough for a delay, a whole cycle and the longest life.
const scheduleHorizon = 12

// listBirths writes out every birth before the horizon.
func listBirths(e particles.Emitter) (times []float64) {
	delay, duration := float64(e.Delay), float64(e.Duration)
	for k := 0.0; e.Rate > 0; k++ {
		t := k / float64(e.Rate)
		if t > scheduleHorizon || !e.Loop && duration > 0 && t >= duration {
			break
		}
		times = append(times, delay+t)
	}
	for start := 0.0; start == 0 || e.Loop && start < scheduleHorizon; start += duration {
		for _, burst := range e.Bursts {
			times = append(times, slices.Repeat([]float64{delay + start + float64(burst.Time)}, burst.Count)...)
		}
		if !e.Loop {
			break
		}
	}
	slices.Sort(times)
	return times[:sort.SearchFloat64s(times, scheduleHorizon)]
}

func TestScheduleDropsAndDoublesNoBirth(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		e := drawSchedule(t)
		times := listBirths(e)
		for n, at := range times {
			if got := e.BirthTime(uint64(n)); got != at {
				t.Fatalf("particle %d is born at %v, not %v", n, got, at)
			}
			if got, want := e.Born(at), sort.SearchFloat64s(times, at); got != uint64(want) {
				t.Fatalf("%d are born before %v, not %d", got, at, want)
			}
		}
		require.EqualValues(t, len(times), e.Born(scheduleHorizon))
		require.GreaterOrEqual(t, e.BirthTime(uint64(len(times))), float64(scheduleHorizon))
	})
}

func TestLiveCountNeverPassesCapacityAndComesWithinOne(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		e := drawSchedule(t)
		times := listBirths(e)
		most, oldest := 0, 0
		for n, at := range times {
			// The nanosecond is for the rounding of k/rate.
			for times[oldest]+float64(e.Lifetime.Max) <= at+1e-9 {
				oldest++
			}
			most = max(most, n+1-oldest)
		}
		require.LessOrEqual(t, most, e.Capacity())
		require.GreaterOrEqual(t, most+1, e.Capacity())
	})
}

func TestScheduleIsExactAfterAYear(t *testing.T) {
	e := particles.Emitter{Rate: 1e6, Duration: 0.1, Loop: true, Bursts: []particles.Burst{{Time: 0.03, Count: 7}}}
	const year = 365 * 86400
	first := e.Born(year)
	assert.InEpsilon(t, year*(1e6+70), first, 1e-9)
	for n := first; n < first+200_000; n += 13 {
		at := e.BirthTime(n)
		if e.Born(at) > n || e.Born(math.Nextafter(at, math.Inf(1))) <= n {
			t.Fatalf("Born and BirthTime disagree on particle %d", n)
		}
	}
}

func TestScheduleAtOddTimes(t *testing.T) {
	e := particles.Emitter{Rate: 10, Duration: 1, Bursts: []particles.Burst{{Count: 5}}}
	assert.Zero(t, e.Born(0))
	assert.Zero(t, e.Born(math.NaN()))
	assert.EqualValues(t, 6, e.Born(1e-9))
	assert.EqualValues(t, 15, e.Born(math.Inf(1)))
	assert.Equal(t, math.Inf(1), e.BirthTime(15))
}
