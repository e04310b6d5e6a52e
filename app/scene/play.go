package scene

import (
	"math"

	"github.com/sconce3d/sconce/app/asset"
	"github.com/sconce3d/sconce/app/engine"
	"github.com/sconce3d/sconce/app/internal/format/script"
	"github.com/sconce3d/sconce/gpu/parallel"
)

// Time that moves faster than this, in seconds a second, has been set rather than played.
const fastestPlay = 8

// Jumps reports whether Time does not follow on from the last tick, as after it has been set or at a reload.
func (in *Instance) Jumps() bool {
	elapsed := in.Time - in.seconds
	return !in.played || elapsed < 0 || elapsed > fastestPlay*float64(in.delta)
}

func (in *Instance) play(tick *engine.Tick) {
	in.playMovers(tick, in.Time, in.Jumps())
	if in.content == nil {
		return
	}
	for _, t := range in.active {
		if t.hidden {
			t.running = false
		} else {
			t.play(tick)
		}
	}
	in.playViews(tick)
	if in.played, in.seconds, in.delta = true, in.Time, tick.Delta; !in.Paused {
		in.Time += float64(tick.Delta)
	}
}

// playMovers works out the things' states, and makes the draws that this tick does not have yet.
func (in *Instance) playMovers(tick *engine.Tick, seconds float64, cut bool) {
	w := in.scene.world
	for _, t := range in.movers {
		local := t.script.Local(seconds)
		if t.now = local; t.parent != nil {
			t.now = local.In(&t.parent.now)
		}
		if t.drawn == w.played {
			continue
		}
		t.jumped, t.segment = cut || t.now.Segment != t.segment, t.now.Segment
		d := engine.Draw{Transform: t.now.Transform, Teleport: t.jumped}
		if !t.hidden && t.drawsModel() {
			d.Model = t.shownModel()
		}
		if d.Model != nil {
			d.Pose, d.Variant, d.Copies, d.Layers = t.pose(seconds), t.variant(), t.flockAt(seconds), engine.Layers(t.script.Layers)
			d.Tint, d.Values = t.changes.tint.or(t.script.Tint), t.changes.values.or(t.script.Values)
		} else if !t.moves || !t.changes.carries && t.children == nil {
			continue
		}
		// The engine then carries it between ticks too, along an arc if the parent turns.
		if t.parent != nil && t.parent.moves {
			d.Parent, d.Transform = t.parent.id, local.Transform
		}
		d.ID, t.drawn = t.drawID(), w.played
		tick.Draw(d)
	}
}

func (t *Thing) pose(seconds float64) asset.Pose {
	if t.changes.pose.set || t.changes.model.set {
		return t.changes.pose.value
	}
	return t.script.Animation.In(&t.instance.scene.world.mixes, seconds)
}

func (t *Thing) flockAt(seconds float64) []asset.Transform {
	flock := t.script.Flock
	if flock == nil {
		return nil
	}
	if t.copies == nil {
		t.copies = make([]asset.Transform, flock.Count)
	}
	parallel.Ranges(len(t.copies), func(first, end int) { flock.Place(seconds, first, t.copies[first:end]) })
	return t.copies
}

// play makes all of the thing's commands but its draw.
func (t *Thing) play(tick *engine.Tick) {
	s, now, id := t.script, &t.now, t.drawID()
	if t.shinesEachTick() {
		tick.Light(engine.Light{ID: id, Light: now.Light, Transform: script.Unscaled(now.Transform), Teleport: t.jumped})
	}
	if s.Projector != nil {
		p := engine.Projector{ID: id, Transform: now.Transform, Teleport: t.jumped, Projector: *s.Projector}
		p.Fade, p.Source.Color, p.Source.Params = now.Fade, now.Color, now.Params
		tick.Projector(p)
	}
	if s.FogVolume != nil {
		v := engine.FogVolume{ID: id, Transform: now.Transform, Teleport: t.jumped, FogVolume: s.FogVolume.FogVolume}
		for axis, side := range s.FogVolume.Size {
			v.Transform.Scale[axis] *= side / 2
		}
		v.Density, v.Color = now.Density, now.Color.Vec3()
		tick.FogVolume(v)
	}
	if s.Particles.System != nil {
		t.playParticles(tick)
	}
	if s.Collider != nil {
		tick.Collider(s.Collider.At(now.Transform))
	}
}

// playParticles keeps the engine's clock for the effect at the instance's. That clock only stands or ticks:
// after any other step the effect leaves for a tick, and begins again.
func (t *Thing) playParticles(tick *engine.Tick) {
	in, w := t.instance, t.instance.scene.world
	if t.effectID == 0 { // These are counted apart, since they pick the random numbers.
		w.effectIDs++
		t.effectID = FirstID + w.effectIDs
	}
	elapsed, delta := in.Time-in.seconds, float64(tick.Delta)
	ticked, stood := math.Abs(elapsed-delta) < delta/2, elapsed == 0
	age, followsOn := in.Time-t.script.Particles.Start, t.running
	if t.running = age >= 0 && (!followsOn || ticked || stood); !t.running {
		return
	}
	if t.changes.stopped {
		age = 0 // or it would begin with particles that it never bore
	}
	tick.Particles(engine.ParticleEffect{
		ID: t.effectID, System: in.version.systems[t.script.Particles.System], Layers: engine.Layers(t.script.Layers),
		Transform: script.Unscaled(t.now.Transform), Teleport: t.jumped,
		Playing: followsOn && ticked, Spawning: !t.changes.stopped, Prewarm: float32(min(age, math.MaxFloat32)),
	})
}
