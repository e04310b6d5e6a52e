package meshopt

import (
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

// apply filters a block's first bytes in place. Elements that are out of range become any value.
func (f Filter) apply(b *block, size uint, stride int) {
	switch {
	case f == octahedral && stride == 4:
		b.octahedralBytes(size)
	case f == octahedral:
		b.octahedralShorts(size)
	case f == quaternion:
		b.quaternions(size)
	case f == exponential:
		b.exponentials(size)
	case f == color && stride == 4:
		b.colorBytes(size)
	case f == color:
		b.colorShorts(size)
	}
}

func (b *block) octahedralBytes(size uint) {
	for i := uint(0); i < size && i < blockBytes; i += 4 {
		x, y, z := unfold(int32(int8(b[i])), int32(int8(b[i+1])), int32(int8(b[i+2])))
		scale := math.MaxInt8 / sqrt(x*x+y*y+z*z)
		b[i], b[i+1], b[i+2] = byte(round(x*scale)), byte(round(y*scale)), byte(round(z*scale))
	}
}

func (b *block) octahedralShorts(size uint) {
	for i := uint(0); i < size && i < blockBytes; i += 8 {
		e := b.pair(i)
		x, y, z := unfold(short(e), short(e>>16), short(e>>32))
		scale := math.MaxInt16 / sqrt(x*x+y*y+z*z)
		b.setPair(i, shorts(round(x*scale), round(y*scale), round(z*scale), uint16(e>>48)))
	}
}

// unfold takes a point of the octahedral map to the octahedron whose radius is one.
func unfold(u, v, one int32) (x, y, z float32) {
	signU, signV := u>>31|1, v>>31|1
	height := one - u*signU - v*signV
	below := height & (height >> 31)
	return float32(u + below*signU), float32(v + below*signV), float32(height)
}

// quaternions restores the largest component of each, whose place is in the two lowest bits of the last.
func (b *block) quaternions(size uint) {
	for i := uint(0); i < size && i < blockBytes; i += 8 {
		e := b.pair(i)
		last := short(e >> 48)
		x, y, z, one := float32(short(e)), float32(short(e>>16)), float32(short(e>>32)), float32(last|3)
		square := 2*one*one - x*x - y*y - z*z
		if square < 0 {
			square = 0
		}
		scale := math.MaxInt16 / math.Sqrt2 / one
		wxyz := shorts(round(sqrt(square)*scale), round(x*scale), round(y*scale), round(z*scale))
		b.setPair(i, bits.RotateLeft64(wxyz, int(last)*16))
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
func (b *block) exponentials(size uint) {
	toFloat := func(word uint32) uint32 {
		return math.Float32bits(float32(int32(word<<8)) * powers[word>>24])
	}
	for i := uint(0); i < size && i < blockBytes; i += 8 {
		e := b.pair(i)
		b.setPair(i, uint64(toFloat(uint32(e)))|uint64(toFloat(uint32(e>>32)))<<32)
	}
}

func (b *block) colorBytes(size uint) {
	for i := uint(0); i < size && i < blockBytes; i += 4 {
		red, green, blue, alpha := fromYCoCg(int64(b[i]), int64(int8(b[i+1])), int64(int8(b[i+2])), int64(b[i+3]), &byteScales)
		b[i], b[i+1], b[i+2], b[i+3] = byte(red), byte(green), byte(blue), byte(alpha)
	}
}

func (b *block) colorShorts(size uint) {
	for i := uint(0); i < size && i < blockBytes; i += 8 {
		e := b.pair(i)
		red, green, blue, alpha := fromYCoCg(int64(uint16(e)), int64(short(e>>16)), int64(short(e>>32)), int64(e>>48), &shortScales)
		b.setPair(i, shorts(uint16(red), uint16(green), uint16(blue), uint16(alpha)))
	}
}

// colorScales has the factor that widens a colour of each depth, with 30 bits of fraction. Depths count from 1.
type colorScales [16]int64

var byteScales, shortScales = scalesTo(math.MaxUint8), scalesTo(math.MaxUint16)

func scalesTo(white int64) (scales colorScales) {
	for i := range scales {
		scales[i] = white << 30 / (2<<i - 1)
	}
	return scales
}

// fromYCoCg converts and widens a colour. The highest set bit of its alpha marks its depth, and is no part of the value.
func fromYCoCg(y, co, cg, alpha int64, scales *colorScales) (r, g, b, a int64) {
	top := (bits.Len64(uint64(alpha|1)) - 1) & 15
	scale := scales[top]
	y, co, cg = y*scale+1<<29, co*scale, cg*scale
	return (y - cg + co) >> 30, (y + cg) >> 30, (y - cg - co) >> 30, ((alpha&^(1<<top)<<1|alpha&1)*scale + 1<<29) >> 30
}

func sqrt(x float32) float32 { return float32(math.Sqrt(float64(x))) }

// round returns the nearest integer, in two's complement. The sum has no bits left for a fraction.
func round(x float32) uint16 { return uint16(math.Float32bits(x + 3<<22)) }

func short(x uint64) int32 { return int32(int16(x)) }

func shorts(a, b, c, d uint16) uint64 {
	return uint64(a) | uint64(b)<<16 | uint64(c)<<32 | uint64(d)<<48
}
