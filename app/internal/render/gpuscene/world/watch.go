package world

import (
	"github.com/go-gl/mathgl/mgl32"

	"github.com/sconce3d/sconce/instancing"
)

// watch notes an instance that shows a view, which the CPU has to cull too.
func (w *World) watch(handle instancing.InstanceID, p *piece) {
	if p.watched() {
		w.screens[handle] = p
	}
}

func (p *part) watched() bool { return p.targets != nil }

func (w *World) unwatch(handle instancing.InstanceID) { delete(w.screens, handle) }

// sees reports whether an instance is in a volume.
func (w *World) sees(handle instancing.InstanceID, p *piece, volume instancing.View) bool {
	instance, err := w.instances.Get(handle)
	must(err)
	bounds := p.drawn.bounds
	worldFromBox := instance.Transform.Mul4(mgl32.Translate3D(bounds.Centre().Elem())).Mul4(mgl32.Scale3D(bounds.Size().Mul(0.5).Elem()))
	return instance.Layers&volume.Layers != 0 && volume.Frustum.TouchesBox(worldFromBox)
}
