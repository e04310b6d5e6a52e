package world

import (
	"iter"
	"slices"
	"sync"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/sconce3d/sconce/app/asset"
	"github.com/sconce3d/sconce/app/internal/base/precise"
	"github.com/sconce3d/sconce/app/internal/base/reuse"
	"github.com/sconce3d/sconce/gpu/aabb"
	"github.com/sconce3d/sconce/gpu/parallel"
)

// FewestStreamed is the size of a crowd that is worth a [Stream].
const FewestStreamed = 4096

// Stream is a large crowd that keeps moving. Its transforms go to the GPU as they are, and a compute pass writes its
// instances in every frame. The instancing scene's own are then out of date. So a stream lasts only while
// each instance would stay in its batch: none is added, hidden or mirrored.
type Stream struct {
	WorldFromModel mgl32.Mat4
	Copies         []asset.Transform
	Pieces         []StreamedPiece

	spread spread
}

// StreamedPiece has an instance in each copy.
type StreamedPiece struct {
	CopyFromMesh mgl32.Mat4
	Slots        []uint32

	piece *piece
}

// Streams yields them all.
func (w *World) Streams() iter.Seq[*Stream] {
	return func(yield func(*Stream) bool) {
		for _, o := range w.streamed {
			if !yield(o.stream) {
				return
			}
		}
	}
}

// followCopies gives an object its new copies, and lists the pieces that have to follow them. It has its new pose.
func (w *World) followCopies(o *Object, fresh *newCopies, s *stale) {
	if st := o.stream; st != nil {
		moving := st.WorldFromModel != fresh.worldFromModel || !slices.Equal(st.Copies, fresh.inModel)
		if moving && o.mayStream(fresh) && st.take(fresh) {
			s.moved = every(s.moved, len(o.pieces))
		} else {
			w.endStream(o, fresh)
		}
		return
	}
	if !fresh.differ(o.copies) {
		o.streamable = false
		return
	}
	// The first such move puts every instance in the batch that the next ones need.
	var st Stream
	was := o.streamable
	if o.streamable = o.mayStream(fresh) && st.take(fresh); was && o.streamable {
		w.beginStream(o, st)
		s.moved = every(s.moved, len(o.pieces))
	} else {
		w.setCopies(o, fresh, s)
	}
}

// mayStream looks at all but the copies' transforms.
func (o *Object) mayStream(fresh *newCopies) bool {
	if len(o.copies) < FewestStreamed || len(o.copies) != len(fresh.inModel) || o.model.tracked || !upright(&fresh.worldFromModel) {
		return false
	}
	for i := range o.pieces {
		var at mgl32.Mat4
		p := &o.pieces[i]
		if o.placePiece(&at, p); p.shown && (p.watched() || o.model.source.Nodes[p.node].Copies != nil || !upright(&at)) {
			return false
		}
	}
	return true
}

func upright(m *mgl32.Mat4) bool { return m.Mat3().Det() > 0 && precise.Finite(m[:]...) }

func (w *World) beginStream(o *Object, st Stream) {
	for i := range o.pieces {
		if p := &o.pieces[i]; p.shown && !p.rides {
			st.Pieces = append(st.Pieces, StreamedPiece{Slots: p.appendSlots(nil), piece: p})
		}
	}
	o.stream, w.streamed = &st, append(w.streamed, o)
}

// settle ends any stream, before an object's pieces come or go.
func (w *World) settle(o *Object) {
	if st := o.stream; st != nil {
		w.endStream(o, &newCopies{st.WorldFromModel, st.Copies})
	}
}

// endStream has the scene place a crowd again.
func (w *World) endStream(o *Object, now *newCopies) {
	pieces := o.stream.Pieces
	w.dropStream(o)
	now.placeAll(o)
	for _, streamed := range pieces {
		must(w.instances.Resend(streamed.piece.handles))
		w.changeInstances(o, streamed.piece, false, nil)
	}
}

func (w *World) dropStream(o *Object) {
	o.stream, o.streamable = nil, false
	w.streamed = slices.DeleteFunc(w.streamed, func(other *Object) bool { return other == o })
}

// take reports whether the copies can be streamed.
func (st *Stream) take(fresh *newCopies) bool {
	st.WorldFromModel, st.Copies, st.spread = fresh.worldFromModel, reuse.Resized(st.Copies, len(fresh.inModel)), spreadOf(nil)
	var joining sync.Mutex
	parallel.Ranges(len(st.Copies), func(first, end int) {
		copy(st.Copies[first:], fresh.inModel[first:end])
		part := spreadOf(st.Copies[first:end])
		joining.Lock()
		defer joining.Unlock()
		st.spread = spread{st.spread.origins.Union(part.origins), max(st.spread.scale, part.scale), st.spread.regular && part.regular}
	})
	return st.spread.regular
}

// spread bounds some copies, in their model.
type spread struct {
	origins asset.Box
	scale   float32
	regular bool // each is finite, and only turns, moves and scales without mirroring
}

func spreadOf(copies []asset.Transform) spread {
	s := spread{origins: aabb.Empty(), regular: true}
	for i := range copies {
		t := &copies[i]
		q, p, scale := &t.Rotation, &t.Position, &t.Scale
		turn := q.W*q.W + q.V[0]*q.V[0] + q.V[1]*q.V[1] + q.V[2]*q.V[2]
		if turn == 0 {
			turn, scale = 1, new(t.WithDefaults().Scale)
		}
		if !(scale[0] > 0 && scale[1] > 0 && scale[2] > 0 && turn > 1-turnSlack && turn < 1+turnSlack && (p[0]+p[1]+p[2]+scale[0]+scale[1]+scale[2])*0 == 0) {
			return spread{}
		}
		if scale[0] > s.scale || scale[1] > s.scale || scale[2] > s.scale {
			s.scale = max(scale[0], scale[1], scale[2])
		}
		if at := (asset.Box{Min: *p, Max: *p}); !holds(&s.origins, &at) {
			s.origins.Grow(&at)
		}
	}
	return s
}

// A rotation's squared length may be this far from 1. It then stretches by at most twice that.
const turnSlack = 1e-3

// move gives a piece its place in each copy, and returns the box around them all.
func (st *Stream) move(p *piece, copyFromMesh *mgl32.Mat4) asset.Box {
	st.of(p).CopyFromMesh = *copyFromMesh
	reach := reachOf(p.bounds().Transformed(*copyFromMesh)).Len() * st.spread.scale * (1 + 2*turnSlack)
	whole, box := aabb.Empty(), grown(st.spread.origins, reach).Transformed(st.WorldFromModel)
	include(&whole, &box)
	return grown(whole, p.shaping.Margin)
}

func (st *Stream) of(p *piece) *StreamedPiece {
	return &st.Pieces[slices.IndexFunc(st.Pieces, func(s StreamedPiece) bool { return s.piece == p })]
}

// place is what the GPU works out for one instance.
func (st *Stream) place(p *piece, index int) (worldFromMesh mgl32.Mat4) {
	var worldFromCopy mgl32.Mat4
	modelFromCopy := st.Copies[index].Matrix()
	precise.Multiply(&worldFromCopy, &st.WorldFromModel, &modelFromCopy)
	precise.Multiply(&worldFromMesh, &worldFromCopy, &st.of(p).CopyFromMesh)
	return worldFromMesh
}
