package world

import (
	"cmp"
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/sconce3d/sconce/app/internal/material"
	"github.com/sconce3d/sconce/gpu/camera"
	"github.com/sconce3d/sconce/instancing"
)

// Blended is one instance whose material blends, with all that it takes to draw it alone.
type Blended struct {
	Slot     uint32
	Range    instancing.Range
	Variant  material.Variant
	Material material.ID
	Mirrored bool

	distance float32
}

// AppendBlended appends the blended instances that are in a volume, the farthest from the eye first.
func (w *World) AppendBlended(list []Blended, volume instancing.View, eye camera.View) []Blended {
	origin, forward := eye.Position(), eye.Forward()
	for handle, p := range w.blended {
		instance, err := w.instances.Get(handle)
		must(err)
		bounds := p.mesh.bounds
		worldFromBox := instance.Transform.Mul4(mgl32.Translate3D(bounds.Centre().Elem())).Mul4(mgl32.Scale3D(bounds.Size().Mul(0.5).Elem()))
		if instance.Layers&volume.Layers == 0 || !volume.Frustum.TouchesBox(worldFromBox) {
			continue
		}
		where, err := w.instances.Range(p.mesh.id)
		must(err)
		list = append(list, Blended{
			Slot: handle.Slot(), Range: where, Variant: p.variant, Material: p.material, Mirrored: instance.Transform.Mat3().Det() < 0,
			distance: worldFromBox.Col(3).Vec3().Sub(origin).Dot(forward),
		})
	}
	slices.SortFunc(list, func(a, b Blended) int {
		return cmp.Or(cmp.Compare(b.distance, a.distance), cmp.Compare(a.Slot, b.Slot))
	})
	return list
}
