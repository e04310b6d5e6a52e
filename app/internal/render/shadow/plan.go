package shadow

import (
	"math"
	"time"

	"github.com/sconce3d/sconce/app/asset"
	"github.com/sconce3d/sconce/app/internal/render/command"
	"github.com/sconce3d/sconce/app/internal/render/frame"
	"github.com/sconce3d/sconce/gpu/parallel"
	"github.com/sconce3d/sconce/shadowatlas"
)

// Plan is what a frame draws into the atlas. Another core may still be making it.
type Plan struct {
	views  []*frame.View
	making *parallel.Task
	tiles  *shadowatlas.Plan
	fault  error
}

// Wait returns once no other core is using the planner or the lights.
func (p *Plan) Wait() { p.making.Wait() }

// Plan starts to plan the views' shadows. The casters and the lights must not change until it is drawn, which it must be:
// the planner takes its tiles as cached from then on.
func (p *Pass) Plan(c *frame.Context, views []*frame.View, casters shadowatlas.Frame) *Plan {
	p.views = p.views[:0]
	for _, v := range views {
		p.views = append(p.views, shadowatlas.View{ID: uint64(v.ID), Camera: v.Steady, Height: resolvedHeight(v)})
	}
	atlas, computed := p.scene.Atlas, c.Raster == command.RasterCompute || p.weakRaster && c.Raster != command.RasterHardware
	casters.Views, casters.Redraw = p.views, !c.Enabled(command.ShadowCache) || computed != atlas.Computed
	atlas.Computed = computed
	if !c.Enabled(command.Shadows) {
		casters.Scene = asset.Box{}
	}
	plan := &Plan{views: views}
	work := func() {
		start := time.Now()
		plan.fault = frame.Try(func() { plan.tiles = p.scene.PlanShadows(c, casters) })
		p.planTime = time.Since(start)
	}
	if c.RepaysACore(p.planTime) {
		plan.making = parallel.Go(work)
	} else {
		work()
	}
	return plan
}

// resolvedHeight counts a small view's samples as pixels. Otherwise sunlit edges would bleed over whole pixels.
func resolvedHeight(v *frame.View) int {
	const enough = 720
	return max(v.Rect.Dy(), min(int(float64(v.Size.Y)*math.Exp2(-float64(v.MipBias))), enough))
}
