package world

import (
	"github.com/go-gl/mathgl/mgl32"

	"github.com/sconce3d/sconce/instancing"
)

// watch notes an instance that the CPU has to cull too: one that is sorted, or that shows a view.
func (w *World) watch(handle instancing.InstanceID, p *piece) {
	if p.sorted() {
		w.blended[handle] = p
	}
	if p.targets != nil {
		w.screens[handle] = p
	}
}

func (p *part) sorted() bool  { return p.variant.Blended() || p.variant.Fading() }
func (p *part) watched() bool { return p.sorted() || p.targets != nil }

func (w *World) unwatch(handle instancing.InstanceID) {
	delete(w.blended, handle)
	delete(w.screens, handle)
}

// look reports whether an instance is in a volume, and where its middle is.
func (w *World) look(handle instancing.InstanceID, p *piece, volume instancing.View) (_ instancing.Instance, centre mgl32.Vec3, seen bool) {
	instance, err := w.instances.Get(handle)
	must(err)
	bounds := p.drawn.bounds
	worldFromBox := instance.Transform.Mul4(mgl32.Translate3D(bounds.Centre().Elem())).Mul4(mgl32.Scale3D(bounds.Size().Mul(0.5).Elem()))
	return instance, worldFromBox.Col(3).Vec3(), instance.Layers&volume.Layers != 0 && volume.Frustum.TouchesBox(worldFromBox)
}
