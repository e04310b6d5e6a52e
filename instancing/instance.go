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
	// Layers is a bit mask. The instance is in each [View] whose Layers have a bit in common with it. Zero hides it.
	Layers uint32
	// Data is for the host's shaders.
	Data [2]uint32
	// LOD, unless it is zero, takes the place of Mesh, Pipeline and Material, which are then ignored.
	LOD LODID
}

// InstanceID names an instance of a scene. The zero value names none.
type InstanceID struct{ ref }

// Slot returns the instance's index in the GPU's instance buffer. It is never 0 and never changes, but is reused after
// the instance is removed. To draw just this instance with the same shader as a list, pass it as a direct draw's
// firstInstance.
func (h InstanceID) Slot() uint32 { return h.index }

// instance is what only the CPU knows of one.
type instance struct {
	pipeline, material uint32
	position           uint32 // in its batch
	layers             uint32
}

// Add places an instance.
func (s *Scene) Add(in Instance) (InstanceID, error) {
	m, l := s.meshes.find(in.Mesh.ref), s.lods.find(in.LOD.ref)
	switch {
	case l == nil && in.LOD != LODID{}:
		return InstanceID{}, fmt.Errorf("%w: the instance's LOD", ErrStaleHandle)
	case l == nil && m == nil:
		return InstanceID{}, fmt.Errorf("%w: the instance's mesh", ErrStaleHandle)
	case s.Room() == 0:
		return InstanceID{}, fmt.Errorf("%w: more than %d instances", ErrTooLarge, MaxInstances)
	}
	h := InstanceID{s.takeSlot(instance{pipeline: in.Pipeline, material: in.Material, layers: in.Layers})}
	r := s.records.edit(int(h.index))
	r.data = in.Data
	if l != nil {
		l.instances++
		r.mesh = lodWord(in.LOD, h)
	} else {
		m.users++
		r.mesh = in.Mesh.index
	}
	drawable, mirrored := classify(&in.Transform)
	if mirrored {
		r.mesh |= mirroredBit
	}
	s.eachMember(h.index, s.join)
	s.place(h.index, &in.Transform, drawable)
	return h, nil
}

func (s *Scene) takeSlot(in instance) ref {
	slot := s.instances.add(in)
	s.records.resize(len(s.instances.entries))
	s.motion.replaced.add(slot.index)
	return slot
}

func (s *Scene) freeSlot(slot ref) {
	s.instances.remove(slot)
	s.records.set(int(slot.index), record{})
	s.motion.replaced.add(slot.index)
}

// SetLayers replaces an instance's layers.
func (s *Scene) SetLayers(h InstanceID, layers uint32) error {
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
func (s *Scene) SetData(h InstanceID, data [2]uint32) error {
	if s.instances.find(h.ref) == nil {
		return ErrStaleHandle
	}
	if s.records.rows[h.index].data != data {
		s.records.edit(int(h.index)).data = data
	}
	return nil
}

// Remove removes an instance. The last instance of its batch takes its place in the draw order.
func (s *Scene) Remove(h InstanceID) error {
	if s.instances.find(h.ref) == nil {
		return ErrStaleHandle
	}
	if r := &s.records.rows[h.index]; r.lod() != 0 {
		s.lods.at(r.lod()).instances--
	} else {
		s.meshes.at(r.mesh&^mirroredBit).users--
	}
	s.eachMember(h.index, s.leave)
	s.freeSlot(h.ref)
	delete(s.collapsed, h.index)
	return nil
}

// Get returns an instance as it is now.
func (s *Scene) Get(h InstanceID) (Instance, error) {
	in := s.instances.find(h.ref)
	if in == nil {
		return Instance{}, ErrStaleHandle
	}
	r := &s.records.rows[h.index]
	got := Instance{Pipeline: in.pipeline, Material: in.material, Layers: in.layers, Data: r.data}
	s.transform(h.index, &got.Transform)
	if r.lod() != 0 {
		got.LOD = LODID{s.lods.ref(r.lod())}
	} else {
		got.Mesh = MeshID{s.meshes.ref(r.mesh &^ mirroredBit)}
	}
	return got, nil
}

// Transform stores an instance's transform in worldFromMesh. It is several times as fast as [Scene.Get].
func (s *Scene) Transform(h InstanceID, worldFromMesh *mgl32.Mat4) error {
	if s.instances.find(h.ref) == nil {
		return ErrStaleHandle
	}
	s.transform(h.index, worldFromMesh)
	return nil
}

func (s *Scene) transform(slot uint32, worldFromMesh *mgl32.Mat4) {
	r := &s.records.rows[slot]
	if r.rows.get(worldFromMesh); r.layers != 0 {
		return
	}
	if rows, collapsed := s.collapsed[slot]; collapsed {
		rows.get(worldFromMesh)
	}
}
