package scenefile

import (
	"github.com/go-gl/mathgl/mgl32"

	"github.com/sconce3d/sconce/app/asset"
)

// divided cuts each face of a cube or a quad into a grid, which gives a vertex hook something to move.
// A vertex on an edge is exactly the same on both faces, so that they cannot crack.
func divided(faces *asset.Mesh, segments int) *asset.Mesh {
	if segments == 1 {
		return faces
	}
	mesh, row := &asset.Mesh{}, uint32(segments+1)
	along := func(step int) float32 { return float32(2*step-segments) / float32(2*segments) }
	for first := 0; first < len(faces.Positions); first += 4 {
		corners := faces.Positions[first:]
		centre, right, up := corners[0].Add(corners[2]).Mul(0.5), corners[1].Sub(corners[0]), corners[3].Sub(corners[0])
		for y := range segments + 1 {
			for x := range segments + 1 {
				if here := uint32(len(mesh.Positions)); x < segments && y < segments {
					mesh.Indices = append(mesh.Indices, here, here+1, here+row+1, here, here+row+1, here+row)
				}
				mesh.Positions = append(mesh.Positions, centre.Add(right.Mul(along(x))).Add(up.Mul(along(y))))
				mesh.Normals = append(mesh.Normals, faces.Normals[first])
				mesh.UVs[0] = append(mesh.UVs[0], mgl32.Vec2{0.5 + along(x), 0.5 - along(y)})
			}
		}
	}
	return mesh
}
