// Package srgb converts colours between sRGB (IEC 61966-2-1) and linear values.
package srgb

import (
	"math"
	"strconv"
	"strings"
)

// Decode returns the linear value of an sRGB one. Both run from 0 to 1.
func Decode(encoded float64) float64 {
	if encoded <= 0.04045 {
		return encoded / 12.92
	}
	return math.Pow((encoded+0.055)/1.055, 2.4)
}

// Encode is the inverse of [Decode].
func Encode(linear float64) float64 {
	if linear <= 0.0031308 {
		return linear * 12.92
	}
	return 1.055*math.Pow(linear, 1/2.4) - 0.055
}

// Hex returns the linear red, green and blue of 0xRRGGBB.
func Hex(hex uint32) (linear [3]float32) {
	for i := range linear {
		linear[i] = float32(Decode(float64(hex>>(16-8*i)&0xff) / 255))
	}
	return linear
}

// Parse is like [Hex], for text of the form "#rrggbb".
func Parse(text string) (linear [3]float32, ok bool) {
	digits, marked := strings.CutPrefix(text, "#")
	hex, err := strconv.ParseUint(digits, 16, 24)
	if !marked || len(digits) != 6 || err != nil {
		return linear, false
	}
	return Hex(uint32(hex)), true
}
