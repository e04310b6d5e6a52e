package uastc

// mode is a layout of a block.
type mode struct {
	code, codeBits uint
	// hintBits help only a transcoder to ETC or BC1.
	hintBits uint
	// channels is 2 for luminance and alpha, 3 for RGB and 4 for RGBA.
	channels, lines, planes int
	// An end's channel is a digit in a base of 1, 3 or 5, and some bits.
	base                int
	endBits, weightBits uint
	bc7                 int

	patterns []pattern
	levels   [256]uint8 // a channel's value, from its digit above its bits
}

const (
	solidMode = 8
	// Modes 1 and 7 take a partition in BC7 with one more line than they have.
	splitMode, thirdLineMode = 1, 7
)

var modes = [...]mode{
	{code: 0x01, codeBits: 4, hintBits: 15, channels: 3, lines: 1, planes: 1, base: 3, endBits: 6, weightBits: 4, bc7: 6},
	{code: 0x35, codeBits: 6, hintBits: 15, channels: 3, lines: 1, planes: 1, base: 1, endBits: 8, weightBits: 2, bc7: 3},
	{code: 0x1d, codeBits: 5, hintBits: 15, channels: 3, lines: 2, planes: 1, base: 1, endBits: 4, weightBits: 3, bc7: 1},
	{code: 0x03, codeBits: 5, hintBits: 15, channels: 3, lines: 3, planes: 1, base: 3, endBits: 2, weightBits: 2, bc7: 2},
	{code: 0x13, codeBits: 5, hintBits: 15, channels: 3, lines: 2, planes: 1, base: 5, endBits: 3, weightBits: 2, bc7: 3},
	{code: 0x0b, codeBits: 5, hintBits: 15, channels: 3, lines: 1, planes: 1, base: 1, endBits: 8, weightBits: 3, bc7: 6},
	{code: 0x1b, codeBits: 5, hintBits: 15, channels: 3, lines: 1, planes: 2, base: 5, endBits: 5, weightBits: 2, bc7: 5},
	{code: 0x07, codeBits: 5, hintBits: 15, channels: 3, lines: 2, planes: 1, base: 5, endBits: 3, weightBits: 2, bc7: 2},
	{code: 0x17, codeBits: 5, hintBits: 0, channels: 4, lines: 1, planes: 1, base: 1, endBits: 8, weightBits: 0, bc7: 5},
	{code: 0x0f, codeBits: 5, hintBits: 23, channels: 4, lines: 2, planes: 1, base: 1, endBits: 4, weightBits: 2, bc7: 7},
	{code: 0x02, codeBits: 3, hintBits: 17, channels: 4, lines: 1, planes: 1, base: 3, endBits: 4, weightBits: 4, bc7: 6},
	{code: 0x00, codeBits: 2, hintBits: 17, channels: 4, lines: 1, planes: 2, base: 3, endBits: 4, weightBits: 2, bc7: 5},
	{code: 0x06, codeBits: 3, hintBits: 17, channels: 4, lines: 1, planes: 1, base: 3, endBits: 6, weightBits: 3, bc7: 6},
	{code: 0x1f, codeBits: 5, hintBits: 23, channels: 4, lines: 1, planes: 2, base: 1, endBits: 8, weightBits: 1, bc7: 5},
	{code: 0x0d, codeBits: 5, hintBits: 23, channels: 4, lines: 1, planes: 1, base: 1, endBits: 8, weightBits: 2, bc7: 6},
	{code: 0x05, codeBits: 7, hintBits: 23, channels: 2, lines: 1, planes: 1, base: 1, endBits: 8, weightBits: 4, bc7: 6},
	{code: 0x15, codeBits: 6, hintBits: 23, channels: 2, lines: 2, planes: 1, base: 1, endBits: 8, weightBits: 2, bc7: 7},
	{code: 0x25, codeBits: 6, hintBits: 23, channels: 2, lines: 1, planes: 2, base: 1, endBits: 8, weightBits: 2, bc7: 5},
	{code: 0x09, codeBits: 4, hintBits: 15, channels: 3, lines: 1, planes: 1, base: 1, endBits: 5, weightBits: 5, bc7: 6},
}

// modeOf goes by a block's first seven bits. One value is reserved, and has no mode.
var modeOf = func() (table [128]*mode) {
	for i := range modes {
		m := &modes[i]
		for code := m.code; code < uint(len(table)); code += 1 << m.codeBits {
			table[code] = m
		}
		switch m.patterns = [][]pattern{1: oneLine, 2: twoLines, 3: threeLines}[m.lines]; i {
		case splitMode:
			m.patterns = oneLineAsTwo
		case thirdLineMode:
			m.patterns = twoLinesAsThree
		}
		for v := range m.base << m.endBits {
			m.levels[v] = m.level(v>>m.endBits, v&(1<<m.endBits-1))
		}
	}
	return table
}()

// level is ASTC's unquantisation of an end's channel.
func (m *mode) level(digit, bits int) uint8 {
	if m.base == 1 {
		return uint8(bits<<(8-m.endBits) | bits>>(2*m.endBits-8))
	}
	// The lowest bit mirrors the value, and the others are spread over nine bits.
	upper, spread, step := bits>>1, 0, 0
	switch m.base << m.endBits {
	case 12:
		spread, step = upper*0b100010110, 93
	case 40:
		spread, step = upper<<7|upper<<1|upper>>1, 26
	case 48:
		spread, step = upper<<6|upper, 22
	case 160:
		spread, step = upper<<5|upper>>3, 6
	case 192:
		spread, step = upper<<4|upper>>4, 5
	}
	return uint8((digit*step+spread)>>2) ^ uint8(-(bits & 1))
}

// weightShares has each weight in 64ths, for each width.
var weightShares = [6][32]uint8{
	1: {0, 64},
	2: {0, 21, 43, 64},
	3: {0, 9, 18, 27, 37, 46, 55, 64},
	4: {0, 4, 8, 12, 17, 21, 25, 29, 35, 39, 43, 47, 52, 56, 60, 64},
	5: {0, 2, 4, 6, 8, 10, 12, 14, 16, 18, 20, 22, 24, 26, 28, 30, 34, 36, 38, 40, 42, 44, 46, 48, 50, 52, 54, 56, 58, 60, 62, 64},
}
