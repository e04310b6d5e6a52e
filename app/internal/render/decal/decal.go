// Package decal fills a view's decal buffer, which has a slice for each layer that something reads and
// that has a projector in view. It also paints visible decals, and runs post effects.
package decal

import (
	"embed"
	"image"

	"github.com/oliverbestmann/webgpu/wgpu"

	"github.com/sconce3d/sconce/app/internal/render/command"
	"github.com/sconce3d/sconce/app/internal/render/footprint"
	"github.com/sconce3d/sconce/app/internal/render/frame"
	"github.com/sconce3d/sconce/app/internal/render/gbuffer"
	"github.com/sconce3d/sconce/app/internal/render/gpuscene"
	"github.com/sconce3d/sconce/decalfx"
	"github.com/sconce3d/sconce/decalfx/decalfxgpu"
	"github.com/sconce3d/sconce/gpu"
)

//go:embed *.wgsl
var shaders embed.FS

// Pass projects decals.
type Pass struct {
	scene     *gpuscene.Scene
	receivers *receiverPass
	paint     *wgpu.BindGroupLayout // the G-buffer, its labels and its painted copy
}

// New returns the pass.
func New(scope *gpu.Scope, scene *gpuscene.Scene) *Pass {
	written := frame.Written(gbuffer.Format)
	return &Pass{scene, newReceiverPass(scope, scene), gbuffer.ReadLayout(scope, frame.Sampled(wgpu.TextureSampleTypeUint), written, written)}
}

// Plan is a view's decal buffer, and how this frame fills it.
type Plan struct {
	Buffer *decalfxgpu.View
	// Painted says that a visible decal is in view, and Labelled that one of those does not reach every object.
	Painted, Labelled bool

	drawn []receiverSet
	seen  decalfx.Layers // in the buffer
	late  decalfx.Layers // of those, the ones projected on the view's own depth
}

// Plan finds the layers that a view sees.
func (p *Pass) Plan(v *frame.View) *Plan {
	e, w := &p.scene.Effects, p.scene.World
	plan := frame.Keep(v, footprint.Decals, func(scope *gpu.Scope) *Plan { return &Plan{Buffer: frame.Own(scope, frame.Must(e.NewView()))} })
	wanted := e.OnSurfaces
	switch v.Debug {
	case command.DebugNone:
		wanted |= e.OnPicture
	case command.DebugDecals:
		wanted = ^decalfx.Layers(0)
	}
	plan.drawn, plan.seen, plan.late = plan.drawn[:0], 0, 0
	for _, slice := range frame.Must(plan.Buffer.Plan(v.Eye, v.Size.X, v.Size.Y, wanted)) {
		layer := decalfx.Layers(1) << slice.Layer
		plan.seen |= layer
		labelled := slice.Mixed || e.Angled&layer != 0
		// Where its receivers would be drawn just as the view is, and no material waits for them, they need not be.
		if !labelled && e.OnSurfaces&layer == 0 && w.AllIn(slice.Reaches) && !w.Altered() {
			plan.late |= layer
		} else {
			plan.draw(receiverSet{slice.Reaches, labelled, layer, slice.Rect})
		}
	}
	plan.Painted, plan.Labelled = p.paintIn(v)
	return plan
}

// receiverSet is the objects that some layers reach, which are drawn once for them all.
type receiverSet struct {
	reaches  decalfx.Layers
	labelled bool // with their normals and layers
	layers   decalfx.Layers
	rect     image.Rectangle
}

func (plan *Plan) draw(set receiverSet) {
	for i := range plan.drawn {
		if other := &plan.drawn[i]; other.reaches == set.reaches && other.labelled == set.labelled {
			other.layers, other.rect = other.layers|set.layers, other.rect.Union(set.rect)
			return
		}
	}
	plan.drawn = append(plan.drawn, set)
}

// ProjectOnReceivers fills the layers that need their receivers drawn. It comes before the G-buffer, whose materials read them.
func (p *Pass) ProjectOnReceivers(c *frame.Context, v *frame.View, plan *Plan, visible *gpuscene.Visible) {
	if len(plan.drawn) == 0 {
		return
	}
	receivers := p.receivers.cull(c, v, plan.drawn, visible.Chooser)
	for i, set := range plan.drawn {
		plan.project(c, set.layers, p.receivers.draw(c, v, receivers, i, set))
	}
}

// ProjectOnDepth fills the other layers.
func (p *Pass) ProjectOnDepth(c *frame.Context, plan *Plan, depth *gbuffer.Depth) {
	if plan.late != 0 {
		plan.project(c, plan.late, decalfxgpu.Receivers{Depth: depth.CopyToTexture(c).View})
	}
}

func (plan *Plan) project(c *frame.Context, layers decalfx.Layers, receivers decalfxgpu.Receivers) {
	for layer := range decalfx.LayerCount {
		if layers&(1<<layer) != 0 {
			frame.Check(plan.Buffer.Project(c.Encoder, c.Timer, layer, receivers))
		}
	}
}
