package clustergpu_test

import (
	"cmp"
	"errors"
	"math"
	"slices"
	"testing"

	"github.com/oliverbestmann/webgpu/wgpu"
	"github.com/stretchr/testify/require"

	"github.com/sconce3d/sconce/cluster"
	"github.com/sconce3d/sconce/cluster/clustergpu"
	"github.com/sconce3d/sconce/gpu"
	"github.com/sconce3d/sconce/gpu/gputest"
)

func TestEditsMatchASlice(t *testing.T) {
	r, c, s := seeded(1), newClusterer(t, cluster.Config{}), plainShot(8, 8)
	view := newView(t, c)
	var lit []bool
	for range 60 {
		for range 1 + r.IntN(3) {
			if r.IntN(4) == 0 {
				count := r.IntN(len(lit) + 10)
				c.Truncate(count)
				lit = lit[:min(count, len(lit))]
				continue
			}
			first, elements := r.IntN(len(lit)+200), make([]cluster.Element, 1+r.IntN(300))
			lit = append(lit, make([]bool, max(first+len(elements)-len(lit), 0))...)
			for i := range elements {
				elements[i] = pick(r, cluster.Element{}, cluster.Point(ahead, 1), cluster.Point(ahead.Mul(-1), 1))
				lit[first+i] = elements[i].Contains(ahead)
			}
			require.NoError(t, c.Set(first, elements))
		}
		want := []uint32{}
		for i := range lit {
			if lit[i] {
				want = append(want, uint32(i))
			}
		}
		fill(t, view, s)
		require.Equal(t, len(lit), c.Len())
		require.Equal(t, want, lightsAhead(t, view, s))
	}
}

func TestOnlyChangesAreUploaded(t *testing.T) {
	c, s := newClusterer(t, cluster.Config{}), plainShot(8, 8)
	view := newView(t, c)
	var seen uint64
	uploaded := func() int {
		fill(t, view, s)
		before := seen
		seen = c.BytesUploaded()
		return int(seen - before)
	}
	elements := slices.Repeat([]cluster.Element{cluster.Point(ahead, 1)}, 100)
	replace(t, c, elements...)
	require.Greater(t, uploaded(), 100*64)
	require.Zero(t, uploaded())
	require.NoError(t, c.Set(40, elements[:3]))
	require.Equal(t, 3*64, uploaded())
	s.ViewFromWorld[12]++
	require.Equal(t, 160, uploaded())
}

func TestADroppedEncoderLosesNothing(t *testing.T) {
	c, s := newClusterer(t, cluster.Config{}), plainShot(8, 8)
	view := newView(t, c)
	replace(t, c, cluster.Point(ahead, 1))
	require.NoError(t, c.Set(1000, []cluster.Element{cluster.Point(ahead, 1)}))
	dropped := errors.New("dropped")
	require.ErrorIs(t, gpu.Submit(gputest.Device(t), "dropped", func(encoder *wgpu.CommandEncoder) error {
		return cmp.Or(view.Fill(encoder, nil, s.View, s.width, s.height), dropped)
	}), dropped)
	view.Submitted()
	fill(t, view, s)
	require.Equal(t, []uint32{0, 1000}, lightsAhead(t, view, s))
}

func TestAHostNeedNotCallSubmitted(t *testing.T) {
	c, s := newClusterer(t, cluster.Config{}), plainShot(8, 8)
	view := newView(t, c)
	for i := range 8 {
		require.NoError(t, c.Set(i, []cluster.Element{cluster.Point(ahead, 1)}))
		gputest.Run(t, func(encoder *wgpu.CommandEncoder) error { return view.Fill(encoder, nil, s.View, s.width, s.height) })
		require.Len(t, lightsAhead(t, view, s), i+1)
	}
}

func TestMisuseIsNamed(t *testing.T) {
	for message, config := range map[string]cluster.Config{
		"30 depth slices": {Slices: 30}, "132 depth slices": {Slices: 132},
		"MinTilePixels is -1": {MinTilePixels: -1}, "MaxListBytes is -1": {MaxListBytes: -1},
	} {
		_, err := clustergpu.New(gputest.Device(t), config)
		require.ErrorContains(t, err, message)
	}

	c, one := newClusterer(t, cluster.Config{}), []cluster.Element{{}}
	for _, first := range []int{-1, 1 << 21, math.MaxInt} {
		require.ErrorContains(t, c.Set(first, one), "indices 0 to 2097151")
	}
	require.Zero(t, c.Len())

	view := newView(t, c)
	c.Release()
	require.ErrorIs(t, c.Set(0, one), gpu.ErrReleased)
	require.ErrorIs(t, view.Fill(nil, nil, plainShot(8, 8).View, 8, 8), gpu.ErrReleased)
	_, err := c.NewView()
	require.ErrorIs(t, err, gpu.ErrReleased)
	view.Submitted()
	view.Release()
}
