package scene

import (
	"math"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/sconce3d/sconce/app/asset"
	"github.com/sconce3d/sconce/app/engine"
	"github.com/sconce3d/sconce/app/internal/base/reuse"
	"github.com/sconce3d/sconce/app/internal/format/script"
	"github.com/sconce3d/sconce/gpu/parallel"
)

// Time that moves faster than this, in seconds a second, has been set rather than played.
const fastestPlay = 8

// Jumps reports whether Time has jumped since the last tick, as it does after you set it or after a reload.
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

// moversEach is how many movers are worth a core.
const moversEach = 256

// playMovers works out the things' states, and makes the draws that this tick does not have yet.
func (in *Instance) playMovers(tick *engine.Tick, seconds float64, cut bool) {
	in.moments = reuse.Resized(in.moments, len(in.movers))
	if len(in.movers) < 2*moversEach {
		in.locateMovers(seconds, cut, 0, len(in.movers))
	} else {
		parallel.RangesOf(moversEach, len(in.movers), func(first, end int) { in.locateMovers(seconds, cut, first, end) })
	}
	var d engine.Draw
	for i := range in.moments {
		if m := &in.moments[i]; m.model != nil {
			d.ID, d.Model, d.Transform, d.Layers, d.Teleport = m.id, m.model, m.transform, m.layers, m.jumped
			tick.Draw(d)
		} else {
			in.movers[i].draw(tick, seconds, cut)
		}
	}
}

// moment is the whole draw of a mover that is only a model at a place. Any other mover has no model here.
type moment struct {
	id        engine.ID
	model     *engine.Model
	transform asset.Transform
	layers    engine.Layers
	jumped    bool
}

// locateMovers leaves the state of each in its parent's space, unless it has found the whole draw. It changes only those movers.
func (in *Instance) locateMovers(seconds float64, cut bool, first, end int) {
	played := in.scene.world.played
	for i := first; i < end; i++ {
		t, m := in.movers[i], &in.moments[i]
		t.now, m.model = t.script.Local(seconds), nil
		if t.id == 0 || t.drawn == played || !t.plain() {
			continue
		}
		if m.model = t.shownModel(); m.model != nil {
			t.carry()
			t.noteJump(cut)
			t.drawn, m.id, m.transform, m.layers, m.jumped = played, t.id, t.now.Transform, engine.Layers(t.script.Layers), t.jumped
		}
	}
}

// plain reports whether it moves by itself under a parent that stands, and changes in no other way.
func (t *Thing) plain() bool {
	s, c := t.script, &t.changes
	return t.moves && !t.hidden && t.parent != nil && !t.parent.moves && !t.parent.listed.mover && s.Flock == nil && !s.Animation.Poses() &&
		!c.pose.set && !c.tint.set && !c.values.set && s.Tint == mgl32.Vec4{} && s.Values == mgl32.Vec4{} && t.variant() == ""
}

// carry takes its state from its parent's space to the world's.
func (t *Thing) carry() {
	if t.parent != nil {
		t.now.PutIn(&t.parent.now)
	}
}

func (t *Thing) noteJump(cut bool) {
	t.jumped, t.segment = cut || t.now.Segment != t.segment, t.now.Segment
}

// draw comes after its parent's, while its own state is still in that one's space.
func (t *Thing) draw(tick *engine.Tick, seconds float64, cut bool) {
	w, local := t.instance.scene.world, t.now.Transform
	if t.carry(); t.drawn == w.played {
		return
	}
	t.noteJump(cut)
	d := engine.Draw{Transform: t.now.Transform, Teleport: t.jumped}
	if !t.hidden && t.drawsModel() {
		d.Model = t.shownModel()
	}
	if d.Model != nil {
		d.Pose, d.Variant, d.Copies, d.Layers = t.pose(seconds), t.variant(), t.flockAt(seconds), engine.Layers(t.script.Layers)
		d.Tint, d.Values = t.changes.tint.or(t.script.Tint), t.changes.values.or(t.script.Values)
	} else if !t.moves || !t.changes.carries && t.children == nil {
		return
	}
	// The engine then carries it between ticks too, along an arc if the parent turns.
	if t.parent != nil && t.parent.moves {
		d.Parent, d.Transform = t.parent.id, local
	}
	d.ID, t.drawn = t.drawID(), w.played
	tick.Draw(d)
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
