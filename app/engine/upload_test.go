package engine

import (
	"testing"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/stretchr/testify/assert"

	"github.com/sconce3d/sconce/app/asset"
)

func TestUploadStepsTakeEachMeshAndMaterialOnce(t *testing.T) {
	red, blue := asset.NewMaterial(mgl32.Vec3{1, 0, 0}, 1), asset.NewMaterial(mgl32.Vec3{0, 0, 1}, 1)
	model := &asset.Model{}
	for i := range 10 {
		mesh := &asset.Mesh{Positions: make([]mgl32.Vec3, stepVertices/4)}
		for range 100 {
			model.Nodes = append(model.Nodes, asset.Node{Parts: []asset.Part{{Mesh: mesh, Material: red}}})
		}
		if i == 9 {
			model.Nodes = append(model.Nodes, asset.Node{Parts: []asset.Part{{Mesh: mesh, Material: blue}}})
		}
	}
	up := upload{source: model}
	var steps []int
	for parts := up.nextParts(); len(parts) > 0; parts = up.nextParts() {
		steps = append(steps, len(parts))
	}
	assert.Equal(t, []int{1, 4, 4, 2}, steps)
}
