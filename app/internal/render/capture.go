package render

import (
	"errors"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/oliverbestmann/webgpu/wgpu"

	"github.com/sconce3d/sconce/app/asset"
	"github.com/sconce3d/sconce/app/internal/render/gpuscene/material"
	"github.com/sconce3d/sconce/app/internal/render/gpuscene/world"
	"github.com/sconce3d/sconce/gpu"
	"github.com/sconce3d/sconce/gpu/camera"
	"github.com/sconce3d/sconce/gpu/wgsl"
	"github.com/sconce3d/sconce/instancing"
	"github.com/sconce3d/sconce/instancing/instancinggpu"
	"github.com/sconce3d/sconce/sh/shgpu"
)

// capturePass draws lit cube faces for probes: one cull, one render pass and one compute pass for any
// number of them.
type capturePass struct {
	surfacePass
	world   worldView
	table   faceTable
	strip   reflectionStrip
	lighter captureLighter

	visible      *instancinggpu.List // nil until the first capture
	visibleCache gpu.Group
	volumes      []instancing.View
}

func newCapturePass(scope *gpu.Scope, vs *views) *capturePass {
	p := &capturePass{
		surfacePass: newSurfacePass(scope, vs.scene, "capture", vs.layout),
		world:       worldView{views: vs},
		table:       faceTable{scope: gpu.NewScope(vs.device)},
	}
	p.source = wgsl.Join(p.source, wgsl.Slot{Group: visibleGroup, Binding: faceBinding}.Consts("FACE"), faceShader())
	p.groups[visibleGroup] = newFaceLayout(scope)
	p.depth.Format = shgpu.CaptureDepthFormat
	p.targets = func(material.Variant) []wgpu.ColorTargetState {
		return []wgpu.ColorTargetState{{Format: capturedSurfaceFormat, WriteMask: wgpu.ColorWriteMaskAll}}
	}
	p.amend = func(variant material.Variant, d *wgpu.RenderPipelineDescriptor) {
		if variant.Blended() || variant.Fading() {
			d.Fragment.EntryPoint = "blended"
		}
	}
	scope.Adopt(&p.world)
	scope.Adopt(&p.visibleCache)
	scope.Adopt(p.table.scope)
	return p
}

// prepare comes before shadows are planned, in each frame that captures. Scene is the box around
// all that is drawn, and probes the box around the probes.
func (p *capturePass) prepare(scene, probes asset.Box) (err error) {
	if p.visible == nil {
		if p.visible, err = p.scene.culler.NewList(); err != nil {
			return err
		}
	}
	return p.world.aim(scene, probes)
}

// faces draws what light probes ask for, once the frame's shadows and lights are up to date.
func (p *capturePass) faces(rec *recording, c shgpu.Capture) error {
	return p.record(rec, c, wgpu.LoadOpClear, true)
}

func (p *capturePass) record(rec *recording, c shgpu.Capture, load wgpu.LoadOp, backs bool) error {
	if !p.world.aimed {
		return errors.New("a capture was not prepared for")
	}
	if err := p.world.fill(rec); err != nil {
		return err
	}
	first, err := p.table.upload(rec, c.Faces)
	if err != nil {
		return err
	}
	visible, err := p.cull(rec, c.Faces)
	if err != nil {
		return err
	}
	surfaces, err := p.surfacesFor(c)
	if err != nil {
		return err
	}
	// The surfaces need no clearing: depth says where there are any.
	pass := rec.timer.Render(rec.encoder, wgpu.RenderPassDescriptor{
		Label:                  p.name,
		ColorAttachments:       []wgpu.RenderPassColorAttachment{kept(surfaces.View)},
		DepthStencilAttachment: &wgpu.RenderPassDepthStencilAttachment{View: c.Depth.View, DepthLoadOp: load, DepthStoreOp: wgpu.StoreOpStore},
	})
	err = p.draw(rec, pass, c, visible, first, backs)
	if gpu.End(pass); err != nil {
		return err
	}
	return p.light(rec, c, surfaces, first)
}

func (p *capturePass) draw(rec *recording, pass *wgpu.RenderPassEncoder, c shgpu.Capture, visible *wgpu.BindGroup, first uint32, backs bool) error {
	p.scene.culler.BindGeometry(pass, 0, 1, 2)
	pass.SetBindGroup(viewGroup, p.world.group, nil)
	painter, offset := painter{from: &p.surfacePass, pass: pass}, make([]uint32, 1)
	for _, run := range p.visible.Runs() {
		if world.InSwarm(run) { // a probe would keep one moment of it
			continue
		}
		variant := material.Variant(run.Pipeline)
		if p.scene.effects.painting {
			variant = variant.WithPaint()
		}
		key := surfaceKey{variant, variant.Primitive(run.Mirrored)}
		if backs {
			key.primitive.CullMode = wgpu.CullModeNone
		}
		if err := painter.use(key, world.MaterialOf(run)); err != nil {
			return err
		}
		for i := range c.Faces {
			at := c.Faces[i].Viewport
			offset[0] = first + uint32(i*faceStride)
			pass.SetViewport(float32(at.Min.X), float32(at.Min.Y), float32(at.Dx()), float32(at.Dy()), 0, 1)
			pass.SetBindGroup(visibleGroup, visible, offset)
			rec.counters.DrawCalls += p.visible.Draw(pass, i, run)
		}
	}
	return nil
}

func (p *capturePass) cull(rec *recording, faces []shgpu.Face) (*wgpu.BindGroup, error) {
	p.volumes = p.volumes[:0]
	for i := range faces {
		eye := camera.View{ViewFromWorld: mgl32.Translate3D(faces[i].Origin.Mul(-1).Elem()), ClipFromView: faces[i].ClipFromRelative}
		gauge := instancing.Gauge{Position: faces[i].Origin, Scale: 0.5} // of a right angle
		p.volumes = append(p.volumes, p.scene.World.Widen(instancing.View{Frustum: eye.Frustum(), Layers: world.ObjectLayers, Gauge: gauge}))
	}
	p.visible.Bypass = !rec.enabled(Culling)
	if err := p.visible.Cull(rec.encoder, rec.timer, p.volumes); err != nil {
		return nil, err
	}
	return p.visibleCache.Get(p.scope.Device(), "captured", p.groups[visibleGroup], p.visible.Entries(0), p.scene.effects.Entries(decalBinding), p.table.entries())
}

// shadowed returns the views that need shadows in this frame: the cameras', and the one that captures use.
func (p *capturePass) shadowed(cameras []*view) []*view { return p.world.after(cameras) }

func (p *capturePass) submitted() {
	if p.world.filled {
		p.visible.Submitted()
	}
	p.world.submitted()
	p.table.used = 0
}
