// Package rays keeps a copy of the world and its lights in which rays can be traced: a bounding volume hierarchy.
//
// The copy leaves out what is skinned or morphed, lines and points, blended surfaces where their alpha is
// below their cutoff, and small things that have moved. All of those are still lit by what is traced.
package rays

import (
	"github.com/sconce3d/sconce/app/asset"
	"github.com/sconce3d/sconce/app/internal/base/shared"
	"github.com/sconce3d/sconce/app/internal/render/gpuscene/lights"
	"github.com/sconce3d/sconce/app/internal/render/gpuscene/world"
	"github.com/sconce3d/sconce/sh/trace"
)

// BVH follows a world from its first Sync on. Until then it costs nothing.
type BVH struct {
	world  *world.World
	lights *lights.Table
	copy   replica
	// following says that the world has a follower, and current that it has heard of the smallest size.
	following, current bool
	// begun says that a frame has, and has not been committed yet.
	begun bool
}

// New returns a BVH whose scene is empty. A world can have only one.
func New(w *world.World, table *lights.Table) *BVH {
	return &BVH{world: w, lights: table, copy: replica{scene: trace.NewScene()}}
}

// Scene returns the copy, which only the BVH may change or commit.
func (b *BVH) Scene() *trace.Scene { return b.copy.scene }

// SetSmallest leaves out, from the next Sync on, what has moved and has no side as long as a size.
// A new size looks at every piece again. Default: 0.
func (b *BVH) SetSmallest(metres float32) {
	b.current = b.current && metres == b.copy.smallest
	b.copy.smallest = metres
}

// Begin starts a frame. Its first Sync is the one after which what did not move counts as at rest.
func (b *BVH) Begin() { b.begun = true }

// Sync commits the world as it is now. With wait, the scene's snapshot then has it. Without, it will
// in a later frame.
func (b *BVH) Sync(wait bool) {
	if !b.following {
		b.lights.Follow(b.copy.scene)
	}
	if !b.current {
		b.world.Follow(&b.copy)
	}
	b.following, b.current = true, true
	if b.begun || b.copy.scene.Pending() {
		b.copy.scene.Commit(wait)
	}
	b.begun = false
}

// replica is the world's follower. A piece's tag is one more than its index in pieces.
type replica struct {
	scene     *trace.Scene
	smallest  float32
	pieces    shared.Slots[piece]
	meshes    shared.Table[*asset.Mesh, trace.MeshID]
	materials shared.Table[*asset.Material, trace.MaterialID]
}

type piece struct {
	part      asset.Part
	instances []trace.InstanceID
}

// Placed adds, moves or removes a piece's instances.
func (r *replica) Placed(from world.Rigid, tag int) int {
	switch {
	case !solid(from.Part()) || from.Moved() && r.small(from):
		if tag != 0 {
			r.Removed(tag)
		}
		return 0
	case tag == 0:
		return r.add(from)
	}
	for i, id := range r.pieces.Items[tag-1].instances {
		must(r.scene.Move(id, from.Place(i)))
	}
	return tag
}

// Removed removes a piece's instances.
func (r *replica) Removed(tag int) {
	p := r.pieces.Items[tag-1]
	for _, id := range p.instances {
		must(r.scene.Remove(id))
	}
	r.meshes.Drop(p.part.Mesh, func(id trace.MeshID) { must(r.scene.RemoveMesh(id)) })
	r.materials.Drop(p.part.Material, func(id trace.MaterialID) { must(r.scene.RemoveMaterial(id)) })
	r.pieces.Remove(tag - 1)
}

func (r *replica) add(from world.Rigid) (tag int) {
	p := piece{from.Part(), make([]trace.InstanceID, from.Places())}
	mesh, err := r.meshes.Acquire(p.part.Mesh, func() (trace.MeshID, error) { return r.scene.AddMesh(meshOf(p.part.Mesh)) })
	must(err)
	material, err := r.materials.Acquire(p.part.Material, func() (trace.MaterialID, error) { return r.scene.AddMaterial(materialOf(p.part.Material)) })
	must(err)
	for i := range p.instances {
		p.instances[i], err = r.scene.Add(trace.Instance{Mesh: mesh, Material: material, Transform: from.Place(i), Moving: from.Moved()})
		must(err)
	}
	return r.pieces.Add(p) + 1
}

// small measures the mesh's own box, so that turning does not change the answer.
func (r *replica) small(piece world.Rigid) bool {
	size := piece.Bounds().Size()
	for i := range piece.Places() {
		place := piece.Place(i)
		for axis, side := range size {
			if edge := place.Col(axis).Mul(side); edge.Dot(edge) >= r.smallest*r.smallest {
				return false
			}
		}
	}
	return true
}

// must marks calls that fail only on a stale handle, or on what the world has already refused.
func must(err error) {
	if err != nil {
		panic(err)
	}
}
