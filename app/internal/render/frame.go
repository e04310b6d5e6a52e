package render

import (
	"fmt"
	"slices"

	"github.com/sconce3d/sconce/app/internal/render/capture"
	"github.com/sconce3d/sconce/app/internal/render/debugview"
	"github.com/sconce3d/sconce/app/internal/render/decal"
	"github.com/sconce3d/sconce/app/internal/render/fog"
	"github.com/sconce3d/sconce/app/internal/render/footprint"
	"github.com/sconce3d/sconce/app/internal/render/frame"
	"github.com/sconce3d/sconce/app/internal/render/gbuffer"
	"github.com/sconce3d/sconce/app/internal/render/gi"
	"github.com/sconce3d/sconce/app/internal/render/gpuscene"
	"github.com/sconce3d/sconce/app/internal/render/indirect"
	"github.com/sconce3d/sconce/app/internal/render/layered"
	"github.com/sconce3d/sconce/app/internal/render/lighting"
	"github.com/sconce3d/sconce/app/internal/render/offscreen"
	"github.com/sconce3d/sconce/app/internal/render/oit"
	"github.com/sconce3d/sconce/app/internal/render/particle"
	"github.com/sconce3d/sconce/app/internal/render/post"
	"github.com/sconce3d/sconce/app/internal/render/shadow"
	"github.com/sconce3d/sconce/app/internal/render/ssao"
	"github.com/sconce3d/sconce/app/internal/render/unlit"
	"github.com/sconce3d/sconce/gpu"
)

// passes holds every feature's pass.
type passes struct {
	particles  *particle.Simulation
	billboards *particle.Billboards
	shadow     *shadow.Pass
	capture    *capture.Pass
	gi         *gi.Pass
	decals     *decal.Pass
	gbuffer    *gbuffer.Pass
	indirect   *indirect.Pass
	fog        *fog.Pass
	lighting   *lighting.Pass
	debug      *debugview.Pass
	ssao       *ssao.Pass
	unlit      *unlit.Pass
	layered    *layered.Pass
	oit        *oit.Pass
	post       *post.Pass
	offscreen  *offscreen.Pass
}

func newPasses(root *gpu.Scope, scene *gpuscene.Scene, config Config) (p passes) {
	scope := func(system footprint.System) *gpu.Scope { return footprint.Within(root, system) }
	reader := gbuffer.NewReader(root, scene)
	p.particles = particle.NewSimulation(scope(footprint.Particles), scene, config.Particles, config.Warn)
	p.billboards = particle.NewBillboards(scope(footprint.Particles), scene, p.particles)
	p.shadow = shadow.New(root, scene, config.WeakRaster)
	p.capture = capture.New(scope(footprint.Probes), scene)
	p.gi = gi.New(scope(footprint.Probes), scene, p.capture, gi.Config{Probes: config.Probes, Repeatable: config.Repeatable})
	p.decals = decal.New(root, scene)
	p.gbuffer = gbuffer.NewPass(scope(footprint.Geometry), scene, config.WeakRaster)
	p.indirect = indirect.New(scope(footprint.Probes), scene, reader)
	p.fog = fog.New(scope(footprint.Fog), scene, reader)
	p.lighting = lighting.New(root, reader)
	p.debug = debugview.New(scene, reader)
	p.ssao = ssao.New(root, scene, reader)
	p.unlit = unlit.New(root, scene)
	p.layered = layered.New(root, scene, reader)
	p.oit = oit.New(scope(footprint.Targets), scene, reader)
	p.post = post.New(root)
	p.offscreen = offscreen.New(root)
	return p
}

// drawFrame is the frame, in order.
func (r *Renderer) drawFrame(c *frame.Context, o Options) {
	r.screen.begin(c)
	r.particles.Simulate(c)
	defer r.scene.BVH.Wait()
	r.scene.Update(c)
	r.particles.PlaceMeshes(c)
	r.billboards.Update(c)

	views := r.views.choose(c, o)
	probes := r.gi.Plan(c, o.Light, r.probeReaders())
	casters := r.scene.World.TakeCasters()
	planned := r.shadow.Plan(c, slices.Concat(views, probes.Views), r.particles.WithCasters(casters))
	defer planned.Wait()

	// The first view's surfaces need neither shadows nor rays, so other cores prepare those meanwhile.
	var first surfaces
	var fault error
	if len(views) > 0 {
		fault = inView(views[0], func() { first = r.drawSurfaces(c, views[0]) })
	}
	c.Split()
	shadows := r.shadow.Draw(c, planned, r.billboards.Casters())
	r.scene.UploadLights(c)
	c.Split()
	r.gi.Update(c, probes, casters, shadows)
	frame.Check(fault) // only now, or the caches above would miss this frame's changes

	for i, v := range views {
		frame.Check(inView(v, func() {
			seen := first
			if i > 0 {
				seen = r.drawSurfaces(c, v)
			}
			r.shade(c, v, seen, shadows, o)
		}))
	}
	r.drawUI(c, c.UI, c.PixelsPerPoint, r.screen.target)
}

