package meshopt

import (
	"encoding/binary"
	"fmt"
	"math"
	"math/bits"
)

// Filter is what turns decoded attributes into their values, as glTF spells it.
type Filter string

const (
	none        Filter = "NONE"
	octahedral  Filter = "OCTAHEDRAL"
	quaternion  Filter = "QUATERNION"
	exponential Filter = "EXPONENTIAL"
	color       Filter = "COLOR"
)

func (f Filter) check(stride int) error {
	switch f {
	case "", none, exponential:
		return nil
	case octahedral, quaternion, color:
		if stride == 8 || stride == 4 && f != quaternion {
			return nil
		}
		return fmt.Errorf("the filter %s cannot have a byteStride of %d", f, stride)
	}
	return fmt.Errorf("filter %.20q is unknown", f)
}

// apply fills dst with a block's elements. Those that are out of range become any value.
func (f Filter) apply(dst []byte, columns []column) {
	first, last := &columns[0], &columns[len(columns)-1]
	switch {
	case f == octahedral && first == last:
		octahedralBytes(dst, first)
	case f == octahedral:
		octahedralShorts(dst, first, last)
	case f == quaternion:
		quaternions(dst, first, last)
	case f == color && first == last:
		colorBytes(dst, first)
	case f == color:
		colorShorts(dst, first, last)
	case f == exponential:
		for i := range columns {
			exponentials(dst, 4*i, 4*len(columns), &columns[i])
		}
	default:
		interleave(dst, columns)
	}
}

var le = binary.LittleEndian

func interleave(dst []byte, columns []column) {
	stride := 4 * len(columns)
	for ; len(columns) >= 4; columns = columns[4:] {
		four := (*[4]column)(columns)
		for i, at := byte(0), stride-4*len(columns); at+16 <= len(dst); i, at = i+1, at+stride {
			out := (*[16]byte)(dst[at : at+16 : at+16])
			le.PutUint64(out[:], uint64(four[0][i])|uint64(four[1][i])<<32)
			le.PutUint64(out[8:], uint64(four[2][i])|uint64(four[3][i])<<32)
		}
	}
	for ; len(columns) >= 2; columns = columns[2:] {
		a, b := &columns[0], &columns[1]
		for i, at := byte(0), stride-4*len(columns); at+8 <= len(dst); i, at = i+1, at+stride {
			le.PutUint64(dst[at:at+8:at+8], uint64(a[i])|uint64(b[i])<<32)
		}
	}
	for i, at := byte(0), stride-4; len(columns) == 1 && at+4 <= len(dst); i, at = i+1, at+stride {
		le.PutUint32(dst[at:at+4:at+4], columns[0][i])
	}
}

func octahedralBytes(dst []byte, c *column) {
	for i := range min(len(dst)/4, maxBlock) {
		word := c[i]
		x, y, z := unfold(int32(int8(word)), int32(int8(word>>8)), int32(int8(word>>16)))
		scale := math.MaxInt8 / sqrt(x*x+y*y+z*z)
		le.PutUint32(dst[4*i:4*i+4:4*i+4], round(x*scale)&0xff|round(y*scale)&0xff<<8|round(z*scale)&0xff<<16|word&0xff000000)
	}
}

func octahedralShorts(dst []byte, first, second *column) {
	for i := range min(len(dst)/8, maxBlock) {
		a, b, out := first[i], second[i], (*[8]byte)(dst[8*i:8*i+8:8*i+8])
		x, y, z := unfold(int32(int16(a)), int32(a)>>16, int32(int16(b)))
		scale := math.MaxInt16 / sqrt(x*x+y*y+z*z)
		le.PutUint32(out[4:], b)
		le.PutUint16(out[0:], uint16(round(x*scale)))
		le.PutUint16(out[2:], uint16(round(y*scale)))
		le.PutUint16(out[4:], uint16(round(z*scale)))
	}
}

// unfold takes a point of the octahedral map to the octahedron whose radius is one.
func unfold(u, v, one int32) (x, y, z float32) {
	signU, signV := u>>31|1, v>>31|1
	height := one - u*signU - v*signV
	if height < 0 { // which its neighbours mostly predict
		u, v = u+height*signU, v+height*signV
	}
	return float32(u), float32(v), float32(height)
}

