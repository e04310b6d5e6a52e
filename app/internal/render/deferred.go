package render

import (
	"image"
	"slices"

	"github.com/oliverbestmann/webgpu/wgpu"

	"github.com/sconce3d/sconce/app/internal/lights"
	"github.com/sconce3d/sconce/app/internal/shading"
	"github.com/sconce3d/sconce/decalfx"
	"github.com/sconce3d/sconce/gpu"
	"github.com/sconce3d/sconce/gpu/wgsl"
)

// deferredPass lights the G-buffer in compute, or shows a debug view of it.
type deferredPass struct {
	scope     *gpu.Scope
	scene     *scene
	layout    *wgpu.BindGroupLayout // of gbuffer_read.wgsl
	groups    []*wgpu.BindGroupLayout
	pipelines map[deferredKey]*wgpu.ComputePipeline
}

type deferredKey struct {
	entry string
	needs lights.Needs
}

const deferredTile = 8 // the workgroup's side

func newDeferredPass(scope *gpu.Scope, s *scene, view *wgpu.BindGroupLayout) *deferredPass {
	const flat = wgpu.TextureViewDimension2D
	words := gpu.Texture(wgpu.TextureSampleTypeUint, flat)
	layout := scope.Layout("G-buffer", gpu.LayoutEntries(0, wgpu.ShaderStageCompute,
		anyDepth(), words, words, gpu.WritableTexture(radianceFormat, flat)))
	return &deferredPass{scope, s, layout, []*wgpu.BindGroupLayout{view, layout, s.shading.Layout}, map[deferredKey]*wgpu.ComputePipeline{}}
}

// gbufferReadShader is what every compute pass over the G-buffer starts from.
func gbufferReadShader() wgsl.Source { return gbufferReadShaderFor(lights.AllNeeds) }

func gbufferReadShaderFor(needs lights.Needs) wgsl.Source {
	return wgsl.Join(wgsl.Const("TILE", uint32(deferredTile)), viewShader(), shading.ShaderFor(2, needs),
		wgsl.Embedded(shaders, "gbuffer_layout.wgsl", "gbuffer_read.wgsl"))
}

func (p *deferredPass) record(rec *recording, v *view) error {
	switch {
	case v.targets.contacting:
		return p.run(rec, v, "deferred", v.targets.contact.lit)
	case v.Debug != DebugNone:
		return p.run(rec, v, "debug", v.targets.group)
	}
	return p.run(rec, v, "deferred", v.targets.group)
}

func (p *deferredPass) run(rec *recording, v *view, name string, targets *wgpu.BindGroup) error {
	key := deferredKey{name, p.scene.lights.Needs()}
	if p.pipelines[key] == nil {
		source, groups := wgsl.Join(gbufferReadShaderFor(key.needs), wgsl.Embedded(shaders, name+".wgsl")), p.groups
		if name == "debug" {
			source, groups = wgsl.Join(source, debugShader()), append(slices.Clip(groups), p.scene.decalLayout)
		}
		p.pipelines[key] = p.scope.ComputePipeline(p.scope.Shader(name, source), name, groups...)
		if err := p.scope.Err(); err != nil {
			return err
		}
	}
	pass := beginOverGBuffer(rec, v, name, targets)
	defer gpu.End(pass)
	if name == "debug" {
		decals, err := v.decals.group(p.scene)
		if err != nil {
			return err
		}
		pass.SetBindGroup(debugDecalGroup, decals, nil)
	}
	dispatchOver(pass, p.pipelines[key], v.Rect.Size())
	return nil
}

const debugDecalGroup = 3

func debugShader() wgsl.Source {
	return wgsl.Join(
		wgsl.Const("DEBUG_DEPTH", uint32(DebugDepth)), wgsl.Const("DEBUG_NORMAL", uint32(DebugNormal)),
		wgsl.Const("DEBUG_CLUSTERS", uint32(DebugClusters)), wgsl.Const("DEBUG_SLICES", uint32(DebugSlices)), wgsl.Const("DEBUG_ATLAS", uint32(DebugAtlas)),
		wgsl.Const("DEBUG_PROBES", uint32(DebugProbes)), wgsl.Const("DEBUG_INDIRECT", uint32(DebugIndirect)), wgsl.Const("DEBUG_DECALS", uint32(DebugDecals)),
		decalfx.Shader(wgsl.Slot{Group: debugDecalGroup}), wgsl.Embedded(shaders, "debug_light.wgsl", "debug_decals.wgsl"))
}

func beginOverGBuffer(rec *recording, v *view, name string, targets *wgpu.BindGroup) *wgpu.ComputePassEncoder {
	pass := rec.timer.Compute(rec.encoder, name)
	pass.SetBindGroup(0, v.group, nil)
	pass.SetBindGroup(1, targets, nil)
	pass.SetBindGroup(2, v.shadingGroup, nil)
	return pass
}

func dispatchOver(pass *wgpu.ComputePassEncoder, pipeline *wgpu.ComputePipeline, size image.Point) {
	pass.SetPipeline(pipeline)
	pass.DispatchWorkgroups(gpu.Workgroups(size.X, deferredTile), gpu.Workgroups(size.Y, deferredTile), 1)
}
