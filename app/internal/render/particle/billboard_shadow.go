package particle

import (
	"slices"

	"github.com/oliverbestmann/webgpu/wgpu"

	"github.com/sconce3d/sconce/app/internal/render/frame"
	"github.com/sconce3d/sconce/gpu"
	"github.com/sconce3d/sconce/gpu/wgsl"
	"github.com/sconce3d/sconce/particles"
	"github.com/sconce3d/sconce/shadowatlas"
	"github.com/sconce3d/sconce/shadowatlas/shadowatlasgpu"
)

// billboardCasters is what draws billboards into the shadow atlas, where they are always movers.
type billboardCasters struct {
	atlas     *shadowatlasgpu.Atlas
	group     *gpu.Composition
	pipelines map[bool]*wgpu.RenderPipeline // by whether the atlas is computed
	emitters  []*particles.Live             // that cast in this frame
}

func (p *Billboards) chooseCasters() {
	b := &p.casters
	b.emitters = slices.DeleteFunc(append(b.emitters[:0], p.simulation.pool.Live()...), func(e *particles.Live) bool {
		return !e.Emitter.Shadows || e.Emitter.Mesh != "" || !e.Active()
	})
}

func (b *billboardCasters) pipeline(scope *gpu.Scope) *wgpu.RenderPipeline {
	if computed := b.atlas.Computed; b.pipelines[computed] == nil {
		shader := scope.Shader("billboard casters", b.group.Shader(billboardGroup,
			shadowatlas.CanvasShader(frame.ViewGroup), wgsl.Embedded(shaders, "billboard_shadow.wgsl")))
		draw, d := b.atlas.CasterLayout(), wgpu.RenderPipelineDescriptor{
			Label:        "billboard casters",
			Vertex:       wgpu.VertexState{Module: shader, EntryPoint: "vertex"},
			DepthStencil: shadowatlasgpu.DepthState(),
			Fragment:     &wgpu.FragmentState{Module: shader, EntryPoint: "fragment"},
		}
		if computed {
			draw, d.DepthStencil, d.Fragment.EntryPoint, d.Fragment.Targets = b.atlas.CanvasLayout(), nil, "on_canvas", shadowatlasgpu.CanvasTargets()
		}
		b.pipelines[computed] = scope.RenderPipeline(d, draw, b.group.Layout)
	}
	return frame.Must(b.pipelines[b.atlas.Computed], scope.Err())
}

// Casters returns what adds billboards to one of the atlas's draws, or nil if none casts. That reports
// whether it has replaced the pass's pipeline and its group of visible instances.
func (p *Billboards) Casters() func(*frame.Context, *wgpu.RenderPassEncoder, *shadowatlas.Draw) bool {
	if len(p.casters.emitters) == 0 {
		return nil
	}
	return p.cast
}

func (p *Billboards) cast(c *frame.Context, pass *wgpu.RenderPassEncoder, draw *shadowatlas.Draw) bool {
	b := &p.casters
	if draw.Casters&shadowatlas.Movers == 0 {
		return false
	}
	pass.SetPipeline(b.pipeline(p.scope))
	pass.SetBindGroup(billboardGroup, c.Compose(b.group, p.library.CasterEntries), nil)
	c.Counters.DrawCalls += p.library.DrawCasters(pass, &draw.Frustum, b.emitters)
	return true
}
