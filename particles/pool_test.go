package particles

import (
	"math"
	"testing"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"
)

var poolGUID = GUID{1}

func poolWith(t require.TestingT, slots int, emitters ...Emitter) (*Pool, *Reference) {
	pool, err := NewPool(Config{Slots: slots})
	require.NoError(t, err)
	require.NoError(t, pool.SetSystem(&System{GUID: poolGUID, Name: "test", Emitters: emitters}))
	return pool, NewReference(pool)
}

func playedTo(time float64, ids ...uint64) (effects []Effect) {
	for _, id := range ids {
		effects = append(effects, Effect{System: poolGUID, ID: id, Time: time, SpawnTime: time})
	}
	return effects
}

func (r *Reference) all(l *Live) (alive []Particle) {
	for i := range l.Count {
		if p, ok := r.Particle(l, i); ok {
			alive = append(alive, p)
		}
	}
	return alive
}

func TestFullPoolRefusesOnlyTheEmitterThatDoesNotFit(t *testing.T) {
	pool, _ := poolWith(t, 1024, Emitter{Rate: 600}, Emitter{Rate: 10})
	require.NoError(t, pool.Update(playedTo(1, 1)))
	err := pool.Update(playedTo(1, 2, 1))
	require.ErrorIs(t, err, ErrPoolFull)
	assert.EqualError(t, err, "particles: effect 2: the pool is full: emitter 0 of test needs 600 slots in a row, of 1024 in all")
	assert.Len(t, pool.Live(), 3)
	assert.NoError(t, pool.Update(playedTo(1, 2, 1)), "it is said once")

	require.NoError(t, pool.Update(playedTo(1, 2)))
	assert.Len(t, pool.Ended(), 2)
	require.Len(t, pool.Started(), 1)
	assert.Equal(t, 600, pool.Started()[0].Count)
}

func TestRangesNeverOverlapAndAllReturn(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		pool, reference := poolWith(t, 2048, Emitter{Rate: 200}, Emitter{Rate: 30})
		for frame := range 12 {
			ids := rapid.SliceOfDistinct(rapid.Uint64Range(0, 9), rapid.ID).Draw(t, "ids")
			if err := pool.Update(playedTo(float64(frame)/8, ids...)); err != nil {
				require.ErrorIs(t, err, ErrPoolFull)
			}
			reference.Simulate()
			for i, l := range pool.Live() {
				require.LessOrEqual(t, l.First+l.Count, pool.Slots())
				require.InDelta(t, float64(l.Count)*min(float64(frame)/8, 1), len(reference.all(l)), 1)
				for _, other := range pool.Live()[:i] {
					require.True(t, l.First >= other.First+other.Count || other.First >= l.First+l.Count)
					require.NotEqual(t, l.record, other.record)
				}
			}
		}
		require.NoError(t, pool.Update(nil))
		require.Zero(t, pool.Slots())
		require.Empty(t, pool.emitters)
	})
}

func TestBadEffectsSpoilOnlyThemselves(t *testing.T) {
	pool, reference := poolWith(t, 0, Emitter{Rate: 100, Speed: Range{1, 1}})
	require.NoError(t, pool.Update(playedTo(0.25, 1, 2)))
	reference.Simulate()
	before := reference.all(pool.Live()[1])

	effects := playedTo(0.5, 1, 2, 3, 4, 1)
	effects[1].Offset[0], effects[2].System, effects[3].Time = float32(math.NaN()), GUID{9}, math.Inf(1)
	err := pool.Update(effects)
	reference.Simulate()
	assert.ErrorIs(t, err, ErrUnknownSystem)
	assert.ErrorContains(t, err, "effect 1 is named twice")
	assert.ErrorContains(t, err, "effect 2: its offset, rotation or time is not finite")
	assert.ErrorContains(t, err, "effect 4: its offset, rotation or time is not finite")
	assert.Len(t, reference.all(pool.Live()[0]), 50)
	assert.Equal(t, before, reference.all(pool.Live()[1]))
	assert.Empty(t, reference.all(pool.Live()[2]))

	require.NoError(t, pool.Update(playedTo(0.75, 1, 2, 3, 4)))
	reference.Simulate()
	for _, l := range pool.Live() {
		assert.Len(t, reference.all(l), 75)
	}
}

