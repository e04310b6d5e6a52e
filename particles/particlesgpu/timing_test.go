package particlesgpu

import (
	"cmp"
	"slices"
	"testing"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/sconce3d/sconce/particles"
)

// playAt ticks a game 50 times a second, and draws frames at another rate up to 2 s.
func (s *simStage) playAt(fps float64, command func(time float64) particles.Command) {
	s.frame()
	var clock particles.Clock
	ticks := [][]particles.Effect{clock.Tick(nil, []particles.Command{command(0)}, 0)}
	for i := 1; i <= 101; i++ {
		ticks = append(ticks, clock.Tick(nil, []particles.Command{command(float64(i) / 50)}, 1.0/50))
	}
	for frame := 0.0; frame <= 2*fps; frame++ {
		tick := frame * 50 / fps
		s.frame(particles.Interpolate(nil, ticks[int(tick)], ticks[int(tick)+1], tick-float64(int(tick)))...)
	}
}

func TestFrameRatesAgree(t *testing.T) {
	d := newSimDice(11)
	var emitters []particles.Emitter
	for range 6 {
		colliding := d.collidingEmitter()
		colliding.Local = false // a local particle meets colliders where its effect is in each frame
		emitters = append(emitters, d.emitter(), colliding)
	}
	s := newSimStage(t, emitters...)
	require.NoError(t, s.pool.SetColliders(d.colliders()))
	command := func(time float64) particles.Command {
		rests := time > 1.1 && time < 1.25 || time > 1.61 && time < 1.63
		return particles.Command{System: stageGUID, Offset: mgl32.Vec3{float32(time) - 1, 0, 0}, Playing: true, Spawning: !rests}
	}
	s.playAt(60, command)
	want := s.slots()
	require.Greater(t, len(livingOf(want)), 300)
	for _, fps := range []float64{30, 144, 0.5} {
		s.playAt(fps, command)
		for slot, got := range s.slots() {
			require.Equal(t, want[slot].Alive, got.Alive, "%g fps, slot %d", fps, slot)
			require.InDelta(t, want[slot].Age, got.Age, 1e-5, "%g fps, slot %d", fps, slot)
			require.Less(t, got.Position.Sub(want[slot].Position).Len(), float32(1e-3), "%g fps, slot %d", fps, slot)
		}
	}
}

func TestSeekingEqualsPlaying(t *testing.T) {
	d := newSimDice(12)
	s := newSimStage(t, d.emitter(), d.emitter(), d.emitter(), d.emitter(), d.emitter())
	for frame := range 91 {
		s.frame(effectAt(float64(frame) / 30))
	}
	want := s.slots()
	require.Greater(t, len(livingOf(want)), 100)
	same := func(how string) {
		for slot, got := range s.slots() {
			require.Equal(t, want[slot].Alive, got.Alive, how)
			require.Less(t, got.Position.Sub(want[slot].Position).Len(), float32(1e-3), how)
		}
	}
	s.frame(effectAt(3.5))
	s.frame(effectAt(3))
	same("going back")
	s.frame()
	s.frame(effectAt(3))
	same("from nothing")
	s.frame(effectAt(2.5))
	require.NoError(t, s.pool.Update([]particles.Effect{effectAt(2.8)}))
	s.frame(effectAt(3))
	same("after a frame that was never simulated")
}

// With one lifetime for all, the ages in the pool are exactly those of the schedule's recent births.
func TestNoSpawnIsDropped(t *testing.T) {
	s := newSimStage(t)
	for seed := range 15 {
		d := newSimDice(200 + seed)
		e := d.emitter()
		e.Lifetime = exactly(e.Lifetime.Max)
		s.set(e)
		for time := 0.0; time < 5; time += float64([]float32{0, d.in(0, 0.02), d.in(0, 0.5), d.in(0, 2)}[d.IntN(4)]) {
			s.frame(effectAt(time))
			got := s.alive()
			slices.SortFunc(got, func(a, b seenParticle) int { return cmp.Compare(b.Age, a.Age) })
			first := e.Born(time - float64(e.Lifetime.Max))
			require.Len(t, got, int(e.Born(time)-first), "seed %d at %g s", seed, time)
			require.LessOrEqual(t, len(got), e.Capacity())
			for i, p := range got {
				require.InDelta(t, time-e.BirthTime(first+uint64(i)), p.Age, 1e-5)
			}
		}
	}
}

