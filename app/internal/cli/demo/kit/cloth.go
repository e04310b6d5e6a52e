package kit

import (
	"github.com/go-gl/mathgl/mgl32"

	"github.com/sconce3d/sconce/app/asset"
)

// Banner returns a swallow-tailed cloth that hangs in folds from the X axis. Its UVs run from 0 to 1.
func Banner(width, length float32) *asset.Mesh {
	const columns, rows = 16, 10
	return Sheet(columns, rows, func(column, row int) (mgl32.Vec3, mgl32.Vec2) {
		across, down := float32(column)/columns-0.5, 1-float32(row)/rows
		fold, _ := Circle(2.2*across + 0.5*down)
		_, billow := Circle(0.7 * down)
		drop := down*length - Smooth(0.9, 1, down)*0.08*length*(1-2*mgl32.Abs(across))
		return mgl32.Vec3{width * across * (1 - 0.06*down), -drop, width * (0.06*fold*Smooth(-0.2, 1, down) + 0.06*billow)}, mgl32.Vec2{across + 0.5, down}
	})
}

// Woven returns a double-sided cloth with a border and a row of lozenges, for a strip whose UVs run from 0 to 1.
func Woven(field, trim uint32, lozenges int) *asset.Material {
	ground, thread := asset.SRGB(field), asset.SRGB(trim)
	m := Paint(256, 1, func(u, v float32) Texel {
		line := func(at, middle, half float32) float32 { return Smooth(half+0.006, half-0.006, mgl32.Abs(at-middle)) }
		_, along := cell(mgl32.Clamp((v-0.07)/0.86, 0, 1), lozenges) // clear of a banner's tail
		across := mgl32.Abs(u - 0.5)
		lozenge, edge := across+0.7*mgl32.Abs(along-0.5), max(across, 0.5-float32(lozenges)*min(v, 1-v))
		pattern := max(line(edge, 0.43, 0.022), line(edge, 0.375, 0.007), line(lozenge, 0.2, 0.014), line(lozenge, 0, 0.07))
		return Texel{Color: Mix(ground, thread, pattern).Mul(0.85 + 0.3*Noise(u, v, 16, 32))}
	})
	m.DoubleSided, m.Specular, m.NormalMap, m.MetallicRoughnessMap = true, 0, asset.Map{}, asset.Map{}
	return m
}
