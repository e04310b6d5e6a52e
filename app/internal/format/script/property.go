package script

import (
	"cmp"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/sconce3d/sconce/sh"
)

// Property is a value of a [State] that a track can move.
type Property uint8

// The properties.
const (
	Position Property = iota
	Rotation          // in degrees, as for [Euler]
	Scale
	LookAt // follows Position
	LightColor
	Intensity
	Color // of a projector
	Opacity
	Density
	FogColor
	Sun         // the direction towards it
	SunRotation // follows Sun, and turns it
	Haze
)

var propertyKeys = [...]string{
	Position: "position", Rotation: "rotation", Scale: "scale", LookAt: "look_at", LightColor: "color", Intensity: "intensity",
	Color: "color", Opacity: "opacity", Density: "density", FogColor: "color", Sun: "sun", SunRotation: "rotation", Haze: "haze",
}

// Key returns its name in a scene file.
func (p Property) Key() string { return propertyKeys[p] }

// Set gives a state a value, as a scene file writes it.
func (p Property) Set(s *State, v mgl32.Vec3) {
	switch p {
	case Position:
		s.Transform.Position = v
	case Rotation:
		s.Transform.Rotation = Euler(v)
	case Scale:
		s.Transform.Scale = v
	case LookAt:
		s.Transform = s.Transform.LookingAt(v)
	case LightColor:
		s.Light.Color = v
	case Intensity:
		s.Light.Intensity = v[0]
	case Color:
		s.Color = v.Vec4(1)
	case Opacity:
		s.Fade = 1 - v[0]
	case Density:
		s.Density = v[0]
	case FogColor: // to the engine, one that is all 0 is white
		s.Color = cmp.Or(v, mgl32.Vec3{1e-12, 1e-12, 1e-12}).Vec4(1)
	case Sun:
		s.Transform = SunToward(v)
	case SunRotation:
		s.Transform.Rotation = Euler(v).Mul(s.Transform.Rotation)
	case Haze:
		s.Haze = min(v[0], sh.MaxHaze)
	}
}
