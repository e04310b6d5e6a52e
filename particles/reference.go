package particles

import (
	"math"

	"github.com/go-gl/mathgl/mgl32"
)

// A Reference is a back end on the CPU: plain and slow, and equal to the GPU's up to rounding. It has
// no depth buffer to collide with.
type Reference struct {
	pool   *Pool
	states []state
}

// A Particle is one that is alive, at the frame's moment and in the world.
type Particle struct {
	Position, Velocity mgl32.Vec3
	Size               float32
	// Angle is how far it has turned, and Rotation that turn for a mesh.
	Angle    float32
	Rotation mgl32.Quat
	Color    mgl32.Vec4
	// Age is in seconds, and Life is Age as a fraction of the lifetime.
	Age, Life float32
	// Frame is the flipbook's frame. Its fractional part is the progress towards the next.
	Frame float32
}

// NewReference returns the back end of a pool, which must not have had another.
func NewReference(pool *Pool) *Reference { return &Reference{pool: pool} }

// Simulate does the work of the pool's last Update.
func (r *Reference) Simulate() {
	// Only apply can fail.
	_ = r.pool.Flush(func(Changes) error {
		r.states = append(r.states, make([]state, max(r.pool.Slots()-len(r.states), 0))...)
		for _, l := range r.pool.live {
			for i := range l.Count {
				if t, ok := r.pool.tenant(l, i); ok {
					r.states[l.First+i] = t.update(r.states[l.First+i])
				}
			}
		}
		return nil
	})
}

// Particle returns the particle in the slot l.First+index, and whether it is alive.
func (r *Reference) Particle(l *Live, index int) (Particle, bool) {
	t, ok := r.pool.tenant(l, index)
	if !ok {
		return Particle{}, false
	}
	stored, lead := r.states[l.First+index], t.record.lead
	if !(stored.age-lead < t.lifetime) {
		return Particle{}, false
	}
	now := t.fly(stored, -min(lead, maxUndrag/max(t.Drag, 1)))
	if stored.contact<<8 != 0 {
		normal := unpackNormal(stored.contact).Normalize()
		now.position = now.position.Sub(normal.Mul(normal.Dot(now.position.Sub(stored.position))))
		now.velocity = stored.velocity
	}
	space, age := t.space(), max(stored.age-lead, 0)
	p := Particle{Position: space.apply(now.position), Velocity: space.rotation.Rotate(now.velocity), Age: age, Life: age / t.lifetime}
	p.Size, p.Color = t.size(p.Life), t.ColorOverLife.At(p.Life)
	spun := age
	if rested := stored.contact >> 24; rested != 0 {
		spun = min(age, t.lifetime*float32(rested)/255)
	}
	p.Angle = t.Angle.At(t.random(drawAngle)) + t.Spin.At(t.random(drawSpin))*spun
	p.Rotation = space.rotation.Mul(mgl32.QuatRotate(p.Angle, t.direction(math.Pi, drawAxis)))
	p.Frame = t.frame(p.Age, p.Life)
	return p, true
}

// A tenant is the newest particle to have been born in a slot.
type tenant struct {
	*Emitter
	particleKey
	pool      *Pool
	kind      *kindRecord
	record    *emitterRecord
	seniority uint32 // how many were born after it
	lifetime  float32
}

func (p *Pool) tenant(l *Live, index int) (t tenant, ok bool) {
	if l.ended || index < 0 || index >= l.Count {
		return t, false
	}
	t = tenant{Emitter: l.Emitter, pool: p, kind: &p.kinds[l.Kind], record: &p.emitters[l.record]}
	t.seniority = uint32((int(t.record.head) - 1 - index + l.Count) % l.Count)
	t.particleKey = particleKey(hash(p.pages[l.pages.First].seed ^ hash(t.record.born-1-t.seniority)))
	t.lifetime = t.Lifetime.At(t.random(drawLifetime))
	return t, t.seniority < t.record.filled
}

// space returns where the space that the particle moves in stands in the world.
func (t *tenant) space() pose {
	if t.Local {
		return pose{t.record.offset, vecQuat(t.record.rotation)}
	}
	return pose{rotation: mgl32.QuatIdent()}
}

func (t *tenant) size(life float32) float32 {
	return t.Size.At(t.random(drawSize)) * t.SizeOverLife.At(life)
}

func (t *tenant) frame(age, life float32) float32 {
	book := t.Billboard.Flipbook
	frames := float32(book.Columns * book.Rows)
	frame := life * frames
	if book.Rate > 0 {
		frame = age * book.Rate
	}
	if book.RandomStart {
		frame += float32(int(t.random(drawFrame) * frames))
	}
	return float32(math.Mod(float64(frame), float64(frames)))
}
