package trace

import "github.com/go-gl/mathgl/mgl32"

// Moved reports whether the surface moved in the commit that made its snapshot.
func (h Hit) Moved() bool { return h.moved }

// Mover returns the instance that got the most hits, counting only those for which [Hit.Moved] is true. The hits must
// be from this snapshot. It takes time linear in the number of instances.
func (s *Snapshot) Mover(hits []Hit) (id InstanceID, ok bool) {
	votes, best := map[mgl32.Vec3]int{}, mgl32.Vec3{}
	for _, hit := range hits {
		if !hit.moved {
			continue
		}
		if votes[hit.centre]++; votes[hit.centre] > votes[best] {
			best = hit.centre
		}
	}
	if len(votes) == 0 {
		return InstanceID{}, false
	}
	for slot, part := range s.parts.All() {
		if part.shown && part.moving && part.centre(s.origin) == best {
			return InstanceID{handle{uint32(slot), part.generation}}, true
		}
	}
	return InstanceID{}, false
}

// Transform returns an instance's transform, or false if the snapshot does not show it.
func (s *Snapshot) Transform(id InstanceID) (worldFromMesh mgl32.Mat4, ok bool) {
	if int(id.slot) >= s.parts.Len() {
		return mgl32.Mat4{}, false
	}
	part := s.parts.At(int(id.slot))
	t := part.transform
	return mgl32.Mat4FromCols(t[0].Vec4(0), t[1].Vec4(0), t[2].Vec4(0), t[3].Vec4(1)), part.shown && part.generation == id.generation
}
