package trace

import "github.com/go-gl/mathgl/mgl32"

// Instance is a mesh and a material at a place.
type Instance struct {
	Mesh     MeshID
	Material MaterialID
	// Transform is affine, and may mirror and stretch. One that is not finite, or that leaves the mesh
	// no area, hides the instance.
	Transform mgl32.Mat4
	// Moving is a hint that the instance will move. [Scene.Move] also sets it. Static instances are faster to trace.
	Moving bool
	// Detail marks an instance that is too small or moves too often to matter to probes. Their rays miss it, and it
	// does not make them update. [Snapshot.Changes], [Snapshot.Bounds], [Snapshot.Fingerprint] and [Place] ignore it.
	// It implies Moving.
	Detail bool
	// Transient leaves it out of [Snapshot.Fingerprint].
	Transient bool
	// Pose, if not zero, makes the instance read skinned or morphed vertices from the GPU. It implies Detail.
	Pose Pose
}

// Add adds an instance.
func (s *Scene) Add(instance Instance) (InstanceID, error) {
	mesh, material := s.meshes.get(instance.Mesh.handle), s.materials.get(instance.Material.handle)
	if mesh == nil || material == nil {
		return InstanceID{}, ErrStaleHandle
	}
	id := InstanceID{s.instances.add(struct{}{})}
	s.fill(id, *mesh, *material, instance)
	return id, nil
}

// Replace replaces an instance. Unlike with Remove and Add, rays keep hitting the old one until the new one's BVH is
// built.
func (s *Scene) Replace(id InstanceID, instance Instance) error {
	mesh, material := s.meshes.get(instance.Mesh.handle), s.materials.get(instance.Material.handle)
	if mesh == nil || material == nil || s.instances.get(id.handle) == nil {
		return ErrStaleHandle
	}
	old := s.parts.At(int(id.slot))
	old.mesh.users--
	old.material.users--
	s.fill(id, *mesh, *material, instance)
	return nil
}

func (s *Scene) fill(id InstanceID, mesh *mesh, material *material, instance Instance) {
	mesh.users++
	material.users++
	part := placed{mesh: mesh, material: material, transform: affineOf(instance.Transform), generation: id.generation, transient: instance.Transient}
	if instance.Pose != (Pose{}) {
		part.pose = new(Pose)
		*part.pose = instance.Pose
	}
	part.detail = instance.Detail || part.pose != nil
	part.moving = instance.Moving || part.detail
	s.place(id, part)
}

// Move gives an instance a new transform.
func (s *Scene) Move(id InstanceID, transform mgl32.Mat4) error {
	if s.instances.get(id.handle) == nil {
		return ErrStaleHandle
	}
	if part, to := s.parts.At(int(id.slot)), affineOf(transform); to != part.transform {
		part.transform, part.moving = to, true
		s.place(id, part)
	}
	return nil
}

// Remove removes an instance.
func (s *Scene) Remove(id InstanceID) error {
	if s.instances.get(id.handle) == nil {
		return ErrStaleHandle
	}
	part := s.parts.At(int(id.slot))
	part.mesh.users--
	part.material.users--
	s.place(id, placed{})
	s.instances.remove(id.handle)
	return nil
}

func (s *Scene) place(id InstanceID, part placed) {
	if part.mesh != nil {
		box := part.box(mgl32.Vec3{})
		part.shown = part.transform != affine{} && near(part.mesh.half) && near(box.Min) && near(box.Max)
	}
	s.parts.Set(int(id.slot), part)
	if int(id.slot) == len(s.edited) {
		s.edited = append(s.edited, false)
	}
	if !s.edited[id.slot] {
		s.edited[id.slot], s.edits.slots = true, append(s.edits.slots, id.slot)
	}
}
