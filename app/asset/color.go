package asset

import (
	"fmt"
	"math"
	"strconv"
	"strings"

	"github.com/go-gl/mathgl/mgl32"
)

// SRGB returns the linear colour that a colour picker calls 0xRRGGBB.
func SRGB(hex uint32) (linear mgl32.Vec3) {
	for i := range linear {
		encoded := float64(hex>>(16-8*i)&0xff) / 255
		if linear[i] = float32(encoded / 12.92); encoded > 0.04045 {
			linear[i] = float32(math.Pow((encoded+0.055)/1.055, 2.4))
		}
	}
	return linear
}

// ParseColor is like [SRGB], for text of the form "#rrggbb".
func ParseColor(text string) (linear mgl32.Vec3, _ error) {
	digits, marked := strings.CutPrefix(text, "#")
	hex, err := strconv.ParseUint(digits, 16, 24)
	if !marked || len(digits) != 6 || err != nil {
		return linear, fmt.Errorf(`%.60q is not a colour of the form "#rrggbb"`, text)
	}
	return SRGB(uint32(hex)), nil
}
