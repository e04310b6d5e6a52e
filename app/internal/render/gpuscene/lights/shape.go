package lights

import (
	"math"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/sconce3d/sconce/app/asset"
)

// outline is the kind of a shape.
type outline uint32

const (
	noOutline outline = iota
	ballOutline
	tubeOutline
	rectangleOutline
)

// shape is what lamp_shape reads in WGSL. It is laid over a record, so that both fit one array.
type shape struct {
	HalfX  mgl32.Vec3
	Radius float32
	HalfY  mgl32.Vec3
	_      float32
	_      [3]float32
	Kind   outline
}

// A side of no length still has a direction.
const shortestSide = 1e-9

// shapeOf returns the zero value for a lamp of no size, and for a sun.
func shapeOf(light *asset.Light, worldFromLight mgl32.Mat4) shape {
	half := func(axis int, side float32) mgl32.Vec3 {
		return worldFromLight.Col(axis).Vec3().Normalize().Mul(max(side, shortestSide) / 2)
	}
	switch {
	case light.Kind == asset.Rectangle:
		return shape{Kind: rectangleOutline, HalfX: half(0, light.Width), HalfY: half(1, light.Height)}
	case light.Kind == asset.Tube:
		return shape{Kind: tubeOutline, HalfX: half(0, light.Length), Radius: max(light.Radius, 0)}
	case light.Kind != asset.Directional && light.Radius > 0:
		return shape{Kind: ballOutline, Radius: light.Radius}
	}
	return shape{}
}

func (s *shape) finite() bool { return s.HalfX.Add(s.HalfY).Vec4(s.Radius).Dot(mgl32.Vec4{}) == 0 }

// sunSine returns the sine of a directional light's angular radius.
func sunSine(light *asset.Light) float32 {
	return float32(math.Sin(float64(mgl32.Clamp(light.Angle, 0, math.Pi/2)) / 2))
}
