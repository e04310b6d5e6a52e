package paged

import (
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/stretchr/testify/require"
)

// item is so large that a page holds four, and a short list fills several books.
type item [PageBytes / 4]byte

func TestFrozenViewsKeepTheirItemsAndSinceCoversEveryChange(t *testing.T) {
	type frozen struct {
		view  View[item]
		marks []byte
	}
	random := rand.New(rand.NewPCG(1, 2))
	var list List[item]
	var marks []byte
	past := []frozen{{}}
	for round := range 200 {
		for range random.IntN(4) {
			items, at := make([]item, random.IntN(10)), random.IntN(4*round+1)
			marks = append(marks, make([]byte, max(at+len(items)-len(marks), 0))...)
			for i := range items {
				marks[at+i] = byte(random.IntN(3))
				items[i][0] = marks[at+i]
			}
			list.Set(at, items...)
		}
		if len(marks) > 0 && round%3 == 0 {
			at := random.IntN(len(marks))
			list.Edit(at)[0], marks[at] = 7, 7
		}
		now, before := frozen{list.Freeze(), slices.Clone(marks)}, past[random.IntN(len(past))]
		patched := append(slices.Clone(before.marks), make([]byte, len(marks)+4)...)
		for first, run := range now.view.Since(&before.view) {
			for i := range run {
				patched[first+i] = run[i][0]
			}
		}
		require.True(t, slices.Equal(marks, patched[:len(marks)]), "round %d", round)
		if past = append(past, now); round%50 == 49 {
			list = now.view.Thaw()
		}
	}
	require.Greater(t, len(list.books), 2)
	for round, f := range past {
		require.Equal(t, len(f.marks), f.view.Len())
		for i, mark := range f.marks {
			if f.view.From(i)[0][0] != mark {
				t.Fatalf("item %d of the view from round %d has changed", i, round-1)
			}
		}
	}
}
