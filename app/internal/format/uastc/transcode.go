package uastc

import "github.com/sconce3d/sconce/app/internal/format/bc7"

// indexOf has BC7's nearest index to each weight, by the widths of the weight and the index.
var indexOf = [6][5][32]uint8{
	1: {2: {0, 3}},
	2: {2: {0, 1, 2, 3}, 4: {0, 5, 10, 15}},
	3: {3: {0, 1, 2, 3, 4, 5, 6, 7}, 4: {0, 2, 4, 6, 9, 11, 13, 15}},
	4: {4: {0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15}},
	5: {4: {0, 0, 1, 1, 2, 2, 3, 3, 4, 4, 5, 5, 6, 6, 6, 7, 8, 9, 9, 9, 10, 10, 11, 11, 12, 12, 13, 13, 14, 14, 15, 15}},
}

func (b *block) transcode(dst *[bc7.BlockBytes]byte) {
	out := bc7.Block{Mode: b.mode.bc7, Partition: b.pattern.partition}
	for i, source := range &b.pattern.sources {
		out.Ends[i] = b.ends[source]
	}
	low, high := &out.Ends[0][0], &out.Ends[0][1]
	if b.mode == &modes[solidMode] {
		// Seven bits miss every other value, which is then a third of the way between two that they have.
		for c, v := range low[:3] {
			if top := v >> 7; v&1 != top {
				low[c], high[c] = v-1+2*top, v+1-2*top
			}
		}
		out.Indices = 0x5555_5555
	} else {
		out.Indices = b.indices(0)
	}
	if b.mode.planes == 2 {
		out.AlphaIndices, out.Rotation = b.indices(1), uint8(b.apart+1)&3
		low[b.apart], low[3], high[b.apart], high[3] = low[3], low[b.apart], high[3], high[b.apart]
	}
	out.Pack(dst)
}

func (b *block) indices(plane int) (packed uint64) {
	width := bc7.IndexBits(b.mode.bc7)
	table, weights := &indexOf[b.mode.weightBits][width], &b.weights[plane]
	for i := len(weights) - 1; i >= 0; i-- {
		packed = packed<<(width&7) | uint64(table[weights[i]&31])
	}
	return packed
}