func TestBadCollidersAreLeftOut(t *testing.T) {
	pool, _ := poolWith(t, 0, Emitter{Rate: 1})
	good := SphereCollider(mgl32.Vec3{}, 1)
	err := pool.SetColliders([]Collider{{}, PlaneCollider(mgl32.Vec3{}, mgl32.Vec3{}), good, SphereCollider(mgl32.Vec3{}, -1)})
	assert.EqualError(t, err, "particles: collider 0: it has no shape\nparticles: collider 1: its normal is zero or not finite\n"+
		"particles: collider 3: its size is negative or not finite")
	assert.Equal(t, []Collider{good}, pool.colliders)
}

func TestReplacingASystem(t *testing.T) {
	pool, reference := poolWith(t, 0, Emitter{Rate: 100})
	count := func() int {
		require.NoError(t, pool.Update(playedTo(0.5, 1)))
		reference.Simulate()
		return len(reference.all(pool.Live()[0]))
	}
	assert.Equal(t, 50, count())
	assert.ErrorContains(t, pool.SetSystem(&System{GUID: poolGUID, Emitters: []Emitter{{Rate: -1}}}), "Rate")
	assert.Equal(t, 50, count())
	require.NoError(t, pool.SetSystem(&System{GUID: poolGUID, Emitters: []Emitter{{Rate: 400}}}))
	assert.Equal(t, 200, count())
	pool.RemoveSystem(poolGUID)
	assert.ErrorIs(t, pool.Update(playedTo(0.5, 1)), ErrUnknownSystem)
	assert.Empty(t, pool.Live())
}

func TestAnIDUsedAgainIsANewEffect(t *testing.T) {
	pool, reference := poolWith(t, 0, Emitter{Bursts: []Burst{{Count: 5}}})
	var clock Clock
	command := []Command{{System: poolGUID, Playing: true, Spawning: true}}
	require.NoError(t, pool.Update(clock.Tick(nil, command, 0.1)))
	reference.Simulate()
	clock.Tick(nil, nil, 0.1) // the renderer misses this tick
	command[0].Offset[0] = 8
	require.NoError(t, pool.Update(clock.Tick(nil, command, 0.1)))
	reference.Simulate()
	alive := reference.all(pool.Live()[0])
	require.Len(t, alive, 5)
	assert.Equal(t, mgl32.Vec3{8}, alive[0].Position)
}

func TestBoundsAreTightAndLetGoOfOldPlaces(t *testing.T) {
	pool, reference := poolWith(t, 0, Emitter{Rate: 100, Shape: Shape{Kind: Cone}, Speed: Range{1, 2}, Mesh: "rock", Size: Range{1, 1}})
	for frame := range 101 {
		effects := playedTo(float64(frame)/20, 1)
		effects[0].Offset[0] = float32(frame)
		require.NoError(t, pool.Update(effects))
		reference.Simulate()
	}
	bounds := pool.Live()[0].Bounds(0.5)
	low, high := bounds.Min, bounds.Max
	assert.InDeltaSlice(t, []float32{-0.5, -0.5, 100.5, 2.5, 0.5}, []float32{low[1], low[2], high[0], high[1], high[2]}, 0.01)
	assert.InDelta(t, 76.5, low[0], 3.1, "a lifetime back, and at most a quarter and a frame more")
}

