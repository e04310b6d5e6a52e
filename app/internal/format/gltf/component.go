package gltf

import (
	"encoding/binary"
	"math"
)

// componentType is how an accessor stores a number.
type componentType int

const (
	signedByte    componentType = 5120
	unsignedByte  componentType = 5121
	signedShort   componentType = 5122
	unsignedShort componentType = 5123
	unsignedInt   componentType = 5125
	float         componentType = 5126
)

// size returns a component's bytes, or 0 for an unknown type.
func (c componentType) size() int {
	switch c {
	case signedByte, unsignedByte:
		return 1
	case signedShort, unsignedShort:
		return 2
	case unsignedInt, float:
		return 4
	}
	return 0
}

func (c componentType) unsigned() bool {
	return c == unsignedByte || c == unsignedShort || c == unsignedInt
}

// index reads a component of an unsigned type.
func (c componentType) index(data []byte) uint32 {
	switch c {
	case unsignedByte:
		return uint32(data[0])
	case unsignedShort:
		return uint32(binary.LittleEndian.Uint16(data))
	}
	return binary.LittleEndian.Uint32(data)
}

// number reads a component. A normalised integer comes to lie in 0..1, or in -1..1 if it is signed.
func (c componentType) number(data []byte, normalized bool) float32 {
	var value, largest float32
	switch c {
	case float:
		return math.Float32frombits(binary.LittleEndian.Uint32(data))
	case signedByte:
		value, largest = float32(int8(data[0])), math.MaxInt8
	case signedShort:
		value, largest = float32(int16(binary.LittleEndian.Uint16(data))), math.MaxInt16
	default:
		value, largest = float32(c.index(data)), float32(uint64(1)<<(8*c.size())-1)
	}
	if normalized {
		return max(value/largest, -1)
	}
	return value
}

func finite(x float32) bool { return math.Abs(float64(x)) <= math.MaxFloat32 }
