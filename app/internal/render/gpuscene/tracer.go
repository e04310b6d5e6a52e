package gpuscene

import (
	"github.com/sconce3d/sconce/app/internal/render/frame"
	"github.com/sconce3d/sconce/app/internal/render/gpuscene/geometry"
	"github.com/sconce3d/sconce/sh/shgpu"
)

// tracing is the BVH's copy on the GPU, while frames ask for it.
type tracing struct {
	tracer  *shgpu.Tracer
	layout  shgpu.VertexLayout
	cutting cutting
	frame   uint64 // the last that did
}

// Tracer returns what rays meet in this frame. With wait, that includes what would otherwise be built in
// the background; only the frame's first call counts. A frame that does not call it frees the tracer, and
// a later one gets another.
func (s *Scene) Tracer(c *frame.Context, wait bool) *shgpu.Tracer {
	t := s.tracing
	if t.tracer == nil {
		t.tracer = frame.Must(shgpu.NewTracer(s.Device, s.BVH.Scene()))
		strides := geometry.Strides()
		t.layout = shgpu.VertexLayout{PositionStride: strides[geometry.PositionStream], NormalStride: strides[geometry.BasisStream], ShortNormals: true}
	}
	if t.frame != c.Number {
		t.frame = c.Number
		s.BVH.Sync(wait)
		t.cutting.update(c, t.tracer, s.BVH.Cuts(), s.Outlook.Cuts, s.Effects.Decals)
		if s.Outlook.Clear {
			frame.Check(t.tracer.ExpectGlass())
		}
		t.tracer.SetVertices(shgpu.Vertices{
			Positions: s.Culler.Vertices(geometry.PositionStream), Normals: s.Culler.Vertices(geometry.BasisStream), Layout: t.layout,
		})
		sent := t.tracer.BytesUploaded()
		frame.Check(t.tracer.Upload(c.Encoder(), c.Timer))
		c.Counters.BytesUploaded += int(t.tracer.BytesUploaded() - sent)
	}
	return t.tracer
}

// begin frees the tracer if the last frame did without it.
func (t *tracing) begin(c *frame.Context) {
	if t.frame+1 < c.Number {
		t.Release()
	}
}

// Release frees the tracer.
func (t *tracing) Release() {
	if t.tracer != nil {
		t.tracer.Release()
		t.cutting.Release()
		t.tracer, t.cutting = nil, cutting{}
	}
}
