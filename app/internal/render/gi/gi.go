// Package gi keeps the probes' indirect light up to date: first that of the irradiance grids, which are
// a form of dynamic diffuse global illumination (DDGI), and then the reflection probes, which see it.
package gi

import (
	"cmp"
	"slices"

	"github.com/oliverbestmann/webgpu/wgpu"

	"github.com/sconce3d/sconce/app/asset"
	"github.com/sconce3d/sconce/app/internal/render/command"
	"github.com/sconce3d/sconce/app/internal/render/frame"
	"github.com/sconce3d/sconce/app/internal/render/gpuscene"
	"github.com/sconce3d/sconce/gpu"
	"github.com/sconce3d/sconce/gpu/aabb"
	"github.com/sconce3d/sconce/sh"
	"github.com/sconce3d/sconce/sh/shgpu"
	"github.com/sconce3d/sconce/shadowatlas"
)

// Pass relights probes.
type Pass struct {
	scene   *gpuscene.Scene
	capture Capturer
	config  Config
	placer  placer

	lighting  command.Lighting // in use
	layout    sh.Layout        // without the cascades
	clustered sh.Layout        // what the clusters have
	eyes      []sh.Eye
	source    shgpu.Source
	captured  *shgpu.Captured           // if that is the source
	draw      func(shgpu.Capture) error // for it, during an update

	quiet         int // updates since the scene changed
	pace          pace
	lights, level uint64
	owed, next    int  // how many reflection probes are still to capture, and which comes first
	blank         int  // how many have never been captured
	planned       bool // a frame has said what lighting it wants

	read Readers // the most that there have been, and so may be again
	// rough says that only the air reads the probes, so they take fewer rays, and no reflection is captured.
	rough bool
}

// Config is what a pass is made with.
type Config struct {
	// Probes is how many it places, if it has to.
	Probes int
	// Repeatable makes frames wait for work that would run in the background.
	Repeatable bool
}

// Budget is the most that one frame does.
type Budget struct {
	// Probes and Faces are how many probes are relit, and how many faces of a reflection probe are drawn.
	Probes, Faces int
	// Exact places probes for the scene as it is now, and captures no reflection of light that has yet to converge.
	Exact bool
}

// CubeFaces is how many faces a reflection probe has.
const CubeFaces = 6

// Capturer draws the scene from probes' places.
type Capturer interface {
	// Aim returns the view that needs shadows for captures within a box.
	Aim(scene, probes asset.Box) *frame.View
	Faces(*frame.Context, gpuscene.Shadows, shgpu.Capture)
	Reflection(c *frame.Context, shadows gpuscene.Shadows, index, faces int) (done bool)
}

// New returns a pass with no probes.
func New(scope *gpu.Scope, scene *gpuscene.Scene, capture Capturer, config Config) *Pass {
	return frame.Own(scope, &Pass{
		scene: scene, capture: capture, config: config, lighting: command.Lighting{GI: command.GIOff},
		placer: placer{scene: scene, bvh: scene.BVH, probes: config.Probes},
	})
}

// Readers says what takes its light from probes in a view that traces its own.
type Readers uint8

// Each needs more of the probes than the one before.
const (
	Nobody   Readers = iota
	Air              // fog and billboards
	Surfaces         // that are blended, or lit from behind
)

// Plan is what a frame will do.
type Plan struct {
	// Views need shadows for it.
	Views []*frame.View

	budget  Budget
	relit   int // probes
	reflect bool
}

// After this many updates with no change the probes may have come to rest.
const soonestRest = 2

