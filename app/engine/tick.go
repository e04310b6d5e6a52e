package engine

import (
	"cmp"
	"fmt"
	"image"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/sconce3d/sconce/app/asset"
	"github.com/sconce3d/sconce/app/internal/base/limits"
	"github.com/sconce3d/sconce/app/internal/render/command"
	"github.com/sconce3d/sconce/decalfx"
	"github.com/sconce3d/sconce/framebuf"
	"github.com/sconce3d/sconce/particles"
	"github.com/sconce3d/sconce/sh"
)

// Tick is one step of a game. It belongs to the game's goroutine. A faulty command, such as one
// whose id is taken, ends the run with an error after the tick.
type Tick struct {
	// Index counts ticks from 0.
	Index uint64
	// Time is Index times Delta, in seconds. After a stall it falls behind the wall clock rather than jump.
	Time float64
	// Delta is the seconds between two ticks, and never changes.
	Delta float32
	// ShaderTime is what effects get from decal_time. Each tick it starts as Time: set it to pause or
	// to slow them.
	ShaderTime float64
	// Input is what the player has done since the last tick.
	Input Input
	Settings

	engine                           *Engine
	frame                            *frame
	draws, lights, views, projectors tracker
	fault                            error
	last                             *frame    // as published, and so only to be read
	queried                          *surfaces // nil until the first query
	ui                               uiState

	fogVolumes       tracker
	emitting         tracker
	particleCommands []particles.Command
	particleClock    particles.Clock
}

// Settings keep their values from tick to tick.
type Settings struct {
	// Sky is the background, and lights the scene. A panorama is filtered anew when the pointer changes. Default: black.
	Sky *asset.Sky
	// SkyRotation rotates the sky, and SkyIntensity scales its brightness. Changing them costs nothing, and both are
	// interpolated between ticks. They do not affect the light that [Daylight] returns. Defaults: no rotation, and 1.
	SkyRotation  mgl32.Quat
	SkyIntensity *float32
	// Fog fills the scene. [Tick.FogVolume] adds local fog. Default: none.
	Fog asset.Fog
	// GI is where indirect light comes from. Default: [GITraced].
	GI GI
	// Probes lays out the light probes. If it is nil, or lacks grids or reflection probes, the engine places what is
	// missing.
	Probes *sh.Layout
	// Baked, if not nil, is baked light to use in place of GI and Probes, unless GI is [GIOff].
	Baked *sh.Baked
	// Quality trades sharpness for speed. Default: [QualityAuto].
	Quality Quality
	// Disable turns features off.
	Disable Feature
	// Raster chooses what draws opaque triangles. Default: [RasterAuto].
	Raster Raster
	// TimePasses fills [Stats.Passes], which costs a little.
	TimePasses bool
	DisplaySettings
}

// Draw shows a model.
func (t *Tick) Draw(d Draw) {
	what := drawn{d.ID, d.Model, orFirst(d.Layers), t.frame.modelled, &noDetails}
	if d.Copies != nil || len(d.Variant)+len(d.CopyTints)+len(d.CopyValues) > 0 || d.Tint != (mgl32.Vec4{}) || d.Values != (mgl32.Vec4{}) || len(d.Pose.Clip)+len(d.Pose.From.Clip) > 0 || d.Pose.Mix != nil {
		if what.details = t.detailsOf(&d); what.details == nil {
			return
		}
	}
	t.frame.draws = track(t, &t.draws, t.frame.draws, link{"draw", d.ID, d.Parent, d.Teleport}, &d.Transform, what)
	if d.Model != nil {
		t.frame.modelled++
	}
}

// detailsOf returns the frame's own copy of a draw's details, or nil if they are faulty.
func (t *Tick) detailsOf(d *Draw) *details {
	f, data := t.frame, command.InstanceData{Tint: d.Tint, Values: d.Values, CopyTints: d.CopyTints, CopyValues: d.CopyValues}
	if err := cmp.Or(checkCopies(d.Copies), checkData(&data, d.Copies)); err != nil {
		t.fail(fmt.Errorf("draw %d: %w", d.ID, err))
		return nil
	}
	d.Pose.Mix = f.mixes.Copy(d.Pose.Mix)
	data.CopyTints, data.CopyValues = keep(&f.vectors, d.CopyTints), keep(&f.vectors, d.CopyValues)
	f.details = append(f.details, details{d.Pose, d.Variant, keep(&f.copies, d.Copies), data})
	return &f.details[len(f.details)-1]
}

