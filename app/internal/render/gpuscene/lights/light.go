package lights

import (
	"math"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/sconce3d/sconce/app/asset"
	"github.com/sconce3d/sconce/cluster"
	"github.com/sconce3d/sconce/shadowatlas"
)

// record is struct Light in WGSL. The zero value gives no light.
type record struct {
	Place, Back mgl32.Vec4
	Intensity   mgl32.Vec3
	Shadow      shadowatlas.Word
}

// encode returns a light as shaders and clusters take it. One with a NaN or infinite value is dark.
func encode(light *asset.Light, worldFromLight mgl32.Mat4) (record, cluster.Element) {
	position := worldFromLight.Col(3).Vec3()
	r := record{Place: position.Vec4(0), Intensity: light.Color.Mul(light.Intensity)}
	radius := reachOf(light)
	r.Place[3] = 1 / (radius * radius)
	back := worldFromLight.Col(2).Vec3().Normalize()
	var element cluster.Element
	switch light.Kind {
	case asset.Point, asset.Tube:
		element = cluster.Point(position, radius)
	case asset.Spot:
		inner, outer := math.Cos(float64(light.InnerCone)), math.Cos(float64(light.OuterCone))
		scale := 1 / max(inner-outer, 1e-3)
		r.Place[3] = -r.Place[3] // -0 if it has no range
		r.Back = back.Mul(float32(scale)).Vec4(float32(-outer * scale))
		element = cluster.Spot(position, back.Mul(-1), radius, light.OuterCone)
	case asset.Rectangle:
		// Shaders that know no sizes see a spot, whose ramp gives it the rectangle's lumens.
		r.Place[3], r.Back = -r.Place[3], back.Mul(4.0/3).Vec4(0)
		element = cluster.Spot(position, back.Mul(-1), radius, math.Pi/2)
	case asset.Directional:
		r.Place, r.Back = mgl32.Vec4{sunSine(light)}, back.Vec4(0)
	}
	zero := r.Place.Add(r.Back).Add(r.Intensity.Vec4(0)).Dot(mgl32.Vec4{}) // NaN unless all are finite
	zero += 0 * (light.Radius + light.Angle + light.Width + light.Height + light.Length)
	if zero != 0 || r.Intensity == (mgl32.Vec3{}) || min(r.Intensity[0], r.Intensity[1], r.Intensity[2]) < 0 {
		return record{}, cluster.Element{}
	}
	return r, element
}

// A light with no range is never cut off: any number of faint tails add up to something visible.
func reachOf(light *asset.Light) float32 {
	if light.Range > 0 {
		return light.Range
	}
	return float32(math.Inf(1))
}

func lampOf(light *asset.Light, worldFromLight mgl32.Mat4) shadowatlas.Lamp {
	lamp := shadowatlas.Lamp{
		Position: worldFromLight.Col(3).Vec3(), Range: max(light.Range, 0),
		Intensity: light.Intensity * max(light.Color[0], light.Color[1], light.Color[2]),
	}
	if light.Kind == asset.Spot {
		lamp.Direction, lamp.OuterCone = worldFromLight.Col(2).Vec3().Mul(-1), light.OuterCone
	}
	return lamp
}
