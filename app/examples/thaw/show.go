package main

import (
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/sconce3d/sconce/app/asset"
	"github.com/sconce3d/sconce/app/engine"
	"github.com/sconce3d/sconce/decalfx"
	"github.com/sconce3d/sconce/particles"
	"github.com/sconce3d/sconce/sh"
)

const lanternHeight, fireflies, springRadius = 1.85, 6, 90

// The first id of each kind of thing.
const (
	emberID, snowID engine.ID = 1, 2
	lanternIDs      engine.ID = 10
	fireflyIDs      engine.ID = 100
	wispIDs         engine.ID = 1000
)

var (
	// The engine would spread its probes over the whole wood.
	probes = &sh.Layout{Grids: []sh.Grid{sh.GridOf(sh.Box{Centre: mgl32.Vec3{0, 3.3, -1}, Size: mgl32.Vec3{32, 6, 32}}, 1200)}}

	dusk          = asset.UniformSky(rgb{0.022, 0.042, 0.11})
	fire, frost   = rgb{1, 0.5, 0.16}, rgb{0.15, 0.7, 1}
	sunrise, moon = rgb{1, 0.72, 0.45}, rgb{0.48, 0.66, 1}
)

// show turns a round into commands. It keeps only what lingers on the screen, and the rules do not need.
type show struct {
	ember, wisp, firefly, litLantern, darkLantern *engine.Model

	thaws  [len(round{}.lanterns)]float32 // each lantern's radius
	spring float32                        // that of the thaw which follows a win
	focus  mgl32.Vec3
	bursts []burst
	swarm  []asset.Transform
}

type burst struct {
	engine.ParticleEffect
	until float64
}

func newShow(e *engine.Engine) (*show, error) {
	glowing := func(mesh *asset.Mesh, color, light rgb) *engine.Model {
		m := asset.NewMaterial(color, 0.35)
		m.Emissive = light
		return e.Add(asset.NewModel(mesh, m))
	}
	s := &show{
		ember:       glowing(asset.Sphere(16), rgb{}, fire.Mul(7)),
		wisp:        glowing(faceted(4), frost, frost.Mul(0.9)),
		firefly:     glowing(faceted(4), rgb{}, rgb{9, 8, 1.5}),
		litLantern:  glowing(asset.Sphere(16), rgb{}, rgb{2.3, 1.1, 0.1}),
		darkLantern: glowing(asset.Sphere(16), rgb{0.7, 0.25, 0.2}, rgb{0.03, 0.005, 0.005}),
	}
	return s, addParticles(e)
}

func (s *show) draw(t *engine.Tick, r *round) {
	t.Sky, t.Probes = dusk, probes
	if s.spring = min(s.spring+14*t.Delta, springRadius); r.phase != won {
		s.spring = 0
	}
	melt(t, 1, mgl32.Vec3{}, s.spring)
	dawn := s.spring / springRadius
	t.Light(engine.Light{
		Light:     asset.Light{Kind: asset.Directional, Color: moon.Mul(1 - dawn).Add(sunrise.Mul(dawn)), Intensity: 0.8 + 2.6*dawn},
		Transform: asset.At(-5, 3.6, -2.5).LookingAt(mgl32.Vec3{}),
	})
	t.Particles(engine.ParticleEffect{ID: snowID, System: snowfall.GUID, Playing: true, Spawning: r.phase != won, Prewarm: 6})
	t.Collider(particles.PlaneCollider(mgl32.Vec3{}, mgl32.Vec3{0, 1, 0}))
	s.drawEmber(t, r)
	s.drawLanterns(t, r)
	s.drawWisps(t, r)
	s.follow(t, r)
}

// follow leans the camera towards the ember, and shakes it at a sting.
func (s *show) follow(t *engine.Tick, r *round) {
	s.focus = s.focus.Add(mgl32.Vec3{0.25 * r.ember.at[0], 0, 0.12 * r.ember.at[2]}.Sub(s.focus).Mul(3 * t.Delta))
	eye := asset.Transform{Position: s.focus.Add(mgl32.Vec3{0.2 * r.ember.pain * sin(60*float32(t.Time)), 13.5, 25})}
	eye = eye.LookingAt(s.focus.Add(mgl32.Vec3{0, 0, -0.6}))
	t.View(engine.View{ID: 1, Camera: asset.Camera{FovY: 0.6}, Transform: eye, Exposure: new(float32(0.3))})
}

