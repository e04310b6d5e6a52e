package oit

import (
	"image"
	"slices"

	"github.com/oliverbestmann/webgpu/wgpu"

	"github.com/sconce3d/sconce/app/internal/render/frame"
	"github.com/sconce3d/sconce/app/internal/render/gbuffer"
	"github.com/sconce3d/sconce/app/internal/render/gpuscene"
	"github.com/sconce3d/sconce/app/internal/render/gpuscene/material"
	"github.com/sconce3d/sconce/app/internal/render/gpuscene/world"
	"github.com/sconce3d/sconce/gpu"
	"github.com/sconce3d/sconce/gpu/wgsl"
	"github.com/sconce3d/sconce/instancing"
)

func collectShader(stage string) wgsl.Source {
	return wgsl.Join(wgsl.Embedded(shaders, "collect.wgsl", stage), listShader(), gbuffer.LayoutShader())
}

// listPart is the bindings of collect.wgsl.
func listPart(stage wgpu.ShaderStage) gpu.Part {
	return gpu.OwnPart(stage, gbuffer.DepthEntry(), gpu.WritableStorage(), frame.Written(wideFormat), frame.Written(narrowFormat), frame.Written(wideFormat)).Named("OWN")
}

func (j *job) listEntries(first uint32) []wgpu.BindGroupEntry {
	l := j.lists
	return gpu.Entries(first, gpu.Bind(j.g.Depth.Readable.View), gpu.Bind(l.words), gpu.Bind(l.surfaces.View), gpu.Bind(l.glass.View), gpu.Bind(l.layering.View))
}

// collector fills the lists with the hardware's rasteriser. Surfaces that have layers are drawn twice, as in the G-buffer.
type collector struct {
	materials        *material.Store
	lists            *gpu.Composition
	surfaces, layers *gpuscene.SurfacePass
}

func newCollector(scope *gpu.Scope, scene *gpuscene.Scene) *collector {
	lists := scope.Compose("fragment lists", listPart(wgpu.ShaderStageFragment))
	source := lists.Shader(gpuscene.OwnGroup, collectShader("collect_hardware.wgsl"))
	k := &collector{
		materials: scene.Materials,
		lists:     lists,
		surfaces:  scene.NewSurfacePass(scope, "transparent", source), layers: scene.NewLayersPass(scope, "transparent", source),
	}
	for _, s := range [...]*gpuscene.SurfacePass{k.surfaces, k.layers} {
		s.Groups, s.Depth = append(s.Groups, lists.Layout), wgpu.DepthStencilState{}
		// A render pass must have a target, though nothing is written to it.
		s.Targets = func(material.Variant) []wgpu.ColorTargetState {
			return []wgpu.ColorTargetState{{Format: frame.RadianceFormat}}
		}
	}
	k.layers.Amend = func(_ material.Variant, d *wgpu.RenderPipelineDescriptor) { d.Fragment.EntryPoint = "add_layers" }
	return k
}

func (k *collector) record(j *job, band image.Rectangle, wanted func(instancing.Run) bool) {
	if slices.ContainsFunc(j.visible.Runs(), wanted) {
		k.draw(j, band, k.surfaces, wanted)
	}
	if j.features&material.Layered != 0 {
		k.draw(j, band, k.layers, func(run instancing.Run) bool { return transparent(run) && k.materials.Layered(world.MaterialOf(run)) })
	}
}

func (k *collector) draw(j *job, band image.Rectangle, from *gpuscene.SurfacePass, wanted func(instancing.Run) bool) {
	pass := j.c.Render(from.Name, nil, j.canvas)
	defer gpu.End(pass)
	pass.SetScissorRect(0, uint32(band.Min.Y), uint32(band.Dx()), uint32(band.Dy()))
	pass.SetBindGroup(gpuscene.OwnGroup, j.c.Compose(k.lists, j.listEntries), nil)
	from.DrawRuns(j.c, pass, j.v, j.visible, j.Painted && from == k.surfaces, wanted)
}
