package query

import (
	"math"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/sconce3d/sconce/app/asset"
)

// solid reports whether a material shows at a point of a triangle, where its second and third corners have some weights.
func (s *search) solid(m *asset.Material, mesh *asset.Mesh, triangle int, u, v float64) bool {
	if m.AlphaMode == asset.Opaque {
		return true
	}
	var uv mgl32.Vec2
	var tint float32
	for i, weight := range [3]float32{float32(1 - u - v), float32(u), float32(v)} {
		vertex := mesh.Indices[3*triangle+i]
		if uvs := mesh.UVs[m.BaseColorMap.UVSet&1]; len(uvs) > 0 {
			uv = uv.Add(uvs[vertex].Mul(weight))
		}
		if len(mesh.Colors) > 0 {
			tint += (1 - mesh.Colors[vertex][3]) * weight
		}
	}
	colors := m.BaseColorMap
	colors.Image = s.images.Of(colors.Image)
	alpha := m.BaseColor[3] * (1 - tint) * alphaAt(&colors, uv)
	if m.AlphaMode == asset.Mask {
		return alpha >= m.AlphaCutoff
	}
	return alpha > 0
}

// alphaAt reads a map's finest level, as the renderer does from near.
func alphaAt(m *asset.Map, uv mgl32.Vec2) float32 {
	if m.Image == nil || m.Target != nil || m.Image.Rect.Empty() {
		return 1
	}
	if m.Transform != nil {
		uv = m.Transform.Mul3x1(uv.Vec3(1)).Vec2()
	}
	rect := m.Image.Rect
	x, y := float64(uv[0])*float64(rect.Dx())-0.5, float64(uv[1])*float64(rect.Dy())-0.5
	if m.Sampler.NearestMag {
		x, y = math.Floor(x+0.5), math.Floor(y+0.5)
	}
	left, top := math.Floor(x), math.Floor(y)
	texel := func(x, y float64) float64 {
		return float64(m.Image.NRGBAAt(rect.Min.X+wrap(int(x), rect.Dx(), m.Sampler.WrapU), rect.Min.Y+wrap(int(y), rect.Dy(), m.Sampler.WrapV)).A)
	}
	row := func(y float64) float64 { return texel(left, y) + (texel(left+1, y)-texel(left, y))*(x-left) }
	upper := row(top)
	return float32((upper + (row(top+1)-upper)*(y-top)) / 255)
}

func wrap(texel, size int, mode asset.Wrap) int {
	switch mode {
	case asset.Clamp:
		return min(max(texel, 0), size-1)
	case asset.Mirror:
		texel = wrap(texel, 2*size, asset.Repeat)
		return min(texel, 2*size-1-texel)
	}
	return (texel%size + size) % size
}
