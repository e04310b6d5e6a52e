package deform

import (
	"github.com/sconce3d/sconce/app/asset"
	"github.com/sconce3d/sconce/gpu/aabb"
	"github.com/sconce3d/sconce/instancing"
)

// Shape is a source in one object's pose. Its skeleton and weights are read when the frame is recorded.
type Shape struct {
	Source *Source
	// Output is a mesh with the source's vertices and indices, which the shape has to itself.
	Output   instancing.Range
	Skeleton *Skeleton // nil if it is not skinned
	Weights  []float32 // one for each morph, or nil if it is not morphed

	queued bool
}

// Bounds returns a box that holds the shape's vertices.
func (s *Shape) Bounds() asset.Box {
	low, high := s.Source.reach(s.Weights)
	var morphed asset.Box
	morph := func(box *asset.Box) {
		for i := range 3 {
			morphed.Min[i], morphed.Max[i] = box.Min[i]+low[i], box.Max[i]+high[i]
		}
	}
	if s.Skeleton == nil {
		morph(&s.Source.bounds)
		return morphed
	}
	whole := aabb.Empty()
	for i := range s.Source.joints {
		j := &s.Source.joints[i]
		morph(&j.Box)
		s.Skeleton.joints[j.joint].include(&whole, &morphed)
	}
	return whole
}

// Cancel keeps a queued shape from being written. It comes before the output mesh is removed.
func (s *Shape) Cancel() { s.queued = false }
