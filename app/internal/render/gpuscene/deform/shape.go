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
	morphed := func(box asset.Box) asset.Box { return asset.Box{Min: box.Min.Add(low), Max: box.Max.Add(high)} }
	if s.Skeleton == nil {
		return morphed(s.Source.bounds)
	}
	whole := aabb.Empty()
	for _, j := range s.Source.joints {
		whole = whole.Union(s.Skeleton.joints[j.joint].carry(morphed(j.Box)))
	}
	return whole
}

// Cancel keeps a queued shape from being written. It comes before the output mesh is removed.
func (s *Shape) Cancel() { s.queued = false }