// quaternions restores the largest component of each, whose place is in the two lowest bits of the last.
// With one loop it would run out of registers.
func quaternions(dst []byte, first, second *column) {
	count := min(len(dst)/8, maxBlock)
	var largest [maxBlock]uint16
	var scales [maxBlock]int32 // with 16 bits of fraction
	for i := range count {
		x, y, z, one := int32(int16(first[i])), int32(first[i])>>16, int32(int16(second[i])), int32(second[i])>>16|3
		scale := math.MaxInt16 / math.Sqrt2 / float32(one)
		largest[i], scales[i] = uint16(int32(sqrt(float32(max(2*one*one-x*x-y*y-z*z, 0)))*scale+0.5)), int32(scale*(1<<16))
	}
	for i := range count {
		a, b, scale := first[i], second[i], scales[i]
		x, y, z := uint32(int32(int16(a))*scale+1<<15), uint32(int32(a)>>16*scale+1<<15), uint32(int32(int16(b))*scale+1<<15)
		wxyz := uint64(uint32(largest[i])|x&0xffff0000) | uint64(y>>16|z&0xffff0000)<<32
		le.PutUint64(dst[8*i:8*i+8:8*i+8], bits.RotateLeft64(wxyz, int(b>>12&48)))
	}
}

// powers has 2 to each exponent, for a mantissa that is 256 times too large.
var powers = func() (table [256]float32) {
	for i := range table {
		table[i] = float32(math.Ldexp(1, int(int8(i))-8))
	}
	return table
}()

// exponentials makes floats of 24-bit mantissas and 8-bit exponents.
func exponentials(dst []byte, at, stride int, c *column) {
	table := &powers
	for i := byte(0); at+4 <= len(dst); i, at = i+1, at+stride {
		le.PutUint32(dst[at:at+4:at+4], math.Float32bits(float32(int32(c[i]<<8))*table[c[i]>>24]))
	}
}

// A colour is Y, Co, Cg and an alpha whose highest set bit marks the depth, and is no part of the value.
func splitAlpha(marked uint64) (alpha uint64, top int) {
	top = (bits.Len64(marked|1) - 1) & 15
	return marked&^(1<<top)<<1 | marked&1, top
}

// widening returns the factor that takes a colour to some bits, with as many of fraction.
func widening(top, to int) uint64 {
	white := uint64(2<<top - 1)
	return ((1<<to-1)<<to + white/2) / white
}

// byteColors has, for each alpha, what Y, Co and Cg add to four sums of 16 bits: red, blue, green and alpha.
var byteColors = func() (table [256]struct{ y, co, cg, rest uint64 }) {
	const red, blue, green = 1, 1 << 16, 1 << 32
	for marked := range table {
		alpha, top := splitAlpha(uint64(marked))
		t, scale := &table[marked], widening(top, 8)
		t.y, t.co, t.cg = scale*(red+green+blue), scale*red-scale*blue, scale*green-scale*(red+blue)
		t.rest = scale*alpha<<48 + 0x0080008000800080
	}
	return table
}()

func colorBytes(dst []byte, c *column) {
	table := &byteColors
	for i := range min(len(dst)/4, maxBlock) {
		word := c[i]
		t := &table[word>>24]
		sums := uint64(byte(word))*t.y + uint64(int8(word>>8))*t.co + uint64(int8(word>>16))*t.cg + t.rest
		le.PutUint32(dst[4*i:4*i+4:4*i+4], packBytes(sums>>8))
	}
}

// colorShorts widens two channels in each product.
func colorShorts(dst []byte, first, second *column) {
	const halves, wholes = 0x0000800000008000, 0xffff0000ffff0000
	// Nearly all of a stream have the same depth.
	mark, scale := uint64(1), widening(0, 16)
	for i := range min(len(dst)/8, maxBlock) {
		a, b := first[i], second[i]
		y, co, cg, marked := uint64(uint16(a)), uint64(int32(a)>>16), uint64(int16(b)), uint64(b>>16)
		if marked-mark >= mark {
			_, top := splitAlpha(marked)
			mark, scale = 1<<top, widening(top, 16)
		}
		redBlue, greenAlpha := y-cg+co+(y-cg-co)<<32, y+cg+(marked&^mark<<1|marked&1)<<32
		le.PutUint64(dst[8*i:8*i+8:8*i+8], (redBlue*scale+halves)&wholes>>16|(greenAlpha*scale+halves)&wholes)
	}
}

func sqrt(x float32) float32 { return float32(math.Sqrt(float64(x))) }

// round has the nearest integer in its low bits, in two's complement. The sum has no bits left for a fraction.
func round(x float32) uint32 { return math.Float32bits(x + 3<<22) }
