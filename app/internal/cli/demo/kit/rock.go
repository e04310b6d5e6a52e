package kit

import (
	"math"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/sconce3d/sconce/app/asset"
)

// Rock returns a weathered block of stone that stands on the origin. It is split into some beds, and
// each bed into columns. It has some rows of vertices from its foot to its top.
func Rock(seed int, size mgl32.Vec3, beds, rows int) *asset.Mesh {
	const blocks = 13
	columns, shift, thickness := 2*rows, 10*Random(seed, 0), min(size.X(), size.Z())
	laps := float32(math.Ceil(float64(size.X()+size.Z()) * 1.7 / sandstoneMetres))
	relief := min(0.3*thickness, 0.075*size.X())
	// Each row has a column past both ends, which Sheet asks for.
	points, uvs := make([]mgl32.Vec3, (columns+3)*(rows+1)), make([]mgl32.Vec2, (columns+3)*(rows+1))
	var shades []mgl32.Vec4
	for i := range points {
		column := i%(columns+3) - 1
		u, t := float32(column)/float32(columns), float32(i/(columns+3))/float32(rows)
		cos, sin := Circle(u)
		height := t + 0.8*t*t*(1-t)
		level := height + 0.1*Noise(u+shift, height/2, 4, 2) + 0.03*sin
		bed, within := cell(level/2+0.12*Noise(shift, level/2, 1, 4), 2*beds)
		block, along := cell(u+Random(seed, bed)+0.09*Noise(u, float32(bed)/7, 7, 7)+0.02*Noise(u, height, 4, 5), blocks)
		joint := (0.45 + 0.55*Smooth(0, 0.06, min(within, 1-within))) * Smooth(-0.04, 0.1, min(along, 1-along))
		face := 0.35 + 0.65*Random(seed+bed, block) + (along-0.5)*(Random(seed+bed, -block)-0.5) + 0.2*(within-0.5)
		proud := joint*face + 0.6*Noise(u, height+shift, 12, 5) + 0.25*Noise(u, level, 2, 16) - 0.45
		girth := float32(math.Sqrt(1 - math.Pow(float64(height), float64(3*beds*beds+2))))
		proud = 0.5 + (proud-0.5)*girth*girth // the joints would all meet on top
		bulk := girth * (0.68 + 0.5*Noise(u+shift, height/2+shift, 3, 3) - 0.2*height*height + 0.25*Smooth(0.2, -0.05, height))
		out := relief * proud * girth
		square := 1 / float32(math.Cbrt(math.Pow(math.Abs(float64(sin)), 3)+math.Pow(math.Abs(float64(cos)), 3)))
		x, z := sin*square*(size.X()/2*bulk+out), cos*square*(size.Z()/2*bulk+out)
		crest := 1 + height*height*height*0.45*(Noise(x/size.X()+shift, z/size.X(), 3, 3)-0.5)
		points[i], uvs[i] = mgl32.Vec3{x, size.Y() * height * crest, z}, mgl32.Vec2{u * laps * sandstoneMetres, -size.Y()*level - size.Z()/2*(1-girth)}
		if shade := 0.35 + 0.65*Smooth(-0.05, 0.6, proud); column >= 0 && column <= columns {
			shades = append(shades, mgl32.Vec4{shade, shade, shade, 1})
		}
	}
	mesh := Sheet(columns, rows, func(column, row int) (mgl32.Vec3, mgl32.Vec2) {
		i := row*(columns+3) + column + 1
		return points[i], uvs[i]
	})
	mesh.Colors = shades
	return mesh
}

const sandstoneMetres = 8

// Sandstone returns rock in faint, level bands of two colours, with stains that run down it.
func Sandstone(dark, light uint32) *asset.Material {
	from, to, cream := asset.SRGB(dark), asset.SRGB(light), asset.SRGB(0xf0c8a0)
	m := Paint(512, sandstoneMetres, func(u, v float32) Texel {
		level := v + 0.015*Noise(u, v, 4, 6)
		broad, fine, grain := Noise(0, level, 1, 4), Noise(u, level, 3, 40), Noise(u, v, 32, 40)
		color := Mix(Mix(from, to, Smooth(0.3, 0.6, broad)), cream, 0.5*Smooth(0.55, 0.8, 0.6*broad+0.5*fine))
		stain := Smooth(0.5, 0.75, Noise(u, v, 24, 2))
		return Texel{color.Mul((0.62 + 0.2*fine + 0.5*grain) * (1 - 0.3*stain)), 0.95, 0.04*fine + 0.09*grain}
	})
	m.Specular = 0.2
	return m
}

// Sand returns sand that the wind has rippled.
func Sand(color uint32) *asset.Material {
	base := asset.SRGB(color)
	m := Paint(512, 5, func(u, v float32) Texel {
		ripple, _ := Circle(22*v + 6*u + 3*Noise(u, v, 4, 3))
		grain := Noise(u, v, 64, 64)
		return Texel{base.Mul(0.8 + 0.035*ripple + 0.2*grain + 0.2*Noise(u, v, 3, 3)), 1, 0.009*ripple*Noise(u, v, 3, 5) + 0.005*grain}
	})
	m.Specular = 0.1
	return m
}

// Cactus returns a ribbed stem with a round tip, along a path as that of [Tube].
func Cactus(radius float32, path func(float32) mgl32.Vec3) *asset.Mesh {
	const sides, steps = 48, 24
	return Sheet(sides, steps, func(column, row int) (mgl32.Vec3, mgl32.Vec2) {
		_, t := Circle(float32(row) / steps / 4)
		cos, sin := Circle(float32(column) / sides)
		rib, _ := Circle(float32(column) / 4)
		side := unit(path(t + 1e-3).Sub(path(t - 1e-3))).Cross(mgl32.Vec3{0, 0, 1})
		r := radius * (1 + 0.1*rib) * float32(math.Sqrt(max(1-math.Pow(float64(t), 16), 0)))
		return path(t).Add(side.Mul(r * sin)).Add(mgl32.Vec3{0, 0, r * cos}), mgl32.Vec2{}
	})
}
