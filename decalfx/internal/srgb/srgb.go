// Package srgb decodes the sRGB curve.
package srgb

import "math"

// Linear returns the light that an encoded value, from 0 to 1, stands for.
func Linear(v float64) float64 {
	if v <= 0.04045 {
		return v / 12.92
	}
	return math.Pow((v+0.055)/1.055, 2.4)
}
