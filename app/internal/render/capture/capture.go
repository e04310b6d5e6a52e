// Package capture draws lit cube faces for probes: one cull, one render pass and one compute pass for any
// number of them.
package capture

import (
	"embed"
	"errors"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/oliverbestmann/webgpu/wgpu"

	"github.com/sconce3d/sconce/app/internal/render/command"
	"github.com/sconce3d/sconce/app/internal/render/frame"
	"github.com/sconce3d/sconce/app/internal/render/gpuscene"
	"github.com/sconce3d/sconce/app/internal/render/gpuscene/material"
	"github.com/sconce3d/sconce/app/internal/render/gpuscene/world"
	"github.com/sconce3d/sconce/gpu"
	"github.com/sconce3d/sconce/gpu/camera"
	"github.com/sconce3d/sconce/gpu/wgsl"
	"github.com/sconce3d/sconce/instancing"
	"github.com/sconce3d/sconce/instancing/instancinggpu"
	"github.com/sconce3d/sconce/sh/shgpu"
)

//go:embed *.wgsl
var shaders embed.FS

// Pass draws captures.
type Pass struct {
	scope    *gpu.Scope
	scene    *gpuscene.Scene
	surfaces *gpuscene.SurfacePass
	table    faceTable
	strip    reflectionStrip
	lighter  lighter

	bindVisible func(*frame.Context, *instancinggpu.List, gpuscene.Decals) *wgpu.BindGroup

	// Made for the first capture.
	view    *frame.View
	visible *instancinggpu.List

	lights  gpuscene.Lights // in the view
	number  uint64          // of the frame that they are for
	volumes []instancing.View
}

// New returns the pass.
func New(scope *gpu.Scope, scene *gpuscene.Scene) *Pass {
	s := scene.NewSurfacePass(scope, "capture", wgsl.Embedded(shaders, "capture.wgsl"), faceShader())
	s.Depth.Format = shgpu.CaptureDepthFormat
	s.Targets = func(material.Variant) []wgpu.ColorTargetState {
		return []wgpu.ColorTargetState{{Format: surfaceFormat, WriteMask: wgpu.ColorWriteMaskAll}}
	}
	s.Amend = func(variant material.Variant, d *wgpu.RenderPipelineDescriptor) {
		if variant.Blended() || variant.Fading() {
			d.Fragment.EntryPoint = "blended"
		}
	}
	faces := frame.Own(scope, &gpu.GrowingBuffer{Label: "faces", Usage: wgpu.BufferUsageStorage})
	p := &Pass{scope: scope, scene: scene, surfaces: s, table: faceTable{storage: faces}}
	p.bindVisible = s.Extend(scope, facePart(), p.table.entries)
	return p
}

// Faces draws what light probes ask for, once the frame's shadows and lights are up to date.
func (p *Pass) Faces(c *frame.Context, shadows gpuscene.Shadows, capture shgpu.Capture) {
	p.record(c, shadows, capture, wgpu.LoadOpClear, true)
}

func (p *Pass) record(c *frame.Context, shadows gpuscene.Shadows, capture shgpu.Capture, load wgpu.LoadOp, backs bool) {
	if shadows[p.view] == nil {
		frame.Check(errors.New("a capture was not aimed"))
	}
	if p.number != c.Number {
		p.number, p.table.used = c.Number, 0
		p.view.Begin(c, p.scene.Lights.Suns(), frame.Fog{}, frame.Scalar{})
		p.lights = p.scene.ClusterLights(c, p.view, shadows)
		c.AfterSubmit(p.visible)
	}
	first := p.table.upload(c, capture.Faces)
	visible, surfaces := p.cull(c, capture.Faces), p.surfacesFor(capture)
	func() {
		// The surfaces need no clearing: depth says where there are any.
		pass := c.Render(p.surfaces.Name, frame.WriteDepth(capture.Depth, load), surfaces)
		defer gpu.End(pass)
		p.draw(c, pass, capture.Faces, visible, first, backs)
	}()
	p.light(c, capture, surfaces, first)
}

func (p *Pass) draw(c *frame.Context, pass *wgpu.RenderPassEncoder, faces []shgpu.Face, visible *wgpu.BindGroup, first uint32, backs bool) {
	painter, offset := p.surfaces.Begin(pass), make([]uint32, 1)
	frame.SetGroups(pass, p.view.Group)
	for _, run := range p.visible.Runs() {
		if world.InSwarm(run) { // a probe would keep one moment of it
			continue
		}
		variant := material.Variant(run.Pipeline)
		if p.scene.Effects.Painting {
			variant = variant.WithPaint()
		}
		key := gpuscene.SurfaceKey{Variant: variant, Primitive: variant.Primitive(run.Mirrored)}
		if backs {
			key.Primitive.CullMode = wgpu.CullModeNone
		}
		painter.Use(key, world.MaterialOf(run))
		for i := range faces {
			at := faces[i].Viewport
			offset[0] = first + uint32(i*faceStride)
			gpu.SetViewport(pass, at)
			pass.SetBindGroup(gpuscene.VisibleGroup, visible, offset)
			c.Counters.DrawCalls += p.visible.Draw(pass, i, run)
		}
	}
}

func (p *Pass) cull(c *frame.Context, faces []shgpu.Face) *wgpu.BindGroup {
	p.volumes = p.volumes[:0]
	for i := range faces {
		eye := camera.View{ViewFromWorld: mgl32.Translate3D(faces[i].Origin.Mul(-1).Elem()), ClipFromView: faces[i].ClipFromRelative}
		gauge := instancing.Gauge{Position: faces[i].Origin, Scale: 0.5} // of a right angle
		p.volumes = append(p.volumes, p.scene.World.Widen(instancing.View{Frustum: eye.Frustum(), Layers: world.ObjectLayers, Gauge: gauge}))
	}
	p.visible.Bypass = !c.Enabled(command.Culling)
	frame.Check(p.visible.Cull(c.Encoder(), c.Timer, p.volumes))
	return p.bindVisible(c, p.visible, p.scene.Effects.Decals)
}