// Light shines a light.
func (t *Tick) Light(l Light) {
	t.frame.lights = track(t, &t.lights, t.frame.lights, link{"light", l.ID, l.Parent, l.Teleport}, &l.Transform, l.Light)
}

// View renders a view.
func (t *Tick) View(v View) {
	what := viewed{
		id: v.ID, camera: orUsualLens(v.Camera), area: cmp.Or(v.Area, Area{0, 0, 1, 1}), target: v.Target,
		layers: cmp.Or(v.Layers, AllLayers), skip: v.Skip, debug: v.Debug, look: v.Look.resolved(), aa: v.AA, scale: v.Scale,
	}
	if v.Exposure != nil {
		what.fixed, what.exposure = true, *v.Exposure
	}
	if v.Scale != 0 && !(v.Scale >= limits.LeastScale && v.Scale <= 1) {
		t.fail(fmt.Errorf("view %d: its Scale, %v, is not from %v to 1", v.ID, v.Scale, limits.LeastScale))
	}
	if err := checkLens(what.camera); err != nil {
		t.fail(fmt.Errorf("the camera of view %d: %w", v.ID, err))
	}
	if err := v.Look.check(); err != nil {
		t.fail(fmt.Errorf("the look of view %d: %w", v.ID, err))
	}
	t.frame.views = track(t, &t.views, t.frame.views, link{"view", v.ID, v.Parent, v.Teleport}, &v.Transform, what)
}

// Stats describes the newest frame.
func (t *Tick) Stats() Stats {
	stats, _ := t.engine.stats.Acquire()
	return *stats
}

// Screenshot is a picture of the screen, or why there is none.
type Screenshot struct {
	Image *image.RGBA
	Err   error
}

// Screenshot asks for the first frame that shows this tick. The channel gets one value.
func (t *Tick) Screenshot() <-chan Screenshot {
	result := make(chan Screenshot, 1)
	t.engine.requests.put(func(p *presenter) error {
		p.screenshots = append(p.screenshots, result)
		return nil
	})
	return result
}

func (t *Tick) fail(err error) { t.fault = cmp.Or(t.fault, err) }

func (t *Tick) checkView(what string, id ID) {
	if id != 0 && t.frame.view(id) == nil {
		t.fail(fmt.Errorf("there is %s for view %d, but no such view", what, id))
	}
}

// run calls the game, and publishes its frame.
func (t *Tick) run(game Game, step framebuf.Step) error {
	e := t.engine
	t.Index, t.Time, t.Delta = step.Index, float64(step.Index)/e.config.TickRate, float32(1/e.config.TickRate)
	t.ShaderTime, t.Input = t.Time, e.input.take()
	t.last, t.frame = t.frame, e.timeline.Back()
	t.frame.reset(step.Index)
	if err := game(t); err != nil {
		return err
	}
	for i := range t.frame.ui {
		t.checkView("UI", t.frame.ui[i].view)
	}
	for i := range t.frame.posts {
		t.checkView("a post effect", t.frame.posts[i].View)
	}
	t.drawOutlines()
	t.checkCount("views", len(t.frame.views), limits.SceneViews)
	t.checkCount("projectors", len(t.frame.projectors), decalfx.MaxProjectors)
	t.checkCount("post effects", len(t.frame.posts), limits.PostEffects)
	t.checkCount("fog volumes", len(t.frame.fogVolumes), limits.FogVolumes)
	t.checkCount("colliders", len(t.frame.colliders), particles.MaxColliders)
	if t.Quality > QualityHighest {
		t.fail(fmt.Errorf("the Quality is %d, which is no level", t.Quality))
	}
	t.frame.sky = t.resolveSky()
	if t.fault != nil {
		return fmt.Errorf("tick %d: %w", t.Index, t.fault)
	}
	t.frame.forgetOldDraws()
	t.draws.endTick()
	t.lights.endTick()
	t.views.endTick()
	t.projectors.endTick()
	t.fogVolumes.endTick()
	t.playParticles()
	t.frame.settings, t.frame.seconds = t.Settings, t.ShaderTime
	for _, request := range e.requests.take() {
		e.timeline.Send(request)
	}
	if update := e.updates.endTick(); update != nil {
		e.timeline.Send(update)
	}
	e.timeline.Publish(step.Time)
	return nil
}
