package trace

import "iter"

// Merged reports whether the last build copied an instance's triangles into the merged tree.
func (s *Scene) Merged(id InstanceID) bool { return s.builder.seats[id.slot].tier == mergedTier }

func (s *Snapshot) Shown() iter.Seq[placed] { return s.shown() }
