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
	"github.com/sconce3d/sconce/sh"
	"github.com/sconce3d/sconce/sh/shgpu"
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
