package trace

import (
	"math"
	"math/rand/v2"
	"testing"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

// lampsBelow returns the lamps of a group in a snapshot's memory, and checks that each group holds its own and has their power.
func lampsBelow(t *testing.T, s *Snapshot, at uint32) (places []mgl32.Vec3) {
	g := read[groupRecord](&s.memory, at)
	if g.Count == 0 {
		places = append(lampsBelow(t, s, g.First), lampsBelow(t, s, g.First+cellsOf[groupRecord]())...)
	}
	for i := range g.Count {
		places = append(places, read[lightRecord](&s.memory, g.First+i*cellsOf[lightRecord]()).Position)
	}
	low, high := places[0], places[0]
	for _, place := range places {
		for axis, x := range place {
			low[axis], high[axis] = min(low[axis], x), max(high[axis], x)
		}
	}
	require.Equal(t, [...]mgl32.Vec3{low, high}, [...]mgl32.Vec3{g.Low, g.High})
	require.Equal(t, float32(len(places)), g.Power)
	return places
}

func TestTheLampTreeFollowsFewMovesAndMany(t *testing.T) {
	s, random := NewScene(), rand.New(rand.NewPCG(1, 2))
	places := make([]mgl32.Vec3, 700)
	for i := range places {
		require.NoError(t, s.SetLamp(i, Lamp{Intensity: mgl32.Vec3{1}, Range: float32(1 + i%2*20)}))
	}
	for _, round := range []struct {
		every int
		by    float32
	}{{1, 20}, {1, 1e-3}, {100, 1e-3}, {100, 20}} {
		for i := 0; i < len(places); i += round.every {
			places[i] = places[i].Add(mgl32.Vec3{random.Float32() - 0.5, random.Float32() - 0.5, random.Float32() - 0.5}.Mul(round.by))
			require.True(t, s.MoveLamp(i, places[i]))
		}
		s.Commit(true)
		found := map[mgl32.Vec3]int{}
		for _, place := range lampsBelow(t, s.Snapshot(), s.Snapshot().header.Lamps) {
			found[place]++
		}
		require.Len(t, found, len(places))
		for _, place := range places {
			require.Equal(t, 1, found[place])
		}
	}
	require.NoError(t, s.SetLamp(1, Lamp{}))
	assert.False(t, s.MoveLamp(1, mgl32.Vec3{}), "a dark lamp")
	assert.False(t, s.MoveLamp(len(places), mgl32.Vec3{}), "no lamp")
	assert.False(t, s.MoveLamp(0, mgl32.Vec3{float32(math.NaN())}), "nowhere")
}

func TestAStrayAmongManyLampsIsSoonSorted(t *testing.T) {
	const count, commits = 3 * sortedInACommit, 3
	s := NewScene()
	for i := range count {
		require.NoError(t, s.SetLamp(i, Lamp{Position: mgl32.Vec3{float32(i)}, Intensity: mgl32.Vec3{1}}))
	}
	s.Commit(true)
	for i := range commits {
		require.True(t, s.MoveLamp(0, mgl32.Vec3{count, float32(i)}))
		s.Commit(true)
		require.Len(t, lampsBelow(t, s.Snapshot(), s.Snapshot().header.Lamps), count)
	}
	memory := &s.Snapshot().memory
	halves := read[[2]groupRecord](memory, read[groupRecord](memory, s.Snapshot().header.Lamps).First)
	assert.Less(t, halves[0].High[0], halves[1].Low[0])
}
