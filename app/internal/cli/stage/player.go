package stage

import (
	"cmp"
	"slices"

	"github.com/sconce3d/sconce/app/asset"
	"github.com/sconce3d/sconce/app/engine"
	"github.com/sconce3d/sconce/app/internal/base/kept"
	"github.com/sconce3d/sconce/app/internal/format/script"
	"github.com/sconce3d/sconce/app/scene"
)

// Player is a scene that is mounted on an engine, in a world of its own.
type Player struct {
	scene    *Scene
	world    *scene.World
	loaded   *scene.Scene
	instance *scene.Instance // nil until the first tick
	things   []*scene.Thing  // in the order of the script's
	mixes    kept.Mixes

	// As of the last tick.
	variant string
	posed   bool   // by an Options.Animation, then or before
	camera  string // empty if it was not one of the scene's
}

// Mount begins to upload the scene, with the options' Sky and AA. To swap two scenes between two frames,
// unmount one and play the other within one tick.
func (s *Scene) Mount(e *engine.Engine, o Options) *Player {
	content := *s.Script
	content.Sky, _ = s.sky(o.Sky) // Play reports a failure
	if content.Views = slices.Clone(content.Views); o.AA != nil {
		content.ScreenView.AA = *o.AA
		for i := range content.Views {
			content.Views[i].AA = *o.AA
		}
	}
	world := scene.NewWorld(e)
	return &Player{scene: s, world: world, loaded: world.Load(&script.Built[*scene.Thing]{Content: &content}, s.Name)}
}

// Ready reports whether the scene can be played with some options without stalling a frame, or why it never can.
// It comes before the first Play.
func (p *Player) Ready(t *engine.Tick, o Options) (bool, error) {
	t.Disable, t.Raster, t.GI = o.Disable, o.Raster, o.GI // which choose the shaders
	err := p.world.Play(t)
	return p.loaded.Ready(), cmp.Or(err, p.loaded.Err())
}

// Progress says how near it is to being ready, from 0 to 1.
func (p *Player) Progress() float32 { return p.loaded.Progress() }

// Unmount takes the scene off the engine. The player must not play again.
func (p *Player) Unmount() { p.world.Release() }

// Play fills a tick with the scene as it is at a moment, which is what effects are told too. It fails as
// [Scene.Check] does, or if the engine refused the scene, and then leaves the tick as it was.
func (p *Player) Play(t *engine.Tick, seconds float64, o Options) error {
	if err := cmp.Or(p.loaded.Wait(), p.scene.Check(o)); err != nil {
		return err
	}
	if p.instance == nil {
		p.instance = p.loaded.Place(asset.Transform{})
		p.things = slices.Collect(p.instance.Things())
		t.Fog, t.Probes = asset.Fog{}, nil // those of the scene before
	}
	p.instance.Time, t.ShaderTime, t.Disable, t.Raster, t.GI = seconds, seconds, o.Disable, o.Raster, o.GI
	t.Quality = o.Quality
	p.dress(seconds, o)
	err := p.world.Play(t, p.views(t, seconds, o)...)
	t.Baked, _ = p.scene.baked(o.Probes) // Check has passed
	return err
}

// dress gives the models the options' clip and variant.
func (p *Player) dress(seconds float64, o Options) {
	if p.posed = p.posed || o.Animation != ""; !p.posed && o.Variant == p.variant {
		return
	}
	p.mixes.Reset()
	for i, written := range p.scene.Script.Things {
		if p.posed && written.Animation.Poses() {
			p.things[i].SetPose(animation(written, o.Animation).In(&p.mixes, seconds))
		}
		if o.Variant != p.variant && written.Model != nil {
			p.things[i].SetVariant(variant(written, o.Variant))
		}
	}
	p.variant = o.Variant
}

// views returns those on the screen, as the options have them.
func (p *Player) views(t *engine.Tick, seconds float64, o Options) []engine.View {
	views := p.instance.Views()
	main, name := &views[0], ""
	if camera, _ := p.scene.mainCamera(o); camera != nil && o.Free == nil { // Check has passed
		name = camera.Lens.Name
		through, _ := p.instance.View(name)
		main.Camera, main.Transform, main.Teleport = through.Camera, through.Transform, through.Teleport
	} else {
		shot, _ := p.scene.Shot(seconds, o, t.Input.Size)
		shot.Camera.Name = main.Camera.Name // which keeps that camera's post effects
		main.Camera, main.Transform, main.Teleport = shot.Camera, shot.Transform, p.instance.Jumps()
	}
	main.Teleport, p.camera = main.Teleport || name != p.camera, name
	for i := range views {
		view := &views[i]
		view.Look, view.Scale, view.Debug = p.scene.look(view.Look, o.Look), cmp.Or(o.Scale, view.Scale), o.Debug
		view.Exposure = cmp.Or(o.Exposure, view.Exposure)
	}
	return views
}
