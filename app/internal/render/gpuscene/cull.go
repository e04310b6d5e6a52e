package gpuscene

import (
	"github.com/oliverbestmann/webgpu/wgpu"

	"github.com/sconce3d/sconce/app/internal/render/command"
	"github.com/sconce3d/sconce/app/internal/render/footprint"
	"github.com/sconce3d/sconce/app/internal/render/frame"
	"github.com/sconce3d/sconce/decalfx/decalfxgpu"
	"github.com/sconce3d/sconce/gpu"
	"github.com/sconce3d/sconce/instancing"
	"github.com/sconce3d/sconce/instancing/instancinggpu"
)

// Visible is the instances that a view may see. The G-buffer pass finishes the cull.
type Visible struct {
	*instancinggpu.List
	// Group is for [VisibleGroup].
	Group *wgpu.BindGroup
	// Decals are those that its materials read.
	Decals Decals

	// The scene has had so many instances, and nearly all have been drawn, for so many frames.
	instances, inPlainSight int
}

// skipsOcclusion reports whether a frame can do without occlusion culling, since nearly all of the scene is drawn anyway.
// No turn of the camera can then add much. Some frames in each period still cull, and so find out when things are hidden again.
func (v *Visible) skipsOcclusion(instances int) bool {
	const nearlyAll, period, culling = 0.9, 64, 8
	if v.inPlainSight++; instances != v.instances || float64(v.Stats().Drawn) < nearlyAll*float64(instances) {
		v.instances, v.inPlainSight = instances, 0
	}
	return v.inPlainSight%period >= culling
}

// drawsAllSooner reports whether a GPU draws the whole scene into a secondary view sooner than it runs the late phase's dispatches.
func (s *Scene) drawsAllSooner(v *frame.View) bool {
	const fewPixels, fewTriangles = 1 << 18, 1 << 18
	return !s.onCPU && v.Target != nil && v.Size.X*v.Size.Y <= fewPixels && s.Culler.Triangles() <= fewTriangles
}

// visibleParts are those of [VisibleGroup]: every pass that draws the instances has them as they were, and the decals, beside them.
func (s *Scene) visibleParts(previous, hooked bool) gpu.Parts {
	const vertex = wgpu.ShaderStageVertex
	return gpu.Parts{instancinggpu.Part(vertex), instancinggpu.PreviousPart(vertex).If(previous), s.Effects.Part(vertex | wgpu.ShaderStageFragment).If(hooked)}
}

// Decals are those of a view, or of the world.
type Decals interface {
	Entries(first uint32) []wgpu.BindGroupEntry
}

// BindVisible returns the [VisibleGroup] of a list that has been culled.
func (s *Scene) BindVisible(c *frame.Context, list *instancinggpu.List, decals Decals) *wgpu.BindGroup {
	return c.Compose(s.visible, list.Entries, s.Culler.PreviousEntries, decals.Entries)
}

// BindDecals returns a group of [Layouts.Decals].
func (s *Scene) BindDecals(c *frame.Context, decals Decals) *wgpu.BindGroup {
	return c.Compose(s.decals, decals.Entries)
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

	frame.Check(visible.Chooser.Choose(c.Encoder(), c.Timer, instancing.GaugeOf(v.Steady)))

	visible.Bypass = !c.Enabled(command.Culling)
	occlusion := instancinggpu.Occlusion{
		Camera: v.Eye, Width: v.Size.X, Height: v.Size.Y, MarginMetres: s.World.Margin(),
		Skip: s.drawsAllSooner(v) || visible.skipsOcclusion(s.World.Len()),
	}
	if s.World.HasStrokes() {
		occlusion.MarginPixels = 1
	}
	frame.Check(visible.CullEarly(c.Encoder(), c.Timer, v.Volume, occlusion))
	visible.Group, visible.Decals = s.BindVisible(c, visible.List, decals), decals
	return visible
}
