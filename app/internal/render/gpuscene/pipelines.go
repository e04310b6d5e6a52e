package gpuscene

import (
	"github.com/oliverbestmann/webgpu/wgpu"

	"github.com/sconce3d/sconce/app/internal/render/frame"
	"github.com/sconce3d/sconce/app/internal/render/gpuscene/material"
	"github.com/sconce3d/sconce/gpu"
)

// pipelines is what has been compiled for a pass, and shares a lifetime.
type pipelines struct {
	scope   *gpu.Scope
	shaders map[material.Variant]*wgpu.ShaderModule
	drawing map[SurfaceKey]*wgpu.RenderPipeline
}

func newPipelines(scope *gpu.Scope) *pipelines {
	return &pipelines{scope, map[material.Variant]*wgpu.ShaderModule{}, map[SurfaceKey]*wgpu.RenderPipeline{}}
}

// hookedPipelines holds all that is compiled with users' code in it, and frees it when that code goes.
type hookedPipelines struct {
	surfaces   map[hookedKey]*pipelines
	compute    map[string]*wgpu.ComputePipeline
	scope      *gpu.Scope // of those
	generation uint64     // of the decal library's shader
}

type hookedKey struct {
	pass    *pipelines // its plain ones
	program *material.Program
}

func newHookedPipelines(device *wgpu.Device) hookedPipelines {
	return hookedPipelines{surfaces: map[hookedKey]*pipelines{}, compute: map[string]*wgpu.ComputePipeline{}, scope: gpu.NewScope(device)}
}

func (h *hookedPipelines) of(pass *pipelines, program *material.Program) *pipelines {
	key := hookedKey{pass, program}
	if h.surfaces[key] == nil {
		h.surfaces[key] = newPipelines(gpu.NewScope(h.scope.Device()))
	}
	return h.surfaces[key]
}

// HookedCompute returns the named pipeline, whose source holds the decal library's. It is compiled again when that changes.
func (s *Scene) HookedCompute(name string, compile func(*gpu.Scope) *wgpu.ComputePipeline) *wgpu.ComputePipeline {
	h := &s.hooked
	if h.compute[name] == nil {
		h.compute[name] = compile(h.scope)
	}
	return frame.Must(h.compute[name], h.scope.Err())
}

func (h *hookedPipelines) sweep(generation uint64) {
	if generation != h.generation {
		h.generation = generation
		h.Release()
	}
	for key, p := range h.surfaces {
		if key.program.Gone() {
			p.scope.Release()
			delete(h.surfaces, key)
		}
	}
}

func (h *hookedPipelines) Release() {
	for _, p := range h.surfaces {
		p.scope.Release()
	}
	clear(h.surfaces)
	clear(h.compute)
	h.scope.Release()
}
