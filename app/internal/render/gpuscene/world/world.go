// Package world keeps what there is to draw: it turns models into instances and lights that stay on
// the GPU until they are changed or removed.
package world

import (
	"github.com/go-gl/mathgl/mgl32"

	"github.com/sconce3d/sconce/app/asset"
	"github.com/sconce3d/sconce/app/internal/base/shared"
	"github.com/sconce3d/sconce/app/internal/render/gpuscene/deform"
	"github.com/sconce3d/sconce/app/internal/render/gpuscene/lights"
	"github.com/sconce3d/sconce/app/internal/render/gpuscene/material"
	"github.com/sconce3d/sconce/instancing"
)

// World fills the tables that the passes read.
type World struct {
	instances *instancing.Scene
	deformer  *deform.Deformer
	materials *material.Store
	lights    *lights.Table

	meshes shared.Table[*asset.Mesh, *mesh]
	latest shared.Latest[asset.Mesh]
	models shared.Table[*asset.Model, *model]
	lods   shared.Table[lod, instancing.LODID]

	screens        map[instancing.InstanceID]*piece
	census         census
	expected       expected
	shaped         shared.Slots[*piece] // those whose shape follows decals
	moving, tinted runCounts            // the pieces that have moved, and that have had data
	stale          stale
	marked         []marked
	casters        casters
	objects        shared.Slots[*Object]
	streamed       []*Object
	follower       Follower

	// These are reused.
	places []mgl32.Mat4
	shares []crowdShare
}

// New returns an empty world.
func New(instances *instancing.Scene, deformer *deform.Deformer, materials *material.Store, table *lights.Table) *World {
	return &World{
		instances: instances, deformer: deformer, materials: materials, lights: table,
		screens: map[instancing.InstanceID]*piece{}, census: census{}, moving: runCounts{}, tinted: runCounts{},
	}
}

// Len returns the number of instances.
func (w *World) Len() int { return w.instances.Len() }

// must marks calls that fail only on a stale handle, which the world never keeps.
func must(err error) {
	if err != nil {
		panic(err)
	}
}
