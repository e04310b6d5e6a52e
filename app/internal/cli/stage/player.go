package stage

import (
	"cmp"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/sconce3d/sconce/app/asset"
	"github.com/sconce3d/sconce/app/engine"
	"github.com/sconce3d/sconce/app/internal/base/kept"
	"github.com/sconce3d/sconce/app/internal/base/parallel"
	"github.com/sconce3d/sconce/app/internal/format/script"
)

// Player is a scene that is mounted on an engine. Its commands have ids from 1 up.
type Player struct {
	scene  *Scene
	engine *engine.Engine

	models     map[*asset.Model]*engine.Model
	placements []*engine.Placement
	varied     []varied
	movers     []mover
	projectors []mover
	fogVolumes []mover
	emitters   emitters
	mixes      kept.Mixes

	// As of the last tick.
	played     bool
	seconds    float64
	sunSegment int
	segments   []segment // of the views
}

// mover is a thing that needs commands each tick.
type mover struct {
	*script.Thing
	model   *engine.Model
	segment int
	copies  []asset.Transform
}

// Mount gives the scene's models to an engine, and places all that stands still, which then costs
// nothing a tick. To swap two scenes between two frames, mount and unmount them within one tick.
func (s *Scene) Mount(e *engine.Engine) *Player {
	p := &Player{scene: s, engine: e, models: map[*asset.Model]*engine.Model{}, segments: make([]segment, len(s.views))}
	p.emitters = mountEmitters(e, s.Script.Things)
	lamps := &asset.Model{}
	for _, thing := range s.Script.Things {
		if thing.Projector != nil {
			p.projectors = append(p.projectors, mover{Thing: thing})
		}
		if thing.FogVolume != nil {
			p.fogVolumes = append(p.fogVolumes, mover{Thing: thing})
		}
		if thing.Model == nil && thing.Light == nil {
			continue
		}
		if thing.Moves() || thing.Animation.Poses() || thing.Flock != nil {
			p.movers = append(p.movers, mover{Thing: thing, model: p.add(thing.Model)})
			continue
		}
		at := thing.At(0).Transform
		if thing.Model != nil && len(thing.Model.Variants) > 0 {
			p.varied = append(p.varied, varied{Thing: thing, still: p.still(thing.Model, at, thing.Layers)})
		} else if thing.Model != nil {
			p.place(thing.Model, at, thing.Layers)
		}
		if thing.Light != nil {
			lamps.Nodes = append(lamps.Nodes, asset.Node{Name: thing.Name, Parent: asset.NoParent, Transform: unscaled(at), Light: thing.Light})
		}
	}
	if lamps.Nodes != nil {
		p.place(lamps, asset.At(0, 0, 0), 0)
	}
	return p
}

func (p *Player) add(model *asset.Model) *engine.Model {
	if model != nil && p.models[model] == nil {
		p.models[model] = p.engine.Add(model)
	}
	return p.models[model]
}

func (p *Player) still(model *asset.Model, at asset.Transform, layers uint32) engine.Still {
	return engine.Still{Model: p.add(model), Transform: at, Layers: engine.Layers(layers)}
}

func (p *Player) place(model *asset.Model, at asset.Transform, layers uint32) {
	p.placements = append(p.placements, p.engine.Place(p.still(model, at, layers)))
}

// Unmount takes the scene off the engine. The player must not play again.
func (p *Player) Unmount() {
	for _, placed := range p.placements {
		p.engine.Remove(placed)
	}
	for _, v := range p.varied {
		if v.placed != nil {
			p.engine.Remove(v.placed)
		}
	}
	for _, model := range p.models {
		p.engine.Unload(model)
	}
	for _, system := range p.emitters.systems {
		p.engine.UnloadParticles(system)
	}
}

// Time that moves faster than this, in seconds a second, has been set rather than played.
const fastestPlay = 8

