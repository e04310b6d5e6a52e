// Package world keeps what there is to draw: it turns models into instances and lights that stay on
// the GPU until they are moved or removed.
package world

import (
	"fmt"

	"github.com/sconce3d/sconce/app/asset"
	"github.com/sconce3d/sconce/app/internal/geometry"
	"github.com/sconce3d/sconce/app/internal/lights"
	"github.com/sconce3d/sconce/app/internal/material"
	"github.com/sconce3d/sconce/app/internal/shared"
	"github.com/sconce3d/sconce/instancing"
)

// World fills the three tables that the passes read.
type World struct {
	instances *instancing.Scene
	materials *material.Store
	lights    *lights.Table

	meshes shared.Table[*asset.Mesh, mesh]
	models shared.Table[*asset.Model, [][]part]

	blended, screens map[instancing.Handle]*part
}

type mesh struct {
	id     instancing.MeshID
	bounds asset.Box
}

// part is an asset.Part that is on the GPU.
type part struct {
	source   asset.Part
	mesh     mesh
	material material.ID
	variant  material.Variant
	targets  []*asset.Target // that it shows
}

// New returns an empty world.
func New(instances *instancing.Scene, materials *material.Store, table *lights.Table) *World {
	return &World{
		instances: instances, materials: materials, lights: table,
		blended: map[instancing.Handle]*part{}, screens: map[instancing.Handle]*part{},
	}
}

// Hold puts a model's meshes and materials on the GPU, and keeps them there until a matching Drop,
// whether or not an object shows them. The model must not change meanwhile.
func (w *World) Hold(model *asset.Model) error {
	_, err := w.acquire(model)
	return err
}

// Drop undoes a Hold.
func (w *World) Drop(model *asset.Model) { w.models.Drop(model, w.dropParts) }

// acquire returns the parts of each node.
func (w *World) acquire(model *asset.Model) ([][]part, error) {
	return w.models.Acquire(model, func() ([][]part, error) {
		if err := model.Validate(); err != nil {
			return nil, err
		}
		parts := make([][]part, len(model.Nodes))
		for i := range model.Nodes {
			for _, source := range model.Nodes[i].Parts {
				p, err := w.acquirePart(source)
				if err != nil {
					w.dropParts(parts)
					return nil, fmt.Errorf("node %d (%q): %w", i, model.Nodes[i].Name, err)
				}
				parts[i] = append(parts[i], p)
			}
		}
		return parts, nil
	})
}

func (w *World) acquirePart(source asset.Part) (p part, err error) {
	p.source, p.variant, p.targets = source, material.VariantOf(source), targetsOf(source.Material)
	p.mesh, err = w.meshes.Acquire(source.Mesh, func() (mesh, error) {
		if err := source.Mesh.Validate(); err != nil {
			return mesh{}, err
		}
		packed := geometry.Pack(source.Mesh)
		id, err := w.instances.AddMesh(packed)
		return mesh{id, asset.Box{Min: packed.Min, Max: packed.Max}}, err
	})
	if err != nil {
		return p, fmt.Errorf("mesh: %w", err)
	}
	if p.material, err = w.materials.Acquire(source.Material); err != nil {
		w.meshes.Drop(source.Mesh, w.removeMesh)
	}
	return p, err
}

func (w *World) dropParts(nodes [][]part) {
	for _, parts := range nodes {
		for _, p := range parts {
			w.meshes.Drop(p.source.Mesh, w.removeMesh)
			w.materials.Drop(p.source.Material)
		}
	}
}

func (w *World) removeMesh(m mesh) { must(w.instances.RemoveMesh(m.id)) }

// must marks calls that fail only on a stale handle, which the world never keeps.
func must(err error) {
	if err != nil {
		panic(err)
	}
}