func TestBurstsSurviveSkippedAndRepeatedTicks(t *testing.T) {
	s := newSimStage(t, particles.Emitter{Bursts: []particles.Burst{{Count: 100}}, Duration: 0.01, Loop: true, Lifetime: exactly(0.7)})
	var clock particles.Clock
	var ticks [][]particles.Effect
	for i := range 30 {
		ticks = append(ticks, clock.Tick(nil, []particles.Command{{System: stageGUID, Playing: true, Spawning: i == 5 || i == 20}}, 0.009))
	}
	for _, drawn := range [][]int{{29}, {0, 4, 6, 29}, {5, 5, 5, 6, 20, 20, 29, 29}, {3, 19, 21, 29}} {
		s.frame()
		for _, tick := range drawn {
			s.frame(ticks[tick]...)
		}
		// The bursts fall at the start of tick 5, and 0.001 s into tick 20.
		counts := map[int]int{}
		for _, p := range s.alive() {
			counts[int(p.Age*1000+0.5)]++
		}
		assert.Equal(t, map[int]int{225: 100, 89: 100}, counts, "ticks %v", drawn)
	}
}

func TestFreezeAndDieOut(t *testing.T) {
	e := newSimDice(5).emitter()
	e.Local, e.Loop, e.Turbulence.Strength = false, true, 3
	s := newSimStage(t, e)
	var clock particles.Clock
	tick := func(playing, spawning bool, x float32) {
		s.frame(clock.Tick(nil, []particles.Command{{System: stageGUID, Offset: mgl32.Vec3{x}, Playing: playing, Spawning: spawning}}, 0.11)...)
	}
	for range 9 {
		tick(true, true, 0)
	}
	live, before := s.pool.Live()[0], s.alive()
	require.NotEmpty(t, before)
	assert.True(t, live.Changed())
	tick(false, true, 0)
	tick(false, true, 5)
	assert.Equal(t, before, s.alive())
	assert.False(t, live.Changed())

	for count := len(before); live.Active(); {
		tick(true, false, 5)
		assert.True(t, live.Changed(), "also in the frame that removes the last")
		now := len(s.alive())
		require.LessOrEqual(t, now, count)
		count = now
	}
	assert.Empty(t, s.alive())
	tick(true, false, 5)
	assert.False(t, live.Changed())
}

func TestFastEmitterLeavesAnEvenTrail(t *testing.T) {
	const rate, speed = 500, 100
	s := newSimStage(t, particles.Emitter{Rate: rate})
	d := newSimDice(1)
	for time := 0.0; time < 0.9; time += float64(d.in(0.001, 0.1)) {
		e := effectAt(time)
		e.Offset[0] = float32(speed * time)
		s.frame(e)
	}
	trail := s.alive()
	require.Greater(t, len(trail), 400)
	for i, p := range trail {
		require.InDelta(t, float64(i)*speed/rate, p.Position[0], 1e-4)
	}
}

func TestFullPoolHarmsNoOther(t *testing.T) {
	s := newSimStage(t, particles.Emitter{Rate: 3000, Speed: exactly(1), Turbulence: particles.Turbulence{Strength: 1}})
	effects := func(time float64, ids ...uint64) (list []particles.Effect) {
		for _, id := range ids {
			list = append(list, particles.Effect{System: stageGUID, ID: id, Time: time, SpawnTime: time})
		}
		return list
	}
	s.frame(effects(0.5, 1, 2)...)
	want := s.slots()
	assert.ErrorIs(t, s.pool.Update(effects(0.5, 3, 1, 2)), particles.ErrPoolFull)
	s.simulate()
	assert.Equal(t, want, s.slots())

	// The newcomer takes the range of one that goes, and shows none of its particles.
	s.frame(append(effects(0.01, 3), effects(0.5, 2)...)...)
	kept, newcomer := s.pool.Live()[0], s.pool.Live()[1]
	got := s.slots()
	assert.Equal(t, want[kept.First:], got[kept.First:])
	assert.Len(t, livingOf(got[newcomer.First:][:newcomer.Count]), 30)
}
