package kit

import (
	"math"
	"testing"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/sconce3d/sconce/app/asset"
)

func ring(t float32) mgl32.Vec3 {
	cos, sin := Circle(t)
	return mgl32.Vec3{cos, sin, 0}
}

func triangles(mesh *asset.Mesh, visit func(corners []uint32, doubleArea mgl32.Vec3)) {
	for i := 0; i < len(mesh.Indices); i += 3 {
		corners := mesh.Indices[i : i+3]
		a, b, c := mesh.Positions[corners[0]], mesh.Positions[corners[1]], mesh.Positions[corners[2]]
		visit(corners, b.Sub(a).Cross(c.Sub(a)))
	}
}

func TestClosedMeshesHoldTheirVolume(t *testing.T) {
	for want, mesh := range map[float64]*asset.Mesh{
		2 * math.Pi:                  Lathe(128, mgl32.Vec2{0, 0}, mgl32.Vec2{1, 0}, mgl32.Vec2{1, 2}, mgl32.Vec2{0, 2}),
		2 * math.Pi * math.Pi * 0.04: Tube(128, 0.2, ring),
		6:                            roundedBox(mgl32.Vec3{1, 2, 3}, 0.02),
	} {
		var volume float32
		triangles(mesh, func(corners []uint32, doubleArea mgl32.Vec3) {
			volume += mesh.Positions[corners[0]].Dot(doubleArea) / 6
		})
		assert.InEpsilon(t, want, volume, 0.02)
	}
}

func TestNormalsFaceAsTheirTrianglesDo(t *testing.T) {
	for name, mesh := range map[string]*asset.Mesh{
		"disc": Lathe(8, mgl32.Vec2{1, 0}, mgl32.Vec2{0, 0}), "tube": Tube(32, 0.2, ring), "box": roundedBox(mgl32.Vec3{1, 2, 3}, 0.1),
		"column": Column(4, 0.3), "arch": Arch(2, 1.5, 0.5), "vault": Vault(4),
	} {
		require.NoError(t, mesh.Validate(), name)
		worst := float32(1)
		triangles(mesh, func(corners []uint32, doubleArea mgl32.Vec3) {
			for _, corner := range corners {
				worst = min(worst, mesh.Normals[corner].Dot(doubleArea.Normalize()))
			}
		})
		assert.Greater(t, worst, float32(0.5), name)
	}
}
