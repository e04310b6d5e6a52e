package script

import (
	"github.com/go-gl/mathgl/mgl32"

	"github.com/sconce3d/sconce/app/asset"
	"github.com/sconce3d/sconce/app/engine"
)

// Sky is a background. One that is physical has a sun too, unless it has no discs.
type Sky struct {
	*asset.Sky
	// Rest is its state before any motion, or nil for [PlainSky]. Its transform aims the sun of a physical sky, or
	// rotates any other sky. Its light's intensity multiplies both the sky and the sun.
	Rest *State
	// Move, if not nil, animates that state.
	Move Motion
}

// PlainSky returns the state that leaves a sky as it is.
func PlainSky() State {
	return State{Transform: asset.At(0, 0, 0), Light: asset.Light{Intensity: 1}}
}

// Day returns a physical sky.
func Day(towardSun mgl32.Vec3, haze float32) *Sky {
	sky, _ := engine.Daylight(towardSun)
	rest := PlainSky()
	rest.Transform, rest.Haze = SunToward(towardSun), haze
	return &Sky{Sky: sky, Rest: &rest}
}

// SunToward returns the transform of a sun that lies in a direction.
func SunToward(direction mgl32.Vec3) asset.Transform {
	return asset.At(0, 0, 0).LookingAt(direction.Mul(-1))
}

// SkyMoment is a sky as a tick takes it.
type SkyMoment struct {
	Sky       *asset.Sky
	Rotation  mgl32.Quat
	Intensity float32
	// Light is the sun or the moon, if the sky Shines.
	Light  engine.Light
	Shines bool
	// Segment is as in [State].
	Segment int
}

// At returns the sky at a moment.
func (s *Sky) At(seconds float64) SkyMoment {
	now := PlainSky()
	if s.Rest != nil {
		now = *s.Rest
	}
	if s.Move != nil {
		now = s.Move.At(seconds, now)
	}
	m := SkyMoment{Sky: s.Sky, Intensity: now.Light.Intensity, Segment: now.Segment}
	if s.Atmosphere == nil {
		m.Rotation = now.Transform.Rotation
		return m
	}
	m.Sky, m.Light = engine.Daylight(now.Transform.Forward().Mul(-1))
	m.Sky.Atmosphere.Haze, m.Sky.Atmosphere.NoDiscs, m.Shines = now.Haze, s.Atmosphere.NoDiscs, !s.Atmosphere.NoDiscs
	m.Light.Light.Intensity *= m.Intensity
	return m
}
