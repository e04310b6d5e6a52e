package rays

import (
	"math"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/sconce3d/sconce/app/asset"
	"github.com/sconce3d/sconce/app/internal/base/shared"
	"github.com/sconce3d/sconce/app/internal/render/gpuscene/world"
	"github.com/sconce3d/sconce/sh/trace"
)

// mostMovers is how many large things that have moved are always traced. Any more are extras.
const mostMovers = 1024

// replica is the world's follower. A piece's tag is one more than its index in pieces.
type replica struct {
	scene     *trace.Scene
	smallest  float32
	pieces    shared.Slots[*piece]
	meshes    shared.Table[*asset.Mesh, trace.MeshID]
	materials shared.Table[*asset.Material, trace.MaterialID]
	movers    int
	extras    extras
}

type piece struct {
	world.Piece
	mesh     trace.MeshID
	material trace.MaterialID
	// A piece has an instance at each place, unless it is an extra.
	instances []trace.InstanceID
	mover     bool // it counts among the movers
	extra     *extra
}

// Placed adds or moves a piece's instances.
func (r *replica) Placed(from world.Piece, tag int) int {
	if tag == 0 {
		if !solid(from.Part()) {
			return 0
		}
		tag = r.pieces.Add(r.newPiece(from)) + 1
	}
	p := r.pieces.Items[tag-1]
	if p.mover {
		p.mover, r.movers = false, r.movers-len(p.instances)
	}
	_, deformed := from.Deformed()
	if deformed || from.Crowd() || from.Moved() && (r.movers+from.Places() > mostMovers || r.small(from)) {
		r.clear(p)
		r.extras.enlist(p)
		return tag
	}
	r.discharge(p)
	for i := range from.Places() {
		if i < len(p.instances) {
			must(r.scene.Move(p.instances[i], from.Place(i)))
			continue
		}
		id, err := r.scene.Add(trace.Instance{Mesh: p.mesh, Material: p.material, Transform: from.Place(i), Moving: from.Moved()})
		must(err)
		p.instances = append(p.instances, id)
	}
	if from.Moved() {
		p.mover, r.movers = true, r.movers+len(p.instances)
	}
	return tag
}

// Removed removes a piece's instances.
func (r *replica) Removed(tag int) {
	p := r.pieces.Items[tag-1]
	if p.mover {
		r.movers -= len(p.instances)
	}
	r.clear(p)
	r.discharge(p)
	r.meshes.Drop(p.Part().Mesh, func(id trace.MeshID) { must(r.scene.RemoveMesh(id)) })
	r.materials.Drop(p.Part().Material, func(id trace.MaterialID) { must(r.scene.RemoveMaterial(id)) })
	r.pieces.Remove(tag - 1)
}

func (r *replica) newPiece(from world.Piece) *piece {
	part := from.Part()
	mesh, err := r.meshes.Acquire(part.Mesh, func() (trace.MeshID, error) { return r.scene.AddMesh(meshOf(part.Mesh)) })
	must(err)
	material, err := r.materials.Acquire(part.Material, func() (trace.MaterialID, error) { return r.scene.AddMaterial(materialOf(part.Material)) })
	must(err)
	return &piece{Piece: from, mesh: mesh, material: material}
}

func (r *replica) clear(p *piece) {
	for _, id := range p.instances {
		must(r.scene.Remove(id))
	}
	p.instances = nil
}

func (r *replica) small(piece world.Piece) bool {
	for i := range piece.Places() {
		if place := piece.Place(i); longest(piece.Bounds(), &place) >= r.smallest {
			return false
		}
	}
	return true
}

// longest measures the mesh's own box, so that turning does not change the answer.
func longest(bounds asset.Box, place *mgl32.Mat4) float32 {
	var square float32
	for axis, side := range bounds.Size() {
		x, y, z := place[4*axis]*side, place[4*axis+1]*side, place[4*axis+2]*side
		square = max(square, x*x+y*y+z*z)
	}
	return float32(math.Sqrt(float64(square)))
}
