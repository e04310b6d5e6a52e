package asset

import (
	"fmt"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/sconce3d/sconce/gpu/srgb"
)

// SRGB returns the linear colour that a colour picker calls 0xRRGGBB.
func SRGB(hex uint32) (linear mgl32.Vec3) { return srgb.Hex(hex) }

// ParseColor is like [SRGB], for text of the form "#rrggbb".
func ParseColor(text string) (linear mgl32.Vec3, _ error) {
	linear, ok := srgb.Parse(text)
	if !ok {
		return linear, fmt.Errorf(`%.60q is not a colour of the form "#rrggbb"`, text)
	}
	return linear, nil
}
