package render

import (
	"slices"

	"github.com/oliverbestmann/webgpu/wgpu"

	"github.com/sconce3d/sconce/gpu"
	"github.com/sconce3d/sconce/gpu/wgsl"
	"github.com/sconce3d/sconce/particles"
	"github.com/sconce3d/sconce/particles/particlesgpu"
	"github.com/sconce3d/sconce/shadowatlas"
	"github.com/sconce3d/sconce/shadowatlas/shadowatlasgpu"
)

// billboardCasters is what draws billboards into the shadow atlas, where they are always movers.
type billboardCasters struct {
	groups   [2]*wgpu.BindGroupLayout
	pipeline *wgpu.RenderPipeline // made when first used
	cache    gpu.Group
	group    *wgpu.BindGroup // nil if nothing casts in this frame
	emitters []*particles.Live
}

func (c *billboardCasters) create(scope *gpu.Scope, s *scene) {
	c.groups[viewGroup] = s.atlas.CasterLayout()
	c.groups[billboardGroup] = scope.Layout("billboard casters", particlesgpu.CasterLayoutEntries(0))
	scope.Adopt(&c.cache)
}

// chooseCasters picks the emitters that cast will draw in this frame.
func (p *billboardPass) chooseCasters() (err error) {
	c := &p.casters
	c.group, c.emitters = nil, slices.DeleteFunc(append(c.emitters[:0], p.particles.live()...), func(e *particles.Live) bool {
		return !e.Emitter.Shadows || e.Emitter.Mesh != "" || !e.Active()
	})
	if len(c.emitters) == 0 {
		return nil
	}
	if c.pipeline == nil {
		shader := p.scope.Shader("billboard casters", wgsl.Join(particles.CasterShader(wgsl.Slot{Group: billboardGroup}),
			shadowatlas.CasterShader(viewGroup), wgsl.Embedded(shaders, "billboard_shadow.wgsl")))
		c.pipeline = p.scope.RenderPipeline(wgpu.RenderPipelineDescriptor{
			Label:        "billboard casters",
			Vertex:       wgpu.VertexState{Module: shader, EntryPoint: "vertex"},
			DepthStencil: shadowatlasgpu.DepthState(),
			Fragment:     &wgpu.FragmentState{Module: shader, EntryPoint: "fragment"},
		}, c.groups[:]...)
		if err := p.scope.Err(); err != nil {
			return err
		}
	}
	c.group, err = c.cache.Get(p.scope.Device(), "billboard casters", c.groups[billboardGroup], p.library.CasterEntries(0))
	return err
}

// cast adds billboards to one of the atlas's draws. It reports whether it has replaced the pass's
// pipeline and its group of visible instances.
func (p *billboardPass) cast(rec *recording, pass *wgpu.RenderPassEncoder, draw *shadowatlas.Draw) bool {
	c := &p.casters
	if c.group == nil || draw.Casters&shadowatlas.Movers == 0 {
		return false
	}
	pass.SetPipeline(c.pipeline)
	pass.SetBindGroup(billboardGroup, c.group, nil)
	rec.counters.DrawCalls += p.library.DrawCasters(pass, &draw.Frustum, c.emitters)
	return true
}
