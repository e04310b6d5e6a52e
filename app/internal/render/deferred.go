package render

import (
	"github.com/oliverbestmann/webgpu/wgpu"

	"github.com/sconce3d/sconce/app/internal/shading"
	"github.com/sconce3d/sconce/gpu"
	"github.com/sconce3d/sconce/gpu/wgsl"
)

// deferredPass lights the G-buffer in compute, or shows a debug view of it.
type deferredPass struct {
	scope     *gpu.Scope
	layout    *wgpu.BindGroupLayout // of gbuffer_read.wgsl
	groups    []*wgpu.BindGroupLayout
	pipelines map[string]*wgpu.ComputePipeline
}

const deferredTile = 8 // the workgroup's side

func newDeferredPass(scope *gpu.Scope, view, shading *wgpu.BindGroupLayout) *deferredPass {
	const flat = wgpu.TextureViewDimension2D
	words := gpu.Texture(wgpu.TextureSampleTypeUint, flat)
	layout := scope.Layout("G-buffer", gpu.LayoutEntries(0, wgpu.ShaderStageCompute,
		gpu.Texture(wgpu.TextureSampleTypeDepth, flat), words, words, gpu.WritableTexture(radianceFormat, flat)))
	return &deferredPass{scope, layout, []*wgpu.BindGroupLayout{view, layout, shading}, map[string]*wgpu.ComputePipeline{}}
}

func (p *deferredPass) record(rec *recording, v *view) error {
	name := "deferred"
	if v.Debug != DebugNone {
		name = "debug"
	}
	if p.pipelines[name] == nil {
		source := wgsl.Join(
			wgsl.Const("TILE", uint32(deferredTile)),
			wgsl.Const("DEBUG_DEPTH", uint32(DebugDepth)), wgsl.Const("DEBUG_NORMAL", uint32(DebugNormal)),
			wgsl.Const("DEBUG_CLUSTERS", uint32(DebugClusters)), wgsl.Const("DEBUG_SLICES", uint32(DebugSlices)), wgsl.Const("DEBUG_ATLAS", uint32(DebugAtlas)),
			wgsl.Const("DEBUG_PROBES", uint32(DebugProbes)), wgsl.Const("DEBUG_INDIRECT", uint32(DebugIndirect)),
			viewShader(), shading.Shader(2), wgsl.Embedded(shaders, "gbuffer_layout.wgsl", "gbuffer_read.wgsl", "debug_light.wgsl", name+".wgsl"))
		p.pipelines[name] = p.scope.ComputePipeline(p.scope.Shader(name, source), name, p.groups...)
		if err := p.scope.Err(); err != nil {
			return err
		}
	}
	pass := rec.timer.Compute(rec.encoder, name)
	defer gpu.End(pass)
	pass.SetPipeline(p.pipelines[name])
	pass.SetBindGroup(0, v.group, nil)
	pass.SetBindGroup(1, v.targets.group, nil)
	pass.SetBindGroup(2, v.shadingGroup, nil)
	pass.DispatchWorkgroups(gpu.Workgroups(v.Rect.Dx(), deferredTile), gpu.Workgroups(v.Rect.Dy(), deferredTile), 1)
	return nil
}
