// Package particle simulates the frame's particle effects, once for all views, and draws their billboards.
// Mesh particles are instances, which the usual passes draw.
package particle

import (
	"embed"
	"image"
	"slices"
	"sort"

	"github.com/sconce3d/sconce/app/asset"
	"github.com/sconce3d/sconce/app/internal/render/command"
	"github.com/sconce3d/sconce/app/internal/render/frame"
	"github.com/sconce3d/sconce/app/internal/render/gpuscene"
	"github.com/sconce3d/sconce/gpu"
	"github.com/sconce3d/sconce/particles"
	"github.com/sconce3d/sconce/particles/particlesgpu"
)

//go:embed *.wgsl
var shaders embed.FS

// Look is what an emitter's names stand for: a model of one part, or a billboard's picture, or neither.
type Look struct {
	Model *asset.Model
	Image *image.NRGBA
}

// Simulation plays particle effects.
type Simulation struct {
	scope *gpu.Scope
	scene *gpuscene.Scene
	warn  func(string)

	pool      *particles.Pool
	simulator *particlesgpu.Simulator // nil until there is a system or an effect
	systems   map[particles.GUID]*system
	edited    bool                                       // the systems have changed since the pool's last update
	pictures  map[particles.GUID]map[string]*image.NRGBA // that the billboards have yet to hear of

	// What the pool was last brought to, in order of id, and this frame's.
	shown, next effectList
	waiting     bool

	emitters []emitter
	slots    []uint32
	casters  casters
	depth    collisionDepth
}

type system struct {
	looks      []Look
	needsDepth bool
}

type effectList struct {
	effects []particles.Effect
	layers  []uint32
}

// sameLayers reports whether two lists have the same effects, each in the same layers.
func (l *effectList) sameLayers(other *effectList) bool {
	same := slices.Equal(l.layers, other.layers)
	for i := 0; same && i < len(l.effects); i++ {
		same = l.effects[i].ID == other.effects[i].ID
	}
	return same
}

// NewSimulation returns one with no systems. Warn, if not nil, hears of effects that cannot play. Call it within [frame.Try].
func NewSimulation(scope *gpu.Scope, scene *gpuscene.Scene, config particles.Config, warn func(string)) *Simulation {
	return &Simulation{
		scope: scope, scene: scene, warn: warn, pool: frame.Must(particles.NewPool(config)),
		systems: map[particles.GUID]*system{}, pictures: map[particles.GUID]map[string]*image.NRGBA{},
		depth: collisionDepth{scope: frame.Own(scope, gpu.NewScope(scope.Device()))},
	}
}

// Add takes a system, with a look for each emitter, in place of any of the same GUID.
func (p *Simulation) Add(source *particles.System, looks []Look) error {
	added, pictures := &system{}, map[string]*image.NRGBA{}
	for i, look := range looks {
		if look.Model != nil {
			if err := p.scene.World.Hold(look.Model); err != nil {
				p.drop(added)
				return err
			}
		}
		if look.Image != nil {
			pictures[source.Emitters[i].Billboard.Texture] = look.Image
		}
		added.looks, added.needsDepth = append(added.looks, look), added.needsDepth || source.Emitters[i].Collision.Depth
	}
	if err := p.pool.SetSystem(source); err != nil {
		p.drop(added)
		return err
	}
	p.drop(p.systems[source.GUID])
	p.systems[source.GUID], p.pictures[source.GUID], p.edited = added, pictures, true
	return nil
}

// Remove frees a system, if there is one.
func (p *Simulation) Remove(guid particles.GUID) {
	p.pool.RemoveSystem(guid)
	p.drop(p.systems[guid])
	delete(p.systems, guid)
	p.pictures[guid], p.edited = nil, true
}

func (p *Simulation) drop(s *system) {
	for i := 0; s != nil && i < len(s.looks); i++ {
		if model := s.looks[i].Model; model != nil {
			p.scene.World.Drop(model)
		}
	}
}

