package decal

import (
	"image"
	"slices"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/oliverbestmann/webgpu/wgpu"

	"github.com/sconce3d/sconce/app/internal/render/command"
	"github.com/sconce3d/sconce/app/internal/render/footprint"
	"github.com/sconce3d/sconce/app/internal/render/frame"
	"github.com/sconce3d/sconce/app/internal/render/gbuffer"
	"github.com/sconce3d/sconce/app/internal/render/gpuscene"
	"github.com/sconce3d/sconce/app/internal/render/gpuscene/geometry"
	"github.com/sconce3d/sconce/app/internal/render/gpuscene/material"
	"github.com/sconce3d/sconce/app/internal/render/gpuscene/world"
	"github.com/sconce3d/sconce/decalfx"
	"github.com/sconce3d/sconce/decalfx/decalfxgpu"
	"github.com/sconce3d/sconce/gpu"
	"github.com/sconce3d/sconce/gpu/camera"
	"github.com/sconce3d/sconce/gpu/wgsl"
	"github.com/sconce3d/sconce/instancing"
	"github.com/sconce3d/sconce/instancing/instancinggpu"
)

// receiverPass draws the objects that decals land on. For materials those are the opaque ones, with their effects off, as a
// hole or a bulge in this depth would move the decal that made it.
type receiverPass struct {
	scene          *gpuscene.Scene
	bare, labelled *gpuscene.SurfacePass
	scope          *gpu.Scope
	blended        map[receiverKind]*gpuscene.SurfacePass
	eraser         eraser
	volumes        []instancing.View
	runs           []gpuscene.MergedRun
}

type receiverKind struct {
	layers   decalfx.Layers
	labelled bool
}

// receivers is a view's culled lists of the objects that decals land on.
type receivers struct {
	*instancinggpu.List
	atRest, asSeen *wgpu.BindGroup // with the world's decals, and with the view's
}

func newReceiverPass(scope *gpu.Scope, scene *gpuscene.Scene) *receiverPass {
	bare := scene.NewSurfacePass(scope, "receivers", wgsl.Embedded(shaders, "receivers.wgsl"), frame.Shader())
	bare.Amend = func(variant material.Variant, d *wgpu.RenderPipelineDescriptor) {
		if !variant.Holed() {
			d.Fragment = nil
		}
		if !variant.Holed() && !variant.Shaped() {
			d.Vertex.EntryPoint, d.Vertex.Buffers = "whole", geometry.Layouts()[:1]
		}
	}
	labelled := scene.NewSurfacePass(scope, "receivers", bare.Source, wgsl.Embedded(shaders, "receivers_labelled.wgsl"))
	labelled.Targets = func(material.Variant) []wgpu.ColorTargetState {
		return []wgpu.ColorTargetState{{Format: gbuffer.LabelFormat, WriteMask: wgpu.ColorWriteMaskAll}}
	}
	labelled.Amend = func(_ material.Variant, d *wgpu.RenderPipelineDescriptor) { d.Fragment.EntryPoint = "labelled" }
	return &receiverPass{
		scene: scene, bare: bare, labelled: labelled, scope: scope, blended: map[receiverKind]*gpuscene.SurfacePass{},
		eraser: eraser{scope, map[int]*wgpu.RenderPipeline{}},
	}
}

// blendedFor returns the pass that adds the blended surfaces to a set that post effects land on.
func (p *receiverPass) blendedFor(set receiverSet) *gpuscene.SurfacePass {
	kind := receiverKind{set.layers, set.labelled}
	if p.blended[kind] == nil {
		s := p.scene.NewSurfacePass(p.scope, "receivers", p.bare.Source, wgsl.Const("POST_LAYERS", uint32(set.layers)), wgsl.Const("MARKED", world.MarkedBit),
			wgsl.Embedded(shaders, "receivers_blended.wgsl"))
		s.Amend = func(_ material.Variant, d *wgpu.RenderPipelineDescriptor) { d.Fragment.EntryPoint = "blended" }
		if set.labelled {
			s.Targets = p.labelled.Targets
		}
		p.blended[kind] = s
	}
	return p.blended[kind]
}

