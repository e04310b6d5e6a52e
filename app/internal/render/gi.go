package render

import (
	"cmp"

	"github.com/oliverbestmann/webgpu/wgpu"

	"github.com/sconce3d/sconce/app/asset"
	"github.com/sconce3d/sconce/app/internal/render/gpuscene/rays"
	"github.com/sconce3d/sconce/gpu"
	"github.com/sconce3d/sconce/gpu/aabb"
	"github.com/sconce3d/sconce/sh"
	"github.com/sconce3d/sconce/sh/shgpu"
	"github.com/sconce3d/sconce/shadowatlas"
)

// giPass keeps the probes' light up to date: the grids' first, and then the reflections, which see it.
type giPass struct {
	scene   *scene
	capture capturer
	config  Config
	placer  placer

	Lighting
	layout    sh.Layout // in use
	clustered bool      // the clusters have it
	source    shgpu.Source
	captured  *shgpu.Captured // if that is the source
	rec       *recording      // under way

	quiet          int // frames since the scene changed
	lights         uint64
	owed, mirror   int // reflection probes still to capture, and the next
	mirrorThisTime bool
}

// capturer draws the scene from probes' places.
type capturer interface {
	prepare(scene, probes asset.Box) error
	faces(*recording, shgpu.Capture) error
	reflection(rec *recording, into *shgpu.Reflections, index, faces int) (done bool, err error)
}

func newGIPass(scope *gpu.Scope, s *scene, capture capturer, config Config) *giPass {
	g := &giPass{scene: s, capture: capture, config: config, placer: placer{scene: s, mirror: rays.New(s.World, s.lights), probes: config.Probes}}
	scope.Adopt(g)
	return g
}

// Probes relit in a frame, or in a step of a still picture.
const gpuProbesAFrame, cpuProbesAFrame, cpuProbesAStep = 4096, 64, 1024

// After this many frames with no change the probes may have come to rest.
const soonestRest = 2

// prepare comes before shadows are planned, as captures need a view of their own.
func (g *giPass) prepare(rec *recording) error {
	if g.config.Repeatable && g.quiet >= soonestRest && g.scene.around.Probes.Progress() < 1 {
		g.scene.device.Poll(true, nil) // so that each run hears of their rest in the same frame
	}
	if err := g.follow(rec); err != nil {
		return err
	}
	probes := g.scene.around.Probes
	g.mirrorThisTime = g.owed > 0 && probes.Lit() && (!rec.take.still || probes.Progress() == 1)
	if !g.mirrorThisTime && g.captured == nil || rec.take.still && !rec.take.light {
		return nil
	}
	around := aabb.Empty()
	cube := asset.Box{Min: [3]float32{-1, -1, -1}, Max: [3]float32{1, 1, 1}}
	for _, grid := range g.layout.Grids {
		around = around.Union(cube.Transformed(grid.WorldFromCube()))
	}
	for _, probe := range g.layout.Reflections {
		around = around.Union(cube.Transformed(probe.WorldFromCube()))
	}
	if !around.Finite() {
		return nil
	}
	return g.capture.prepare(g.scene.World.Bounds(), around)
}

// follow takes up the frame's lighting, and the layout that goes with it.
func (g *giPass) follow(rec *recording) error {
	wanted, around := rec.frame.Lighting, &g.scene.around
	if wanted.GI == GIOff {
		wanted = Lighting{}
	}
	layout, placed := g.placer.follow(wanted, rec.take.still || g.config.Repeatable, rec.take.still)
	if !placed && wanted == g.Lighting {
		return nil
	}
	var err error
	if wanted.Baked != nil {
		err = around.Probes.Load(wanted.Baked)
	} else {
		err = around.Probes.SetGrids(layout.Grids)
	}
	_, refused := around.Reflections.Set(layout.Reflections)
	if err := cmp.Or(err, refused); err != nil {
		return err
	}
	if wanted.GI != g.GI || wanted.Baked != g.Baked {
		if err := g.openSource(wanted); err != nil {
			return err
		}
	}
	g.Lighting, g.layout = wanted, sh.Layout{Grids: around.Probes.Grids(), Reflections: around.Reflections.Probes()}
	g.clustered, g.quiet, g.owed, g.mirror = false, 0, len(g.layout.Reflections), 0
	if len(g.layout.Grids) > 0 {
		// What is smaller than a cell would only make the probes that it passes blink.
		spacing := g.layout.Grids[0].Spacing()
		g.placer.mirror.SetSmallest(max(spacing[0], spacing[1], spacing[2]))
	}
	return g.scene.lights.SetProbes(sh.Layout{})
}

