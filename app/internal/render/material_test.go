package render_test

import (
	"image"
	"image/color"
	"math"
	"slices"
	"testing"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/stretchr/testify/assert"

	"github.com/sconce3d/sconce/app/asset"
	"github.com/sconce3d/sconce/app/internal/render/command"
	"github.com/sconce3d/sconce/app/internal/render/gpuscene/material"
)

func imageOf(width int, texels ...color.NRGBA) *image.NRGBA {
	img := image.NewNRGBA(image.Rect(0, 0, width, len(texels)/width))
	for i, texel := range texels {
		img.SetNRGBA(i%width, i/width, texel)
	}
	return img
}

var (
	red, green, blue = mgl32.Vec3{1, 0, 0}, mgl32.Vec3{0, 1, 0}, mgl32.Vec3{0, 0, 1}
	// sRGB 188 is a half.
	quarters = imageOf(2, color.NRGBA{255, 0, 0, 255}, color.NRGBA{0, 255, 0, 255}, color.NRGBA{0, 0, 255, 0}, color.NRGBA{188, 188, 188, 255})
	grey     = white.Mul(0.503)
)

func TestMapsLieAsTheirUVsSay(t *testing.T) {
	mesh := asset.Quad()
	mesh.UVs[1] = slices.Clone(mesh.UVs[0])
	slices.Reverse(mesh.UVs[1]) // upside down
	shifted := mgl32.Translate2D(1, 0)
	for name, c := range map[string]struct {
		source asset.Map
		want   []mgl32.Vec3
	}{
		"upright":    {asset.Map{}, []mgl32.Vec3{red, green, blue, grey}},
		"second set": {asset.Map{UVSet: 1}, []mgl32.Vec3{blue, grey, red, green}},
		"repeat":     {asset.Map{Transform: &shifted}, []mgl32.Vec3{red, green, blue, grey}},
		"clamp":      {asset.Map{Transform: &shifted, Sampler: asset.Sampler{WrapU: asset.Clamp}}, []mgl32.Vec3{green, green, grey, grey}},
		"mirror":     {asset.Map{Transform: &shifted, Sampler: asset.Sampler{WrapU: asset.Mirror}}, []mgl32.Vec3{green, red, grey, blue}},
	} {
		m := unlit(white)
		m.BaseColorMap = c.source
		m.BaseColorMap.Image, m.BaseColorMap.Sampler.NearestMag = quarters, true
		got := develop(t, headOn(4).draw(mesh, m, wall), 1)
		for i, want := range c.want {
			near(t, want, got.at(i%2*3, i/2*3), 0.005, name, i)
		}
	}
}

func TestAlphaModes(t *testing.T) {
	for mode, want := range map[asset.AlphaMode][2]mgl32.Vec3{
		asset.Opaque: {red, blue}, asset.Mask: {red, white}, asset.Blend: {{1, 0.25, 0.25}, white},
	} {
		m := unlit(white)
		m.AlphaMode, m.BaseColor[3], m.BaseColorMap = mode, 0.75, asset.Map{Image: quarters, Sampler: asset.Sampler{NearestMag: true}}
		frame := headOn(4).draw(asset.Quad(), m, wall)
		frame.Sky = asset.UniformSky(white)
		got := develop(t, frame, 1)
		near(t, want[0], got.at(0, 0), 0.005, mode)
		near(t, want[1], got.at(0, 3), 0.005, mode)
	}
}

func TestMipmapsAverageLightAtOddSizes(t *testing.T) {
	texels := slices.Repeat([]color.NRGBA{{A: 255}}, 35)
	for i := range 7 {
		texels[4+5*i] = color.NRGBA{255, 255, 255, 255} // the last column of five
	}
	tiled := mgl32.Scale2D(100, 100)
	m := unlit(white)
	m.BaseColorMap = asset.Map{Image: imageOf(5, texels...), Transform: &tiled}
	near(t, white.Mul(0.2), develop(t, headOn(2).draw(asset.Quad(), m, wall), 1).at(0, 0), 0.02)
}

