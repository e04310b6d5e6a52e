package particle

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/sconce3d/sconce/app/asset"
	"github.com/sconce3d/sconce/app/internal/render/gpuscene/world"
	"github.com/sconce3d/sconce/gpu/aabb"
	"github.com/sconce3d/sconce/particles"
	"github.com/sconce3d/sconce/shadowatlas"
)

// emitter is a live emitter that has instances or a shadow.
type emitter struct {
	*particles.Live
	model  *asset.Model // nil for billboards
	swarm  *world.Swarm
	layers uint32

	casts, shaped  bool
	radius, margin float32
	box            asset.Box // around its casters, and empty if there are none
}

// casters adds emitters to the world's movers. The probes never hear of them, and so can rest.
type casters struct {
	changed, movers []asset.Box // the planner ignores any that are empty
}

// followEmitters comes after each of the pool's updates.
func (p *Simulation) followEmitters() (fault error) {
	if len(p.pool.Ended()) > 0 {
		p.emitters = slices.DeleteFunc(p.emitters, func(e emitter) bool {
			if e.Ended() {
				p.casters.changed = append(p.casters.changed, e.box)
				p.removeSwarm(&e)
			}
			return e.Ended()
		})
	}
	for _, live := range p.pool.Started() {
		if model := p.systems[live.System].looks[live.Index].Model; model != nil || live.Emitter.Shadows {
			p.emitters = append(p.emitters, emitter{Live: live, model: model, casts: model == nil, box: aabb.Empty()})
		}
	}
	// Now next holds the frame before.
	regrouped := len(p.pool.Started()) > 0 || len(p.emitters) > 0 && !p.shown.sameLayers(&p.next)
	for i := range p.emitters {
		e := &p.emitters[i]
		if e.model != nil && regrouped {
			if err := p.followLayers(e); err != nil {
				fault = cmp.Or(fault, fmt.Errorf("particle effect %d: %w", e.ID, err))
			}
		}
		if e.casts && e.Changed() {
			p.casters.follow(e)
		}
	}
	return fault
}

// followLayers gives a mesh emitter its instances, and new ones if its layers have changed.
func (p *Simulation) followLayers(e *emitter) error {
	layers := p.layersOf(e.Live)
	if e.swarm != nil && layers == e.layers {
		return nil
	}
	swarm, err := p.scene.World.AddSwarm(e.model, e.Count, layers)
	if err != nil {
		return err
	}
	p.removeSwarm(e)
	e.swarm, e.layers = swarm, layers
	e.radius, e.margin = swarm.Reach()
	e.casts, e.shaped = swarm.Casts()
	e.casts = e.casts && e.Emitter.Shadows
	p.slots = swarm.AppendSlots(p.slots[:0])
	return p.simulator.SetMeshSlots(e.Live, p.slots, swarm.Layers(e.casts))
}

func (p *Simulation) removeSwarm(e *emitter) {
	if e.swarm != nil {
		p.scene.World.RemoveSwarm(e.swarm)
	}
}

func (c *casters) follow(e *emitter) {
	c.changed = append(c.changed, e.box)
	if !e.Active() {
		e.box = aabb.Empty()
		return
	}
	box := e.Bounds(e.radius)
	for i := range 3 {
		e.box.Min[i], e.box.Max[i] = box.Min[i]-e.margin, box.Max[i]+e.margin
	}
	c.changed[len(c.changed)-1].Grow(&e.box)
}

// WithCasters returns the world's casters and the emitters, in view or not. It is valid until the next frame.
func (p *Simulation) WithCasters(frame shadowatlas.Frame) shadowatlas.Frame {
	c, around := &p.casters, aabb.Empty()
	c.movers = c.movers[:0]
	for i := range p.emitters {
		if e := &p.emitters[i]; e.box.Finite() {
			c.movers = append(c.movers, e.box)
			if around.Grow(&e.box); e.shaped { // a decal may change it even while it is frozen
				c.changed = append(c.changed, e.box)
			}
		}
	}
	if len(c.movers) > 0 {
		if scene := asset.Box(frame.Scene); scene.Finite() && scene != (asset.Box{}) {
			around = around.Union(scene)
		}
		c.movers = append(c.movers, frame.Movers...)
		frame.Tight, frame.Scene, frame.Movers = frame.Scene, around, c.movers
	}
	if len(c.changed) > 0 {
		frame.MoversChanged = append(c.changed, frame.MoversChanged...)
		c.changed = frame.MoversChanged[:0]
	}
	return frame
}
