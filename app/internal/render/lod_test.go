package render_test

import (
	"testing"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/sconce3d/sconce/app/asset"
	"github.com/sconce3d/sconce/app/internal/render/command"
)

func quadPart(material *asset.Material) []asset.Part {
	return []asset.Part{{Mesh: asset.Quad(), Material: material}}
}

func TestAViewDrawsOneLevelWithHysteresis(t *testing.T) {
	red, green, blue := mgl32.Vec3{1, 0, 0}, mgl32.Vec3{0, 1, 0}, mgl32.Vec3{0, 0, 1}
	glass := unlit(green)
	glass.BaseColor[3], glass.AlphaMode = 0.5, asset.Blend
	for _, skinned := range []bool{false, true} {
		model := modelOf(asset.Quad(), unlit(red))
		node := &model.Nodes[0]
		node.Levels = []asset.Level{{Below: 0.8, Parts: quadPart(glass)}, {Below: 0.4, Parts: quadPart(unlit(blue))}, {Below: 0.2}}
		scale := float32(1)
		if skinned {
			scale, node.Skin = 0.01, &asset.Skin{Joints: []asset.Joint{{JointFromMesh: mgl32.Scale3D(100, 100, 100)}}}
			for _, part := range node.AllParts() {
				part.Mesh.Influences = []asset.Influence{{Weight: 1}, {Weight: 1}, {Weight: 1}, {Weight: 1}}
			}
		}
		frame := headOn(15)
		for _, step := range []struct {
			size float32
			want mgl32.Vec3
		}{
			{1, red}, {0.76, red}, {0.7, green.Mul(0.5)}, {0.38, green.Mul(0.5)}, {0.3, blue},
			{0.42, blue}, {0.15, mgl32.Vec3{}}, {0.84, green.Mul(0.5)}, {0.9, red},
		} {
			side := 2 * step.size * scale
			frame.Draws = []command.Draw{{Model: model, Transform: mgl32.Scale3D(side, side, side), Layers: 1}}
			near(t, step.want, develop(t, frame, 1).at(7, 7), 0.02, "size", step.size, "skinned", skinned)
		}
	}
}

func TestACoarseLevelCastsItsOwnShadow(t *testing.T) {
	// The sun comes from the right at 45 degrees, so the shadow of a quad at x = z = 3 falls on the origin.
	sun := asset.Light{Kind: asset.Directional, Color: white, Intensity: 1}
	lit := func(levels ...asset.Level) bool {
		frame := headOn(15).draw(asset.Quad(), matte(white), wall).draw(asset.Quad(), matte(white), asset.At(3, 0, 3))
		frame.Draws[1].Model.Nodes[0].Levels = levels
		frame.shine(sun, asset.At(1, 0, 1).LookingAt(mgl32.Vec3{}))
		require.NoError(t, renderer(t).Render(frame))
		frame.Draws[1].Transform[13] += 0.01 // which makes it a mover
		return develop(t, frame, 1).at(7, 7)[0] > 0.1
	}
	assert.False(t, lit(asset.Level{Below: 1e-6}), "the finest")
	assert.True(t, lit(asset.Level{Below: 1e6}), "vanished")
	assert.False(t, lit(asset.Level{Below: 1e6, Parts: quadPart(matte(white))}), "the coarser")
}
