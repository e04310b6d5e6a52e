package uastc

import (
	"encoding/binary"

	"github.com/sconce3d/sconce/app/internal/format/bc7"
)

// block is a block's fields. Parsing leaves those that its mode lacks as they were.
type block struct {
	mode    *mode
	pattern *pattern
	apart   uint // the channel that follows the second plane of weights
	ends    [3][2]bc7.Color
	weights [2][16]uint8
}

// reader gives a block's bits from the lowest.
type reader struct{ lo, hi uint64 }

// take returns some bits, from 0 to 63, and the reader of the rest.
func (r reader) take(count uint) (uint64, reader) {
	return r.lo & (1<<(count&63) - 1), reader{r.lo>>(count&63) | r.hi<<1<<(^count&63), r.hi >> (count & 63)}
}

func (b *block) parse(src *[blockBytes]byte) {
	m := modeOf[src[0]&127]
	if m == nil {
		b.fill(magenta)
		return
	}
	_, r := reader{binary.LittleEndian.Uint64(src[:]), binary.LittleEndian.Uint64(src[8:])}.take(m.codeBits + m.hintBits)
	if m == &modes[solidMode] {
		b.fill(bc7.Color{uint8(r.lo), uint8(r.lo >> 8), uint8(r.lo >> 16), uint8(r.lo >> 24)})
		return
	}
	pattern, apart := uint64(0), uint64(3)
	switch {
	case m.lines > 1:
		if pattern, r = r.take(uint(7 - m.lines)); pattern >= uint64(len(m.patterns)) {
			b.fill(magenta)
			return
		}
	case m.planes == 2 && m.channels > 2:
		apart, r = r.take(2)
	}
	b.mode, b.pattern, b.apart = m, &m.patterns[pattern], uint(apart)
	b.parseWeights(b.parseEnds(r))
}

var magenta = bc7.Color{255, 0, 255, 255}

func (b *block) fill(color bc7.Color) {
	b.mode, b.pattern, b.ends[0] = &modes[solidMode], &oneLine[0], [2]bc7.Color{color, color}
}

// digitsOf unpacks five digits in base 3, or three in base 5.
var digitsOf = func() (table [6][256][5]uint8) {
	for _, base := range []int{3, 5} {
		for packed := range 256 {
			for i, rest := 0, packed; i < 5; i, rest = i+1, rest/base {
				table[base][packed][i] = uint8(rest % base)
			}
		}
	}
	return table
}()

func (b *block) parseEnds(r reader) reader {
	m := b.mode
	count := 2 * m.channels * m.lines
	var values [24]uint8
	var bits uint64
	if m.base > 1 {
		// The bits that one digit takes, two, and so on up to a whole group.
		widths := []uint{2, 4, 5, 7, 8}
		if m.base == 5 {
			widths = []uint{3, 5, 7}
		}
		for i := 0; i < count; i += len(widths) {
			bits, r = r.take(widths[min(count-i, len(widths))-1])
			*(*[5]uint8)(values[i:]) = digitsOf[m.base][uint8(bits)]
		}
	}
	for i, digit := range values[:count] {
		bits, r = r.take(m.endBits)
		values[i] = m.levels[digit<<(m.endBits&7)|uint8(bits)]
	}
	for i := range m.lines {
		switch v := (*[8]uint8)(values[2*m.channels*i:]); m.channels {
		case 2:
			b.ends[i] = [2]bc7.Color{{v[0], v[0], v[0], v[2]}, {v[1], v[1], v[1], v[3]}}
		case 3:
			b.ends[i] = [2]bc7.Color{{v[0], v[2], v[4], 255}, {v[1], v[3], v[5], 255}}
		default:
			b.ends[i] = [2]bc7.Color{{v[0], v[2], v[4], v[6]}, {v[1], v[3], v[5], v[7]}}
		}
	}
	return r
}

func (b *block) parseWeights(r reader) {
	var bits uint64
	width, both := b.mode.weightBits, b.mode.planes == 2
	for i, short := range &b.pattern.short {
		bits, r = r.take(width - uint(short))
		if b.weights[0][i] = uint8(bits); both {
			bits, r = r.take(width - uint(short))
			b.weights[1][i] = uint8(bits)
		}
	}
}