func TestNormalMapsAgreeWithAndWithoutTangents(t *testing.T) {
	m := matte(white)
	m.DoubleSided, m.NormalMap.Image = true, imageOf(1, color.NRGBA{191, 170, 230, 255})
	n := mgl32.Vec3{191, 170, 230}.Mul(2.0 / 255).Sub(white).Normalize()
	supplied, flat := asset.Quad(), asset.Quad()
	supplied.Tangents, flat.Normals = slices.Repeat([]mgl32.Vec4{{1, 0, 0, 1}}, 4), nil
	for kind, mesh := range []*asset.Mesh{asset.Quad(), supplied, flat} {
		for _, c := range []struct {
			at   asset.Transform
			want mgl32.Vec3
		}{
			{wall, n},
			{wall.Scaled(-2, 2, 2), mgl32.Vec3{-n[0], n[1], n[2]}},
			{wall.Turned(math.Pi, 0), mgl32.Vec3{n[0], -n[1], n[2]}}, // the back: the front's normal, reversed
		} {
			frame := headOn(4).draw(mesh, m, c.at)
			frame.Views[0].Debug = command.DebugNormal
			near(t, c.want, develop(t, frame, 1).at(1, 1).Mul(2).Sub(white), 0.005, kind, c.at)
		}
	}
}

func TestEachMapDrivesItsOwnFactor(t *testing.T) {
	build := func(m *asset.Material) picture {
		frame := headOn(6).draw(asset.Quad(), m, wall).shine(asset.Light{Color: white, Intensity: 1}, asset.At(0, 0, 1))
		frame.Sky = asset.UniformSky(white.Mul(0.2))
		return develop(t, frame, 1)
	}
	mapped := asset.NewMaterial(white, 1)
	mapped.Metallic, mapped.Emissive, mapped.OcclusionStrength = 1, white.Mul(0.1), 0
	for _, source := range material.Maps(mapped) {
		source.Image = imageOf(1, color.NRGBA{255, 188, 51, 102})
	}
	mapped.NormalMap.Image = nil
	tint := mgl32.Vec3{1, 0.503, 0.0331}
	plain := asset.NewMaterial(tint, 188.0/255)
	plain.Metallic, plain.Emissive, plain.Specular, plain.SpecularColor = 0.2, tint.Mul(0.1), 0.4, tint
	want := build(plain)
	for i, pixel := range build(mapped).Pixels {
		near(t, want.Pixels[i], pixel, 0.01)
	}

	occluded := matte(white)
	occluded.OcclusionMap.Image, occluded.OcclusionStrength = imageOf(1, color.NRGBA{R: 51}), 0.5
	near(t, white.Mul(0.2*0.4), build(matte(white)).at(0, 0).Sub(build(occluded).at(0, 0)), 0.02)
}

func TestBackFacesLinesPointsAndVertexColours(t *testing.T) {
	line := &asset.Mesh{
		Topology: asset.Lines, Indices: []uint32{0, 1},
		Positions: []mgl32.Vec3{{-1, 0.75, 0}, {1, 0.75, 0}}, Colors: []mgl32.Vec4{{1, 0, 0, 1}, {1, 0, 0, 1}},
	}
	point := &asset.Mesh{Topology: asset.Points, Indices: []uint32{0}, Positions: []mgl32.Vec3{{0.25, -0.25, 0}}}
	frame := headOn(4).draw(line, matte(white), asset.At(0, 0, 0)).draw(point, matte(green), asset.At(0, 0, 0)).
		draw(asset.Quad(), unlit(blue), wall.Turned(math.Pi, 0))
	got := develop(t, frame, 1)
	assert.Equal(t, []mgl32.Vec3{red, green, {}}, []mgl32.Vec3{got.at(1, 0), got.at(2, 2), got.at(1, 2)})
}
