package geometry

import (
	"slices"
	"testing"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/stretchr/testify/assert"

	"github.com/sconce3d/sconce/app/asset"
)

// withCube adds a cube to a mesh. A negative size turns it inside out.
func withCube(mesh *asset.Mesh, x, size float32) *asset.Mesh {
	cube := asset.Cube()
	for _, index := range cube.Indices {
		mesh.Indices = append(mesh.Indices, index+uint32(len(mesh.Positions)))
	}
	for _, p := range cube.Positions {
		mesh.Positions = append(mesh.Positions, p.Mul(size).Add(mgl32.Vec3{x, 0, 0}))
	}
	return mesh
}

func TestWhatIsSolid(t *testing.T) {
	open, twisted := asset.Cube(), asset.Cube()
	open.Indices = open.Indices[3:]
	slices.Reverse(twisted.Indices[:3])
	for name, c := range map[string]struct {
		mesh  *asset.Mesh
		solid bool
	}{
		"a cube":                  {asset.Cube(), true},
		"two, far apart":          {withCube(asset.Cube(), 1e5, 1), true},
		"a quad":                  {asset.Quad(), false},
		"a cube with a hole":      {open, false},
		"one face reversed":       {twisted, false},
		"a room":                  {withCube(&asset.Mesh{}, 0, -1), false},
		"a room beside more rock": {withCube(asset.Cube(), 3, -0.5), false},
	} {
		assert.Equal(t, c.solid, Solid(c.mesh), name)
	}
}
