package asset_test

import (
	"testing"

	"github.com/go-gl/mathgl/mgl64"
	"github.com/stretchr/testify/assert"

	"github.com/sconce3d/sconce/app/asset"
	"github.com/sconce3d/sconce/app/internal/render/gpuscene/deform/deformtest"
	"github.com/sconce3d/sconce/gpu/aabb"
)

func TestBoundsAreThoseOfTheSkinnedVertices(t *testing.T) {
	for seed := range uint64(8) {
		model, pose := deformtest.Figure(seed, 8), asset.Pose{Play: asset.Play{Clip: "a", Seconds: 0.4}}
		model.Nodes[len(model.Nodes)-1].Parts = nil // a turned box is not tight
		want := aabb.Empty()
		for _, part := range deformtest.Bake(model, pose, mgl64.Vec3{}) {
			want = want.Union(part.Mesh.Bounds())
		}
		got := model.Bounds(pose)
		assert.InDelta(t, 0, got.Min.Sub(want.Min).Len()+got.Max.Sub(want.Max).Len(), 1e-5)
	}
}