func (s *show) drawEmber(t *engine.Tick, r *round) {
	e := &r.ember
	size := 0.25 + 0.3*e.flame
	at := asset.At(e.at[0], 0.7+0.08*sin(5*float32(t.Time)), e.at[2]).Scaled(size, size, size)
	t.Particles(engine.ParticleEffect{
		ID: emberID, System: flame.GUID, Transform: at, Teleport: r.phase == waiting, Playing: true, Spawning: r.phase != lost, Prewarm: 1,
	})
	if r.phase != lost {
		t.Draw(engine.Draw{ID: emberID, Model: s.ember, Transform: at, Teleport: r.phase == waiting})
		t.Light(engine.Light{ID: emberID, Parent: emberID, Light: asset.Light{Color: fire, Intensity: 1.5 + 3*e.flame, Range: 8}})
	}
}

func (s *show) drawLanterns(t *engine.Tick, r *round) {
	s.swarm = s.swarm[:0]
	for i, l := range r.lanterns {
		id, model, thaw := lanternIDs+engine.ID(i), s.darkLantern, float32(0)
		if l.lit {
			model, thaw = s.litLantern, thawRadius*(0.5+0.65*l.warmth)
		}
		at := asset.At(l.at[0], lanternHeight, l.at[2])
		t.Draw(engine.Draw{ID: id, Model: model, Transform: at.Scaled(0.65, 0.8, 0.65)})
		if l.warmth > 0 { // It never moves, so its shadow is cached.
			t.Light(engine.Light{ID: id, Transform: at, Light: asset.Light{Color: rgb{1, 0.62, 0.3}, Intensity: 18 * l.warmth * l.warmth, Range: 10}})
		}
		s.thaws[i] += (thaw - s.thaws[i]) * 3 * t.Delta
		melt(t, id, at.Position, s.thaws[i])

		// A firefly with no size is not drawn, and keeps the others at their indices.
		for k := range fireflies {
			n, size := float32(len(s.swarm)), 0.11*s.thaws[i]/thawRadius
			seconds := float32(t.Time) + 7*n
			fly := asset.At(l.at.Add(around(seconds*(0.3+0.05*float32(k)), 2.4+sin(0.7*seconds))).Elem())
			fly.Position[1] = 0.8 + 0.3*sin(1.3*seconds)
			if s.swarm = append(s.swarm, fly.Scaled(size, size, size)); size > 0.01 {
				light := asset.Light{Color: rgb{1, 0.9, 0.25}, Intensity: 3 * size, Range: 1.8, NoShadow: true}
				t.Light(engine.Light{ID: fireflyIDs + engine.ID(n), Transform: fly, Light: light})
			}
		}
	}
	t.Draw(engine.Draw{ID: fireflyIDs, Model: s.firefly, Copies: s.swarm})
}

// melt projects the decal that thaw.wgsl and sprout.wgsl listen to.
func melt(t *engine.Tick, id engine.ID, at mgl32.Vec3, radius float32) {
	if radius > 0.1 {
		shape := decalfx.Projector{Shape: decalfx.Sphere, EdgeFade: 0.4}
		t.Projector(engine.Projector{ID: id, Transform: asset.At(at.Elem()).Scaled(radius, 1.6*radius, radius), Projector: shape})
	}
}

func (s *show) drawWisps(t *engine.Tick, r *round) {
	spike := asset.Transform{Scale: mgl32.Vec3{0.35, 1.2, 0.35}}
	spikes := []asset.Transform{spike, spike.Turned(0, 1.05), spike.Turned(0, -1.05)}
	for _, w := range r.wisps {
		id, seconds := wispIDs+engine.ID(w.number), float32(t.Time)+float32(w.number)
		at := asset.At(w.at[0], 1+0.15*sin(3*seconds), w.at[2]).Turned(2*seconds, 0)
		t.Draw(engine.Draw{ID: id, Model: s.wisp, Transform: at, Copies: spikes})
		t.Light(engine.Light{ID: id, Parent: id, Light: asset.Light{Color: frost, Intensity: 3, Range: 4, NoShadow: true}})
	}
	// A new id fires a burst, which must then be named for as long as it lasts.
	s.bursts = slices.DeleteFunc(s.bursts, func(b burst) bool { return t.Time > b.until })
	for i, w := range r.shattered {
		id := engine.ID(t.Index)*wispIDs + engine.ID(i)
		effect := engine.ParticleEffect{ID: id, System: shards.GUID, Transform: asset.At(w.at[0], 1, w.at[2]), Playing: true, Spawning: true}
		s.bursts = append(s.bursts, burst{effect, t.Time + shardLife})
	}
	for _, b := range s.bursts {
		t.Particles(b.ParticleEffect)
	}
}