func (p *receiverPass) cull(c *frame.Context, v *frame.View, plan *Plan, lods *instancinggpu.Chooser) *receivers {
	r := frame.Keep(v, footprint.Geometry, func(scope *gpu.Scope) *receivers {
		return &receivers{List: frame.Own(scope, frame.Must(p.scene.Culler.NewList()))}
	})
	c.AfterSubmit(r)
	p.volumes = p.volumes[:0]
	for _, set := range slices.Concat(plan.atRest, plan.asSeen) {
		p.volumes = append(p.volumes, p.scene.World.Widen(instancing.View{Frustum: cropped(v.Eye, v.Size, set.rect).Frustum(), Layers: uint32(set.reaches)}))
	}
	r.Bypass, r.Chooser = !c.Enabled(command.Culling), lods
	frame.Check(r.Cull(c.Encoder(), c.Timer, p.volumes))
	r.atRest, r.asSeen = p.scene.BindVisible(c, r.List, p.scene.Effects.Decals), p.scene.BindVisible(c, r.List, plan.Buffer)
	return r
}

// cropped returns the camera that sees only some pixels of a picture.
func cropped(eye camera.View, size image.Point, rect image.Rectangle) camera.View {
	width, height := float32(rect.Dx()), float32(rect.Dy())
	crop := mgl32.Translate3D(float32(size.X-rect.Min.X-rect.Max.X)/width, float32(rect.Min.Y+rect.Max.Y-size.Y)/height, 0).
		Mul4(mgl32.Scale3D(float32(size.X)/width, float32(size.Y)/height, 1))
	eye.ClipFromView = crop.Mul4(eye.ClipFromView)
	return eye
}

// draw draws the set that was culled at an index.
func (p *receiverPass) draw(c *frame.Context, v *frame.View, r *receivers, index int, set receiverSet, asSeen bool) decalfxgpu.Receivers {
	depth := c.Texture(v, frame.Texture{Label: "receivers' depth", Size: v.Size, Format: frame.DepthFormat, Usage: frame.Drawn, System: footprint.Decals})
	from, drawn := p.bare, decalfxgpu.Receivers{Depth: depth.View}
	var targets []gpu.Target
	if set.labelled {
		targets = append(targets, c.Texture(v, gbuffer.LabelTexture(v)))
		from, drawn.Objects = p.labelled, targets[0].View
	}
	pass := p.eraser.begin(c, from.Name, set.rect, depth, targets)
	defer gpu.End(pass)
	if !v.Runs(command.PassDeferred) {
		return drawn
	}
	pass.SetScissorRect(uint32(set.rect.Min.X), uint32(set.rect.Min.Y), uint32(set.rect.Dx()), uint32(set.rect.Dy()))
	painter := from.Begin(pass)
	if frame.SetGroups(pass, v.Group, r.atRest); asSeen {
		pass.SetBindGroup(gpuscene.VisibleGroup, r.asSeen, nil)
	}
	for _, run := range p.merge(r.Runs(), set.labelled, asSeen) {
		painter.Use(run.Key, world.MaterialOf(run.Run))
		c.Counters.DrawCalls += r.Draw(pass, index, run.Run)
	}
	if asSeen && v.Runs(command.PassForward) && p.scene.World.HasBlends() {
		painter = p.blendedFor(set).Begin(pass)
		for _, run := range r.Runs() {
			if variant := material.Variant(run.Pipeline).WithHooks(); variant.Blended() {
				painter.Use(gpuscene.SurfaceKey{Variant: variant, Primitive: variant.Primitive(run.Mirrored)}, world.MaterialOf(run))
				c.Counters.DrawCalls += r.Draw(pass, index, run)
			}
		}
	}
	return drawn
}

func (p *receiverPass) merge(runs []instancing.Run, labelled, asSeen bool) []gpuscene.MergedRun {
	p.runs = p.runs[:0]
	for _, run := range runs {
		variant := material.Variant(run.Pipeline)
		key := gpuscene.SurfaceKey{Variant: variant, Primitive: variant.Primitive(run.Mirrored)}
		if !asSeen || !variant.Shaped() {
			key.Variant = variant.Receiver(labelled)
		}
		if !variant.Blended() {
			p.runs = gpuscene.AppendMerged(p.runs, run, key)
		}
	}
	return p.runs
}