// Play fills a tick with the scene as it is at a moment. That becomes the tick's Time, which is what
// effects are told. It fails as [Scene.Check] does, or if the engine refused a particle system, and
// then leaves the tick as it was.
func (p *Player) Play(t *engine.Tick, seconds float64, o Options) error {
	if err := cmp.Or(p.emitters.fault, p.scene.Check(o)); err != nil {
		return err
	}
	elapsed := seconds - p.seconds
	c := cue{t, seconds, o, !p.played || elapsed < 0 || elapsed > fastestPlay*float64(t.Delta)}
	p.played, p.seconds, t.ShaderTime, t.Disable, t.Raster = true, seconds, seconds, o.Disable, o.Raster
	p.playSky(c)
	p.playProbes(c)
	p.playVariants(c)
	p.playMovers(c)
	p.playDecals(c)
	p.playFog(c)
	p.emitters.play(c, elapsed)
	p.playViews(c)
	return nil
}

// cue is what each part of a scene needs to play itself into a tick.
type cue struct {
	tick    *engine.Tick
	seconds float64
	Options
	// cut says that nothing follows on from the last tick.
	cut bool
}

const sunID, firstMoverID = 1, 2

func (p *Player) playSky(c cue) {
	now := p.scene.skies[c.Sky].At(c.seconds)
	intensity := now.Intensity
	if c.tick.Sky, c.tick.SkyRotation, c.tick.SkyIntensity = now.Sky, now.Rotation, &intensity; now.Shines {
		now.Light.ID, now.Light.Teleport, p.sunSegment = sunID, c.cut || now.Segment != p.sunSegment, now.Segment
		c.tick.Light(now.Light)
	}
}

func (p *Player) playMovers(c cue) {
	p.mixes.Reset()
	for i := range p.movers {
		m, id := &p.movers[i], engine.ID(firstMoverID+i)
		now := m.At(c.seconds)
		jumped := c.cut || now.Segment != m.segment
		if m.segment = now.Segment; m.model != nil {
			pose := animation(m.Thing, c.Animation).In(&p.mixes, c.seconds)
			c.tick.Draw(engine.Draw{
				ID: id, Model: m.model, Transform: now.Transform, Teleport: jumped, Pose: pose, Variant: variant(m.Thing, c.Variant),
				Copies: m.flockAt(c.seconds), Layers: engine.Layers(m.Layers),
			})
		}
		if m.Light != nil {
			c.tick.Light(engine.Light{ID: id, Light: now.Light, Transform: unscaled(now.Transform), Teleport: jumped})
		}
	}
}

func (m *mover) flockAt(seconds float64) []asset.Transform {
	if m.Flock == nil {
		return nil
	}
	if m.copies == nil {
		m.copies = make([]asset.Transform, m.Flock.Count)
	}
	parallel.Ranges(len(m.copies), func(first, end int) { m.Flock.Place(seconds, first, m.copies[first:end]) })
	return m.copies
}

func viewID(index int) engine.ID { return engine.ID(1 + index) }

func (p *Player) playViews(c cue) {
	for i, written := range p.scene.views {
		var shot Shot
		var now segment
		if i == p.scene.main {
			shot, now, _ = p.scene.mainShot(c.seconds, c.Options, c.tick.Input.Size) // Check has passed
		} else {
			shot, now = p.scene.shot(written.From, c.seconds, c.Options)
		}
		view := written.View
		view.ID, view.Camera, view.Transform, view.Teleport = viewID(i), shot.Camera, shot.Transform, c.cut || now != p.segments[i]
		if c.AA != nil {
			view.AA = *c.AA
		}
		if p.segments[i] = now; view.Target == nil {
			view.Look, view.Scale = p.scene.look(view.Look, c.Look), cmp.Or(c.Scale, view.Scale)
			if view.Debug = c.Debug; c.Exposure != nil {
				view.Exposure = c.Exposure
			}
		}
		if c.tick.View(view); view.Target != nil && written.Caption != "" {
			line := float32(view.Target.Height) / 13
			c.tick.Text(engine.Text{View: view.ID, Position: mgl32.Vec2{0.8 * line, 0.5 * line}, Text: written.Caption, Size: line, Mono: true})
		}
	}
}
