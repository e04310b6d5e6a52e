package render

import (
	"image"
	"slices"
	"sort"

	"github.com/sconce3d/sconce/app/asset"
	"github.com/sconce3d/sconce/gpu"
	"github.com/sconce3d/sconce/particles"
	"github.com/sconce3d/sconce/particles/particlesgpu"
)

// ParticleLook is what an emitter's names stand for: a model of one part, or a billboard's picture, or neither.
type ParticleLook struct {
	Model *asset.Model
	Image *image.NRGBA
}

// particlePass simulates the frame's particle effects, once for all views.
type particlePass struct {
	scope *gpu.Scope
	scene *scene
	warn  func(string)

	pool      *particles.Pool
	simulator *particlesgpu.Simulator // nil until there is a system or an effect
	systems   map[particles.GUID]*particleSystem
	edited    bool // the systems have changed since the pool's last update

	// What the pool was last brought to, in order of id, and this frame's.
	shown, next effectList
	waiting     bool // an effect is held back until there is depth

	emitters []emitter
	slots    []uint32
	casters  particleCasters
	depth    *particleDepth
}

type particleSystem struct {
	looks      []ParticleLook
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

func newParticlePass(scope *gpu.Scope, s *scene, depth *particleDepth, config Config) (*particlePass, error) {
	pool, err := particles.NewPool(config.Particles)
	p := &particlePass{scope: scope, scene: s, depth: depth, warn: config.Warn, pool: pool, systems: map[particles.GUID]*particleSystem{}}
	return p, err
}

// AddParticles takes a system, with a look for each emitter, in place of any of the same GUID.
func (r *Renderer) AddParticles(source *particles.System, looks []ParticleLook) error {
	p, system := r.particles, &particleSystem{}
	for i, look := range looks {
		if look.Model != nil {
			if err := r.World.Hold(look.Model); err != nil {
				p.drop(system)
				return err
			}
		}
		system.looks, system.needsDepth = append(system.looks, look), system.needsDepth || source.Emitters[i].Collision.Depth
	}
	if err := p.pool.SetSystem(source); err != nil {
		p.drop(system)
		return err
	}
	p.drop(p.systems[source.GUID])
	p.systems[source.GUID], p.edited = system, true
	r.billboards.setLooks(source.GUID, source.Emitters, looks)
	return nil
}

// RemoveParticles frees a system, if there is one.
func (r *Renderer) RemoveParticles(guid particles.GUID) {
	p := r.particles
	p.pool.RemoveSystem(guid)
	p.drop(p.systems[guid])
	delete(p.systems, guid)
	r.billboards.setLooks(guid, nil, nil)
	p.edited = true
}

func (p *particlePass) drop(system *particleSystem) {
	for i := 0; system != nil && i < len(system.looks); i++ {
		if model := system.looks[i].Model; model != nil {
			p.scene.World.Drop(model)
		}
	}
}

// follow brings the pool to the frame's effects. It comes before the instances are uploaded. A frame
// at the same moment as the last, such as a still picture's sample, leaves nothing to simulate.
func (p *particlePass) follow(rec *recording) (err error) {
	p.choose(rec)
	if !p.edited && slices.Equal(p.next.effects, p.shown.effects) && slices.Equal(p.next.layers, p.shown.layers) {
		return nil
	}
	if p.simulator == nil {
		if p.simulator, err = particlesgpu.New(p.scope.Device(), p.pool); err != nil {
			return err
		}
		p.scope.Adopt(p.simulator)
	}
	p.shown, p.next, p.edited = p.next, p.shown, false
	p.report(p.pool.SetColliders(rec.frame.Colliders))
	p.report(p.pool.Update(p.shown.effects))
	return p.followEmitters()
}

// choose lists the effects to play. One that collides with depth waits until there is some, and then
// catches up: its first frame may cover many seconds, in which it would fall through everything.
func (p *particlePass) choose(rec *recording) {
	p.next.effects, p.next.layers, p.waiting = p.next.effects[:0], p.next.layers[:0], false
	if p.edited {
		p.depth.want(p.systems)
	}
	if !rec.enabled(Particles) {
		return
	}
	if !p.depth.wanted || p.depth.kept != nil {
		p.next.effects, p.next.layers = append(p.next.effects, rec.frame.ParticleEffects...), append(p.next.layers, rec.frame.ParticleLayers...)
		return
	}
	for i := range rec.frame.ParticleEffects {
		effect := &rec.frame.ParticleEffects[i]
		if system := p.systems[effect.System]; system != nil && system.needsDepth {
			p.waiting = true
			continue
		}
		p.next.effects, p.next.layers = append(p.next.effects, *effect), append(p.next.layers, rec.frame.ParticleLayers[i])
	}
}

func (p *particlePass) report(err error) {
	if joined, ok := err.(interface{ Unwrap() []error }); ok && p.warn != nil {
		for _, err := range joined.Unwrap() {
			p.warn(err.Error())
		}
	}
}

// layersOf returns the layers of a live emitter's effect.
func (p *particlePass) layersOf(live *particles.Live) uint32 {
	effects := p.shown.effects
	return p.shown.layers[sort.Search(len(effects), func(i int) bool { return effects[i].ID >= live.ID })]
}

// record comes after the instances are uploaded, which may overwrite the particles among them.
func (p *particlePass) record(rec *recording) error {
	if p.simulator == nil {
		return nil
	}
	if err := p.simulator.Simulate(rec.encoder, rec.timer, p.depth.kept); err != nil {
		return err
	}
	return p.simulator.WriteMeshes(rec.encoder, rec.timer, p.scene.culler.Instances())
}

func (p *particlePass) simulated() *particlesgpu.Simulator { return p.simulator }

func (p *particlePass) live() []*particles.Live { return p.pool.Live() }

func (p *particlePass) submitted() {
	if p.simulator != nil {
		p.simulator.Submitted()
	}
}

func (p *particlePass) bytesUploaded() uint64 {
	if p.simulator == nil {
		return 0
	}
	return p.simulator.BytesUploaded()
}

func (p *particlePass) alive() int {
	if len(p.pool.Live()) == 0 {
		return 0
	}
	return p.simulator.Alive()
}
