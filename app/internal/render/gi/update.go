package gi

import (
	"slices"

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

// Readers says what takes its light from probes in a view that traces its own.
type Readers uint8

// Each needs more of the probes than the one before.
const (
	Nobody   Readers = iota
	Air              // fog and billboards
	Surfaces         // that are blended, or lit from behind
)

// Plan is what a frame will capture.
type Plan struct {
	// Views need shadows for it.
	Views []*frame.View

	budget  Budget
	readers Readers
	aimed   asset.Box // around the probes, if there are Views
}

// Plan decides whether probes will be captured. It leaves the BVH alone, which another core may be committing.
func (g *Pass) Plan(c *frame.Context, budget Budget, readers Readers) Plan {
	g.read = max(g.read, readers)
	plan := Plan{budget: budget, readers: g.read}
	if !c.Traces() || slices.ContainsFunc(c.Views, func(v command.View) bool { return v.Debug == command.DebugProbes }) {
		plan.readers = Surfaces
	}
	if g.rough = plan.readers == Air; plan.readers == Nobody {
		return plan
	}
	probes := g.scene.Probes
	if g.config.Repeatable && g.quiet >= soonestRest && probes.Progress() < 1 {
		gpu.Wait(c.Device) // so that each run hears of their rest in the same frame
	}
	probes.Rough, probes.Lazy = g.rough, c.Traces() && !budget.Exact
	captured := c.Lighting.GI == command.GICaptured && c.Lighting.Baked == nil && budget.Probes > 0
	if around := g.around(); around.Finite() && (captured || g.reflects(c, budget)) {
		plan.aimed, plan.Views = around, []*frame.View{g.capture.Aim(g.scene.World.Bounds(), around)}
	}
	return plan
}

// After this many updates with no change the probes may have come to rest.
const soonestRest = 2

// reflects reports whether a frame is to capture a reflection probe.
func (g *Pass) reflects(c *frame.Context, budget Budget) bool {
	probes := g.scene.Probes
	// While the probes keep changing, a capture is soon out of date. Where little reads it, it then keeps to their pace.
	if probes.Lazy && g.blank == 0 && probes.Progress() < 1 && c.Number%uint64(sweepFrames[Surfaces]) != 0 {
		return false
	}
	return !g.rough && budget.Faces > 0 && g.owed > 0 && probes.Lit() && (!budget.Exact || probes.Progress() == 1)
}

// around returns the box that holds all the probes.
func (g *Pass) around() asset.Box {
	around, cube := aabb.Empty(), asset.Box{Min: [3]float32{-1, -1, -1}, Max: [3]float32{1, 1, 1}}
	for _, grid := range g.layout.Grids {
		around = around.Union(cube.Transformed(grid.WorldFromCube()))
	}
	for _, probe := range g.layout.Reflections {
		around = around.Union(cube.Transformed(probe.WorldFromCube()))
	}
	return around
}

// Update places the probes and relights them, once the frame's shadows and lights are up to date. Where views trace
// their own light, there are no probes until something is blended or a view shows them.
func (g *Pass) Update(c *frame.Context, plan Plan, casters shadowatlas.Frame, shadows gpuscene.Shadows) {
	budget := plan.budget
	if plan.readers == Nobody {
		g.idle(c, budget.Exact)
		return
	}
	g.place(c, budget.Exact)
	if g.lighting.GI == command.GIOff || budget.Probes == 0 {
		return
	}
	// Probes that have just been placed have no shadows for their captures until the next frame.
	aimed := len(plan.Views) > 0 && plan.aimed == g.around()
	reflects := aimed && g.reflects(c, budget)
	if g.captured != nil {
		g.tellCaptured(casters)
	}
	if due := g.due(plan); g.source != nil && due > 0 && (aimed || g.captured == nil) {
		g.relight(c, due, shadows)
	}
	count := len(g.layout.Reflections)
	if g.scene.Probes.Progress() < 1 {
		g.owed = count + min(count, 1) // the one that is half drawn has to be drawn again too
	}
	if reflects {
		if budget.Faces == CubeFaces {
			g.owed = min(g.owed, count)
		}
		if g.capture.Reflection(c, shadows, g.next, budget.Faces) {
			g.owed, g.blank, g.next = g.owed-1, max(g.blank-1, 0), (g.next+1)%count
		}
	}
	var lit sh.Layout
	if g.scene.Probes.Lit() {
		lit = sh.Layout{Grids: g.scene.Probes.Grids(), Reflections: g.layout.Reflections}
	}
	g.cluster(lit)
}

// idle has no probes. The light is then ready once rays have something to meet.
func (g *Pass) idle(c *frame.Context, exact bool) {
	g.follow(command.Lighting{GI: command.GIOff}, exact)
	g.scene.BVH.SetSmallest(0)
	g.scene.Tracer(c, exact || g.config.Repeatable)
	g.planned, g.placer.kept = g.placer.built(), false
}

// place has the probes follow the frame's lighting, its scene and its views.
func (g *Pass) place(c *frame.Context, exact bool) {
	g.placer.kept = g.placer.cascades(c.Lighting) && (g.placer.kept || len(g.layout.Grids) > 0 && g.Ready())
	g.follow(c.Lighting, exact)
	if g.lighting.GI == command.GITraced && g.lighting.Baked == nil {
		g.source = g.scene.Tracer(c, exact || g.config.Repeatable).Source()
	}
	g.planned = true
	g.followLevel()
	g.followViews(c)
}

// due returns how many probes a frame relights.
func (g *Pass) due(plan Plan) int {
	probes := g.scene.Probes
	if !probes.Lazy || !probes.Ready() {
		return plan.budget.Probes
	}
	count := 0
	for _, grid := range probes.Grids() {
		count += grid.Probes()
	}
	// Cascades cannot wait, as they move only in an update.
	return g.pace.due(count, plan.readers, plan.budget.Probes, !g.placer.cascades(g.lighting))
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
