package rays

import (
	"github.com/go-gl/mathgl/mgl32"

	"github.com/sconce3d/sconce/app/internal/base/precise"
	"github.com/sconce3d/sconce/app/internal/render/gpuscene/world"
	"github.com/sconce3d/sconce/sh/trace"
)

// The tracer's instances have no data of their own, so each tint of a look is a material there.

// tintKey tells those apart. It has values and a place only if they can change the holes that effects cut.
type tintKey struct {
	look *look
	world.Data
	place mgl32.Mat4
}

type tinted struct {
	key  tintKey
	id   trace.MaterialID
	hook uint32
}

func (p *piece) tintAt(place int) tintKey {
	key := tintKey{look: p.look, Data: p.Data(place)}
	if !p.look.cutter.ByMesh {
		key.Values = mgl32.Vec4{}
	} else if at := p.Place(place); precise.Finite(at[:]...) {
		key.place = at
	}
	return key
}

func (r *replica) acquireTint(key tintKey) *tinted {
	material, err := r.tints.Acquire(key, func() (*tinted, error) {
		m := key.look.material
		for i := range 3 {
			m.Color[i], m.Emission[i] = m.Color[i]*key.Tint[i], m.Emission[i]*key.Tint[i]
		}
		m.Color[3] *= key.Tint[3]
		m.Hook = r.cuts.add(key)
		id, err := r.scene.AddMaterial(m)
		return &tinted{key, id, m.Hook}, err
	})
	must(err)
	return material
}

// letGo drops a material after the next frame, so that one which replaces it can reuse the scene's copies of its
// maps.
func (r *replica) letGo(material *tinted) {
	if material != nil {
		r.retiring = append(r.retiring, material)
	}
}

// retire comes once in each frame.
func (r *replica) retire() {
	for _, material := range r.retired {
		r.tints.Drop(material.key, func(t *tinted) {
			must(r.scene.RemoveMaterial(t.id))
			r.cuts.remove(t.hook)
		})
	}
	clear(r.retired)
	r.retired, r.retiring = r.retiring, r.retired[:0]
}
