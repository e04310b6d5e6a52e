package instancinggpu

import (
	"github.com/oliverbestmann/webgpu/wgpu"

	"github.com/sconce3d/sconce/gpu"
	"github.com/sconce3d/sconce/gpu/wgsl"
	"github.com/sconce3d/sconce/instancing"
)

// kernels compiles each step of a cull when it is first needed. A scene with no LODs runs steps
// that have no code for them.
type kernels struct {
	scope *gpu.Scope
	// Every step has common as its first group, and pair or late as its second.
	common, pair, late *wgpu.BindGroupLayout
	shaders            map[bool]*wgpu.ShaderModule // by hasLODs
	pipelines          map[kernelKey]*wgpu.ComputePipeline
}

type kernelKey struct {
	entryPoint string
	hasLODs    bool
}

func levelSource() wgsl.Source {
	return wgsl.Join(instancing.Shader(wgsl.Slot{}), source("level.wgsl"))
}

func cullSource(hasLODs bool) wgsl.Source {
	return wgsl.Join(
		levelSource(),
		wgsl.Const("HAS_LODS", hasLODs),
		wgsl.Const("ROUNDING", float32(rounding)),
		wgsl.Const("VIEWS_PER_THREAD", uint32(viewsPerThread)),
		wgsl.Const("BLOCK_WORDS", uint32(blockWords)),
		wgsl.Const("LIST_HEADER", uint32(listHeader)),
		wgsl.Const("DRAWN_LOW_BITS", uint32(drawnLowBits)),
		wgsl.Const("REDUCE_SIDE", uint32(reduceSide)),
		wgsl.Embedded(shaders, "cull.wgsl", "box.wgsl", "mark.wgsl", "pyramid.wgsl", "hidden.wgsl", "compact.wgsl"))
}

func newKernels(scope *gpu.Scope) kernels {
	read, write := gpu.Storage(), gpu.WritableStorage()
	layout := func(entries ...wgpu.BindGroupLayoutEntry) *wgpu.BindGroupLayout {
		return scope.Layout("cull", gpu.LayoutEntries(0, wgpu.ShaderStageCompute, entries...))
	}
	return kernels{
		scope:   scope,
		common:  layout(read, read, write, read, read, read, gpu.Uniform()),
		pair:    layout(read, write),
		late:    layout(write, write, gpu.Texture(wgpu.TextureSampleTypeUnfilterableFloat, wgpu.TextureViewDimension2D)),
		shaders: map[bool]*wgpu.ShaderModule{}, pipelines: map[kernelKey]*wgpu.ComputePipeline{},
	}
}

func (k *kernels) get(key kernelKey, second *wgpu.BindGroupLayout) (*wgpu.ComputePipeline, error) {
	if k.shaders[key.hasLODs] == nil {
		k.shaders[key.hasLODs] = k.scope.Shader("cull", cullSource(key.hasLODs))
	}
	if k.pipelines[key] == nil {
		k.pipelines[key] = k.scope.ComputePipeline(k.shaders[key.hasLODs], key.entryPoint, k.common, second)
	}
	return k.pipelines[key], k.scope.Err()
}

// steps records the dispatches of one pass. After a failure it records nothing.
type steps struct {
	culler *Culler
	pass   *wgpu.ComputePassEncoder
	second *wgpu.BindGroupLayout
	err    error
}

func (s *steps) bind(index uint32, cache *gpu.Group, layout *wgpu.BindGroupLayout, entries ...wgpu.BindGroupEntry) {
	if s.err != nil {
		return
	}
	for i := range entries { // in place, as gpu.Entries would allocate in each frame
		entries[i].Binding = uint32(i)
	}
	var group *wgpu.BindGroup
	if group, s.err = cache.Get(s.culler.device, "cull", layout, entries); s.err == nil {
		s.pass.SetBindGroup(index, group, nil)
		s.second = layout
	}
}

func (s *steps) run(key kernelKey, x, y uint32) {
	if s.err != nil {
		return
	}
	var pipeline *wgpu.ComputePipeline
	if pipeline, s.err = s.culler.kernels.get(key, s.second); s.err == nil {
		s.pass.SetPipeline(pipeline)
		s.pass.DispatchWorkgroups(x, y, 1)
	}
}