// follow brings the pool to the frame's effects. A frame at the same moment as the last leaves nothing to simulate.
func (p *Simulation) follow(c *frame.Context) {
	p.choose(c.Frame)
	if !p.edited && slices.Equal(p.next.effects, p.shown.effects) && slices.Equal(p.next.layers, p.shown.layers) {
		return
	}
	if p.simulator == nil {
		p.simulator = frame.Own(p.scope, frame.Must(particlesgpu.New(c.Device, p.pool)))
	}
	p.shown, p.next, p.edited = p.next, p.shown, false
	p.report(p.pool.SetColliders(c.Colliders))
	p.report(p.pool.Update(p.shown.effects))
	frame.Check(p.followEmitters())
}

// choose lists the effects to play. One that collides with depth waits until there is some, and then
// catches up: its first frame may cover many seconds, in which it would fall through everything.
func (p *Simulation) choose(f *command.Frame) {
	p.next.effects, p.next.layers, p.waiting = p.next.effects[:0], p.next.layers[:0], false
	if p.edited {
		p.depth.want(p.systems)
	}
	if !f.Enabled(command.Particles) {
		return
	}
	if !p.depth.wanted || p.depth.kept != nil {
		p.next.effects, p.next.layers = append(p.next.effects, f.ParticleEffects...), append(p.next.layers, f.ParticleLayers...)
		return
	}
	for i := range f.ParticleEffects {
		effect := &f.ParticleEffects[i]
		if system := p.systems[effect.System]; system != nil && system.needsDepth {
			p.waiting = true
			continue
		}
		p.next.effects, p.next.layers = append(p.next.effects, *effect), append(p.next.layers, f.ParticleLayers[i])
	}
}

// Waiting reports whether the last frame held an effect back, for want of a depth to collide with.
func (p *Simulation) Waiting() bool { return p.waiting }

// Empty reports whether it holds nothing of any effect.
func (p *Simulation) Empty() bool {
	return p.pool.Slots() == 0 && len(p.emitters) == 0 && p.depth.kept == nil
}

func (p *Simulation) report(err error) {
	if joined, ok := err.(interface{ Unwrap() []error }); ok && p.warn != nil {
		for _, err := range joined.Unwrap() {
			p.warn(err.Error())
		}
	}
}

// layersOf returns the layers of a live emitter's effect.
func (p *Simulation) layersOf(live *particles.Live) uint32 {
	effects := p.shown.effects
	return p.shown.layers[sort.Search(len(effects), func(i int) bool { return effects[i].ID >= live.ID })]
}

// Simulate moves the particles. It comes before the instances are uploaded, which keeps their meshes' last places.
func (p *Simulation) Simulate(c *frame.Context) {
	if p.follow(c); p.simulator == nil {
		return
	}
	c.AfterSubmit(p.simulator)
	frame.Check(p.simulator.Simulate(c.Encoder(), c.Timer, p.depth.kept))
	if c.NeedsMotion() {
		frame.Check(p.simulator.ClearNewborn(c.Encoder(), c.Timer, p.scene.Culler.Instances()))
		for slots := range p.simulator.ChangedMeshSlots() {
			frame.Check(p.scene.World.WillWrite(slots))
		}
	}
	if len(p.pool.Live()) > 0 {
		c.CountLater(func(counters *frame.Counters) { counters.ParticlesAlive = p.simulator.Alive() })
	}
}

// PlaceMeshes comes after the instances are uploaded, which may overwrite the particles among them.
func (p *Simulation) PlaceMeshes(c *frame.Context) {
	if p.simulator != nil {
		frame.Check(p.simulator.WriteMeshes(c.Encoder(), c.Timer, p.scene.Culler.Instances()))
	}
}

// BytesUploaded is a running total.
func (p *Simulation) BytesUploaded() uint64 {
	if p.simulator == nil {
		return 0
	}
	return p.simulator.BytesUploaded()
}
