package render

import (
	"image"

	"github.com/oliverbestmann/webgpu/wgpu"

	"github.com/sconce3d/sconce/app/internal/render/gpuscene/lights"
	"github.com/sconce3d/sconce/app/internal/render/shading"
	"github.com/sconce3d/sconce/gpu"
	"github.com/sconce3d/sconce/gpu/wgsl"
)

// gbufferReader is what the compute passes that light the G-buffer have in common.
type gbufferReader struct {
	scope         *gpu.Scope
	scene         *scene
	view, targets *wgpu.BindGroupLayout // of view.wgsl and gbuffer_read.wgsl
}

const (
	deferredTile = 8 // the workgroup's side
	// ownGroup comes after the view, the targets and shading.
	ownGroup = 3
)

func newGBufferReader(scope *gpu.Scope, s *scene, view *wgpu.BindGroupLayout) gbufferReader {
	const flat = wgpu.TextureViewDimension2D
	words := gpu.Texture(wgpu.TextureSampleTypeUint, flat)
	return gbufferReader{scope, s, view, scope.Layout("G-buffer", gpu.LayoutEntries(0, wgpu.ShaderStageCompute,
		anyDepth(), words, words, gpu.WritableTexture(radianceFormat, flat)))}
}

func (g *gbufferReader) shader(name string, needs lights.Needs, own ...wgsl.Source) *wgpu.ShaderModule {
	return g.scope.Shader(name, wgsl.Join(wgsl.Const("TILE", uint32(deferredTile)), viewShader(), shading.ShaderFor(2, needs),
		wgsl.Embedded(shaders, "gbuffer_layout.wgsl", "gbuffer_read.wgsl"), wgsl.Join(own...)))
}

func (g *gbufferReader) pipeline(shader *wgpu.ShaderModule, entryPoint string, own ...*wgpu.BindGroupLayout) *wgpu.ComputePipeline {
	return g.scope.ComputePipeline(shader, entryPoint, append([]*wgpu.BindGroupLayout{g.view, g.targets, g.scene.shading.Layout}, own...)...)
}

// lightingPipelines compiles an entry point for each set of things that the lights need, when first met.
type lightingPipelines struct {
	gbufferReader
	entryPoint string
	source     func() wgsl.Source
	own        []*wgpu.BindGroupLayout
	compiled   map[lights.Needs]*wgpu.ComputePipeline
}

func (g *gbufferReader) lighting(entryPoint string, source func() wgsl.Source, own ...*wgpu.BindGroupLayout) lightingPipelines {
	return lightingPipelines{*g, entryPoint, source, own, map[lights.Needs]*wgpu.ComputePipeline{}}
}

// current returns the pipeline for the scene's lights as they are.
func (l *lightingPipelines) current() (*wgpu.ComputePipeline, error) {
	needs := l.scene.lights.Needs()
	if pipeline := l.compiled[needs]; pipeline != nil {
		return pipeline, nil
	}
	l.compiled[needs] = l.pipeline(l.shader(l.entryPoint, needs, l.source()), l.entryPoint, l.own...)
	return l.compiled[needs], l.scope.Err()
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
