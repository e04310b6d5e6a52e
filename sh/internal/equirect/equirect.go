// Package equirect maps directions to the pixels of an equirectangular image, and back.
package equirect

import (
	_ "embed"
	"math"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/sconce3d/sconce/gpu/wgsl"
)

//go:embed equirect.wgsl
var text string

// Shader declares sh_panorama_uv.
func Shader() wgsl.Source { return wgsl.File("equirect.wgsl", text) }

// Grid is the size of an image.
type Grid struct{ Width, Height int }

// Direction returns the unit vector through the centre of a pixel.
func (g Grid) Direction(x, y int) mgl32.Vec3 {
	right, ahead := math.Sincos(2 * math.Pi * ((float64(x)+0.5)/float64(g.Width) - 0.5))
	radius, up := math.Sincos(math.Pi * (float64(y) + 0.5) / float64(g.Height))
	return mgl32.Vec3{float32(radius * right), float32(up), float32(-radius * ahead)}
}

// Top returns the height, on the unit sphere, of a row's upper edge.
func (g Grid) Top(y int) float64 { return math.Cos(math.Pi * float64(y) / float64(g.Height)) }

// SolidAngle returns that of each pixel in a row.
func (g Grid) SolidAngle(y int) float64 {
	return 2 * math.Pi / float64(g.Width) * (g.Top(y) - g.Top(y+1))
}
