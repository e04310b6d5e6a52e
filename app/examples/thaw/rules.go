package main

import (
	"math"
	"math/rand/v2"
	"slices"

	"github.com/go-gl/mathgl/mgl32"
)

// In metres and seconds. The ember's flame, and a lantern's warmth, run from 0 to 1.
const (
	woodRadius, thawRadius, reach = 15, 4.2, 1.2
	runSpeed, dashSpeed           = 6, 17
	dashTime, dashRest            = 0.22, 0.5
	kindleTime, snuffTime         = 0.9, 4
	coldDrain, warmGain, sting    = 1.0 / 15, 1.0 / 15, 0.22
	lanternScore, wispScore       = 100, 10
	mostCombo                     = 9
	parTime, secondScore          = 90, 30 // each second under par is worth that much
)

type phase int

const (
	waiting phase = iota // for the first key
	playing
	won
	lost
)

// round is one try at the garden.
type round struct {
	phase        phase
	clock        float32
	score, combo int // the combo counts wisps shattered since the last sting
	ember        ember
	lanterns     []lantern
	wisps        []wisp
	born         int // how many wisps there have been
	nextWisp     float32
	shattered    []wisp // in the last step
	random       *rand.Rand
}

type ember struct {
	at, velocity     mgl32.Vec3
	flame, sinceDash float32
	pain             float32 // 1 when stung, and then fading
}

func (e *ember) dashing() bool { return e.sinceDash < dashTime }

type lantern struct {
	at     mgl32.Vec3
	warmth float32 // it lights at 1, and goes out at 0
	lit    bool
}

type wisp struct {
	number int
	at     mgl32.Vec3
}

func newRound(seed uint64, start mgl32.Vec3, lanterns []mgl32.Vec3) *round {
	r := &round{ember: ember{at: start, flame: 1, sinceDash: dashRest}, random: rand.New(rand.NewPCG(seed, 2))}
	for _, at := range lanterns {
		r.lanterns = append(r.lanterns, lantern{at: at})
	}
	return r
}

// walk returns where a move over the ground ends.
type walk func(from, by mgl32.Vec3) mgl32.Vec3

func (r *round) over() bool { return r.phase == won || r.phase == lost }

func (r *round) step(steer mgl32.Vec3, dash bool, walk walk, dt float32) {
	r.shattered, r.ember.pain = r.shattered[:0], max(r.ember.pain-3*dt, 0)
	if r.phase == waiting && steer.Len() > 0 {
		r.phase = playing
	}
	if r.phase != playing {
		return
	}
	r.clock += dt
	r.ember.move(steer, dash, walk, dt)
	r.moveWisps(dt)
	switch lit := r.tendLanterns(dt); {
	case lit == len(r.lanterns):
		r.phase, r.score = won, r.score+secondScore*max(0, int(parTime-r.clock))
		r.shattered, r.wisps = append(r.shattered, r.wisps...), nil
		for i := range r.lanterns {
			r.lanterns[i].warmth = 1
		}
	case r.ember.flame <= 0:
		r.phase, r.ember.flame = lost, 0
	}
}

func (e *ember) move(steer mgl32.Vec3, dash bool, walk walk, dt float32) {
	if e.sinceDash += dt; dash && e.sinceDash >= dashRest && steer.Len() > 0 {
		e.sinceDash, e.velocity = 0, direction(steer).Mul(dashSpeed)
	}
	if !e.dashing() {
		e.velocity = e.velocity.Add(steer.Mul(runSpeed).Sub(e.velocity).Mul(9 * dt))
	}
	e.at = walk(e.at, e.velocity.Mul(dt))
}

// moveWisps brings them out of the wood, ever more often, each towards the nearest flame.
func (r *round) moveWisps(dt float32) {
	if r.clock >= r.nextWisp {
		r.born, r.nextWisp = r.born+1, r.clock+max(2.4-r.clock/60, 0.6)
		r.wisps = append(r.wisps, wisp{r.born, around(2*math.Pi*r.random.Float32(), woodRadius)})
	}
	for i := range r.wisps {
		w, prey := &r.wisps[i], r.ember.at
		for _, l := range r.lanterns {
			if l.lit && distance(w.at, l.at) < distance(w.at, prey) {
				prey = l.at
			}
		}
		if distance(w.at, prey) > reach/3 {
			w.at = w.at.Add(direction(prey.Sub(w.at)).Mul(2.2 * dt))
		}
	}
	r.wisps = slices.DeleteFunc(r.wisps, func(w wisp) bool {
		switch gap := distance(w.at, r.ember.at); {
		case r.ember.dashing() && gap < reach:
			r.combo = min(r.combo+1, mostCombo)
			r.score += wispScore * r.combo
		case gap < reach/2:
			r.combo, r.ember.pain, r.ember.flame = 0, 1, r.ember.flame-sting
		default:
			return false
		}
		r.shattered = append(r.shattered, w)
		return true
	})
}

// tendLanterns trades warmth between the ember, the lanterns and the wisps, and counts those that are lit.
func (r *round) tendLanterns(dt float32) (lit int) {
	gain := float32(-coldDrain)
	for i := range r.lanterns {
		l := &r.lanterns[i]
		clinging := slices.IndexFunc(r.wisps, func(w wisp) bool { return distance(w.at, l.at) < reach })
		switch {
		case distance(r.ember.at, l.at) < reach, l.lit && clinging < 0:
			l.warmth = min(l.warmth+dt/kindleTime, 1)
		default:
			l.warmth = max(l.warmth-dt/snuffTime, 0)
		}
		switch {
		case !l.lit && l.warmth == 1:
			l.lit, r.score = true, r.score+lanternScore
		case l.lit && l.warmth == 0: // which uses the wisp up
			l.lit, r.score = false, r.score-lanternScore
			r.wisps = slices.Delete(r.wisps, clinging, clinging+1)
		}
		if l.lit {
			if lit++; distance(r.ember.at, l.at) < thawRadius {
				gain = warmGain
			}
		}
	}
	r.ember.flame = min(r.ember.flame+gain*dt, 1)
	return lit
}

// around returns a point on the ground. The angle 0 is towards the camera.
func around(angle, radius float32) mgl32.Vec3 {
	return mgl32.Vec3{sin(angle) * radius, 0, sin(angle+math.Pi/2) * radius}
}

func sin(angle float32) float32         { return float32(math.Sin(float64(angle))) }
func distance(a, b mgl32.Vec3) float32  { return level(a.Sub(b)).Len() }
func level(v mgl32.Vec3) mgl32.Vec3     { return mgl32.Vec3{v[0], 0, v[2]} }
func direction(v mgl32.Vec3) mgl32.Vec3 { return v.Mul(1 / max(v.Len(), 1e-6)) }
