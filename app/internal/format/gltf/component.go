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

// largest returns the integer that stands for 1 when it is normalised.
func (c componentType) largest() float32 {
	switch c {
	case signedByte:
		return math.MaxInt8
	case signedShort:
		return math.MaxInt16
	}
	return float32(uint64(1)<<(8*c.size()) - 1)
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
	var value float32
	switch c {
	case float:
		return math.Float32frombits(binary.LittleEndian.Uint32(data))
	case signedByte:
		value = float32(int8(data[0]))
	case signedShort:
		value = float32(int16(binary.LittleEndian.Uint16(data)))
	default:
		value = float32(c.index(data))
	}
	if normalized {
		return max(value/c.largest(), -1)
	}
	return value
}

func finite(x float32) bool { return math.Abs(float64(x)) <= math.MaxFloat32 }
