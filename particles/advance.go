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
	from, to             pose
	moved, turned        bool
	chord                float32 // see pose.chord
	lastTime, time       float64
	lastSpawn, spawnTime float64
	// clock is the first step that ends at or after time. Particles are stored as they are then, and
	// readers go back from there: going forward instead would show them inside colliders.
	clock float64
}

// advance writes this frame's records of an instance, and reports whether the effect could be used.
func (p *Pool) advance(in *instance, e *Effect) bool {
	var s stride
	s.effect, s.time, s.spawnTime = e, e.Time, e.SpawnTime
	s.to.set(e.Offset, &e.Rotation)
	q := &s.to.rotation
	valid := allFinite(e.Offset[0], e.Offset[1], e.Offset[2], q.V[0], q.V[1], q.V[2], q.W) &&
		math.Abs(e.Time) <= maxMagnitude && math.Abs(e.SpawnTime) <= maxMagnitude
	if !valid {
		if !in.placed {
			return false
		}
		s.to, s.time, s.spawnTime = in.pose, in.time, in.spawnTime
	}
	s.spawnTime = min(s.spawnTime, s.time)
	goesOn := in.placed && !p.unflushed && s.time > in.time-timeSlack && s.spawnTime > in.spawnTime-timeSlack
	if goesOn {
		s.time, s.spawnTime = max(s.time, in.time), max(s.spawnTime, in.spawnTime)
	}
	s.from, s.lastTime, s.lastSpawn = in.pose, in.time, in.spawnTime
	if valid && e.jumped != in.jumped {
		s.from, in.jumped = s.to, e.jumped
	}
	if s.turned = in.pose.rotation != s.to.rotation; s.turned {
		s.chord = s.from.chord(&s.to)
	}
	s.moved = s.turned || in.pose.offset != s.to.offset
	s.clock = math.Ceil(s.time * StepsPerSecond)
	for _, l := range in.emitters {
		switch {
		case l == nil:
		case goesOn && l.placed:
			p.advanceEmitter(l, &s)
		default:
			seek := s
			seek.from, seek.chord, seek.lastTime, seek.lastSpawn = s.to, 0, 0, 0
			l.placed, l.born, l.lastBirth, l.trail = true, 0, math.Inf(-1), newTrail(l.kind, &s.to)
			p.advanceEmitter(l, &seek)
			l.changed = true
		}
	}
	in.placed, in.pose, in.time, in.spawnTime = true, s.to, s.time, s.spawnTime
	return valid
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
	r.steps = uint32(max(min(s.clock-math.Ceil(s.lastTime*StepsPerSecond), MaxLifetime*StepsPerSecond+2), 0))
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
		p.addRun(l, s, count, l.Emitter.steadyTime(born-1)+lag, 1/float64(l.Emitter.Rate))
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
			p.addRun(l, s, end-e.steadyBefore(from), e.steadyTime(end-1)+lag, 1/float64(e.Rate))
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
		p.runs = append(p.runs, run{r.fresh, float32(max(s.clock*stepSeconds-lastBirth, 0)), float32(interval)})
	}
}
