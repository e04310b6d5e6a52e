package world

import (
	"fmt"
	"slices"
	"sync"
	"sync/atomic"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/sconce3d/sconce/app/asset"
	"github.com/sconce3d/sconce/app/internal/base/parallel"
	"github.com/sconce3d/sconce/gpu/aabb"
	"github.com/sconce3d/sconce/instancing"
)

// setCopies works out where an object's copies stand, and reports whether that has changed.
func (o *Object) setCopies(worldFromModel mgl32.Mat4, copies []asset.Transform) bool {
	var changed atomic.Bool
	changed.Store(len(copies) != len(o.copies))
	o.copies = resized(o.copies, len(copies))
	atOrigin := worldFromModel == mgl32.Ident4()
	parallel.Ranges(len(copies), func(first, end int) {
		differs := false
		for i := first; i < end; i++ {
			place := copies[i].Matrix()
			if !atOrigin {
				place = worldFromModel.Mul4(place)
			}
			differs, o.copies[i] = differs || place != o.copies[i], place
		}
		if differs {
			changed.Store(true)
		}
	})
	return changed.Load()
}

// roomForCopies reports a number of copies that the scene has no instances for.
func (w *World) roomForCopies(o *Object, count int) error {
	more := 0
	for i := 0; i < len(o.pieces) && count > len(o.copies); i++ {
		if p := &o.pieces[i]; !p.rides {
			more += count*o.model.placesOf(p.node) - len(p.handles)
		}
	}
	if more > w.instances.Room() {
		return fmt.Errorf("with %d copies there would be more than the limit of %d instances", count, instancing.MaxInstances)
	}
	return nil
}

func (m *model) placesOf(node int) int {
	if copies := m.source.Nodes[node].Copies; copies != nil {
		return len(copies)
	}
	return 1
}

// placesInCopies returns where a piece is drawn in each copy of its object, and the box around all that.
// The list is valid until the next call.
func (w *World) placesInCopies(o *Object, p *piece, modelFromMesh mgl32.Mat4) (places []mgl32.Mat4, whole asset.Box) {
	inModel := slices.Collect(o.model.source.Nodes[p.node].Places(modelFromMesh))
	plain := len(inModel) == 1 && inModel[0] == mgl32.Ident4()
	if places = o.copies; !plain {
		w.places = resized(w.places, len(o.copies)*len(inModel))
		places = w.places
	}
	var joining sync.Mutex
	whole = aabb.Empty()
	bounds := p.bounds()
	parallel.Ranges(len(places), func(first, end int) {
		box := aabb.Empty()
		for i := first; i < end; i++ {
			if !plain {
				places[i] = o.copies[i/len(inModel)].Mul4(inModel[i%len(inModel)])
			}
			if placed := bounds.Transformed(places[i]); !holds(&box, &placed) {
				box = include(box, placed)
			}
		}
		joining.Lock()
		defer joining.Unlock()
		whole = include(whole, box)
	})
	return places, grown(whole, p.shaping.Margin)
}

// holds is true for nearly all of a crowd, and far cheaper than a union.
func holds(outer, inner *asset.Box) bool {
	return outer.Min[0] <= inner.Min[0] && outer.Min[1] <= inner.Min[1] && outer.Min[2] <= inner.Min[2] &&
		outer.Max[0] >= inner.Max[0] && outer.Max[1] >= inner.Max[1] && outer.Max[2] >= inner.Max[2]
}

func resized[T any](list []T, length int) []T {
	return slices.Grow(list, max(length-len(list), 0))[:length]
}
