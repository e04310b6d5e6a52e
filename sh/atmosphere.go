package sh

import (
	"fmt"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/go-gl/mathgl/mgl64"

	"github.com/sconce3d/sconce/sh/internal/air"
	"github.com/sconce3d/sconce/sh/internal/equirect"
)

// Atmosphere is a physical sky: the Earth's clear air over level ground, lit by the sun and by a full
// moon that stands opposite it.
//
// Its brightness is scaled for display, and is not physical. A high sun gives 5 lux, so that an emissive surface of 1
// still looks bright, and a moonlit night is a hundredth of that.
type Atmosphere struct {
	// TowardSun may have any length. If it is zero or not finite, the sun is straight up.
	TowardSun mgl32.Vec3
	// Haze is the strength of aerial perspective, up to [MaxHaze]: 0 is none, and 1 is clear air. Higher values add a
	// mist near the ground, which also pales the sky, but does not dim the direct light.
	Haze float32
	// NoDiscs leaves the sun and the moon themselves out of the picture.
	NoDiscs bool
}

// Validate reports a haze that is out of range.
func (a Atmosphere) Validate() error {
	if !(a.Haze >= 0 && a.Haze <= MaxHaze) {
		return fmt.Errorf("the haze is %v, not from 0 to %v", a.Haze, MaxHaze)
	}
	return nil
}

// Light returns the directional light that goes with the sky: the sun, or the moon after sunset. It fades to zero
// before switching between them. The sky's ambient light excludes it, so your renderer must add it as a light.
func (a Atmosphere) Light() (toward, lux mgl32.Vec3) {
	d, color := air.HourOf(a.TowardSun).Direct()
	return mgl32.Vec3{float32(d[0]), float32(d[1]), float32(d[2])}, color.Vec()
}

// Panorama computes sh_sky_background on the CPU. It is the passes' reference, and slow.
func (a Atmosphere) Panorama(width, height int) Panorama {
	sky := air.NewReference().Sky(air.HourOf(a.TowardSun), float64(a.Haze))
	p, grid := Panorama{Width: width, Height: height}, equirect.Grid{Width: width, Height: height}
	for y := range height {
		for x := range width {
			d := grid.Direction(x, y)
			p.Pixels = append(p.Pixels, sky(mgl64.Vec3{float64(d[0]), float64(d[1]), float64(d[2])}).Vec())
		}
	}
	return p
}
