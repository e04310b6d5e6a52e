package gpuscene

import (
	"slices"

	"github.com/oliverbestmann/webgpu/wgpu"

	"github.com/sconce3d/sconce/app/internal/render/command"
	"github.com/sconce3d/sconce/app/internal/render/footprint"
	"github.com/sconce3d/sconce/app/internal/render/frame"
	"github.com/sconce3d/sconce/decalfx"
	"github.com/sconce3d/sconce/decalfx/decalfxgpu"
	"github.com/sconce3d/sconce/gpu"
	"github.com/sconce3d/sconce/instancing"
	"github.com/sconce3d/sconce/instancing/instancinggpu"
)

// Visible is the instances that a view may see. The G-buffer pass finishes the cull.
type Visible struct {
	*instancinggpu.List
	// Group has [Layouts.Visible].
	Group *wgpu.BindGroup
	// Decals are those that its materials read.
	Decals Decals
}

// Every pass that draws the visible instances has them as they were, and the decals, in the same group.
const (
	PreviousBinding = instancing.Bindings
	decalBinding    = PreviousBinding + 1
	// VisibleBindings is how many bindings all that takes.
	VisibleBindings = decalBinding + decalfx.Bindings
)

// VisibleLayoutEntries are those of [Layouts.Visible].
func VisibleLayoutEntries() []wgpu.BindGroupLayoutEntry {
	return slices.Concat(instancinggpu.LayoutEntries(0, wgpu.ShaderStageVertex), instancinggpu.PreviousLayoutEntries(PreviousBinding, wgpu.ShaderStageVertex),
		decalfxgpu.LayoutEntries(decalBinding, wgpu.ShaderStageVertex|wgpu.ShaderStageFragment))
}

// Decals are those of a view, or of the world.
type Decals interface {
	Entries(first uint32) []wgpu.BindGroupEntry
}

// VisibleEntries returns that group's entries for a list that has been culled.
func (s *Scene) VisibleEntries(list *instancinggpu.List, decals Decals) [][]wgpu.BindGroupEntry {
	return [][]wgpu.BindGroupEntry{list.Entries(0), s.Culler.PreviousEntries(PreviousBinding), decals.Entries(decalBinding)}
}

// Cull picks a view's levels of detail (LODs), once for all passes, and runs the early phase of its
// occlusion cull. Materials will read the view's decals.
func (s *Scene) Cull(c *frame.Context, v *frame.View, decals *decalfxgpu.View) *Visible {
	visible := frame.Keep(v, footprint.Geometry, func(scope *gpu.Scope) *Visible {
		list := frame.Own(scope, frame.Must(s.Culler.NewList()))
		list.Chooser = frame.Own(scope, s.Culler.NewChooser())
		return &Visible{List: list}
	})
	c.AfterSubmit(visible)
	c.CountLater(func(counters *frame.Counters) { counters.InstancesDrawn += visible.Stats().Drawn })

	frame.Check(visible.Chooser.Choose(c.Encoder, c.Timer, instancing.GaugeOf(v.Steady)))

	occlusion := instancinggpu.Occlusion{Camera: v.Eye, Width: v.Size.X, Height: v.Size.Y, MarginMetres: s.World.Margin()}
	if s.World.HasStrokes() {
		occlusion.MarginPixels = 1
	}
	visible.Bypass = !c.Enabled(command.Culling)
	frame.Check(visible.CullEarly(c.Encoder, c.Timer, v.Volume, occlusion))
	visible.Group, visible.Decals = c.Bind("visible", s.Layouts.Visible, s.VisibleEntries(visible.List, decals)...), decals
	return visible
}
