package scenefile

import (
	"github.com/go-gl/mathgl/mgl32"

	"github.com/sconce3d/sconce/app/asset"
	"github.com/sconce3d/sconce/app/internal/format/script"
)

var lightKinds = map[string]asset.LightKind{
	"point": asset.Point, "spot": asset.Spot, "directional": asset.Directional, "rectangle": asset.Rectangle, "tube": asset.Tube,
}

var lightProperties = []property{
	{script.LightColor, func(v value) mgl32.Vec3 { return v.color(notNegative, white) }},
	{script.Intensity, func(v value) mgl32.Vec3 { return white.Mul(v.number(notNegative, 1)) }},
}

func (r *reader) readLight(t *table) {
	// Without a type every key is let pass, so that the missing one is what is reported.
	kind := choice(t.need("type"), lightKinds, asset.Spot)
	light := &asset.Light{Kind: kind, Color: white, Intensity: 1, NoShadow: !t.get("shadows").flag(true)}
	reach, inner, outer := t.get("range"), t.get("inner_angle"), t.get("outer_angle")
	if light.Range = reach.unset(10).number(positive, 0); kind == asset.Directional {
		reach.refuse("a directional light has no range")
	}
	if kind == asset.Spot {
		degrees := outer.precise(between(0.01, 90), 45)
		light.OuterCone = mgl32.DegToRad(float32(degrees))
		light.InnerCone = mgl32.DegToRad(inner.number(between(0, degrees), 0))
	} else {
		inner.refuse("only a spot has a cone")
		outer.refuse("only a spot has a cone")
	}
	readLightSize(t, light)
	r.place(t, &script.Thing{Light: light}, lightProperties...)
}

func readLightSize(t *table, light *asset.Light) {
	radius, angle, size, length := t.get("radius"), t.get("angle"), t.get("size"), t.get("length")
	switch light.Radius = radius.number(notNegative, 0); light.Kind {
	case asset.Directional:
		radius.refuse("a directional light has an angle, not a radius")
	case asset.Rectangle:
		radius.refuse("a rectangle has a size, not a radius")
	}
	if light.Angle = mgl32.DegToRad(angle.number(between(0, 90), 0)); light.Kind != asset.Directional {
		angle.refuse("only a directional light has an angle")
	}
	if light.Kind == asset.Rectangle {
		sides := [2]float32{1, 1}
		size.evenly(sides[:], positive, "[width, height]")
		light.Width, light.Height = sides[0], sides[1]
	} else {
		size.refuse("only a rectangle has a size")
	}
	if light.Kind == asset.Tube {
		light.Length = length.number(positive, 1)
	} else {
		length.refuse("only a tube has a length")
	}
}
