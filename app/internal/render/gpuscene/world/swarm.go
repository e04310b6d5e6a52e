package world

import (
	"github.com/go-gl/mathgl/mgl32"

	"github.com/sconce3d/sconce/app/asset"
	"github.com/sconce3d/sconce/gpu/aabb"
	"github.com/sconce3d/sconce/instancing"
	"github.com/sconce3d/sconce/shadowatlas"
)

// Swarm is instances of one part that a compute pass places. The world does not know where they are,
// so they are not among its casters or in its bounds, and its follower never hears of them.
type Swarm struct {
	source *asset.Model
	piece  piece
}

// AddSwarm adds instances of a model's first part, which are hidden until their slots are written.
func (w *World) AddSwarm(source *asset.Model, count int, layers uint32) (*Swarm, error) {
	m, err := w.acquire(source)
	if err != nil {
		return nil, err
	}
	s := &Swarm{source, piece{part: &m.parts[0], layers: layers & ObjectLayers, box: aabb.Empty(), handles: make([]instancing.InstanceID, 0, count)}}
	p := &s.piece
	w.enrol(p)
	hidden := instancing.Instance{Mesh: p.mesh.id, Pipeline: uint32(p.variant), Material: uint32(p.material) | swarmBit, Transform: mgl32.Ident4()}
	w.casters.recast(p, cast{hidden.Pipeline, hidden.Material, shadowatlas.Movers})
	for range count {
		handle, err := w.instances.Add(hidden)
		if err != nil {
			w.RemoveSwarm(s)
			return nil, err
		}
		p.handles = append(p.handles, handle)
	}
	return s, nil
}

// RemoveSwarm takes a swarm out of the world. It must not be used again.
func (w *World) RemoveSwarm(s *Swarm) {
	for _, handle := range s.piece.handles {
		must(w.instances.Remove(handle))
	}
	w.casters.recast(&s.piece, cast{})
	w.strike(&s.piece)
	w.Drop(s.source)
}

// AppendSlots appends the slots to write.
func (s *Swarm) AppendSlots(slots []uint32) []uint32 { return s.piece.appendSlots(slots) }

// WillWrite tells of slots that a compute pass is about to write, so that their last places are kept.
func (w *World) WillWrite(slots []uint32) error { return w.instances.WillWriteSlots(slots) }

// Layers returns the layers to write for an instance that shows, with or without a shadow.
func (s *Swarm) Layers(shadow bool) uint32 {
	layers := s.piece.layers
	if shadow && s.piece.casts {
		layers |= CasterLayers(shadowatlas.Movers)
	}
	return layers
}

// Reach returns how far the mesh reaches from its origin, and how many metres effects may add to that.
func (s *Swarm) Reach() (radius, margin float32) {
	return reachOf(s.piece.mesh.bounds).Len(), s.piece.shaping.Margin
}

// Casts reports whether the material has a shadow, and whether decals can change it.
func (s *Swarm) Casts() (casts, shaped bool) { return s.piece.casts, s.piece.shaped() }
