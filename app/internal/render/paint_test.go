package render_test

import (
	"image/color"
	"math"
	"testing"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/stretchr/testify/assert"

	"github.com/sconce3d/sconce/app/asset"
	"github.com/sconce3d/sconce/decalfx"
)

func TestPaintIsLitLikeTheSurface(t *testing.T) {
	glass, glowing := matte(pureRed), matte(pureRed)
	glass.AlphaMode, glowing.Emissive = asset.Blend, pureBlue
	for name, m := range map[string]*asset.Material{"solid": matte(pureRed), "blended": glass, "unlit": unlit(pureRed), "emissive": glowing} {
		frame := headOn(8).shine(slantingSun, fromTheRight).draw(asset.Quad(), m, wall)
		want := develop(t, frame, 1)
		got := develop(t, frame.project(decalfx.Projector{
			WorldFromShape: rightHalf.Matrix(), Fade: 0.25, Paint: decalfx.Paint{Color: true}, Source: decalfx.Source{Color: pureGreen.Vec4(1)},
		}), 1)
		near(t, want.at(3, 4), got.at(3, 4), 0, name)
		near(t, mgl32.Vec3{0.25, 0.75, 0}.Add(m.Emissive), got.at(4, 4), 0.01, name)
	}
}

func TestPaintKeepsToWhatItReaches(t *testing.T) {
	frame := headOn(8).draw(asset.Quad(), unlit(pureRed), wall).draw(asset.Quad(), unlit(pureBlue), asset.At(1, 0, 0.5).Scaled(2, 2, 2))
	frame.Draws[1].Layers = 2
	p := decalfx.Projector{WorldFromShape: wall.Matrix(), Paint: decalfx.Paint{Color: true}, Source: decalfx.Source{Color: pureGreen.Vec4(1)}}
	for reaches, want := range [][2]mgl32.Vec3{{pureGreen, pureGreen}, {pureGreen, pureBlue}, {pureRed, pureGreen}} {
		p.Reaches = decalfx.Layers(reaches)
		frame.Projectors = []decalfx.Projector{p}
		got := develop(t, frame, 1)
		near(t, want[0], got.at(3, 4), 0.01, reaches)
		near(t, want[1], got.at(4, 4), 0.01, reaches)
	}
}

func TestPaintChangesNormalAndRoughness(t *testing.T) {
	lit := func(m *asset.Material, paint decalfx.Paint) mgl32.Vec3 {
		frame := headOn(4).shine(slantingSun, fromTheRight).draw(asset.Quad(), m, wall)
		return develop(t, frame.project(decalfx.Projector{WorldFromShape: wall.Matrix(), Paint: paint}), 1).at(2, 2)
	}
	towardsSun := decalfx.NewDataImage(imageOf(1, color.NRGBA{R: 218, G: 128, B: 218, A: 255}))
	near(t, white.Mul(math.Sqrt2), lit(matte(white), decalfx.Paint{Normals: towardsSun}), 0.01)

	want := lit(asset.NewMaterial(mgl32.Vec3{}, 0.4), decalfx.Paint{})
	assert.NotEqual(t, want, lit(asset.NewMaterial(mgl32.Vec3{}, 1), decalfx.Paint{}))
	near(t, want, lit(asset.NewMaterial(mgl32.Vec3{}, 1), decalfx.Paint{Roughness: 0.4}), 0.001)
}
