package rehearsal

import (
	"image"
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/sconce3d/sconce/app/asset"
	"github.com/sconce3d/sconce/app/internal/render/gpuscene/world"
	"github.com/sconce3d/sconce/app/internal/render/particle"
	"github.com/sconce3d/sconce/particles"
)

// standIn returns a model of a few triangles that is of the same kind as a part, and has its material.
func standIn(kind world.Kind, part asset.Part) *asset.Model {
	mesh := asset.Cube()
	if kind.Coarse {
		mesh = asset.Sphere(8)
	}
	if !kind.Solid {
		mesh.Indices = mesh.Indices[:len(mesh.Indices)/12*6] // whole triangles, and whole lines
	}
	vertices := len(mesh.Positions)
	mesh.Topology, mesh.Tangents = part.Mesh.Topology, nil
	if len(part.Mesh.Normals) == 0 {
		mesh.Normals = nil
	}
	if len(part.Mesh.Tangents) > 0 {
		mesh.Tangents = slices.Repeat([]mgl32.Vec4{{1, 0, 0, 1}}, vertices)
	}
	if len(part.Mesh.Colors) > 0 {
		mesh.Colors = slices.Repeat([]mgl32.Vec4{{1, 1, 1, 1}}, vertices)
	}
	model := asset.NewModel(mesh, part.Material)
	if kind.Deforms { // one pass both skins and morphs
		mesh.Morphs, model.Nodes[0].Weights = []asset.Morph{{Positions: []asset.Offset{{By: mgl32.Vec3{0.1}}}}}, []float32{1}
	}
	return model
}

// standInSystem returns a system with one emitter of a kind. Its particles are billboards if model is nil.
func standInSystem(number byte, kind emitterKind, model *asset.Model) (*particles.System, []particle.Look) {
	look, e := particle.Look{Model: model}, particles.Emitter{
		Bursts: []particles.Burst{{Count: 2}}, Size: particles.Range{Min: 0.5, Max: 0.5}, Offset: mgl32.Vec3{0, 0, 1},
		Shadows: kind.shadows, Collision: particles.Collision{Depth: kind.collides}, Billboard: particles.Billboard{Lit: kind.lit},
	}
	if model != nil {
		e.Mesh = "mesh"
	} else if kind.pictured {
		e.Billboard.Texture, look.Image = "picture", image.NewNRGBA(image.Rect(0, 0, 4, 4))
	}
	return &particles.System{GUID: particles.GUID{number}, Emitters: []particles.Emitter{e}}, []particle.Look{look}
}
