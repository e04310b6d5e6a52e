package world

import (
	"cmp"
	"slices"

	"github.com/sconce3d/sconce/app/internal/render/gpuscene/material"
	"github.com/sconce3d/sconce/gpu/camera"
	"github.com/sconce3d/sconce/instancing"
)

// Blended is one instance whose material blends, or may where an effect fades it, with all that it takes to draw it alone.
type Blended struct {
	Slot     uint32
	Range    instancing.Range
	Variant  material.Variant
	Material material.ID
	Mirrored bool

	distance float32
}

// AppendBlended appends the blended instances that are in a volume at their chosen levels, the farthest from the eye first.
func (w *World) AppendBlended(list []Blended, volume instancing.View, eye camera.View, levels *Choices) []Blended {
	origin, forward := eye.Position(), eye.Forward()
	for handle, p := range w.blended {
		if p.lod != nil && levels.now[handle] != p.level {
			continue
		}
		instance, centre, seen := w.look(handle, p, volume)
		if !seen {
			continue
		}
		list = append(list, Blended{
			Slot: handle.Slot(), Range: w.rangeOf(p.drawn.id), Variant: p.variant, Material: p.material,
			Mirrored: instance.Transform.Mat3().Det() < 0, distance: centre.Sub(origin).Dot(forward),
		})
	}
	slices.SortFunc(list, func(a, b Blended) int {
		return cmp.Or(cmp.Compare(b.distance, a.distance), cmp.Compare(a.Slot, b.Slot))
	})
	return list
}
