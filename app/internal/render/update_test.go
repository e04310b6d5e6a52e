package render_test

import (
	"image"
	"image/color"
	"slices"
	"testing"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/sconce3d/sconce/app/asset"
	"github.com/sconce3d/sconce/app/internal/render/command"
	"github.com/sconce3d/sconce/app/internal/render/gpuscene/deform/deformtest"
)

func shifted(mesh *asset.Mesh, x float32) *asset.Mesh {
	moved := *mesh
	moved.Positions = slices.Clone(mesh.Positions)
	for i := range moved.Positions {
		moved.Positions[i][0] += x
	}
	return &moved
}

func updateMesh(t *testing.T, mesh, contents *asset.Mesh) {
	var u command.Updates
	u.Meshes.Set(mesh, contents)
	require.NoError(t, renderer(t).Update(u))
}

func texelOf(c color.NRGBA) *image.NRGBA {
	img := image.NewNRGBA(image.Rect(0, 0, 1, 1))
	img.SetNRGBA(0, 0, c)
	return img
}

func updateImage(t *testing.T, img *image.NRGBA, c color.NRGBA) {
	var u command.Updates
	u.Images.Set(img, texelOf(c))
	require.NoError(t, renderer(t).Update(u))
}

func TestShadowsFollowUpdates(t *testing.T) {
	mesh, mask := asset.Quad(), matte(white)
	mask.AlphaMode, mask.BaseColorMap.Image = asset.Mask, texelOf(color.NRGBA{A: 255})
	frame := underARoof(mesh, mask)
	assert.Equal(t, "####", shadedAt(t, frame))
	updateImage(t, mask.BaseColorMap.Image, color.NRGBA{})
	assert.Equal(t, "....", shadedAt(t, frame))
	updateImage(t, mask.BaseColorMap.Image, color.NRGBA{A: 255})
	updateMesh(t, mesh, shifted(sheet(3), 0.5))
	assert.Equal(t, "..##", shadedAt(t, frame))
	updateMesh(t, mesh, shifted(sheet(3), -0.5))
	assert.Equal(t, "##..", shadedAt(t, frame))
}

func TestAnUpdatedMeshHasMotionVectors(t *testing.T) {
	require.NoError(t, renderer(t).Render(headOn(1)))
	mesh := asset.Quad()
	f := temporal(headOn(motionSide)).draw(mesh, matte(white), asset.At(0, 0, 0))
	motionAtMiddle(t, f)
	for _, x := range []float32{0.125, 0.25} {
		updateMesh(t, mesh, shifted(mesh, x))
		assert.InDeltaSlice(t, []float32{-2, 0, 0}, motionAtMiddle(t, f), 0.01)
	}
	assert.InDeltaSlice(t, []float32{0, 0, 0}, motionAtMiddle(t, f), 0.01)
}

// Both figures have skins, morphs, a closed mesh and levels of detail.
func TestAnUpdatedModelLooksLikeANewOne(t *testing.T) {
	figure := func(sides int) *asset.Model {
		model := deformtest.Figure(1, 4)
		for i, from := range deformtest.Figure(1, sides).Nodes {
			model.Nodes[i].Parts = from.Parts
		}
		part := func(mesh *asset.Mesh) []asset.Part { return []asset.Part{{Mesh: mesh, Material: matte(white)}} }
		model.Nodes[0].Parts = part(shifted(asset.Cube(), float32(sides-5)))
		model.Nodes[0].Levels = []asset.Level{{Below: 0.5, Parts: part(shifted(asset.Sphere(sides), 1))}}
		return model
	}
	depths := func(model *asset.Model) []mgl32.Vec3 {
		frame := headOn(32)
		frame.Views[0].Camera.HalfHeight, frame.Views[0].Debug = 3, command.DebugDepth
		frame.Draws = []command.Draw{{Model: model, Transform: mgl32.Ident4(), Pose: playing("a", 0.5), Layers: 1}}
		return develop(t, frame, 1).Pixels
	}
	model, next := figure(4), figure(6)
	want, before := depths(next), depths(model)
	require.NotEqual(t, want, before)
	for i := range model.Nodes {
		var meshes []*asset.Mesh
		for _, part := range next.Nodes[i].AllParts() {
			meshes = append(meshes, part.Mesh)
		}
		for _, part := range model.Nodes[i].AllParts() {
			updateMesh(t, part.Mesh, meshes[0])
			meshes = meshes[1:]
		}
	}
	assert.Equal(t, want, depths(model))
}

func TestAMirrorFollowsTintsAndUpdates(t *testing.T) {
	f := beforeAMirror(1)
	glow := &f.Draws[1]
	part := glow.Model.Nodes[0].Parts[0]
	part.Material.Emissive, part.Material.EmissiveMap.Image = white.Mul(2), texelOf(color.NRGBA{255, 255, 255, 255})
	shows := func(left, right mgl32.Vec3) {
		t.Helper()
		p := develop(t, f, 1)
		near(t, left, p.at(2, 4), 0.03, "on the left")
		near(t, right, p.at(5, 4), 0.03, "on the right")
	}
	glow.Data.Tint = mgl32.Vec4{1, 0.5, 0, 1}
	shows(white, mgl32.Vec3{2, 1, 0})
	updateImage(t, part.Material.EmissiveMap.Image, color.NRGBA{0, 255, 255, 255})
	shows(white, mgl32.Vec3{0, 1, 0})
	updateMesh(t, part.Mesh, shifted(part.Mesh, -1))
	glow.Data.Tint[2] = 1
	shows(mgl32.Vec3{0, 1, 2}, white)
	glow.Copies = []asset.Transform{asset.At(0, 0, 0), asset.At(1, 0, 0)}
	for _, share := range []float32{0.5, 0.25} {
		glow.Data.CopyTints = []mgl32.Vec4{{}, {1, 1, share, 1}}
		shows(mgl32.Vec3{0, 1, 2}, mgl32.Vec3{0, 1, 2 * share})
	}
}