func (g *giPass) openSource(wanted Lighting) (err error) {
	g.Release()
	switch device := g.scene.device; {
	case wanted.Baked != nil:
	case wanted.GI == GITraced:
		traced, err := shgpu.NewTraced(device, g.placer.mirror.Scene())
		if err != nil {
			return err
		}
		g.source = traced
	case wanted.GI == GICaptured:
		draw := func(_ *wgpu.CommandEncoder, _ *gpu.Timer, c shgpu.Capture) error { return g.capture.faces(g.rec, c) }
		if g.captured, err = shgpu.NewCaptured(device, draw); err != nil {
			return err
		}
		g.source = g.captured
	}
	return nil
}

// Release frees the source.
func (g *giPass) Release() {
	if g.source != nil {
		g.source.Release()
		g.source, g.captured = nil, nil
	}
}

func (g *giPass) record(rec *recording, casters shadowatlas.Frame) error {
	if g.GI == GIOff || rec.take.still && !rec.take.light {
		return nil
	}
	around := &g.scene.around
	if err := g.relight(rec, casters); err != nil {
		return err
	}
	if around.Probes.Progress() < 1 {
		// The one that is half drawn has to be drawn again too.
		g.owed = len(g.layout.Reflections) + min(len(g.layout.Reflections), 1)
	}
	if g.mirrorThisTime {
		faces := 1
		if rec.take.still {
			faces, g.owed = cubeFaces, min(g.owed, len(g.layout.Reflections))
		}
		done, err := g.capture.reflection(rec, around.Reflections, g.mirror, faces)
		if err != nil {
			return err
		}
		if done {
			g.owed, g.mirror = g.owed-1, (g.mirror+1)%len(g.layout.Reflections)
		}
	}
	if g.clustered || !around.Probes.Lit() {
		return nil
	}
	g.clustered = true
	return g.scene.lights.SetProbes(g.layout)
}

func (g *giPass) relight(rec *recording, casters shadowatlas.Frame) error {
	if g.source == nil {
		return nil
	}
	if g.captured != nil {
		g.tellCaptured(casters)
	}
	most := gpuProbesAFrame
	switch {
	case rec.take.glance:
		most = 1
	case !rec.take.still && g.config.ProbesAFrame > 0:
		most = g.config.ProbesAFrame
	case g.config.OnCPU && rec.take.still:
		most = cpuProbesAStep
	case g.config.OnCPU:
		most = cpuProbesAFrame
	}
	g.rec = rec
	changed, err := g.scene.around.Probes.Update(rec.encoder, rec.timer, g.source, most)
	if g.rec, g.quiet = nil, g.quiet+1; changed {
		g.quiet = 0
	}
	return err
}

func (g *giPass) tellCaptured(casters shadowatlas.Frame) {
	for _, boxes := range [...][]asset.Box{casters.StillsChanged, casters.MoversChanged} {
		for _, box := range boxes {
			if box.Finite() {
				g.captured.Reshaped(box)
			}
		}
	}
	if version := g.scene.lights.Version(); version != g.lights {
		g.lights = version
		g.captured.Relit()
	}
}

// progress is exactly 1 once nothing is left to do.
func (g *giPass) progress() float32 {
	if g.GI == GIOff {
		return 1
	}
	if g.Baked == nil && g.placer.busy() {
		return 0
	}
	const reflectionsShare = 0.04
	share := g.scene.around.Probes.Progress()
	if g.owed > 0 {
		share *= 1 - reflectionsShare*float32(g.owed)/float32(len(g.layout.Reflections)+1)
	}
	return share
}

func (g *giPass) fingerprint() [32]byte { return g.placer.fingerprint() }

// LightProgress says how far the indirect light has converged, from 0 to 1.
func (r *Renderer) LightProgress() float32 { return r.gi.progress() }

// reflections makes coarser cubes on a CPU, where one at the usual size takes seconds.
func (c Config) reflections() sh.ReflectionConfig {
	if c.OnCPU {
		return sh.ReflectionConfig{CubeSize: 64}
	}
	return sh.ReflectionConfig{}
}
