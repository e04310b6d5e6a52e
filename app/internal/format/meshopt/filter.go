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

// apply filters elements in place. Those that are out of range become any value.
func (f Filter) apply(data []byte, stride int) {
	switch {
	case f == octahedral && stride == 4:
		octahedralBytes(data)
	case f == octahedral:
		octahedralShorts(data)
	case f == quaternion:
		quaternions(data)
	case f == exponential:
		exponentials(data)
	case f == color && stride == 4:
		colorBytes(data)
	case f == color:
		colorShorts(data)
	}
}

func octahedralBytes(data []byte) {
	for i := 0; i+4 <= len(data); i += 4 {
		e := data[i : i+4 : i+4]
		x, y, z := unfold(int32(int8(e[0])), int32(int8(e[1])), int32(int8(e[2])))
		scale := math.MaxInt8 / sqrt(x*x+y*y+z*z)
		e[0], e[1], e[2] = byte(round(x*scale)), byte(round(y*scale)), byte(round(z*scale))
	}
}

func octahedralShorts(data []byte) {
	for i := 0; i+8 <= len(data); i += 8 {
		e := data[i : i+8 : i+8]
		x, y, z := unfold(short(e), short(e[2:]), short(e[4:]))
		scale := math.MaxInt16 / sqrt(x*x+y*y+z*z)
		binary.LittleEndian.PutUint16(e, round(x*scale))
		binary.LittleEndian.PutUint16(e[2:], round(y*scale))
		binary.LittleEndian.PutUint16(e[4:], round(z*scale))
	}
}

// unfold takes a point of the octahedral map to the octahedron whose radius is one.
func unfold(u, v, one int32) (x, y, z float32) {
	signU, signV := u>>31, v>>31
	height := one - (u ^ signU - signU) - (v ^ signV - signV)
	below := height & (height >> 31)
	return float32(u + (below ^ signU - signU)), float32(v + (below ^ signV - signV)), float32(height)
}

// quaternions restores the largest component of each, whose place is in the two lowest bits of the last.
func quaternions(data []byte) {
	for i := 0; i+8 <= len(data); i += 8 {
		e := data[i : i+8 : i+8]
		last := short(e[6:])
		x, y, z, one := float32(short(e)), float32(short(e[2:])), float32(short(e[4:])), float32(last|3)
		square := 2*one*one - x*x - y*y - z*z
		if square < 0 {
			square = 0
		}
		scale := math.MaxInt16 / math.Sqrt2 / one
		wxyz := uint64(round(sqrt(square)*scale)) | uint64(round(x*scale))<<16 | uint64(round(y*scale))<<32 | uint64(round(z*scale))<<48
		binary.LittleEndian.PutUint64(e, bits.RotateLeft64(wxyz, int(last&3)*16))
	}
}

// exponentials makes floats of 24-bit mantissas and 8-bit exponents.
func exponentials(data []byte) {
	for i := 0; i+4 <= len(data); i += 4 {
		e := data[i : i+4 : i+4]
		word := int32(binary.LittleEndian.Uint32(e))
		power := math.Float32frombits(uint32(word>>24+127) << 23)
		binary.LittleEndian.PutUint32(e, math.Float32bits(power*float32(word<<8>>8)))
	}
}

func colorBytes(data []byte) {
	for i := 0; i+4 <= len(data); i += 4 {
		e := data[i : i+4 : i+4]
		r, g, b, a, scale := fromYCoCg(int64(e[0]), int64(int8(e[1])), int64(int8(e[2])), int64(e[3]), &byteScales)
		e[0], e[1], e[2], e[3] = byte(rescale(r, scale)), byte(rescale(g, scale)), byte(rescale(b, scale)), byte(rescale(a, scale))
	}
}

func colorShorts(data []byte) {
	for i := 0; i+8 <= len(data); i += 8 {
		e := data[i : i+8 : i+8]
		r, g, b, a, scale := fromYCoCg(int64(uint16(short(e))), int64(short(e[2:])), int64(short(e[4:])), int64(uint16(short(e[6:]))), &shortScales)
		binary.LittleEndian.PutUint16(e, rescale(r, scale))
		binary.LittleEndian.PutUint16(e[2:], rescale(g, scale))
		binary.LittleEndian.PutUint16(e[4:], rescale(b, scale))
		binary.LittleEndian.PutUint16(e[6:], rescale(a, scale))
	}
}

// colorScales has the factor that widens a colour of each depth, with 32 bits of fraction. Depths count from 1.
type colorScales [16]int64

var byteScales, shortScales = scalesTo(math.MaxUint8), scalesTo(math.MaxUint16)

func scalesTo(white int64) (scales colorScales) {
	for i := range scales {
		scales[i] = white << 32 / (2<<i - 1)
	}
	return scales
}

// fromYCoCg converts a colour. The highest set bit of its alpha marks its depth, and is no part of the value.
func fromYCoCg(y, co, cg, alpha int64, scales *colorScales) (r, g, b, a, scale int64) {
	top := (bits.Len64(uint64(alpha|1)) - 1) & 15
	return y + co - cg, y + cg, y - co - cg, alpha&^(1<<top)<<1 | alpha&1, scales[top]
}

func rescale(x, scale int64) uint16 { return uint16((x*scale + 1<<31) >> 32) }

func short(data []byte) int32 { return int32(int16(binary.LittleEndian.Uint16(data))) }

func sqrt(x float32) float32 { return float32(math.Sqrt(float64(x))) }

// round returns the nearest integer, in two's complement. The sum has no bits left for a fraction.
func round(x float32) uint16 { return uint16(math.Float32bits(x + 3<<22)) }
