package rays

import (
	"image"
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/sconce3d/sconce/app/asset"
	"github.com/sconce3d/sconce/app/internal/base/shared"
	"github.com/sconce3d/sconce/app/internal/render/gpuscene/material"
	"github.com/sconce3d/sconce/app/internal/render/gpuscene/world"
	"github.com/sconce3d/sconce/sh/trace"
)

// mostMovers is how many large things that have moved are always traced. Any more are extras.
const mostMovers = 1024

// mostUnreadFrames is how many frames changes are passed on with no Sync. The trace scene keeps what was removed until it is
// committed, so going on would pile up memory.
const mostUnreadFrames = 4

// replica is the world's follower. A piece's tag is one more than its index in pieces.
type replica struct {
	scene    *trace.Scene
	smallest float32
	pieces   shared.Slots[*piece]
	meshes   shared.Table[*asset.Mesh, trace.MeshID]
	looks    shared.Table[lookKey, *look]
	tints    shared.Table[tintKey, *tinted]
	cuts     Cuts
	masks    masks
	movers   int
	extras   extras
	// unread counts the frames since the last Sync, and missed says that a change went unheeded meanwhile.
	unread int
	missed bool
	// These are the materials of the instances that were removed in this frame, and in the last.
	retiring, retired []*tinted
}

// lookKey has layers only if the material is cut, since projectors reach only some.
type lookKey struct {
	material *asset.Material
	layers   uint32
	revision uint64
}

// look is a material before any tint.
type look struct {
	key      lookKey
	material trace.Material
	cutter   material.Cutter
	cut      cutRecord
	mask     *image.NRGBA
}

type piece struct {
	world.Piece
	look   *look
	kept   *tinted // its last material, which an extra that comes and goes need not make again
	source *asset.Mesh
	// A piece has an instance at each place, unless it is an extra.
	instances []instance
	mover     bool // it counts among the movers
	extra     *extra
}

// Placed adds or moves a piece's instances.
func (r *replica) Placed(from world.Piece, tag int) int {
	if r.unread > mostUnreadFrames {
		r.missed = true
		return tag
	}
	part := from.Part()
	if !solid(part) {
		if tag != 0 {
			r.Removed(tag)
		}
		return 0
	}
	if tag == 0 {
		tag = r.pieces.Add(&piece{Piece: from}) + 1
	}
	p := r.pieces.Items[tag-1]
	if p.mover {
		p.mover, r.movers = false, r.movers-len(p.instances)
	}
	if p.source != part.Mesh {
		r.acquireMesh(part.Mesh)
		r.dropMesh(p.source)
		p.source = part.Mesh
	}
	r.followLook(p)
	_, deformed := from.Deformed()
	if deformed || from.Crowd() || from.Moved() && (r.movers+from.Places() > mostMovers || r.small(from)) {
		r.clear(p)
		r.extras.add(p)
		return tag
	}
	r.dropExtra(p)
	how := trace.Instance{Moving: from.Moved() || from.Restless()}
	for i := range from.Places() {
		if i == len(p.instances) {
			p.instances = append(p.instances, instance{})
		}
		how.Transform = from.Place(i)
		p.instances[i] = r.put(p.instances[i], p, i, how)
	}
	if from.Moved() {
		p.mover, r.movers = true, r.movers+len(p.instances)
	}
	return tag
}

// Moved handles the quick case of a move, an extra that remains one, and reports whether this was that.
func (r *replica) Moved(tag int, place *mgl32.Mat4) bool {
	p := r.pieces.Items[tag-1]
	if p.extra == nil || r.unread > mostUnreadFrames || r.missed {
		return false
	}
	// Measuring it now, while it is in the cache, pays unless so many move that few are considered in a frame.
	if room := r.movers < mostMovers; room || len(r.extras.pieces.Items) <= 8*scanned {
		bounds := p.Bounds()
		side := longest(&bounds, place)
		if _, deformed := p.Deformed(); room && !deformed && side >= r.smallest {
			return false
		}
		p.extra.size, p.extra.frame = r.extras.angle(side, &bounds, place), r.extras.frame
	}
	r.extras.note(p.extra)
	return true
}

// Removed removes a piece's instances.
func (r *replica) Removed(tag int) {
	p := r.pieces.Items[tag-1]
	if p.mover {
		r.movers -= len(p.instances)
	}
	r.clear(p)
	r.dropExtra(p)
	r.dropMesh(p.source)
	r.dropLook(p.look)
	if r.letGo(p.kept); p.look.cutter.Program != nil {
		r.cuts.version++ // its program may have gone
	}
	r.pieces.Remove(tag - 1)
}

func (r *replica) followLook(p *piece) {
	old := p.look
	if old != nil && old.key.revision == p.Revision() {
		return
	}
	key, cutter := lookKey{material: p.Part().Material, revision: p.Revision()}, p.Cutter()
	if cutter.Program != nil {
		key.layers = p.Layers()
	}
	p.look, _ = r.looks.Acquire(key, func() (*look, error) {
		source := p.LatestMaterial()
		l := &look{key: key, material: materialOf(source), cutter: cutter, cut: cutOf(cutter, source, key.layers)}
		l.mask = r.masks.shrink(&l.material)
		return l, nil
	})
	if old != nil {
		r.dropLook(old)
	}
}

func (r *replica) dropLook(l *look) {
	r.looks.Drop(l.key, func(*look) { r.masks.drop(l.mask) })
}

// Cut wakes the probes around a hole, if they see its piece.
func (r *replica) Cut(tag int, box asset.Box) {
	if r.pieces.Items[tag-1].extra == nil {
		r.scene.Reshaped(box)
	}
}

func (r *replica) clear(p *piece) {
	// In reverse, so that instances which are added again take the slots that they had.
	for _, in := range slices.Backward(p.instances) {
		r.remove(in)
	}
	p.instances = nil
}

func (r *replica) small(piece world.Piece) bool {
	bounds := piece.Bounds()
	for i := range piece.Places() {
		if place := piece.Place(i); longest(&bounds, &place) >= r.smallest {
			return false
		}
	}
	return true
}

// longest measures the mesh's own box, so that turning does not change the answer.
func longest(bounds *asset.Box, place *mgl32.Mat4) float32 {
	var square float32
	for axis := range 3 {
		side := bounds.Max[axis] - bounds.Min[axis]
		x, y, z := place[4*axis]*side, place[4*axis+1]*side, place[4*axis+2]*side
		square = max(square, x*x+y*y+z*z)
	}
	return float32(math.Sqrt(float64(square)))
}