// Plan places the probes, and decides what to relight. Where views trace their own light, there are no
// probes until something is blended or a view shows them.
func (g *Pass) Plan(c *frame.Context, budget Budget, readers Readers) Plan {
	g.read = max(g.read, readers)
	if readers = g.read; !c.Traces() || slices.ContainsFunc(c.Views, func(v command.View) bool { return v.Debug == command.DebugProbes }) {
		readers = Surfaces
	}
	if g.rough = readers == Air; readers == Nobody {
		g.idle(c, budget.Exact)
		return Plan{}
	}
	probes := g.scene.Probes
	if g.config.Repeatable && g.quiet >= soonestRest && probes.Progress() < 1 {
		gpu.Wait(c.Device) // so that each run hears of their rest in the same frame
	}
	g.placer.kept = g.placer.cascades(c.Lighting) && (g.placer.kept || len(g.layout.Grids) > 0 && g.Ready())
	g.follow(c.Lighting, budget.Exact)
	if g.lighting.GI == command.GITraced && g.lighting.Baked == nil {
		g.source = g.scene.Tracer(c, budget.Exact || g.config.Repeatable).Source()
	}
	g.planned = true
	g.followLevel()
	g.followViews(c)
	plan := Plan{budget: budget, relit: budget.Probes}
	if probes.Rough, probes.Lazy = g.rough, c.Traces() && !budget.Exact; probes.Lazy && probes.Ready() {
		count := 0
		for _, grid := range probes.Grids() {
			count += grid.Probes()
		}
		// Cascades cannot wait, as they move only in an update.
		plan.relit = g.pace.due(count, readers, budget.Probes, !g.placer.cascades(g.lighting))
	}
	plan.reflect = !g.rough && budget.Faces > 0 && g.owed > 0 && probes.Lit() && (!budget.Exact || probes.Progress() == 1)
	// While the probes keep changing, a capture is soon out of date. Where little reads it, it then keeps to their pace.
	if probes.Lazy && g.blank == 0 && probes.Progress() < 1 && c.Number%uint64(sweepFrames[Surfaces]) != 0 {
		plan.reflect = false
	}
	if !plan.reflect && (g.captured == nil || budget.Probes == 0) {
		return plan
	}
	around := aabb.Empty()
	cube := asset.Box{Min: [3]float32{-1, -1, -1}, Max: [3]float32{1, 1, 1}}
	for _, grid := range g.layout.Grids {
		around = around.Union(cube.Transformed(grid.WorldFromCube()))
	}
	for _, probe := range g.layout.Reflections {
		around = around.Union(cube.Transformed(probe.WorldFromCube()))
	}
	if around.Finite() {
		plan.Views = []*frame.View{g.capture.Aim(g.scene.World.Bounds(), around)}
	}
	return plan
}

// idle has no probes. The light is then ready once rays have something to meet.
func (g *Pass) idle(c *frame.Context, exact bool) {
	g.follow(command.Lighting{GI: command.GIOff}, exact)
	g.scene.BVH.SetSmallest(0)
	g.scene.Tracer(c, exact || g.config.Repeatable)
	g.planned, g.placer.kept = g.placer.built(), false
}

// follow takes up a lighting, and the layout that goes with it.
func (g *Pass) follow(wanted command.Lighting, exact bool) {
	if wanted.GI == command.GIOff {
		wanted = command.Lighting{GI: command.GIOff}
	}
	layout, placed := g.placer.follow(wanted, exact || g.config.Repeatable, exact)
	if !placed && wanted == g.lighting {
		return
	}
	var err error
	cascades := g.placer.cascades(wanted)
	switch {
	case wanted.Baked != nil:
		err = g.scene.Probes.Load(wanted.Baked)
	case cascades && len(layout.Grids) > 0:
		err = g.scene.Probes.SetCascaded(layout.Grids)
	default:
		err = g.scene.Probes.SetGrids(layout.Grids)
	}
	_, refused := g.scene.Reflections.Set(layout.Reflections)
	frame.Check(cmp.Or(err, refused))
	if wanted.GI != g.lighting.GI || wanted.Baked != g.lighting.Baked {
		g.openSource(wanted)
	}
	g.lighting, g.layout = wanted, sh.Layout{Grids: slices.Clone(g.scene.Probes.Grids()), Reflections: slices.Clone(g.scene.Reflections.Probes())}
	g.quiet, g.owed, g.blank, g.next, g.placer.kept = 0, len(g.layout.Reflections), len(g.layout.Reflections), 0, false
	if len(g.layout.Grids) > 0 {
		// What is smaller than a cell would only make the probes that it passes blink.
		spacing := g.layout.Grids[0].Spacing()
		cell := max(spacing[0], spacing[1], spacing[2])
		if cascades {
			cell = min(cell, usualCascadeCell)
		}
		g.placer.bvh.SetSmallest(cell)
	}
	g.cluster(sh.Layout{})
}

// followLevel empties the reflection probes when the scene has been replaced. The grids empty themselves.
func (g *Pass) followLevel() {
	level := g.placer.bvh.Scene().Snapshot().Replaced()
	if level == g.level || g.source == nil {
		return
	}
	frame.Must(g.scene.Reflections.Set(nil))
	frame.Must(g.scene.Reflections.Set(g.layout.Reflections))
	g.level, g.owed, g.blank, g.next = level, len(g.layout.Reflections), len(g.layout.Reflections), 0
}

// usualCascadeCell is that of the finest cascade in a room, in metres.
const usualCascadeCell = 1

