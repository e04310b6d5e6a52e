package script

import (
	"github.com/go-gl/mathgl/mgl32"

	"github.com/sconce3d/sconce/app/asset"
	"github.com/sconce3d/sconce/app/engine"
	"github.com/sconce3d/sconce/app/internal/render/daylight"
)

// Sky is a background, and its sun if it has one.
type Sky struct {
	*asset.Sky
	Sun *engine.Light
	// Move, if not nil, turns the sun of a [Day], which then dims and reddens as it sinks. The
	// background stays as it was painted.
	Move Motion

	sunFactor float32
}

// Day returns a clear sky and its sun.
func Day(towardSun mgl32.Vec3) *Sky {
	sky, sun := engine.Daylight(towardSun)
	return &Sky{Sky: sky, Sun: &sun, sunFactor: 1}
}

// Brighten multiplies a new sky's light by a factor.
func (s *Sky) Brighten(factor float32) {
	for i, pixel := range s.Panorama.Pixels {
		s.Panorama.Pixels[i] = pixel.Mul(factor)
	}
	if s.Sun != nil {
		s.Sun.Light.Intensity *= factor
		s.sunFactor *= factor
	}
}

// SunAt returns the sun of a sky that has one, and its [State.Segment].
func (s *Sky) SunAt(seconds float64) (sun engine.Light, segment int) {
	if s.Move == nil {
		return *s.Sun, 0
	}
	now := s.Move(seconds, State{Transform: s.Sun.Transform})
	sun = engine.Light{Transform: now.Transform, Light: daylight.Sun(now.Transform.Forward().Mul(-1))}
	sun.Light.Intensity *= s.sunFactor
	return sun, now.Segment
}
