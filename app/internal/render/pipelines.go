package render

import (
	"github.com/oliverbestmann/webgpu/wgpu"

	"github.com/sconce3d/sconce/app/internal/render/gpuscene/material"
	"github.com/sconce3d/sconce/gpu"
)

// pipelines is what has been compiled for a pass, and shares a lifetime.
type pipelines struct {
	scope   *gpu.Scope
	shaders map[material.Variant]*wgpu.ShaderModule
	drawing map[surfaceKey]*wgpu.RenderPipeline
}

func newPipelines(scope *gpu.Scope) *pipelines {
	return &pipelines{scope, map[material.Variant]*wgpu.ShaderModule{}, map[surfaceKey]*wgpu.RenderPipeline{}}
}

// hookedPipelines holds all that is compiled with users' code in it, and frees it when that code goes.
type hookedPipelines struct {
	surfaces map[hookedKey]*pipelines
	// paint is nil until first used.
	paint      *wgpu.ComputePipeline
	paintScope *gpu.Scope
	generation uint64 // of the decal library's shader
}

type hookedKey struct {
	pass    *surfacePass
	program *material.Program
}

func (h *hookedPipelines) of(pass *surfacePass, program *material.Program) *pipelines {
	key := hookedKey{pass, program}
	if h.surfaces[key] == nil {
		h.surfaces[key] = newPipelines(gpu.NewScope(pass.scene.device))
	}
	return h.surfaces[key]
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
	h.paintScope.Release()
	h.paint = nil
}