// followViews has cascades follow the views on the screen, and another if that takes none from them.
func (g *Pass) followViews(c *frame.Context) {
	const withAllCascades = 2
	g.eyes = g.eyes[:0]
	for _, onScreen := range [...]bool{true, false} {
		for i := range c.Views {
			if v := &c.Views[i]; !c.Baking && (v.Target == nil) == onScreen && (onScreen || len(g.eyes) < withAllCascades) {
				g.eyes = append(g.eyes, sh.Eye{ID: uint64(v.ID), Position: v.Transform.Position})
			}
		}
	}
	g.scene.Probes.Follow(g.eyes...)
}

// cluster gives shading the probes that it is to use.
func (g *Pass) cluster(l sh.Layout) {
	if had := &g.clustered; !slices.Equal(l.Grids, had.Grids) || !slices.Equal(l.Reflections, had.Reflections) {
		had.Grids, had.Reflections = append(had.Grids[:0], l.Grids...), l.Reflections
		frame.Check(g.scene.Lights.SetProbes(l))
	}
}

func (g *Pass) openSource(wanted command.Lighting) {
	g.Release()
	switch device := g.scene.Device; {
	case wanted.Baked != nil:
	case wanted.GI == command.GICaptured:
		g.captured = frame.Must(shgpu.NewCaptured(device, func(_ *wgpu.CommandEncoder, _ *gpu.Timer, faces shgpu.Capture) error { return g.draw(faces) }))
		g.source = g.captured
	}
}

// Release frees the source.
func (g *Pass) Release() {
	if g.source != nil {
		g.source.Release()
		g.source, g.captured = nil, nil
	}
}

// Update carries a plan out, once the frame's shadows and lights are up to date.
func (g *Pass) Update(c *frame.Context, plan Plan, casters shadowatlas.Frame, shadows gpuscene.Shadows) {
	if g.lighting.GI == command.GIOff || plan.budget.Probes == 0 {
		return
	}
	if g.captured != nil {
		g.tellCaptured(casters)
	}
	if g.source != nil && plan.relit > 0 {
		g.relight(c, plan.relit, shadows)
	}
	count := len(g.layout.Reflections)
	if g.scene.Probes.Progress() < 1 {
		g.owed = count + min(count, 1) // the one that is half drawn has to be drawn again too
	}
	if plan.reflect {
		if plan.budget.Faces == CubeFaces {
			g.owed = min(g.owed, count)
		}
		if g.capture.Reflection(c, shadows, g.next, plan.budget.Faces) {
			g.owed, g.blank, g.next = g.owed-1, max(g.blank-1, 0), (g.next+1)%count
		}
	}
	var lit sh.Layout
	if g.scene.Probes.Lit() {
		lit = sh.Layout{Grids: g.scene.Probes.Grids(), Reflections: g.layout.Reflections}
	}
	g.cluster(lit)
}

func (g *Pass) relight(c *frame.Context, most int, shadows gpuscene.Shadows) {
	if g.captured != nil {
		g.draw = func(faces shgpu.Capture) error { return frame.Try(func() { g.capture.Faces(c, shadows, faces) }) }
	}
	c.AfterSubmit(g.scene.Probes)
	if g.quiet++; frame.Must(g.scene.Probes.Update(c.Encoder(), c.Timer, g.source, most)) {
		g.quiet = 0
	}
}

func (g *Pass) tellCaptured(casters shadowatlas.Frame) {
	for _, boxes := range [...][]asset.Box{casters.StillsChanged, casters.MoversChanged} {
		for _, box := range boxes {
			if box.Finite() {
				g.captured.Reshaped(box)
			}
		}
	}
	if version := g.scene.Lights.Version(); version != g.lights {
		g.lights = version
		g.captured.Relit()
	}
}

// Restart has light that has not converged start again, so that it does not depend on what came before.
func (g *Pass) Restart() {
	if g.scene.Probes.Progress() < 1 {
		g.scene.Probes.Restart()
	}
}

// Ready reports whether the light is fit to be shown, although it may still be following changes.
func (g *Pass) Ready() bool {
	if g.lighting.GI == command.GIOff {
		return g.planned
	}
	return (g.lighting.Baked != nil || g.placer.settled()) && (g.blank == 0 || g.rough) && g.scene.Probes.Ready()
}

// Progress says how far the light has converged, from 0 to exactly 1.
func (g *Pass) Progress() float32 {
	if g.lighting.GI == command.GIOff {
		return 1
	}
	if g.lighting.Baked == nil && g.placer.busy() {
		return 0
	}
	const reflectionsShare = 0.04
	share := g.scene.Probes.Progress()
	if g.owed > 0 && !g.rough {
		share *= 1 - reflectionsShare*float32(g.owed)/float32(len(g.layout.Reflections)+1)
	}
	return share
}
