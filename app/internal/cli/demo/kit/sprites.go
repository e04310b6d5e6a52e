package kit

import (
	"image"
	"math"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/sconce3d/sconce/app/asset"
)

// flipbook returns a square grid of frames, each of which has a linear colour and an opacity at
// x and y from -1 to 1. y runs up, and time from 0 to 1 over all the frames.
func flipbook(side, pixels int, paint func(x, y, time float32) (mgl32.Vec3, float32)) *image.NRGBA {
	opacities := make([]float32, 0, side*side*pixels*pixels)
	book := Picture(side*pixels, side*pixels, func(u, v float32) mgl32.Vec3 {
		column, x := cell(u, side)
		row, y := cell(v, side)
		color, opacity := paint(2*x-1, 1-2*y, float32(row*side+column)/float32(side*side))
		opacities = append(opacities, opacity)
		return color
	})
	for i, opacity := range opacities {
		book.Pix[4*i+3] = uint8(255*mgl32.Clamp(opacity, 0, 1) + 0.5)
	}
	return book
}

// Flames returns a looping flipbook of a tongue of flame, with some frames a side.
func Flames(side int) *image.NRGBA {
	return flipbook(side, 64, func(x, y, time float32) (mgl32.Vec3, float32) {
		height := (y + 1) / 2
		bent := x + 1.3*height*(Noise(x/8, height/2-time, 3, 3)-0.5)
		width := 1.5 * float32(math.Sqrt(float64(height))) * (1 - height)
		body := 1 - mgl32.Abs(bent)/(width+0.02)
		heat := body*(1.1-0.5*height) - 1.5*height*(Noise(bent/4, height/3-time, 6, 3)-0.3)
		return Mix(mgl32.Vec3{1, 0.45, 0.2}, mgl32.Vec3{1, 1, 1}, Smooth(0.1, 0.9, heat)), Smooth(0, 0.25, heat) * Smooth(0, 0.3, height)
	})
}

// Puffs returns a flipbook of a puff of smoke that churns, with some frames a side.
func Puffs(side int) *image.NRGBA {
	return flipbook(side, 64, func(x, y, time float32) (mgl32.Vec3, float32) {
		cos, sin := Circle(time)
		curl := Noise(x/4+0.06*cos, y/4+0.06*sin, 4, 4) - 0.5
		cloud := Noise(x/2+0.25*curl, y/2-0.25*curl, 3, 3)
		radius := mgl32.Vec2{x, y}.Len()
		shade := 0.45 + 0.55*Smooth(0.25, 0.7, cloud)
		return mgl32.Vec3{shade, shade, shade}, Smooth(0.1, 0.9, 1.3*cloud-0.6*radius+0.15) * Smooth(1, 0.5, radius)
	})
}

// Chip returns a stone with flat faces, about 1 across.
func Chip(seed int) *asset.Mesh {
	const sides, rows = 5, 3
	corner := func(side, row int) mgl32.Vec3 {
		if side %= sides; row%rows == 0 {
			side = 0
		}
		cos, sin := Circle((float32(side) + float32(row)/2) / sides)
		height, girth := Circle(float32(row) / rows / 2)
		return mgl32.Vec3{0.55 * girth * sin, -0.38 * height, 0.45 * girth * cos}.Add(scatter(seed, row*sides+side).Mul(0.1))
	}
	mesh := &asset.Mesh{}
	face := func(a, b, c mgl32.Vec3) {
		for _, p := range [...]mgl32.Vec3{a, b, c} {
			mesh.Indices = append(mesh.Indices, uint32(len(mesh.Positions)))
			addVertex(mesh, p, unit(b.Sub(a).Cross(c.Sub(a))), p.Vec2())
		}
	}
	for side := range sides {
		for row := 1; row < rows; row++ {
			face(corner(side, row), corner(side+1, row), corner(side, row+1))
			face(corner(side+1, row), corner(side, row), corner(side+1, row-1))
		}
	}
	return mesh
}
