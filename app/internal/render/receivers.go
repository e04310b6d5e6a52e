package render

import (
	"image"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/oliverbestmann/webgpu/wgpu"

	"github.com/sconce3d/sconce/app/internal/render/gpuscene/geometry"
	"github.com/sconce3d/sconce/app/internal/render/gpuscene/material"
	"github.com/sconce3d/sconce/app/internal/render/gpuscene/world"
	"github.com/sconce3d/sconce/decalfx/decalfxgpu"
	"github.com/sconce3d/sconce/gpu"
	"github.com/sconce3d/sconce/gpu/camera"
	"github.com/sconce3d/sconce/gpu/wgsl"
	"github.com/sconce3d/sconce/instancing"
)

// receiverPass draws the solid objects that decals land on, with their effects off. A hole or a bulge
// in this depth would move the decal that made it.
type receiverPass struct {
	bare, labelled surfacePass
	volumes        []instancing.View
	runs           []mergedRun
}

func newReceiverPass(scope *gpu.Scope, s *scene, view *wgpu.BindGroupLayout) *receiverPass {
	p := &receiverPass{bare: newSurfacePass(scope, s, "receivers", view), labelled: newSurfacePass(scope, s, "receivers", view)}
	p.bare.source = wgsl.Join(p.bare.source, viewShader())
	p.bare.targets = func(material.Variant) []wgpu.ColorTargetState { return nil }
	p.bare.amend = func(variant material.Variant, d *wgpu.RenderPipelineDescriptor) {
		if !variant.Masked() {
			d.Vertex.EntryPoint, d.Vertex.Buffers, d.Fragment = "whole", geometry.Layouts()[:1], nil
		}
	}
	p.labelled.source = wgsl.Join(p.bare.source, wgsl.Embedded(shaders, "receivers_labelled.wgsl"))
	p.labelled.targets = func(material.Variant) []wgpu.ColorTargetState {
		return []wgpu.ColorTargetState{{Format: labelFormat, WriteMask: wgpu.ColorWriteMaskAll}}
	}
	p.labelled.amend = func(_ material.Variant, d *wgpu.RenderPipelineDescriptor) { d.Fragment.EntryPoint = "labelled" }
	return p
}

// cull finds each of the view's sets of receivers, and returns their bind group.
func (p *receiverPass) cull(rec *recording, v *view) (_ *wgpu.BindGroup, err error) {
	s, d := p.bare.scene, &v.decals
	if d.receivers == nil {
		if d.receivers, err = s.culler.NewList(); err != nil {
			return nil, err
		}
	}
	p.volumes = p.volumes[:0]
	for _, set := range d.drawn {
		p.volumes = append(p.volumes, instancing.View{Frustum: cropped(v.camera, v.Rect.Size(), set.rect).Frustum(), Layers: uint32(set.reaches)})
	}
	d.receivers.Bypass, d.receivers.Chooser = !rec.enabled(Culling), v.levels
	if err := d.receivers.Cull(rec.encoder, rec.timer, p.volumes); err != nil {
		return nil, err
	}
	return d.receiversCache.Get(s.device, "receivers", s.visibleLayout, d.receivers.Entries(0), s.effects.Entries(decalBinding))
}

// cropped returns the camera that sees only some pixels of a picture.
func cropped(eye camera.View, size image.Point, rect image.Rectangle) camera.View {
	width, height := float32(rect.Dx()), float32(rect.Dy())
	crop := mgl32.Translate3D(float32(size.X-rect.Min.X-rect.Max.X)/width, float32(rect.Min.Y+rect.Max.Y-size.Y)/height, 0).
		Mul4(mgl32.Scale3D(float32(size.X)/width, float32(size.Y)/height, 1))
	eye.ClipFromView = crop.Mul4(eye.ClipFromView)
	return eye
}

// record draws one of the view's sets.
func (p *receiverPass) record(rec *recording, v *view, visible *wgpu.BindGroup, index int) (decalfxgpu.Receivers, error) {
	set, from, targets := v.decals.drawn[index], &p.bare, &v.targets.decals
	drawn := decalfxgpu.Receivers{Depth: targets.receiverDepth()}
	d := wgpu.RenderPassDescriptor{
		Label:                  from.name,
		DepthStencilAttachment: &wgpu.RenderPassDepthStencilAttachment{View: drawn.Depth, DepthLoadOp: wgpu.LoadOpClear, DepthStoreOp: wgpu.StoreOpStore},
	}
	if set.labelled {
		from, drawn.Objects = &p.labelled, targets.objectLabels()
		d.ColorAttachments = []wgpu.RenderPassColorAttachment{kept(drawn.Objects)}
	}
	if err := targets.scope.Err(); err != nil {
		return drawn, err
	}
	pass := rec.timer.Render(rec.encoder, d)
	defer gpu.End(pass)
	if !v.runs(DeferredPass) {
		return drawn, nil
	}
	pass.SetScissorRect(uint32(set.rect.Min.X), uint32(set.rect.Min.Y), uint32(set.rect.Dx()), uint32(set.rect.Dy()))
	painter := from.paint(pass, visible)
	pass.SetBindGroup(viewGroup, v.group, nil)
	for _, run := range p.merge(v.decals.receivers.Runs(), set.labelled) {
		if err := painter.use(run.key, world.MaterialOf(run.Run)); err != nil {
			return drawn, err
		}
		rec.counters.DrawCalls += v.decals.receivers.Draw(pass, index, run.Run)
	}
	return drawn, nil
}

func (p *receiverPass) merge(runs []instancing.Run, labelled bool) []mergedRun {
	p.runs = p.runs[:0]
	for _, run := range runs {
		if variant := material.Variant(run.Pipeline); !variant.Blended() {
			p.runs = appendMerged(p.runs, run, surfaceKey{variant.Receiver(labelled), variant.Primitive(run.Mirrored)})
		}
	}
	return p.runs
}
