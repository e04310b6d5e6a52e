package gi

import (
	"testing"

	"github.com/stretchr/testify/assert"
)

func TestFewProbesAreRelitTogetherAndNoneLessOften(t *testing.T) {
	for name, c := range map[string]struct {
		count, most int
		readers     Readers
		mayWait     bool
		want        [8]int
	}{
		"few":            {400, 4096, Surfaces, true, [8]int{3: 400, 7: 400}},
		"few, for air":   {400, 4096, Air, true, [8]int{3: 200, 7: 200}},
		"some":           {4096, 4096, Air, true, [8]int{0, 1024, 0, 1024, 0, 1024, 0, 1024}},
		"many":           {8000, 4096, Surfaces, true, [8]int{2000, 2000, 2000, 2000, 2000, 2000, 2000, 2000}},
		"cascades":       {400, 4096, Surfaces, false, [8]int{100, 100, 100, 100, 100, 100, 100, 100}},
		"a small budget": {400, 250, Surfaces, true, [8]int{0, 200, 0, 200, 0, 200, 0, 200}},
		"over budget":    {400, 64, Surfaces, true, [8]int{64, 64, 64, 64, 64, 64, 64, 64}},
	} {
		var p pace
		var got [8]int
		for frame := range got {
			got[frame] = p.due(c.count, c.readers, c.most, c.mayWait)
		}
		assert.Equal(t, c.want, got, name)
	}
}
