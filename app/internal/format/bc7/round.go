package bc7

// The ways to round to a number of bits: with the lowest 0, with it 1, and with it free.
const (
	even = iota
	odd
	free
)

// nearest has, for each number of bits and way to round, the nearest value that widens from so many.
var nearest = func() (table [9][3][256]uint8) {
	for bits := 5; bits <= 8; bits++ {
		widen := func(level int) int { return level<<(8-bits) | level>>(2*bits-8) }
		for way, levels := range [3]struct{ first, step int }{even: {0, 2}, odd: {1, 2}, free: {0, 1}} {
			level := levels.first
			for v := range 256 {
				if next := level + levels.step; next < 1<<bits && widen(next)-v < v-widen(level) {
					level = next
				}
				table[bits][way][v] = uint8(widen(level))
			}
		}
	}
	return table
}()

// round moves each end to the nearest that the mode can hold.
func (b *Block) round() {
	m := &modes[b.Mode]
	for i := range b.Ends[:m.lines] {
		low, high := &b.Ends[i][0], &b.Ends[i][1]
		if m.pBits == 0 {
			color, alpha := &nearest[m.colorBits][free], &nearest[m.alphaBits][free]
			*low = Color{color[low[0]], color[low[1]], color[low[2]], alpha[low[3]]}
			*high = Color{color[high[0]], color[high[1]], color[high[2]], alpha[high[3]]}
			continue
		}
		ways := &nearest[m.colorBits+1]
		first, second := oddGain(ways, low, m.alphaBits != 0), oddGain(ways, high, m.alphaBits != 0)
		if m.pBits == 1 {
			first, second = first+second, first+second
		}
		roundEnd(ways, low, first)
		roundEnd(ways, high, second)
	}
}

// oddGain is how much less squared error an end has with a low bit of 1 than with 0.
func oddGain(ways *[3][256]uint8, end *Color, withAlpha bool) int {
	gain := func(v uint8) int {
		e, o := int(ways[even][v])-int(v), int(ways[odd][v])-int(v)
		return e*e - o*o
	}
	sum := gain(end[0]) + gain(end[1]) + gain(end[2])
	switch {
	case !withAlpha:
		return sum
	case end[3] == 0 || end[3] == 255:
		return gain(end[3]) // what is opaque or clear stays so
	}
	return sum + gain(end[3])
}

func roundEnd(ways *[3][256]uint8, end *Color, oddGain int) {
	way := &ways[uint64(-oddGain)>>63]
	*end = Color{way[end[0]], way[end[1]], way[end[2]], way[end[3]]}
}
