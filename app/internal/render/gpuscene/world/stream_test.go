package world

import (
	"slices"
	"testing"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/sconce3d/sconce/app/asset"
	"github.com/sconce3d/sconce/app/internal/base/shared"
	"github.com/sconce3d/sconce/app/internal/render/gpuscene/geometry"
	"github.com/sconce3d/sconce/gpu/gputest"
)

// A crowd that is too small to stream is the reference.
func TestAStreamedCrowdIsPosedAndUpdatedAsAnyOther(t *testing.T) {
	quad := asset.Quad()
	for range quad.Positions {
		quad.Influences = append(quad.Influences, asset.Influence{Weight: 1})
	}
	model := asset.NewModel(quad, asset.NewMaterial(mgl32.Vec3{1, 1, 1}, 1))
	model.Nodes = append(model.Nodes, asset.Node{Parent: asset.NoParent, Transform: asset.At(0, 0, 0)})
	model.Nodes[0].Skin = &asset.Skin{Joints: []asset.Joint{{Node: 1, JointFromMesh: mgl32.Ident4()}}}
	model.Clips = []asset.Clip{{Name: "grow", Channels: []asset.Channel{{Node: 1, Property: asset.Scale, Times: []float32{0, 9}, Values: []float32{1, 1, 1, 9, 5, 2}}}}}
	copiesAt := func(x float32, count int) []asset.Transform {
		return slices.Repeat([]asset.Transform{asset.At(x, 1, 2).Turned(x, 0.5).Scaled(1, 2, 3)}, count)
	}
	r := newRig(t)
	var crowds [2]*Object
	counts := [2]int{1, FewestStreamed}
	for i, count := range counts {
		var err error
		crowds[i], err = r.Add(model, mgl32.Ident4(), copiesAt(0, count), asset.Pose{}, 1)
		require.NoError(t, err)
	}
	compare := func() {
		r.frame()
		positions := gputest.ReadBuffer[float32](t, r.culler.Vertices(geometry.PositionStream))
		var corners [2]mgl32.Vec3
		for i, o := range crowds {
			p := &o.pieces[0]
			corner := mgl32.Vec3(positions[3*r.rangeOf(p.drawn.id).BaseVertex:])
			corners[i] = mgl32.TransformCoordinate(corner, Piece{r.World, p}.Place(counts[i]-1))
		}
		assert.InDeltaSlice(t, corners[0][:], corners[1][:], 1e-4)
		assert.True(t, holds(new(grown(crowds[1].pieces[0].box, 1e-4)), &crowds[0].pieces[0].box))
	}
	for step := 1; step <= 4; step++ {
		for i, o := range crowds {
			require.NoError(t, r.Update(o, mgl32.Translate3D(0, 7, 0), copiesAt(float32(step), counts[i]), at("grow", float64(step))))
		}
		compare()
	}
	require.Equal(t, []*Object{crowds[1]}, r.streamed)

	wider := *quad
	wider.Positions = slices.Clone(quad.Positions)
	wider.Positions[0][0] -= 3
	var updates shared.Latest[asset.Mesh]
	updates.Set(quad, &wider)
	require.NoError(t, r.UpdateMeshes(&updates))
	assert.Empty(t, r.streamed)
	compare()
}
