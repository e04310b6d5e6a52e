package world

import (
	"testing"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/sconce3d/sconce/app/asset"
)

func TestLevelsShareInstancesAndLeaveNothingBehind(t *testing.T) {
	r, material := newRig(t), asset.NewMaterial(mgl32.Vec3{1, 1, 1}, 1)
	wide := asset.Part{Mesh: asset.Cube(), Material: material}
	model := asset.NewModel(asset.Quad(), material)
	model.Nodes[0].Copies = []asset.Transform{asset.At(0, 0, 0), asset.At(4, 0, 0)}
	model.Nodes[0].Levels = []asset.Level{{Below: 0.5, Parts: []asset.Part{wide, wide}}, {Below: 0.1, Parts: []asset.Part{wide}}}

	o, err := r.Add(model, mgl32.Ident4(), make([]asset.Transform, 3), asset.Pose{}, 1)
	require.NoError(t, err)
	assert.Equal(t, 3*2*2, r.instances.Len(), "as many as the level with the most parts needs")
	require.NoError(t, r.Update(o, mgl32.Translate3D(0, 0, 1), []asset.Transform{asset.At(0, 2, 0)}, asset.Pose{}))
	assert.Equal(t, 2*2, r.instances.Len())
	assert.Equal(t, asset.Box{Min: mgl32.Vec3{-0.5, 1.5, 0.5}, Max: mgl32.Vec3{4.5, 2.5, 1.5}}, o.pieces[0].box)

	r.Remove(o) // which panics if a mesh is still in a LOD
	assert.Zero(t, r.instances.Len())
	assert.Empty(t, r.casters.casts)
}

func BenchmarkMoving100kCopies(b *testing.B) {
	r, copies := newRig(b), make([]asset.Transform, 100_000)
	o, err := r.Add(asset.NewModel(asset.Quad(), asset.NewMaterial(mgl32.Vec3{}, 1)), mgl32.Ident4(), copies, asset.Pose{}, 1)
	require.NoError(b, err)
	b.ReportAllocs()
	for tick := float32(0); b.Loop(); tick++ {
		for i := range copies {
			copies[i] = asset.At(float32(i), tick, 0)
		}
		require.NoError(b, r.Update(o, mgl32.Ident4(), copies, asset.Pose{}))
		r.TakeCasters()
		r.frame()
	}
}
