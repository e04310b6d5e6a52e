package decalfxgpu

import (
	"cmp"
	"fmt"

	"github.com/oliverbestmann/webgpu/wgpu"

	"github.com/sconce3d/sconce/gpu"
)

// Receivers is your depth prepass of the objects that one [Slice] reaches, at the view's size. For surface hooks, draw
// it with effects off. For post hooks, draw it with effects on.
type Receivers struct {
	// Depth is a view of a depth or float texture, cleared to the far end.
	Depth *wgpu.TextureView
	// Objects is an r32uint texture of decal_receiver(normal, layers). Without it, normals come from the depth,
	// so angle fades are faceted, and each projector lands on all that was drawn.
	Objects *wgpu.TextureView
}

// Project records the pass, named "decals", that fills one planned layer. Call it for each slice, and again
// if post hooks need other receivers than surface hooks had.
// Slices may share receivers, and the host may draw over those once Project has returned.
func (v *View) Project(encoder *wgpu.CommandEncoder, timer *gpu.Timer, layer int, receivers Receivers) error {
	if v.scope == nil {
		return gpu.ErrReleased
	}
	d, rect := v.decals, v.rect(layer)
	if rect.Empty() {
		return fmt.Errorf("decalfx: layer %d is not among the slices that Plan returned", layer)
	}
	if receivers.Depth == nil {
		return fmt.Errorf("decalfx: the receivers of layer %d have no depth", layer)
	}
	pipeline, err := d.programs.projectPipeline()
	if err != nil {
		return err
	}
	entries := d.bind(0, v.uniform, d.noBuffer)
	shared, err := v.projecting.Get(v.scope.Device(), "decals", d.layout, entries[:])
	if err != nil {
		return err
	}
	call, err := v.nextCall(encoder, d.projectLayout, arguments{Layer: uint32(layer), Rect: sides(rect), HasObjects: word(receivers.Objects != nil)},
		receivers.Depth, cmp.Or(receivers.Objects, d.noObjects), v.buffer.view)
	if err != nil {
		return err
	}
	pass := timer.Compute(encoder, "decals")
	defer gpu.End(pass)
	call.dispatch(pass, pipeline, shared, rect)
	return nil
}