// inView runs some passes, and names the view in any error.
func inView(v *frame.View, passes func()) error {
	if err := frame.Try(passes); err != nil {
		return fmt.Errorf("view %d: %w", v.ID, err)
	}
	return nil
}

func (r *Renderer) probeReaders() gi.Readers {
	switch {
	case r.scene.World.NeedsProbes():
		return gi.Surfaces
	case r.scene.Outlook.Probes || r.billboards.AnyLit() || r.scene.Air.Foggy():
		return gi.Air
	}
	return gi.Nobody
}

// surfaces is what a view sees, before any light.
type surfaces struct {
	decals  *decal.Plan
	visible *gpuscene.Visible
	gbuffer gbuffer.GBuffer
}

// drawSurfaces is the first half of a view's part of the frame.
func (r *Renderer) drawSurfaces(c *frame.Context, v *frame.View) surfaces {
	c.Split()
	v.Begin(c, r.scene.Lights.Suns(), r.fog.Plan(v), post.PreExposure(v))

	decals := r.decals.Plan(v)
	visible := r.scene.Cull(c, v, decals.Buffer)
	r.decals.Project(c, v, decals, visible)
	g := r.gbuffer.Draw(c, v, visible, decals.Labelled, r.particles.KeepsDepth(c, v))
	r.particles.KeepDepth(c, v, g.Depth)
	g = r.gbuffer.DrawParticles(c, v, visible, g)
	g = r.gbuffer.AddCameraMotion(c, v, g)
	g = r.decals.Paint(c, v, decals, g)
	return surfaces{decals, visible, r.layered.Draw(c, v, visible, g)}
}

// shade is the second half, which ends with the view's picture.
func (r *Renderer) shade(c *frame.Context, v *frame.View, seen surfaces, shadows gpuscene.Shadows, o Options) {
	decals, visible, g := seen.decals, seen.visible, seen.gbuffer
	c.Split()
	lights := r.scene.WithGlass(c, r.scene.ClusterLights(c, v, shadows), o.Gather.Wait)
	var pending frame.Pending
	lights, froxels := r.fog.Light(c, v, g, lights, o.Fog, &pending)
	r.fog.FindRoof(c, v, g, o.Fog, o.Gather.Wait)
	opaque := r.lighting.Deferred(c, v, g, lights, &pending)
	coats := r.layered.Coats(c, v, g, lights)
	blended := r.oit.Collect(c, v, visible, g, lights, opaque, oit.Options{Painted: decals.Painted, Billboards: r.scene.Outlook.Billboards || r.billboards.Any()})
	c.Split()
	traced := r.indirect.Gather(c, v, g, indirect.Layers{indirect.Coats: coats, indirect.NearestBlended: blended.Nearest()}, o.Gather, &pending)
	pending.Finish(c)

	c.Split()
	r.fog.Sum(c, v, froxels)
	opaque = r.lighting.AddGathered(c, v, g, lights, traced.View, opaque)
	opaque = r.indirect.Reflect(c, v, g, lights, traced, indirect.Coats, coats, opaque)
	shown := r.debug.Draw(c, v, g, lights, decals.Buffer, opaque)
	shown = r.ssao.Apply(c, v, g, lights, opaque, shown)
	lit := r.unlit.Split(c, v, g, shown)
	lit = r.fog.Cover(c, v, g, lights, lit)
	c.Split()
	lit, nearest := r.oit.Blend(blended, lit)
	lit.Radiance = r.indirect.Reflect(c, v, g, lights, traced, indirect.NearestBlended, nearest, lit.Radiance)
	lit = r.billboards.Draw(c, v, g, lights, lit)
	lit = o.Sampler.Resolve(c, v, g, lit)
	if o.KeepRadiance {
		keepRadiance(c, v, g.Depth, lit)
	}

	c.Split()
	picture, effects := r.screen.canvas(c, v), r.decals.PostEffects(c, v, decals, g.Depth)
	c.Split()
	r.post.Meter(c, v, lit.Radiance)
	if effects.Jittered(v) {
		latest := c.Texture(v, frame.Picture("jittered picture", v.Rect.Size()))
		r.post.Display(c, v, lit, effects, latest)
		c.Split()
		o.Sampler.ResolvePicture(c, v, g, r.decals.Coverage(c, v, effects), latest, picture)
	} else {
		r.post.Display(c, v, lit, effects, picture)
	}
	c.Split()
	r.drawViewUI(c, v, picture)
	r.show(c, v, picture)
	v.End(c)
}
