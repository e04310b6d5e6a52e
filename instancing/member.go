package instancing

// eachMember visits an instance's members, with the keys of their batches: one for a plain mesh,
// or one for each level that has a mesh.
func (s *Scene) eachMember(slot uint32, visit func(member, batchKey)) {
	r := &s.records.rows[slot]
	if r.lod() == 0 {
		in := s.instances.at(slot)
		visit(newMember(slot, 0), batchKey{in.pipeline, r.mirrored(), in.material, r.mesh &^ mirroredBit})
		return
	}
	for i, level := range s.lods.at(r.lod()).levels {
		if level.Mesh != (MeshID{}) {
			visit(newMember(slot, i), batchKey{level.Pipeline, r.mirrored(), level.Material, level.Mesh.index})
		}
	}
}

// position is where a member stands in its batch.
func (s *Scene) position(m member) *uint32 {
	if m.level() == 0 {
		return &s.instances.at(m.slot()).position
	}
	positions := &s.positions[m.level()-1]
	for int(m.slot()) >= len(*positions) {
		*positions = extend(*positions)
	}
	return &(*positions)[m.slot()]
}

func (s *Scene) join(m member, key batchKey) {
	b := s.batches.byKey[key]
	if b == nil {
		b = &batch{key: key, index: -1}
		s.batches.byKey[key] = b
	}
	*s.position(m) = uint32(len(b.members))
	b.members = append(b.members, 0)
	s.batches.put(b, len(b.members)-1, m)
}

func (s *Scene) leave(m member, key batchKey) {
	b, position := s.batches.byKey[key], *s.position(m)
	last := len(b.members) - 1
	*s.position(b.members[last]) = position
	s.batches.put(b, int(position), b.members[last])
	s.batches.put(b, last, 0)
	b.members = b.members[:last]
}
