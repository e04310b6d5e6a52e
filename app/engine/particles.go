package engine

import (
	"cmp"
	"errors"
	"fmt"
	"image"
	"slices"

	"github.com/sconce3d/sconce/app/asset"
	"github.com/sconce3d/sconce/app/internal/base/precise"
	"github.com/sconce3d/sconce/app/internal/base/reuse"
	"github.com/sconce3d/sconce/app/internal/render/particle"
	"github.com/sconce3d/sconce/particles"
)

// ParticleAssets says what the names in a particle system stand for. It may hold more than one system uses.
type ParticleAssets struct {
	// Meshes have their own material, which an emitter's Material replaces. They are drawn at rest.
	Meshes    map[string]asset.Part
	Materials map[string]*asset.Material
	// Images are billboards' pictures, in sRGB.
	Images map[string]*image.NRGBA
}

// AddParticles lets ticks play a system, by its GUID. It replaces a system of the same GUID, whose
// effects keep their clocks. After an error nothing has changed. Neither the system nor the assets
// that it names may change while the engine has them.
func (e *Engine) AddParticles(system *particles.System, assets ParticleAssets) error {
	if system == nil {
		return errors.New("the particle system is nil")
	}
	if err := system.Validate(); err != nil {
		return err
	}
	looks := make([]particle.Look, len(system.Emitters))
	for i := range looks {
		var err error
		if looks[i], err = assets.lookOf(&system.Emitters[i]); err != nil {
			return fmt.Errorf("emitter %d: %w", i, err)
		}
	}
	e.request(func(p *presenter) error {
		err := p.renderer.Particles().Add(system, looks)
		if err == nil {
			p.rehearsal.AddSystem(system, looks)
		}
		return err
	})
	return nil
}

// UnloadParticles frees a system. Effects that still name it show nothing, with a warning.
func (e *Engine) UnloadParticles(system particles.GUID) {
	e.requests.put(func(p *presenter) error {
		p.rehearsal.RemoveSystem(system)
		p.renderer.Particles().Remove(system)
		return nil
	})
}

func (a ParticleAssets) lookOf(e *particles.Emitter) (look particle.Look, _ error) {
	if e.Mesh == "" {
		name := e.Billboard.Texture
		if look.Image = a.Images[name]; name != "" && (look.Image == nil || look.Image.Rect.Empty()) {
			return look, fmt.Errorf("there is no image %q", name)
		}
		return look, nil
	}
	part := a.Meshes[e.Mesh]
	if part.Mesh == nil {
		return look, fmt.Errorf("there is no mesh %q", e.Mesh)
	}
	if e.Material != "" {
		if part.Material = a.Materials[e.Material]; part.Material == nil {
			return look, fmt.Errorf("there is no material %q", e.Material)
		}
	}
	look.Model = asset.NewModel(part.Mesh, part.Material)
	if err := cmp.Or(part.Mesh.Validate(), look.Model.Validate()); err != nil {
		return look, fmt.Errorf("mesh %q: %w", e.Mesh, err)
	}
	return look, nil
}

// ParticleEffect is an instance of a particle system, which lasts while every tick has it.
// Transform, Parent, Teleport and Layers are as in [Draw], but no scale changes the particles.
type ParticleEffect struct {
	// ID must not be 0. It also picks the effect's random numbers.
	ID        ID
	System    particles.GUID
	Transform asset.Transform
	Parent    ID
	Teleport  bool
	// Playing lets a tick's time pass. Without it the effect is frozen, so most set both this and Spawning.
	Playing bool
	// Spawning lets the emitters spawn. Without it their schedules pause, and the effect dies out.
	Spawning bool
	// Prewarm starts a new effect as if it had already been playing and spawning for this many seconds.
	Prewarm float32
	Layers  Layers
}

// Particles plays a particle effect.
func (t *Tick) Particles(p ParticleEffect) {
	switch {
	case p.ID == 0:
		t.fail(fmt.Errorf("a particle effect of system %v has no id", p.System))
	case !precise.Finite(p.Prewarm):
		return
	case p.Prewarm < 0:
		t.fail(fmt.Errorf("particle effect %d: its prewarm is %v seconds", p.ID, p.Prewarm))
	}
	f := t.frame
	f.emitting = track(t, &t.emitting, f.emitting, link{"particle effect", p.ID, p.Parent, p.Teleport}, &p.Transform, emitted{p.ID, orFirst(p.Layers)})
	if t.fault != nil {
		return
	}
	self := &f.emitting[len(f.emitting)-1]
	t.particleCommands = reuse.Resized(t.particleCommands, len(t.particleCommands)+1)
	c := &t.particleCommands[len(t.particleCommands)-1]
	c.System, c.ID, c.Offset, c.Rotation = p.System, uint64(p.ID), self.transform.Position, self.transform.Rotation
	c.Teleport, c.Playing, c.Spawning, c.Prewarm = self.since == t.Index, p.Playing, p.Spawning, p.Prewarm
}

// Collider adds a collider for one tick. It affects emitters that have Collision.Colliders set.
// One with a bad place or size is left out, with a warning.
func (t *Tick) Collider(c particles.Collider) {
	if c == (particles.Collider{}) {
		t.fail(fmt.Errorf("collider %d: %w", len(t.frame.colliders), c.Validate()))
	}
	t.frame.colliders = append(t.frame.colliders, c)
}

type emitted struct {
	id     ID
	layers uint32
}

// playParticles runs the effects' clocks. They come out in order of id, so their places are put in that order too.
func (t *Tick) playParticles() {
	f := t.frame
	for i := 1; i < len(f.emitting); i++ {
		if f.emitting[i].what.id < f.emitting[i-1].what.id {
			slices.SortFunc(f.emitting, func(a, b placed[emitted]) int { return cmp.Compare(a.what.id, b.what.id) })
		}
	}
	f.effects = t.particleClock.Tick(f.effects[:0], t.particleCommands, 1/t.engine.config.TickRate)
	t.particleCommands = t.particleCommands[:0]
	t.emitting.endTick()
}

// fillParticles comes after the draws. The effects arrive in their parents' space.
func (in *interpolator) fillParticles(previous, latest *frame) {
	in.ParticleEffects = particles.Interpolate(in.ParticleEffects[:0], previous.effects, latest.effects, float64(in.span.Alpha))
	in.ParticleLayers, in.Colliders = in.ParticleLayers[:0], latest.colliders
	for i := range latest.emitting {
		now, effect := &latest.emitting[i], &in.ParticleEffects[i]
		if now.parent >= 0 {
			parent := &in.worldFromDraws[now.parent]
			effect.Offset = parent.Mul4x1(effect.Offset.Vec4(1)).Vec3()
			effect.Rotation = asset.Aim(*parent).Rotation.Mul(effect.Rotation)
		}
		in.ParticleLayers = append(in.ParticleLayers, now.what.layers)
	}
}
