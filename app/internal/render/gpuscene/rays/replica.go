package rays

import (
	"image"
	"math"
	"slices"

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
	materials shared.Table[lookKey, look]
	cuts      Cuts
	masks     masks
	movers    int
	extras    extras
}

// lookKey has layers only if the material is cut, since projectors reach only some.
type lookKey struct {
	material *asset.Material
	layers   uint32
	revision uint64
}

type look struct {
	id   trace.MaterialID
	hook uint32
	mask *image.NRGBA
}

type piece struct {
	world.Piece
	look lookKey
	// retired is its last look, if it has had another. Keeping that keeps the scene's copies of their maps.
	retired  lookKey
	mesh     trace.MeshID
	material trace.MaterialID
	// A piece has an instance at each place, unless it is an extra.
	instances []trace.InstanceID
	mover     bool // it counts among the movers
	extra     *extra
}

// Placed adds or moves a piece's instances.
func (r *replica) Placed(from world.Piece, tag int) int {
	if !solid(from.Part()) {
		if tag != 0 {
			r.Removed(tag)
		}
		return 0
	}
	if tag == 0 {
		tag = r.pieces.Add(r.newPiece(from)) + 1
	}
	p := r.pieces.Items[tag-1]
	if p.mover {
		p.mover, r.movers = false, r.movers-len(p.instances)
	}
	if p.look.revision != from.Revision() {
		r.repaint(p)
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
		id, err := r.scene.Add(trace.Instance{Mesh: p.mesh, Material: p.material, Transform: from.Place(i), Moving: from.Moved() || from.Restless()})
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
	r.dropLook(p.look)
	r.dropLook(p.retired)
	r.pieces.Remove(tag - 1)
}

func (r *replica) newPiece(from world.Piece) *piece {
	part := from.Part()
	mesh, err := r.meshes.Acquire(part.Mesh, func() (trace.MeshID, error) { return r.scene.AddMesh(meshOf(part.Mesh)) })
	must(err)
	p := &piece{Piece: from, mesh: mesh}
	p.look, p.material = r.acquireLook(from)
	return p
}

// repaint takes away a piece's instances, as they cannot change their material, and gives it its new one.
func (r *replica) repaint(p *piece) {
	r.clear(p)
	r.discharge(p)
	r.dropLook(p.retired)
	p.retired = p.look
	p.look, p.material = r.acquireLook(p.Piece)
}

func (r *replica) dropLook(key lookKey) {
	if key.material != nil {
		r.materials.Drop(key, func(l look) {
			must(r.scene.RemoveMaterial(l.id))
			r.cuts.remove(l.hook)
			r.masks.drop(l.mask)
		})
	}
}

func (r *replica) acquireLook(from world.Piece) (lookKey, trace.MaterialID) {
	part := from.Part()
	key, cutter := lookKey{material: part.Material, revision: from.Revision()}, from.Cutter()
	if cutter.Program != nil {
		key.layers = from.Layers()
	}
	l, err := r.materials.Acquire(key, func() (look, error) {
		material := materialOf(part.Material)
		material.Hook = r.cuts.add(cutter, part.Material, key.layers)
		mask := r.masks.shrink(&material)
		id, err := r.scene.AddMaterial(material)
		return look{id, material.Hook, mask}, err
	})
	must(err)
	return key, l.id
}

// Cut wakes the probes around a hole, if they see its piece.
func (r *replica) Cut(tag int, box asset.Box) {
	if r.pieces.Items[tag-1].extra == nil {
		r.scene.Reshaped(box)
	}
}

func (r *replica) clear(p *piece) {
	// In reverse, so that instances which are added again take the slots that they had.
	for _, id := range slices.Backward(p.instances) {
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
