package particle

import (
	"slices"

	"github.com/oliverbestmann/webgpu/wgpu"

	"github.com/sconce3d/sconce/app/internal/render/frame"
	"github.com/sconce3d/sconce/gpu/wgsl"
	"github.com/sconce3d/sconce/particles"
	"github.com/sconce3d/sconce/shadowatlas"
	"github.com/sconce3d/sconce/shadowatlas/shadowatlasgpu"
)

// billboardCasters is what draws billboards into the shadow atlas, where they are always movers.
type billboardCasters struct {
	groups   [2]*wgpu.BindGroupLayout
	pipeline *wgpu.RenderPipeline // made when first used
	emitters []*particles.Live    // that cast in this frame
}

func (p *Billboards) chooseCasters() {
	b := &p.casters
	b.emitters = slices.DeleteFunc(append(b.emitters[:0], p.simulation.pool.Live()...), func(e *particles.Live) bool {
		return !e.Emitter.Shadows || e.Emitter.Mesh != "" || !e.Active()
	})
	if len(b.emitters) > 0 && b.pipeline == nil {
		shader := p.scope.Shader("billboard casters", wgsl.Join(particles.CasterShader(wgsl.Slot{Group: billboardGroup}),
			shadowatlas.CasterShader(frame.ViewGroup), wgsl.Embedded(shaders, "billboard_shadow.wgsl")))
		b.pipeline = p.scope.RenderPipeline(wgpu.RenderPipelineDescriptor{
			Label:        "billboard casters",
			Vertex:       wgpu.VertexState{Module: shader, EntryPoint: "vertex"},
			DepthStencil: shadowatlasgpu.DepthState(),
			Fragment:     &wgpu.FragmentState{Module: shader, EntryPoint: "fragment"},
		}, b.groups[:]...)
		frame.Check(p.scope.Err())
	}
}

// Cast adds billboards to one of the atlas's draws. It reports whether it has replaced the pass's
// pipeline and its group of visible instances.
func (p *Billboards) Cast(c *frame.Context, pass *wgpu.RenderPassEncoder, draw *shadowatlas.Draw) bool {
	b := &p.casters
	if len(b.emitters) == 0 || draw.Casters&shadowatlas.Movers == 0 {
		return false
	}
	pass.SetPipeline(b.pipeline)
	pass.SetBindGroup(billboardGroup, c.Bind("billboard casters", b.groups[billboardGroup], p.library.CasterEntries(0)), nil)
	c.Counters.DrawCalls += p.library.DrawCasters(pass, &draw.Frustum, b.emitters)
	return true
}
