package instancing

import (
	"fmt"

	"github.com/go-gl/mathgl/mgl32"
)

// Instance is a mesh placed in the world.
type Instance struct {
	Mesh MeshID
	// Pipeline and Material are the host's own numbers. Draws are sorted and grouped by them.
	Pipeline, Material uint32
	// Transform is worldFromMesh. Its last row is taken to be 0, 0, 0, 1. If it is not finite, or
	// shrinks the mesh to a point or a line, the instance is not drawn until it is moved again.
	Transform mgl32.Mat4
	// Layers puts the instance in each [View] that shares a bit with it. Zero hides it.
	Layers uint32
	// Data is for the host's shaders.
	Data [2]uint32
}

// Handle names an instance of a scene. The zero value names none.
type Handle struct{ ref }

// Slot returns the instance's index in the table on the GPU. It is never 0, and never changes;
// a later instance may get it once this one is removed. As the first instance of a direct draw,
// it draws this instance with the shader that draws a list.
func (h Handle) Slot() uint32 { return h.index }

// instance is what only the CPU knows of one.
type instance struct {
	batch    *batch
	position uint32 // in batch.slots
	layers   uint32
}

// record mirrors InstancingInstance. One that cannot be drawn has zero rows and no layers.
type record struct {
	rows   affine
	data   [2]uint32
	layers uint32
	mesh   uint32
}

// mirroredBit is set in record.mesh.
const mirroredBit uint32 = 1 << 31

// Add places an instance.
func (s *Scene) Add(in Instance) (Handle, error) {
	m := s.meshes.find(in.Mesh.ref)
	if m == nil {
		return Handle{}, fmt.Errorf("%w: the instance's mesh", ErrStaleHandle)
	}
	if s.Len() == MaxInstances {
		return Handle{}, fmt.Errorf("%w: more than %d instances", ErrTooLarge, MaxInstances)
	}
	m.instances++
	h := Handle{s.instances.add(instance{layers: in.Layers})}
	s.records.resize(len(s.instances.entries))
	rows := newAffine(&in.Transform)
	drawable, mirrored := rows.classify()
	s.join(h.index, batchKey{in.Pipeline, mirrored, in.Material, in.Mesh.index})
	s.records.edit(int(h.index)).data = in.Data
	s.place(h.index, &rows, drawable)
	return h, nil
}

// Move gives an instance a new transform. If that mirrors it, or stops doing so, it changes batch.
func (s *Scene) Move(h Handle, worldFromMesh mgl32.Mat4) error {
	in := s.instances.find(h.ref)
	if in == nil {
		return ErrStaleHandle
	}
	rows := newAffine(&worldFromMesh)
	drawable, mirrored := rows.classify()
	if key := in.batch.key; drawable && mirrored != key.mirrored {
		key.mirrored = mirrored
		s.leave(h.index)
		s.join(h.index, key)
	} else if drawable && rows == s.records.rows[h.index].rows {
		return nil
	}
	s.place(h.index, &rows, drawable)
	return nil
}

// place writes all of a record but its data.
func (s *Scene) place(slot uint32, rows *affine, drawable bool) {
	in, r := s.instances.at(slot), s.records.edit(int(slot))
	r.mesh = in.batch.key.mesh
	if in.batch.key.mirrored {
		r.mesh |= mirroredBit
	}
	if !drawable {
		r.rows, r.layers, s.collapsed[slot] = affine{}, 0, *rows
		return
	}
	if r.layers == 0 {
		delete(s.collapsed, slot)
	}
	r.rows, r.layers = *rows, in.layers
}

// SetLayers replaces an instance's layers.
func (s *Scene) SetLayers(h Handle, layers uint32) error {
	in := s.instances.find(h.ref)
	if in == nil {
		return ErrStaleHandle
	}
	if _, collapsed := s.collapsed[h.index]; !collapsed && in.layers != layers {
		s.records.edit(int(h.index)).layers = layers
	}
	in.layers = layers
	return nil
}

// SetData replaces an instance's data.
func (s *Scene) SetData(h Handle, data [2]uint32) error {
	if s.instances.find(h.ref) == nil {
		return ErrStaleHandle
	}
	if s.records.rows[h.index].data != data {
		s.records.edit(int(h.index)).data = data
	}
	return nil
}

// Remove takes an instance away. The last of its batch takes its place in the order of drawing.
func (s *Scene) Remove(h Handle) error {
	in := s.instances.find(h.ref)
	if in == nil {
		return ErrStaleHandle
	}
	s.meshes.at(in.batch.key.mesh).instances--
	s.leave(h.index)
	s.instances.remove(h.ref)
	s.records.set(int(h.index), record{})
	delete(s.collapsed, h.index)
	return nil
}

// Get returns an instance as it is now.
func (s *Scene) Get(h Handle) (Instance, error) {
	in := s.instances.find(h.ref)
	if in == nil {
		return Instance{}, ErrStaleHandle
	}
	key, r := in.batch.key, &s.records.rows[h.index]
	rows, collapsed := s.collapsed[h.index]
	if !collapsed {
		rows = r.rows
	}
	return Instance{MeshID{s.meshes.ref(key.mesh)}, key.pipeline, key.material, rows.mat4(), in.layers, r.data}, nil
}
