package framebuf_test

import (
	"context"
	"errors"
	"math"
	"math/big"
	"slices"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"github.com/sconce3d/sconce/framebuf"
)

const ms = time.Millisecond

// tick is a step, and when it really ran.
type tick struct {
	framebuf.Step
	ran time.Duration
}

// recorded returns a loop that logs its ticks, each of which takes cost(index).
func recorded(clock *framebuf.Clock, hz float64, cost func(index uint64) time.Duration) (framebuf.Loop, *[]tick) {
	var ticks []tick
	return framebuf.Loop{Hz: hz, Tick: func(step framebuf.Step) error {
		ticks = append(ticks, tick{step, clock.Now()})
		time.Sleep(cost(step.Index))
		return nil
	}}, &ticks
}

func always(cost time.Duration) func(uint64) time.Duration {
	return func(uint64) time.Duration { return cost }
}

// stalls costs d at each of these ticks, and nothing at others.
func stalls(d time.Duration, at ...uint64) func(uint64) time.Duration {
	return func(index uint64) time.Duration {
		if slices.Contains(at, index) {
			return d
		}
		return 0
	}
}

func runFor(t *testing.T, clock *framebuf.Clock, d time.Duration, loops ...framebuf.Loop) {
	ctx, cancel := context.WithTimeout(t.Context(), d)
	defer cancel()
	if err := clock.Run(ctx, loops...); err != nil {
		t.Error(err)
	}
}

func TestStepTimesDoNotDrift(t *testing.T) {
	for _, hz := range []float64{0.1, 7, 60, 144, 60000.0 / 1001} {
		for _, seconds := range []float64{0, 1, 3600, 7 * 24 * 3600} {
			index := uint64(seconds*hz) + 1
			step := framebuf.Loop{Hz: hz}.Step(index)
			exact := new(big.Rat).Quo(big.NewRat(int64(index)*1e9, 1), new(big.Rat).SetFloat64(hz))
			off, _ := exact.Sub(exact, big.NewRat(int64(step.Time), 1)).Float64()
			if math.Abs(off) >= 1 || step.Index != index || math.Abs(float64(step.Delta)-1e9/hz) > 0.5 {
				t.Errorf("%g Hz, step %d: %+v is off by %g ns", hz, index, step, off)
			}
		}
	}
}

func TestLoopsKeepTheirOwnRates(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		var clock framebuf.Clock
		time.Sleep(time.Second)
		if now := clock.Now(); now != 0 {
			t.Fatalf("the time before Run is %v", now)
		}
		game, gameTicks := recorded(&clock, 60, always(9*ms))
		network, networkTicks := recorded(&clock, 30, always(ms))
		resources, resourceTicks := recorded(&clock, 10, always(0))
		slow, _ := recorded(&clock, 60, always(time.Second))
		runFor(t, &clock, 10*time.Minute-ms, game, network, resources, slow)

		for loop, ticks := range map[*framebuf.Loop][]tick{&game: *gameTicks, &network: *networkTicks, &resources: *resourceTicks} {
			if len(ticks) != int(600*loop.Hz) {
				t.Errorf("%g Hz: %d ticks in ten minutes", loop.Hz, len(ticks))
			}
			for i, got := range ticks {
				if got.Step != loop.Step(uint64(i)) || got.ran != got.Time {
					t.Fatalf("%g Hz: tick %d is %+v", loop.Hz, i, got)
				}
			}
		}
	})
}

