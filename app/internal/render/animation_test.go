package render_test

import (
	"math"
	"slices"
	"testing"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/go-gl/mathgl/mgl64"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/sconce3d/sconce/app/asset"
	"github.com/sconce3d/sconce/app/internal/render/command"
	"github.com/sconce3d/sconce/app/internal/render/gpuscene/deform/deformtest"
)

func playing(clip string, seconds float64) asset.Pose {
	return asset.Pose{Play: asset.Play{Clip: clip, Seconds: seconds, Once: true}}
}

// slide is a clip that takes a node from one place to another in a second.
func slide(node int, from, to mgl32.Vec3) []asset.Clip {
	return []asset.Clip{{Name: "slide", Channels: []asset.Channel{{Node: node, Times: []float32{0, 1}, Values: slices.Concat(from[:], to[:])}}}}
}

func TestAMeshDeformedIntoViewIsDrawn(t *testing.T) {
	const away = 100
	for _, alpha := range []asset.AlphaMode{asset.Opaque, asset.Blend} {
		quad, paint := asset.Quad(), unlit(white)
		paint.AlphaMode, quad.Morphs = alpha, make([]asset.Morph, 1)
		for i := range quad.Positions {
			quad.Positions[i][0] += away
			quad.Influences = append(quad.Influences, asset.Influence{Weight: 1})
			quad.Morphs[0].Positions = append(quad.Morphs[0].Positions, asset.Offset{Vertex: uint32(i), By: mgl32.Vec3{away, 0, 0}})
		}
		skinned, morphed := asset.NewModel(quad, paint), asset.NewModel(quad, paint)
		skinned.Nodes = append(skinned.Nodes, asset.Node{Parent: asset.NoParent, Transform: asset.At(0, 0, 0)})
		skinned.Nodes[0].Skin = &asset.Skin{Joints: []asset.Joint{{Node: 1, JointFromMesh: mgl32.Ident4()}}}
		skinned.Nodes[0].Transform = asset.At(0, away, 0)
		skinned.Clips = slide(1, mgl32.Vec3{}, mgl32.Vec3{-away, 0, 0})
		morphed.Nodes[0].Weights = []float32{0}
		morphed.Clips = []asset.Clip{{Name: "slide", Channels: []asset.Channel{{Property: asset.Weights, Times: []float32{0, 1}, Values: []float32{0, -1}}}}}

		for _, model := range []*asset.Model{skinned, morphed} {
			for _, seconds := range []float32{0, 1, 0} {
				frame := headOn(8)
				frame.Draws = []command.Draw{{Model: model, Transform: mgl32.Ident4(), Pose: playing("slide", float64(seconds)), Layers: 1}}
				near(t, white.Mul(seconds), develop(t, frame, 1).at(4, 4), 0.002, alpha, seconds)
			}
		}
	}
}

// The figures are smooth, flat, blended and mirrored, and the view cuts through them.
func TestAPosedFigureLooksLikeItsBakedMeshes(t *testing.T) {
	for seed := range uint64(6) {
		model, pose := deformtest.Figure(seed, 8), playing("a", 0.7)
		part := model.Nodes[len(model.Nodes)-1].Parts[0]
		if seed%3 == 1 {
			part.Mesh.Normals, part.Mesh.Tangents = nil, nil
		} else if seed%3 == 2 {
			part.Material.AlphaMode, part.Material.BaseColor[3] = asset.Blend, 0.5
			model.Nodes[len(model.Nodes)-1].Parts, model.Nodes[len(model.Nodes)-2].Parts = nil, nil // boxes decide the order of several
		}
		if seed >= 3 {
			model.Nodes[0].Transform.Scale[0] = -1
		}
		frame := headOn(48).shine(asset.Light{Kind: asset.Directional, Color: white, Intensity: 3, NoShadow: true}, asset.At(0, 0, 0).Turned(0.5, -0.5))
		frame.Draws = []command.Draw{{Model: model, Transform: mgl32.Ident4(), Pose: playing("b", 0.1), Layers: 1}}
		develop(t, frame, 1)
		frame.Draws[0].Pose = pose
		settle(t, frame)
		got := develop(t, frame, 1)
		frame.Disable = command.Culling
		require.True(t, slices.Equal(got.Pixels, develop(t, frame, 1).Pixels), "seed %d: culling changes the picture", seed)

		frame.Draws = nil
		for _, baked := range deformtest.Bake(model, pose, mgl64.Vec3{}) {
			frame.draw(baked.Mesh, baked.Material, asset.At(0, 0, 0))
		}
		lit, different := 0, 0
		for i, want := range develop(t, frame, 1).Pixels {
			if want[0] > 0.05 {
				lit++
			}
			if want.Sub(got.Pixels[i]).Len() > 0.03 {
				different++
			}
		}
		assert.Greater(t, lit, 100, "seed %d", seed)
		assert.LessOrEqual(t, different, 3, "seed %d: only an edge may fall on the other side of a pixel's centre", seed)
	}
}

func TestALightFollowsItsNode(t *testing.T) {
	lamp := &asset.Model{Clips: slide(0, mgl32.Vec3{0, 0, 1}, mgl32.Vec3{0, 0, 3}), Nodes: []asset.Node{
		{Parent: asset.NoParent, Transform: asset.At(0, 0, 0)},
		{Transform: asset.At(0, 0, 1), Light: &asset.Light{Color: white, Intensity: math.Pi}},
	}}
	frame := headOn(9).draw(asset.Quad(), matte(white), wall)
	frame.Draws = append(frame.Draws, command.Draw{ID: 1, Model: lamp, Transform: mgl32.Ident4()})
	for _, metres := range []float32{2, 3, 4} {
		frame.Draws[1].Pose = playing("slide", float64(metres-2)/2)
		near(t, white.Mul(1/(metres*metres)), develop(t, frame, 1).at(4, 4), 0.005, metres)
	}
	frame.Draws[1].Pose.Clip = "swing"
	assert.ErrorContains(t, renderer(t).Render(frame), `draw 1: no animation is named "swing": the model has "slide"`)
}
