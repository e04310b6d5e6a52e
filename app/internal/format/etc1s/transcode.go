package etc1s

import (
	"encoding/binary"
	"sync"

	"github.com/sconce3d/sconce/app/internal/format/bc7"
	"github.com/sconce3d/sconce/gpu/yield"
)

// BC7's mode 5 has four evenly spaced colours, and shades nearly are. Where a block uses only some, or they
// are clamped at black or white, another placement of the shades on the line is closer.
var placements = [...][4]uint8{{0, 1, 2, 3}, {0, 0, 1, 3}, {0, 0, 2, 3}, {0, 1, 3, 3}, {0, 2, 3, 3}, {0, 0, 3, 3}, {0, 0, 0, 3}, {0, 3, 3, 3}}

// line is the best for one channel, and its squared error.
type line struct {
	low, high uint8
	squares   uint16
}

// fits has a line for each intensity, five bits of colour, set of shades in use, and placement.
type fits [8][32][16][len(placements)]line

type transcoder struct {
	color, alpha fits
	placed       [len(placements)][256]uint8 // a selector's row, as indices
}

var sharedTranscoder = sync.OnceValue(func() *transcoder {
	t := new(transcoder)
	for p, placement := range placements {
		for i := range 8 * 32 * 16 {
			intensity, base, used := i/(32*16), i/16%32, i%16
			t.color[intensity][base][used][p] = fit(&shades[intensity][base], used, placement, 7)
			t.alpha[intensity][base][used][p] = fit(&shades[intensity][base], used, placement, 8)
		}
		for row := range 256 {
			t.placed[p][row] = placement[row&3] | placement[row>>2&3]<<2 | placement[row>>4&3]<<4 | placement[row>>6]<<6
		}
	}
	return t
})

// fit finds the line of least squares, with ends of 7 or 8 bits.
func fit(values *[4]uint8, used int, placement [4]uint8, bits int) (l line) {
	shares := [4]int{0, 21, 43, 64}
	var n, x, y, xx, xy float64
	for s, value := range values {
		if share, v := float64(shares[placement[s]])/64, float64(value); used>>s&1 != 0 {
			n, x, y, xx, xy = n+1, x+share, y+v, xx+share*share, xy+share*v
		}
	}
	slope := 0.0
	if spread := n*xx - x*x; spread > 1e-6 {
		slope = (n*xy - x*y) / spread
	}
	end := func(v float64) uint8 {
		level := int(min(max(v, 0), 255)/255*float64(int(1)<<bits-1) + 0.5)
		return uint8(level<<(8-bits) | level>>(2*bits-8))
	}
	start, squares := (y-slope*x)/max(n, 1), 0
	l.low, l.high = end(start), end(start+slope)
	for s, value := range values {
		share := shares[placement[s]]
		miss := (int(l.low)*(64-share)+int(l.high)*share+32)>>6 - int(value)
		squares += miss * miss * (used >> s & 1)
	}
	l.squares = uint16(min(squares, 0xffff))
	return l
}

// used returns the set of shades that a selector picks.
func (s selector) used() (set uint8) {
	const each = 0x5555_5555
	word := binary.LittleEndian.Uint32(s[:])
	low, high := word&each, word>>1&each
	return uint8(min((low|high)^each, 1) | min(low&^high, 1)<<1 | min(high&^low, 1)<<2 | min(low&high, 1)<<3)
}

func (t *transcoder) indices(s selector, placement int) uint64 {
	placed := &t.placed[placement]
	return uint64(placed[s[0]]) | uint64(placed[s[1]])<<8 | uint64(placed[s[2]])<<16 | uint64(placed[s[3]])<<24
}

// best returns the placement with the least error over three channels.
func best(a, b, c *[len(placements)]line) int {
	least := uint32(1<<32 - 1)
	for p := range a {
		least = min(least, (uint32(a[p].squares)+uint32(b[p].squares)+uint32(c[p].squares))<<3|uint32(p))
	}
	return int(least & 7)
}

// BC7 transcodes the image.
func (m *Image) BC7() []byte {
	t, out := sharedTranscoder(), make([]byte, len(m.color)*bc7.BlockBytes)
	for i, b := range m.color {
		yield.Every(i)
		e, s := m.book.endpoints[b.endpoint], m.book.selectors[b.selector]
		lines, used := &t.color[e.intensity&7], s.used()&15
		red, green, blue := &lines[e.color[0]&31][used], &lines[e.color[1]&31][used], &lines[e.color[2]&31][used]
		p := best(red, green, blue)
		to := bc7.Block{Mode: 5, Indices: t.indices(s, p)}
		low, high := &to.Ends[0][0], &to.Ends[0][1]
		*low, *high = bc7.Color{red[p].low, green[p].low, blue[p].low, 255}, bc7.Color{red[p].high, green[p].high, blue[p].high, 255}
		if m.alpha != nil {
			e, s = m.book.endpoints[m.alpha[i].endpoint], m.book.selectors[m.alpha[i].selector]
			alpha := &t.alpha[e.intensity&7][e.color[1]&31][s.used()&15]
			p = best(alpha, alpha, alpha)
			low[3], high[3], to.AlphaIndices = alpha[p].low, alpha[p].high, t.indices(s, p)
		}
		to.Pack((*[bc7.BlockBytes]byte)(out[i*bc7.BlockBytes:]))
	}
	return out
}
