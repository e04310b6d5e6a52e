package particles

import "math"

const (
	stepSeconds = 1.0 / StepsPerSecond
	// deadAge marks a particle that needs no more steps.
	deadAge = 1e30
	// timeSlack is how far rounding may take an effect's time back, without its being played again.
	timeSlack = 1e-6
)

// A stride is what one frame does to an instance.
type stride struct {
	effect               *Effect
	from                 pose
	to                   *pose
	moved, turned        bool
	chord                float32 // see pose.chord
	lastTime, time       float64
	lastSpawn, spawnTime float64
	lastClock            float64
	// clock is the first step that ends at or after time. Particles are stored as they are then, and
	// readers go back from there: going forward instead would show them inside colliders.
	clock float64
}

// advance writes this frame's records of an instance, and reports whether the effect could be used.
func (p *Pool) advance(in *instance, e *Effect) bool {
	var s stride
	s.effect, s.from, s.to = e, in.pose, &in.pose
	s.lastTime, s.lastSpawn, s.lastClock = in.time, in.spawnTime, in.clock
	valid := e.valid()
	switch {
	case valid:
		s.time, s.spawnTime = e.Time, e.SpawnTime
		s.to.set(&e.Offset, &e.Rotation)
	case in.placed:
		s.time, s.spawnTime = in.time, in.spawnTime
	default:
		return false
	}
	s.spawnTime = lesser(s.spawnTime, s.time)
	goesOn := in.placed && !p.unflushed && s.time > in.time-timeSlack && s.spawnTime > in.spawnTime-timeSlack
	if goesOn {
		s.time, s.spawnTime = greater(s.time, in.time), greater(s.spawnTime, in.spawnTime)
	}
	s.turned = s.from.rotation != s.to.rotation
	s.moved = s.turned || s.from.offset != s.to.offset
	if valid && e.jumped != in.jumped {
		s.from, in.jumped = *s.to, e.jumped
	}
	if s.turned {
		s.chord = s.from.chord(s.to)
	}
	s.clock = math.Ceil(s.time * StepsPerSecond)
	for _, l := range in.emitters {
		switch {
		case l == nil:
		case goesOn && l.placed:
			p.advanceEmitter(l, &s)
		default:
			seek := s
			seek.from, seek.chord, seek.lastTime, seek.lastSpawn, seek.lastClock = *s.to, 0, 0, 0, 0
			l.placed, l.born, l.lastBirth, l.trail = true, 0, math.Inf(-1), newTrail(l.kind, s.to)
			p.advanceEmitter(l, &seek)
			l.changed = true
		}
	}
	in.placed, in.time, in.spawnTime, in.clock = true, s.time, s.spawnTime, s.clock
	return valid
}

func (e *Effect) valid() bool {
	at, q := &e.Offset, &e.Rotation
	// Only a finite number times 0 is 0.
	return (at[0]*0+at[1]*0)+(at[2]*0+q.W*0)+(q.V[0]*0+q.V[1]*0)+q.V[2]*0 == 0 && math.Abs(e.Time) <= maxMagnitude && math.Abs(e.SpawnTime) <= maxMagnitude
}

// lesser and greater are min and max without their care for NaN, which takes several times as long.
func lesser(a, b float64) float64 {
	if b < a {
		return b
	}
	return a
}

func greater(a, b float64) float64 {
	if b > a {
		return b
	}
	return a
}

func (p *Pool) advanceEmitter(l *Live, s *stride) {
	r := &p.emitters[l.record]
	oldest := s.time - float64(l.Emitter.Lifetime.Max)
	if l.lastBirth <= oldest {
		r.filled = 0
	}
	r.firstRun, r.fresh = uint32(len(p.runs)), 0
	if s.spawnTime > s.lastSpawn {
		p.bear(l, s, oldest)
	}
	r.runs = uint32(len(p.runs)) - r.firstRun
	r.filled = min(r.filled+r.fresh, uint32(l.Count))
	s.to.store(&r.offset, &r.rotation)
	s.from.store(&r.lastOffset, &r.lastRotation)
	r.lead, r.elapsed = float32(s.clock*stepSeconds-s.time), float32(s.time-s.lastTime)
	r.steps = uint32(max(min(int64(s.clock-s.lastClock), MaxLifetime*StepsPerSecond+2), 0))
	r.clock = uint32(int64(s.clock))

	wasActive := l.active
	l.active = r.filled > 0
	l.changed = (wasActive || l.active) && (s.time != s.lastTime || r.fresh > 0 || l.Emitter.Local && s.moved)
	l.trail.follow(l.kind, s, r.fresh > 0)
}

// bear lists the frame's births, less those that were over by the time oldest.
func (p *Pool) bear(l *Live, s *stride, oldest float64) {
	born := l.Emitter.Born(s.spawnTime)
	if born == l.born {
		return
	}
	r := &p.emitters[l.record]
	count, from := born-l.born, s.lastSpawn
	l.born, r.born, r.head = born, uint32(born), uint32(born%uint64(l.Count))
	// In most frames they are one run, which is counted already.
	if lag := s.effect.spells[maxSpells-1].lag; len(l.Emitter.Bursts) == 0 && s.effect.spellEnd(maxSpells-2) <= from && oldest-lag <= from {
		p.addRun(l, s, count, l.Emitter.steadyTime(born-1)+lag, l.kind.interval)
		return
	}
	for i, spell := range s.effect.spells {
		to := s.spawnTime
		if i < maxSpells-1 {
			to = min(to, s.effect.spellEnd(i))
		}
		if to > from {
			p.addRuns(l, s, max(from, oldest-spell.lag), to, spell.lag)
			from = to
		}
	}
}

// addRuns lists the births from one spawn time to before another, as runs that are evenly spaced.
func (p *Pool) addRuns(l *Live, s *stride, from, to, lag float64) {
	e := l.Emitter
	for from < to {
		burst := to
		for _, b := range e.Bursts {
			burst = min(burst, e.burstTime(b, e.repeatsBefore(b, from)))
		}
		if e.Rate > 0 {
			end := e.steadyBefore(burst)
			p.addRun(l, s, end-e.steadyBefore(from), e.steadyTime(end-1)+lag, l.kind.interval)
		}
		if burst == to {
			return
		}
		from = math.Nextafter(burst, math.Inf(1))
		p.addRun(l, s, e.Born(from)-e.Born(burst), burst+lag, 0)
	}
}

func (p *Pool) addRun(l *Live, s *stride, count uint64, lastBirth, interval float64) {
	if r := &p.emitters[l.record]; count > 0 {
		r.fresh, l.lastBirth = r.fresh+uint32(count), lastBirth
		p.runs = append(p.runs, run{r.fresh, float32(greater(s.clock*stepSeconds-lastBirth, 0)), float32(interval)})
	}
}
