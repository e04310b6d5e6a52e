package kit

import (
	"github.com/go-gl/mathgl/mgl32"

	"github.com/sconce3d/sconce/app/asset"
)

// Plain returns a non-metal. Like all colours here, its own is sRGB.
func Plain(color uint32, roughness float32) *asset.Material {
	return asset.NewMaterial(asset.SRGB(color), roughness)
}

// Metal returns a metal.
func Metal(color uint32, roughness float32) *asset.Material {
	m := Plain(color, roughness)
	m.Metallic = 1
	return m
}

// Glow returns a black surface that gives off light.
func Glow(color mgl32.Vec3, radiance float32) *asset.Material {
	m := Plain(0, 0.3)
	m.Emissive = color.Mul(radiance)
	return m
}

// Stone returns a mottled, slightly pitted stone or plaster.
func Stone(color uint32, roughness float32) *asset.Material {
	base := asset.SRGB(color)
	return Paint(256, 2, func(u, v float32) Texel {
		clouds, grain := Noise(u, v, 4, 4), Noise(u, v, 32, 32)
		return Texel{base.Mul(0.62 + 0.5*clouds + 0.26*grain), roughness * (0.8 + 0.4*grain), 0.004 * grain}
	})
}

// Brick returns old brickwork, each brick of which is between two colours.
func Brick(dark, light uint32) *asset.Material {
	const metres, across, courses = 2, 6, 20
	from, to, mortar := asset.SRGB(dark), asset.SRGB(light), asset.SRGB(0x8c8375)
	return Paint(512, metres, func(u, v float32) Texel {
		course, y := cell(v, courses)
		brick, x := cell(u+float32(course%2)/(2*across), across)
		grain := Noise(u, v, 40, 40)
		face := Smooth(0.002, 0.014, min(min(x, 1-x)*metres/across, min(y, 1-y)*metres/courses)+0.008*(grain-0.5))
		color := Mix(mortar, Mix(from, to, Random(brick, course)), face)
		return Texel{color.Mul(0.45 + 0.7*Noise(u, v, 3, 3) + 0.4*grain), 0.85, 0.007*face + 0.005*grain}
	})
}

// Marble returns a polished floor of veined squares with a side, in two colours.
func Marble(dark, light uint32, side, roughness float32) *asset.Material {
	const across = 4
	colors, vein := [...]mgl32.Vec3{asset.SRGB(dark), asset.SRGB(light)}, asset.SRGB(0x8a8a86)
	return Paint(512, across*side, func(u, v float32) Texel {
		column, x := cell(u, across)
		row, y := cell(v, across)
		slab := Random(column, row)
		clouds := Noise(u+slab, v+7*slab, 7, 4)
		color := Mix(colors[(column+row)%2], vein, 0.22*Smooth(0.03, 0, mgl32.Abs(clouds-0.5))).Mul(0.65 + 0.2*slab + 0.5*clouds)
		face := Smooth(0.002, 0.014, min(x, 1-x, y, 1-y))
		return Texel{color.Mul(0.3 + 0.7*face), roughness*(0.7+0.6*clouds) + 0.4*(1-face), side * (0.002*face + 0.002*clouds)}
	})
}

// Wood returns varnished wood whose grain runs along U.
func Wood(dark, light uint32) *asset.Material {
	from, to := asset.SRGB(dark), asset.SRGB(light)
	return Paint(512, 1, func(u, v float32) Texel {
		rings, _ := Circle(9 * Noise(u, v, 1, 5))
		fibres := Noise(u, v, 4, 64)
		return Texel{Mix(from, to, 0.15+0.15*rings+0.7*fibres), 0.25 + 0.2*fibres, 0.0002 * fibres}
	})
}
