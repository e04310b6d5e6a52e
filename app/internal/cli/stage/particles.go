package stage

import (
	"cmp"
	"math"

	"github.com/sconce3d/sconce/app/engine"
	"github.com/sconce3d/sconce/app/internal/format/script"
	"github.com/sconce3d/sconce/particles"
)

// emitters is the part of a player that plays particles.
type emitters struct {
	// Each mounting has GUIDs of its own. So a scene that is reloaded shares no system and no clock
	// with its old self, and two files that were copied from one do not clash.
	systems   map[*script.ParticleSystem]particles.GUID
	effects   []effect
	colliders []*script.Thing
	// fault is why the engine refused a system.
	fault error
}

type effect struct {
	mover
	running bool // in the last tick
}

func mountEmitters(e *engine.Engine, things []*script.Thing) emitters {
	m := emitters{systems: map[*script.ParticleSystem]particles.GUID{}}
	for _, thing := range things {
		if thing.Collider != nil {
			m.colliders = append(m.colliders, thing)
		}
		source := thing.Particles.System
		if source == nil {
			continue
		}
		m.effects = append(m.effects, effect{mover: mover{Thing: thing}})
		if _, added := m.systems[source]; !added {
			system := source.System
			system.GUID = particles.NewGUID()
			m.systems[source], m.fault = system.GUID, cmp.Or(m.fault, e.AddParticles(&system, source.Assets))
		}
	}
	return m
}

// play keeps the engine's clocks at the scene's time, which is elapsed seconds after the last tick's.
// Those clocks only stand or tick. After any other step an effect leaves for a tick, and begins again.
func (m *emitters) play(c cue, elapsed float64) {
	delta := float64(c.tick.Delta)
	ticked, stood := math.Abs(elapsed-delta) < delta/2, elapsed == 0
	for i := range m.effects {
		e := &m.effects[i]
		age, followsOn := c.seconds-e.Particles.Start, e.running
		if e.running = age >= 0 && (!followsOn || ticked || stood); !e.running {
			continue
		}
		now := e.At(c.seconds)
		c.tick.Particles(engine.ParticleEffect{
			ID: engine.ID(1 + i), System: m.systems[e.Particles.System], Layers: engine.Layers(e.Layers),
			Transform: unscaled(now.Transform), Teleport: c.cut || now.Segment != e.segment,
			Playing: followsOn && ticked, Spawning: true, Prewarm: float32(min(age, math.MaxFloat32)),
		})
		e.segment = now.Segment
	}
	for _, thing := range m.colliders {
		c.tick.Collider(thing.Collider(thing.At(c.seconds).Transform))
	}
}