// The means of the squares of the coordinates tell an even spread from one that crowds the centre.
func TestShapesAreFilledEvenly(t *testing.T) {
	for _, c := range []struct {
		shape      Shape
		place, way mgl32.Vec3
	}{
		{Shape{Kind: Point}, mgl32.Vec3{}, mgl32.Vec3{1. / 3, 1. / 3, 1. / 3}},
		{Shape{Kind: Sphere, Radius: 1}, mgl32.Vec3{0.2, 0.2, 0.2}, mgl32.Vec3{1. / 3, 1. / 3, 1. / 3}},
		{Shape{Kind: Box, Size: mgl32.Vec3{1, 2, 0}}, mgl32.Vec3{1. / 12, 1. / 3, 0}, mgl32.Vec3{0, 1, 0}},
		{Shape{Kind: Cone, Radius: 1, Spread: math.Pi / 3}, mgl32.Vec3{0.25, 0, 0.25}, mgl32.Vec3{5. / 24, 7. / 12, 5. / 24}},
		{Shape{Kind: Ring, Radius: 1, InnerRadius: 1}, mgl32.Vec3{0.5, 0, 0.5}, mgl32.Vec3{0.5, 0, 0.5}},
	} {
		const count = 20000
		pool, reference := poolWith(t, 0, Emitter{Bursts: []Burst{{Count: count}}, Shape: c.shape, Speed: Range{1, 1}})
		require.NoError(t, pool.Update(playedTo(1e-6, 1)))
		reference.Simulate()
		var place, way mgl32.Vec3
		for _, p := range reference.all(pool.Live()[0]) {
			for i := range 3 {
				place[i] += p.Position[i] * p.Position[i] / count
				way[i] += p.Velocity[i] * p.Velocity[i] / count
			}
		}
		assert.InDeltaSlice(t, c.place[:], place[:], 0.01, "%+v", c.shape)
		assert.InDeltaSlice(t, c.way[:], way[:], 0.01, "%+v", c.shape)
	}
}

func TestSteadyFramesDoNotAllocate(t *testing.T) {
	pool, _ := poolWith(t, 0, Emitter{Rate: 100}, Emitter{Bursts: []Burst{{Count: 3}}, Duration: 0.1, Loop: true})
	commands := make([]Command, 50)
	for i := range commands {
		commands[i] = Command{System: poolGUID, ID: uint64(i), Playing: true, Spawning: true}
	}
	var clock Clock
	var before, after, effects []Effect
	frame := func() {
		before, after = after, clock.Tick(before[:0], commands, 1.0/60)
		effects = Interpolate(effects[:0], before, after, 0.5)
		if pool.Update(effects) != nil || pool.Flush(func(Changes) error { return nil }) != nil {
			t.Fatal("the frame failed")
		}
	}
	frame()
	assert.Zero(t, testing.AllocsPerRun(20, frame))
}

// BenchmarkUpdate is the pool's share of a frame of 1,000 effects that all move, turn and bear.
func BenchmarkUpdate(b *testing.B) {
	pool, _ := poolWith(b, 0, Emitter{Rate: 100})
	effects := make([]Effect, 1000)
	for b.Loop() {
		for i := range effects {
			e := &effects[i]
			e.System, e.ID, e.Time, e.SpawnTime = poolGUID, uint64(i), e.Time+1.0/60, e.Time+1.0/60
			e.Offset[0], e.Rotation = float32(e.Time), mgl32.Quat{W: 1, V: mgl32.Vec3{float32(e.Time)}}
		}
		require.NoError(b, pool.Update(effects))
		require.NoError(b, pool.Flush(func(Changes) error { return nil }))
	}
}

func TestTeleportLeavesNoTrail(t *testing.T) {
	pool, reference := poolWith(t, 0, Emitter{Rate: 100})
	var clock Clock
	command := Command{System: poolGUID, Playing: true, Spawning: true}
	before := clock.Tick(nil, []Command{command}, 0.25)
	command.Offset[0], command.Teleport = 50, true
	after := clock.Tick(nil, []Command{command}, 0.25)
	for _, f := range []float64{0, 0.5, 1} {
		effects := before
		if f > 0 {
			effects = Interpolate(nil, before, after, f)
		}
		require.NoError(t, pool.Update(effects))
		reference.Simulate()
	}
	counts := map[float32]int{}
	for _, p := range reference.all(pool.Live()[0]) {
		counts[p.Position[0]]++
	}
	assert.Equal(t, map[float32]int{0: 25, 50: 25}, counts)
	bounds := pool.Live()[0].Bounds(0)
	low, high := bounds.Min, bounds.Max
	assert.InDeltaSlice(t, []float32{0, 50}, []float32{low[0], high[0]}, 0.1)
}
