// Package grid is all of clustering that needs no binding: how a view is divided, how its lists are
// laid out, and the WGSL of the passes.
package grid

import (
	"cmp"
	"errors"
	"fmt"
	"math"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/sconce3d/sconce/gpu/camera"
)

// Shape says how views are divided.
type Shape struct {
	minTilePixels, slices int
}

// NewShape checks the numbers, and gives those that are zero their defaults.
func NewShape(minTilePixels, slices int) (Shape, error) {
	if minTilePixels < 0 || minTilePixels > maxPixels {
		return Shape{}, fmt.Errorf("MinTilePixels is %d: it must be from 1 to %d", minTilePixels, maxPixels)
	}
	if slices < 0 || slices > maxSlices || slices%blockSide != 0 {
		return Shape{}, fmt.Errorf("%d depth slices: Slices must be a multiple of %d, up to %d", slices, blockSide, maxSlices)
	}
	return Shape{cmp.Or(minTilePixels, 16), cmp.Or(slices, 64)}, nil
}

// Grid is one view's uniform. See ClusterGrid in layout.wgsl.
type Grid struct {
	Unused                 [4]uint32
	GridFromWorld          mgl32.Mat4
	Origin, OriginPerPixel mgl32.Vec2
	Slope, SlopePerPixel   mgl32.Vec2
	Size                   mgl32.Vec2
	Near, Far              float32
	Blocks                 [3]uint32
	TilePixels             float32
	Elements, Bypass       uint32
	Pages, FirstPlane      uint32
}

// Divide returns the grid of a view, with no elements and no storage yet.
func (s Shape) Divide(view camera.View, width, height int) (Grid, error) {
	if min(width, height) < 1 || max(width, height) > maxPixels {
		return Grid{}, fmt.Errorf("the view is %dx%d pixels: each side must be from 1 to %d", width, height, maxPixels)
	}
	if !finite(view.ViewFromWorld) || !finite(view.ClipFromView) {
		return Grid{}, errors.New("the camera's matrices hold a NaN or an infinity")
	}
	m := view.ClipFromView
	near, far := view.Range()
	if m[0] == 0 || m[5] == 0 || !(near < far) || !view.Orthographic() && (near <= 0 || m[11] > 0) {
		return Grid{}, errors.New("ClipFromView is not a projection that looks down -Z with depth from 0 to 1")
	}

	tile := max(s.minTilePixels, ceilDiv(max(width, height), maxTiles*tileStep)*tileStep)
	g := Grid{
		Size:       mgl32.Vec2{float32(width), float32(height)},
		Near:       max(near, -Horizon),
		Far:        min(far, Horizon),
		TilePixels: float32(tile),
		Blocks: [3]uint32{
			uint32(ceilDiv(width, tile*blockSide)), uint32(ceilDiv(height, tile*blockSide)), uint32(s.slices / blockSide),
		},
	}
	var flip mgl32.Vec2
	for axis, edge := range [2]float32{-1, 1} { // of pixel zero, in normalised device coordinates
		step := -2 * edge / g.Size[axis]
		scale := m[5*axis]
		flip[axis] = float32(math.Copysign(1, float64(step*scale)))
		scale *= flip[axis]
		g.Origin[axis], g.OriginPerPixel[axis] = (edge*m[15]-m[12+axis])/scale, step*m[15]/scale
		g.Slope[axis], g.SlopePerPixel[axis] = (m[8+axis]-edge*m[11])/scale, -step*m[11]/scale
	}
	g.GridFromWorld = mgl32.Scale3D(flip[0], flip[1], -1).Mul4(view.ViewFromWorld)
	return g, nil
}

func (g *Grid) blockCount() int { return int(g.Blocks[0] * g.Blocks[1] * g.Blocks[2]) }

func finite(m mgl32.Mat4) bool {
	for _, x := range m {
		if !(mgl32.Abs(x) <= math.MaxFloat32) {
			return false
		}
	}
	return true
}

func ceilDiv(a, b int) int { return (a + b - 1) / b }
