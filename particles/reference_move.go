package particles

import (
	"math"

	"github.com/go-gl/mathgl/mgl32"
)

// update brings a slot's state to the end of the frame's steps.
func (t *tenant) update(s state) state {
	seconds := float32(t.record.steps) * stepSeconds
	if t.seniority < t.record.fresh {
		seconds = t.birthAge()
		s = t.bear(seconds)
	}
	age := s.age + seconds
	if !(age-t.record.lead < t.lifetime) {
		return state{age: deadAge}
	}
	// A newborn's first step is a part of one.
	for later := int(math.Ceil(float64(seconds/stepSeconds))) - 1; later >= 0; later-- {
		left := float32(later) * stepSeconds
		s, seconds = t.step(s, seconds-left, t.record.clock-uint32(later)), left
	}
	s.age = age
	return s
}

func (t *tenant) step(s state, seconds float32, clock uint32) state {
	if t.Turbulence.Strength > 0 {
		s.velocity = s.velocity.Add(t.swirl(s.position, clock).Mul(seconds))
	}
	start := s.position
	s = t.fly(s, seconds)
	rested := s.contact >> 24
	s.age, s.contact = s.age+seconds, 0
	if !t.Collision.Colliders {
		return s
	}
	space, radius := t.space(), t.Collision.Radius*t.size(s.age/t.lifetime)
	// A bounce may lead into a wall that was passed, so those are tried once more.
	colliders := t.pool.colliders
	for turn, again := 0, 0; turn < len(colliders)+again; turn++ {
		c, contact := colliders[turn%len(colliders)], s.contact
		w := c.wall(space.apply(start), space.rotation.Rotate(s.position.Sub(start)), radius)
		w.normal = space.rotation.Conjugate().Rotate(w.normal)
		if s = t.bounce(s, start, w); s.contact != contact && turn < len(colliders) {
			again = turn
		}
	}
	if rested == 0 && s.contact != 0 && s.velocity.Len() < restSpeed {
		rested = uint32(min(max(math.Ceil(float64(255*s.age/t.lifetime)), 1), 255))
	}
	s.contact |= rested << 24
	return s
}

func (t *tenant) fly(s state, seconds float32) state {
	coast, fall := ways(t.Drag, seconds)
	s.position = s.position.Add(s.velocity.Mul(coast).Add(t.Gravity.Mul(fall)))
	s.velocity = s.velocity.Add(t.Gravity.Sub(s.velocity.Mul(t.Drag)).Mul(coast))
	return s
}

// swirl is the acceleration of turbulence, which swirl.wgsl explains.
func (t *tenant) swirl(position mgl32.Vec3, clock uint32) mgl32.Vec3 {
	var phase mgl32.Vec3
	for i, turns := range [3]uint32{5, 7, 11} {
		phase[i] = float32(turns*clock*t.kind.swirlRate>>8) * (2 * math.Pi / (1 << 24))
	}
	flow := func(q mgl32.Vec3) (v mgl32.Vec3) {
		for i := range v {
			v[i] = float32(math.Sin(float64(q[(i+2)%3])) + math.Cos(float64(q[(i+1)%3])))
		}
		return v
	}
	q, turn := position.Mul(t.kind.swirlFrequency), mgl32.Mat3{0.36, -0.8, 0.48, 0.48, 0.6, 0.64, -0.8, 0, 0.6}
	fine := turn.Transpose().Mul3x1(flow(turn.Mul3x1(q).Mul(1.93).Sub(mgl32.Vec3{phase[2], phase[0], phase[1]})))
	return flow(q.Add(phase)).Add(fine.Mul(0.5)).Mul(t.Turbulence.Strength / float32(1.5*math.Sqrt(6)))
}
