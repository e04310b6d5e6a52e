package kit

import (
	"image"
	"image/color"
	"math"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/sconce3d/sconce/app/asset"
	"github.com/sconce3d/sconce/gpu/srgb"
	"github.com/sconce3d/sconce/gpu/yield"
)

// Texel is a point of a painted surface.
type Texel struct {
	Color     mgl32.Vec3
	Roughness float32
	Height    float32 // in metres
}

// Paint returns a non-metal whose pattern repeats after some metres. u and v run from 0 to 1.
func Paint(pixels int, metres float32, texel func(u, v float32) Texel) *asset.Material {
	bounds := image.Rect(0, 0, pixels, pixels)
	colors, roughness, normals := image.NewNRGBA(bounds), image.NewNRGBA(bounds), image.NewNRGBA(bounds)
	heights := make([]float32, pixels*pixels)
	for i := range heights {
		yield.Every(i)
		x, y := i%pixels, i/pixels
		t := texel((float32(x)+0.5)/float32(pixels), (float32(y)+0.5)/float32(pixels))
		colors.SetNRGBA(x, y, quantised(mgl32.Vec3{encode(t.Color[0]), encode(t.Color[1]), encode(t.Color[2])}))
		roughness.SetNRGBA(x, y, quantised(mgl32.Vec3{1, t.Roughness, 0}))
		heights[i] = t.Height
	}
	height := func(x, y int) float32 { return heights[(y+pixels)%pixels*pixels+(x+pixels)%pixels] }
	for i := range heights {
		yield.Every(i)
		x, y := i%pixels, i/pixels
		normal := mgl32.Vec3{height(x-1, y) - height(x+1, y), height(x, y+1) - height(x, y-1), 2 * metres / float32(pixels)}.Normalize()
		normals.SetNRGBA(x, y, quantised(normal.Add(mgl32.Vec3{1, 1, 1}).Mul(0.5)))
	}
	m, scale := asset.NewMaterial(mgl32.Vec3{1, 1, 1}, 1), new(mgl32.Scale2D(1/metres, 1/metres))
	m.BaseColorMap = asset.Map{Image: colors, Transform: scale}
	m.MetallicRoughnessMap = asset.Map{Image: roughness, Transform: scale}
	m.NormalMap = asset.Map{Image: normals, Transform: scale}
	return m
}

// Picture returns an sRGB image of the linear colour at each point. u and v run from 0 to 1.
func Picture(width, height int, color func(u, v float32) mgl32.Vec3) *image.NRGBA {
	picture := image.NewNRGBA(image.Rect(0, 0, width, height))
	for i := range width * height {
		yield.Every(i)
		x, y := i%width, i/width
		c := color((float32(x)+0.5)/float32(width), (float32(y)+0.5)/float32(height))
		picture.SetNRGBA(x, y, quantised(mgl32.Vec3{encode(c[0]), encode(c[1]), encode(c[2])}))
	}
	return picture
}

func encode(linear float32) float32 { return float32(srgb.Encode(float64(linear))) }

func quantised(c mgl32.Vec3) color.NRGBA {
	level := func(x float32) uint8 { return uint8(255*mgl32.Clamp(x, 0, 1) + 0.5) }
	return color.NRGBA{level(c[0]), level(c[1]), level(c[2]), 255}
}

// PaintSky returns the sky that has a radiance in each direction.
func PaintSky(radiance func(toward mgl32.Vec3) mgl32.Vec3) *asset.Sky {
	const width, height = 512, 256
	pixels := make([]mgl32.Vec3, width*height)
	for i := range pixels {
		yield.Every(i)
		ahead, right := Circle((float32(i%width)+0.5)/width - 0.5)
		up, level := Circle((float32(i/width) + 0.5) / height / 2)
		pixels[i] = radiance(mgl32.Vec3{level * right, up, -level * ahead})
	}
	return &asset.Sky{Panorama: asset.Radiance{Width: width, Height: height, Pixels: pixels}}
}

// Noise returns clouds of about 0 to 1 that tile the unit square. The largest are one cell of a grid.
func Noise(u, v float32, columns, rows int) (sum float32) {
	const octaves = 4
	for octave := range octaves {
		w, h := columns<<octave, rows<<octave
		x, right := cell(u, w)
		y, down := cell(v, h)
		right, down = Smooth(0, 1, right), Smooth(0, 1, down)
		row := func(y int) float32 {
			return Random(x+octave<<16, y)*(1-right) + Random((x+1)%w+octave<<16, y)*right
		}
		sum += (row(y)*(1-down) + row((y+1)%h)*down) / float32(int(2)<<octave)
	}
	return sum / (1 - 1.0/(1<<octaves))
}

// cell returns which of some cells across the unit a place is in, and how far in. It repeats.
func cell(at float32, cells int) (index int, within float32) {
	scaled := float64(at) * float64(cells)
	floor := math.Floor(scaled)
	return (int(floor)%cells + cells) % cells, float32(scaled - floor)
}

// Random returns a number from 0 to 1 that depends only on its arguments.
func Random(a, b int) float32 {
	h := uint32(a)*0x9e3779b1 + uint32(b)*0x85ebca77 + 1
	h = (h ^ h>>16) * 0x7feb352d
	h = (h ^ h>>15) * 0x846ca68b
	return float32((h^h>>16)>>8) / (1 << 24)
}

// Smooth goes gently from 0 to 1 as x goes from one value to another.
func Smooth(from, to, x float32) float32 {
	t := mgl32.Clamp((x-from)/(to-from), 0, 1)
	return t * t * (3 - 2*t)
}

// Mix returns the value a share of the way from a to b.
func Mix(a, b mgl32.Vec3, share float32) mgl32.Vec3 { return a.Add(b.Sub(a).Mul(share)) }
