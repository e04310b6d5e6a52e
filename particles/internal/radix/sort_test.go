package radix

import (
	"cmp"
	"fmt"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/oliverbestmann/webgpu/wgpu"
	"github.com/stretchr/testify/require"

	"github.com/sconce3d/sconce/gpu"
	"github.com/sconce3d/sconce/gpu/gputest"
)

func newList(t testing.TB, capacity int) *List {
	scope := gputest.Scope(t)
	list := NewSorter(scope).NewList(scope, capacity)
	require.NoError(t, scope.Err())
	return list
}

func numbered(count int, key func(i int) uint32) []Pair {
	pairs := make([]Pair, count)
	for i := range pairs {
		pairs[i] = Pair{key(i), uint32(i)}
	}
	return pairs
}

// sorting returns a function that records the upload of pairs and their sort.
func sorting(t testing.TB, list *List, pairs []Pair, most int) func(*wgpu.CommandEncoder, *gpu.Timer) error {
	scope := gputest.Scope(t)
	source := scope.BufferWith("unsorted", wgpu.ToBytes(slices.Concat([]Pair{{Key: uint32(len(pairs))}}, pairs)), wgpu.BufferUsageCopySrc)
	require.NoError(t, scope.Err())
	return func(encoder *wgpu.CommandEncoder, timer *gpu.Timer) error {
		encoder.CopyBufferToBuffer(source, 0, list.Count, 0, 4)
		encoder.CopyBufferToBuffer(source, 8, list.Pairs, 0, 8*uint64(len(pairs)))
		pass := timer.Compute(encoder, "sort")
		defer gpu.End(pass)
		list.Sort(pass, most)
		return nil
	}
}

func requireSorted(t testing.TB, list *List, pairs []Pair) {
	want := slices.DeleteFunc(slices.Clone(pairs), func(p Pair) bool { return p.Key == Drop })
	slices.SortStableFunc(want, func(a, b Pair) int { return cmp.Compare(a.Key, b.Key) })
	require.EqualValues(t, len(want), gputest.ReadBuffer[uint32](t, list.Count)[0])
	require.True(t, slices.Equal(want, gputest.ReadBuffer[Pair](t, list.Pairs)[:len(want)]), "the order of %d pairs", len(pairs))
}

// One list serves every case, so each also meets what the last one left behind.
func TestSortEqualsAStableSortOnTheCPU(t *testing.T) {
	const capacity = batch*block + 777
	list, r := newList(t, capacity), rand.New(rand.NewPCG(1, 2))
	for _, keys := range []struct {
		name string
		key  func(int) uint32
	}{
		{"random", func(int) uint32 { return r.Uint32() }},
		{"many ties", func(int) uint32 { return r.Uint32() & 0x81018003 }},
		{"all equal", func(int) uint32 { return Drop - 1 }},
		{"descending", func(i int) uint32 { return Drop - 1 - uint32(i)*65521 }},
		{"some dropped", func(int) uint32 { return []uint32{Drop, Drop, r.Uint32(), 255}[r.IntN(4)] }},
		{"all dropped", func(int) uint32 { return Drop }},
	} {
		t.Run(keys.name, func(t *testing.T) {
			for _, count := range []int{capacity, 0, 1, 33, 64, 65, block - 1, block, block + 1, r.IntN(capacity)} {
				pairs := numbered(count, keys.key)
				record := sorting(t, list, pairs, []int{count, capacity}[r.IntN(2)])
				gputest.Run(t, func(encoder *wgpu.CommandEncoder) error { return record(encoder, nil) })
				requireSorted(t, list, pairs)
			}
		})
	}
}

func BenchmarkSort(b *testing.B) {
	for _, count := range []int{10_000, 1_000_000, 4_000_000} {
		b.Run(fmt.Sprint(count), func(b *testing.B) {
			list, r := newList(b, count), rand.New(rand.NewPCG(1, 2))
			pairs := numbered(count, func(int) uint32 { return r.Uint32() })
			gputest.Bench(b, sorting(b, list, pairs, count))
			requireSorted(b, list, pairs)
		})
	}
}