func TestCatchUpIsBounded(t *testing.T) {
	for _, c := range []struct {
		maxCatchUp int
		stall      time.Duration
		want       []time.Duration // the steps that run as soon as the first is done
	}{
		{0, 350 * ms, []time.Duration{100 * ms, 200 * ms, 300 * ms}},
		{0, 2050 * ms, []time.Duration{1500 * ms, 1600 * ms, 1700 * ms, 1800 * ms, 1900 * ms, 2000 * ms}},
		{1, 2000 * ms, []time.Duration{1900 * ms, 2000 * ms}},
		{-1, 2050 * ms, []time.Duration{2000 * ms}},
		{math.MaxInt, 250 * ms, []time.Duration{100 * ms, 200 * ms}},
	} {
		synctest.Test(t, func(t *testing.T) {
			var clock framebuf.Clock
			loop, ticks := recorded(&clock, 10, stalls(c.stall, 0))
			loop.MaxCatchUp = c.maxCatchUp
			runFor(t, &clock, 2950*ms, loop)

			want := []tick{{loop.Step(0), 0}}
			for at := c.want[0]; at < 2950*ms; at += 100 * ms {
				step := framebuf.Step{Index: uint64(len(want)), Time: at, Delta: 100 * ms}
				if slices.Contains(c.want, at) {
					want = append(want, tick{step, c.stall})
				} else {
					want = append(want, tick{step, at})
				}
			}
			if !slices.Equal(*ticks, want) {
				t.Errorf("%+v:\ngot  %v\nwant %v", c, *ticks, want)
			}
		})
	}
}

func TestASlowLoopDoesNotSpiral(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		var clock framebuf.Clock
		loop, ticks := recorded(&clock, 100, always(25*ms))
		runFor(t, &clock, time.Minute-ms, loop)
		if len(*ticks) != 2400 {
			t.Errorf("%d ticks, want 2400 back to back", len(*ticks))
		}
		for _, got := range *ticks {
			if behind := got.ran - got.Time; behind < 0 || behind >= 60*ms {
				t.Fatalf("%+v is not within the 5 steps of catch-up", got)
			}
		}
	})
}

func TestRunStopsPromptlyButFinishesTicks(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		var clock framebuf.Clock
		asleep, _ := recorded(&clock, 0.001, always(0))
		busy, ticks := recorded(&clock, 60, always(time.Second))
		runFor(t, &clock, 100*ms, asleep, busy)
		if clock.Now() != time.Second || len(*ticks) != 1 {
			t.Errorf("stopped at %v after %d ticks, want 1s and 1", clock.Now(), len(*ticks))
		}
		if err := clock.Run(t.Context(), busy); err == nil || !strings.Contains(err.Error(), "already") {
			t.Errorf("a second Run gave %v", err)
		}
	})
}

func TestAnEndedContextRunsNoTick(t *testing.T) {
	var clock framebuf.Clock
	loop, ticks := recorded(&clock, 60, always(0))
	runFor(t, &clock, 0, loop)
	if len(*ticks) != 0 {
		t.Errorf("%d ticks ran", len(*ticks))
	}
}

func TestTheFirstFailureStopsEveryLoop(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		failAfter := func(d time.Duration, err error) framebuf.Loop {
			return framebuf.Loop{Hz: 1, Tick: func(framebuf.Step) error { time.Sleep(d); return err }}
		}
		var clock framebuf.Clock
		first := errors.New("first")
		healthy, ticks := recorded(&clock, 10, always(0))
		err := clock.Run(t.Context(), failAfter(time.Second, errors.New("later")), healthy, failAfter(250*ms, first))
		if err != first || len(*ticks) != 3 {
			t.Errorf("got %v after %d ticks, want the first error after 3", err, len(*ticks))
		}
	})
}

func TestABadLoopStartsNothing(t *testing.T) {
	var clock framebuf.Clock
	good, ticks := recorded(&clock, 60, always(0))
	for _, hz := range []float64{0, -60, math.NaN(), math.Inf(1), 1e-300, 2e9} {
		err := clock.Run(t.Context(), good, framebuf.Loop{Hz: hz, Tick: good.Tick})
		if err == nil || !strings.Contains(err.Error(), "loop 1: rate is") {
			t.Errorf("%g Hz gave %v", hz, err)
		}
	}
	if err := clock.Run(t.Context(), good, framebuf.Loop{Hz: 60}); err == nil || !strings.Contains(err.Error(), "loop 1 has no Tick") {
		t.Errorf("a nil Tick gave %v", err)
	}
	if len(*ticks) != 0 || clock.Now() != 0 {
		t.Errorf("%d ticks ran, and the clock says %v", len(*ticks), clock.Now())
	}
}
