// Package shadow renews the shadow atlas for all views: one cull for all tiles, which the hardware
// then draws, or the compute rasteriser.
package shadow

import (
	"embed"
	"time"

	"github.com/oliverbestmann/webgpu/wgpu"

	"github.com/sconce3d/sconce/app/internal/render/footprint"
	"github.com/sconce3d/sconce/app/internal/render/frame"
	"github.com/sconce3d/sconce/app/internal/render/gpuscene"
	"github.com/sconce3d/sconce/app/internal/render/gpuscene/geometry"
	"github.com/sconce3d/sconce/gpu"
	"github.com/sconce3d/sconce/gpu/wgsl"
	"github.com/sconce3d/sconce/instancing"
	"github.com/sconce3d/sconce/instancing/instancinggpu"
	"github.com/sconce3d/sconce/shadowatlas"
	"github.com/sconce3d/sconce/shadowatlas/shadowatlasgpu"
)

//go:embed *.wgsl
var shaders embed.FS

func casterShader(stage string) wgsl.Source {
	return wgsl.Join(geometry.CurveShader(), wgsl.Embedded(shaders, "caster.wgsl", stage))
}

// Pass draws shadows.
type Pass struct {
	// Stats says how full the atlas was in the last frame.
	Stats shadowatlas.Stats

	scope             *gpu.Scope
	scene             *gpuscene.Scene
	weakRaster        bool
	onDepth, onCanvas *gpuscene.SurfacePass
	compute           *computePass // made when first used
	visible           *instancinggpu.List

	planTime time.Duration // of the last plan

	// Reused.
	shadows gpuscene.Shadows
	views   []shadowatlas.View
	volumes []instancing.View
	rows    []int                                  // each draw's place among the volumes
	runs    [2][bothKinds + 1][]gpuscene.MergedRun // the hardware's: for lamps and suns, by the kinds of caster
}

// OtherCasters adds what is not an instance to a draw, and reports whether it has replaced the pass's state.
// It is nil if there is nothing to add.
type OtherCasters func(*frame.Context, *wgpu.RenderPassEncoder, *shadowatlas.Draw) bool

const bothKinds = shadowatlas.Stills | shadowatlas.Movers

const (
	forLamps = iota
	forSuns
)

// New returns a pass that prefers the compute rasteriser if the hardware's is weak. Call it within [frame.Try].
func New(scope *gpu.Scope, scene *gpuscene.Scene, weakRaster bool) *Pass {
	scene.Atlas.Computed = weakRaster
	return &Pass{
		scope: scope, scene: scene, weakRaster: weakRaster, onDepth: newDepthPass(scope, scene), onCanvas: newCanvasPass(scope, scene),
		visible: frame.Must(scene.Culler.NewList()), shadows: gpuscene.Shadows{},
	}
}

// Draw draws the tiles that a plan has changed. The result is valid until the next call.
func (p *Pass) Draw(c *frame.Context, planned *Plan, others OtherCasters) gpuscene.Shadows {
	planned.Wait()
	plan := frame.Must(planned.tiles, planned.fault)
	clear(p.shadows)
	for i, v := range planned.views {
		p.shadows[v] = frame.Keep(v, footprint.Shadows, func(scope *gpu.Scope) *shadowatlasgpu.View {
			return frame.Own(scope, frame.Must(p.scene.Atlas.NewView()))
		})
		frame.Check(p.shadows[v].Set(plan.Suns[i]))
	}
	if p.Stats, c.Counters.ShadowTilesDrawn = plan.Stats, len(plan.Draws); len(plan.Draws) > 0 {
		p.drawTiles(c, plan, others)
	}
	return p.shadows
}

func (p *Pass) drawTiles(c *frame.Context, plan *shadowatlas.Plan, others OtherCasters) {
	p.cull(c, plan.Draws)
	if !p.scene.Atlas.Computed {
		p.listRuns(nil)
		frame.Check(p.scene.Atlas.Record(c.Encoder(), c.Timer, plan, p.hardwareHost(c, p.onDepth, plan.Draws, others)))
		return
	}
	if p.compute == nil {
		p.compute = newComputePass(footprint.Within(p.scope, footprint.Shadows), p.scene)
	}
	var host shadowatlasgpu.Host
	if p.compute.casters = p.compute.casters[:0]; p.listRuns(p.compute) || others != nil {
		host = p.hardwareHost(c, p.onCanvas, plan.Draws, others)
	}
	host.Compute = func(canvas *wgpu.Buffer, patches []shadowatlasgpu.Patch) error {
		return frame.Try(func() { p.compute.draw(c, p.visible, p.rows, plan.Draws, canvas, patches) })
	}
	frame.Check(p.scene.Atlas.Record(c.Encoder(), c.Timer, plan, host))
}
