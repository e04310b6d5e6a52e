package framebuf_test

import (
	"fmt"
	"math"
	"math/rand/v2"
	"sync"
	"testing"
	"testing/synctest"
	"time"

	"github.com/sconce3d/sconce/framebuf"
)

// film is a game whose object moves one metre in each second that it simulates, and a renderer.
type film struct {
	hz, fps float64
	delay   time.Duration
	cost    func(index uint64) time.Duration
	follow  bool
}

// shot is one rendered frame: when it was drawn, the moment that it shows, and the object's place.
type shot struct {
	drawn, shown time.Duration
	x            float64
}

// shoot runs both for 20 simulated seconds, and returns the frames drawn from the time from.
func (f film) shoot(t *testing.T, from time.Duration) (shots []shot) {
	const length = 20 * time.Second
	synctest.Test(t, func(t *testing.T) {
		var (
			clock    framebuf.Clock
			timeline framebuf.Timeline[float64, struct{}]
			game     sync.WaitGroup
			x        float64
		)
		defer game.Wait()
		game.Go(func() {
			runFor(t, &clock, length, framebuf.Loop{Hz: f.hz, Tick: func(step framebuf.Step) error {
				time.Sleep(f.cost(step.Index))
				*timeline.Back() = x
				timeline.Publish(step.Time)
				x += step.Delta.Seconds()
				return nil
			}})
		})
		read := func(now, delay time.Duration) (framebuf.Span[float64], bool) { return timeline.At(now - delay) }
		if f.follow {
			read = timeline.Follow
		}
		synctest.Wait()
		for now := clock.Now(); now < length; now = clock.Now() {
			if span, ok := read(now, f.delay); ok && now >= from {
				alpha := float64(span.Alpha)
				shown := span.PreviousAt + time.Duration(alpha*float64(span.LatestAt-span.PreviousAt))
				shots = append(shots, shot{now, shown, *span.Previous + alpha*(*span.Latest-*span.Previous)})
			}
			time.Sleep(time.Duration(1e9 / f.fps))
		}
	})
	if len(shots) < 2 {
		t.Fatalf("%d frames were drawn", len(shots))
	}
	return shots
}

// checkEven fails unless each frame advances equally, and shows the moment one delay before it.
func (f film) checkEven(t *testing.T, shots []shot) {
	t.Helper()
	for i, s := range shots[1:] {
		if speed := (s.x - shots[i].x) * f.fps; math.Abs(speed-1) > 1e-4 {
			t.Fatalf("at %v the speed is %g", s.drawn, speed)
		}
		if off := s.drawn - f.delay - s.shown; off.Abs() > time.Microsecond {
			t.Fatalf("at %v the picture is %v late", s.drawn, off)
		}
	}
}

func TestMotionIsEvenAtAnyRates(t *testing.T) {
	for _, rates := range [][2]float64{{10, 144}, {60, 60}, {60, 59.94}, {50, 60}, {60, 24}, {240, 7}} {
		// A delay of several steps makes even a fast reader skip frames.
		for _, steps := range []float64{1.5, 4.3} {
			for _, follow := range []bool{false, true} {
				t.Run(fmt.Sprint(rates, steps, follow), func(t *testing.T) {
					step := 1e9 / rates[0]
					random := rand.New(rand.NewPCG(1, 2))
					cost := func(uint64) time.Duration { return time.Duration(random.Float64() * 0.49 * step) }
					f := film{rates[0], rates[1], time.Duration(steps * step), cost, follow}
					f.checkEven(t, f.shoot(t, time.Second))
				})
			}
		}
	}
}

func TestMotionRecoversFromStalls(t *testing.T) {
	// Each stall lasts from 1 s to 7 s, and the loop has caught up soon after.
	const caughtUp = 7200 * ms
	for name, c := range map[string]struct {
		ticks uint64
		glide time.Duration // how long Follow may go on playing late frames
	}{
		"one long tick":  {1, 0},
		"two long ticks": {2, 500 * ms},
		"a slow spell":   {120, 0},
	} {
		t.Run(name, func(t *testing.T) {
			f := film{hz: 60, fps: 144, delay: 25 * ms, cost: func(index uint64) time.Duration {
				if index >= 60 && index < 60+c.ticks {
					return 6 * time.Second / time.Duration(c.ticks)
				}
				return 7 * ms // so that the reader sees every frame of the catch-up
			}}
			f.checkEven(t, f.shoot(t, caughtUp))

			f.follow = true
			f.checkEven(t, f.shoot(t, caughtUp+2*time.Second))
			shots := f.shoot(t, 0)
			for i, s := range shots[1:] {
				if s.x < shots[i].x {
					t.Fatalf("at %v the object moves back", s.drawn)
				}
				if late := s.drawn - s.shown; s.drawn > caughtUp+c.glide && late > 100*ms {
					t.Fatalf("at %v the picture is still %v old", s.drawn, late)
				}
			}
		})
	}
}

// roughness is the share of frames in which the object stands still, and its longest step over the mean.
func roughness(shots []shot) (still, longest float64) {
	steps := float64(len(shots) - 1)
	for i, s := range shots[1:] {
		if s.x == shots[i].x {
			still++
		}
		longest = max(longest, s.x-shots[i].x)
	}
	return still / steps, longest * steps / (shots[len(shots)-1].x - shots[0].x)
}

func TestFollowSmoothsAWriterThatIsAlwaysLate(t *testing.T) {
	for _, costs := range [][2]time.Duration{{15 * ms, 15 * ms}, {20 * ms, 20 * ms}, {42 * ms, 42 * ms}, {30 * ms, 70 * ms}, {200 * ms, 200 * ms}} {
		t.Run(fmt.Sprint(costs), func(t *testing.T) {
			random := rand.New(rand.NewPCG(1, 2))
			f := film{hz: 60, fps: 144, delay: 20 * ms, cost: func(uint64) time.Duration {
				return costs[0] + time.Duration(random.Int64N(int64(costs[1]-costs[0])+1))
			}}
			stillAt, longestAt := roughness(f.shoot(t, 2*time.Second))
			f.follow = true
			shots := f.shoot(t, 2*time.Second)
			still, longest := roughness(shots)
			t.Logf("still frames, longest step: At %.0f%%, %.1f; Follow %.0f%%, %.1f", 100*stillAt, longestAt, 100*still, longest)
			if still > 0.1 || longest > longestAt {
				t.Error("the motion is not smooth")
			}
			for _, s := range shots {
				// Six steps may wait to run, and then come this tick and the one that is shown.
				if late := s.drawn - s.shown; late > 100*ms+3*costs[1] {
					t.Fatalf("at %v the picture is %v old", s.drawn, late)
				}
			}
		})
	}
}
