package asset_test

import (
	"math"
	"testing"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/sconce3d/sconce/app/asset"
)

func TestShapesFaceOutwardsAndHaveTheirVolume(t *testing.T) {
	for mesh, want := range map[*asset.Mesh]float64{
		asset.Cube(): 1, asset.Sphere(128): math.Pi / 6, asset.Cylinder(128): math.Pi / 4, asset.Torus(128, 0.2): 2 * math.Pi * math.Pi * 0.4 * 0.01,
	} {
		require.NoError(t, mesh.Validate())
		var volume float64
		for i := 0; i < len(mesh.Indices); i += 3 {
			a, b, c := mesh.Positions[mesh.Indices[i]], mesh.Positions[mesh.Indices[i+1]], mesh.Positions[mesh.Indices[i+2]]
			volume += float64(a.Dot(b.Cross(c))) / 6
			require.Greater(t, b.Sub(a).Cross(c.Sub(a)).Normalize().Dot(mesh.Normals[mesh.Indices[i]]), float32(0.99))
		}
		assert.InEpsilon(t, want, volume, 0.005)
	}
}

func TestAimRecoversALookWithoutItsScale(t *testing.T) {
	looking := asset.At(1, 2, 3).LookingAt(mgl32.Vec3{3, 5, -3})
	for _, got := range []asset.Transform{looking, asset.Aim(looking.Scaled(-2, 3, 4).Matrix())} {
		assert.Less(t, got.Forward().Sub(mgl32.Vec3{2, 3, -6}.Mul(1.0/7)).Len(), float32(1e-6))
		assert.InDelta(t, 0, got.Matrix().Col(0).Y(), 1e-6)
	}
}
