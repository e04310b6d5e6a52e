package world

import (
	"iter"
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/sconce3d/sconce/app/asset"
	"github.com/sconce3d/sconce/app/internal/base/precise"
	"github.com/sconce3d/sconce/app/internal/base/reuse"
	"github.com/sconce3d/sconce/gpu/aabb"
	"github.com/sconce3d/sconce/gpu/span"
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

	piece  *piece
	ranges []span.Span // of the slots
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

// WillWriteStreams comes before the scene's upload, which then keeps their instances' last places.
func (w *World) WillWriteStreams() {
	for st := range w.Streams() {
		for i := range st.Pieces {
			for _, slots := range st.Pieces[i].ranges {
				must(w.instances.WillWriteRange(slots))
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
	was := o.streamable
	if o.streamable = o.mayStream(fresh) && spreadOf(fresh.inModel, nil).regular; was && o.streamable {
		w.beginStream(o, fresh)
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

func (w *World) beginStream(o *Object, fresh *newCopies) {
	st := &Stream{}
	st.take(fresh)
	for i := range o.pieces {
		if p := &o.pieces[i]; p.shown && !p.rides {
			slots := p.appendSlots(nil)
			st.Pieces = append(st.Pieces, StreamedPiece{Slots: slots, piece: p, ranges: rangesOf(slots)})
		}
	}
	o.stream, w.streamed = st, append(w.streamed, o)
}

func rangesOf(slots []uint32) (ranges []span.Span) {
	for _, slot := range slices.Sorted(slices.Values(slots)) {
		if last := len(ranges) - 1; last >= 0 && ranges[last].End() == int(slot) {
			ranges[last].Count++
		} else {
			ranges = append(ranges, span.Span{First: int(slot), Count: 1})
		}
	}
	return ranges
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
	st.WorldFromModel, st.Copies = fresh.worldFromModel, reuse.Resized(st.Copies, len(fresh.inModel))
	st.spread = spreadOf(fresh.inModel, st.Copies)
	return st.spread.regular
}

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
func (st *Stream) place(p *piece, index int) mgl32.Mat4 {
	place := st.Copies[index].Matrix()
	if inner := &st.of(p).CopyFromMesh; *inner != identity32 {
		outer := place
		precise.Multiply(&place, &outer, inner)
	}
	if st.WorldFromModel != identity32 {
		inner := place
		precise.Multiply(&place, &st.WorldFromModel, &inner)
	}
	return place
}
