package particles

import "math"

// An emitter's births are numbered from 0 in order of time. Where a burst and the rate fall on one
// moment, the burst comes first. Time is the seconds for which the effect has been spawning.
// The methods in this file need a valid emitter.

// Born returns how many particles are born before the time t.
func (e *Emitter) Born(t float64) uint64 {
	if !(t > float64(e.Delay)) {
		return 0
	}
	t = lesser(t, maxMagnitude)
	born := e.steadyBefore(t)
	for _, burst := range e.Bursts {
		born += e.repeatsBefore(burst, t) * uint64(burst.Count)
	}
	return born
}

// BirthTime returns when particle n is born, or +Inf if it never is. It is below t exactly when n
// is below Born(t).
func (e *Emitter) BirthTime(n uint64) float64 {
	var perCycle, cycle uint64
	for _, burst := range e.Bursts {
		perCycle += uint64(burst.Count)
	}
	if e.Loop && perCycle > 0 {
		// Rounding may put the estimate a cycle late.
		cycle = max(uint64(float64(n)/(float64(perCycle)+float64(e.Rate)*float64(e.Duration))), 1) - 1
	}
	inBursts := cycle * perCycle
	for more := perCycle > 0; more; more, cycle = e.Loop, cycle+1 {
		for _, burst := range e.Bursts {
			t := e.burstTime(burst, cycle)
			first := inBursts + e.steadyBefore(t)
			if n < first {
				return e.steadyTime(n - inBursts)
			}
			if n < first+uint64(burst.Count) {
				return t
			}
			inBursts += uint64(burst.Count)
		}
	}
	return e.steadyTime(n - inBursts)
}

// Capacity returns the most particles that can be alive at once: particle n is dead by the time
// that particle n+Capacity is born, so the two can share a slot. Pauses in spawning only put births
// further apart.
func (e *Emitter) Capacity() int {
	return int(e.capacity())
}

// capacity adds the most steady births in one lifetime to the most in bursts. It is a float so that
// Validate can see one that is too great.
func (e *Emitter) capacity() float64 {
	life, period := float64(e.WithDefaults().Lifetime.Max), float64(e.Duration)
	var most float64
	for _, first := range e.Bursts {
		var sum float64
		for _, burst := range e.Bursts {
			after := float64(burst.Time) - float64(first.Time)
			if e.Loop {
				sum += float64(burst.Count) * (math.Ceil((life-after)/period) - math.Ceil(-after/period))
			} else if after >= 0 && after < life {
				sum += float64(burst.Count)
			}
		}
		most = max(most, sum)
	}
	return most + math.Ceil(float64(e.Rate)*min(life, e.steadySpan()))
}

// steadySpan is how long the rate goes on.
func (e *Emitter) steadySpan() float64 {
	if e.Loop || e.Duration == 0 {
		return math.Inf(1)
	}
	return float64(e.Duration)
}

// steadyTime is when the rate's k-th birth is.
func (e *Emitter) steadyTime(k uint64) float64 {
	if e.Rate == 0 || float64(k) >= float64(e.Rate)*e.steadySpan() {
		return math.Inf(1)
	}
	return float64(e.Delay) + float64(k)/float64(e.Rate)
}

func (e *Emitter) steadyBefore(t float64) uint64 {
	delay, rate, span := float64(e.Delay), float64(e.Rate), e.steadySpan()
	estimate := lesser(t-delay, span) * rate
	// It is nearly always right, and this runs for each emitter in each frame.
	if n := math.Ceil(estimate); n > 0 && n < rate*span && delay+(n-1)/rate < t && delay+n/rate >= t {
		return uint64(int64(n))
	}
	return countBefore(t, estimate, e.steadyTime)
}

// burstTime is when a burst falls in the given cycle.
func (e *Emitter) burstTime(burst Burst, cycle uint64) float64 {
	if cycle > 0 && !e.Loop {
		return math.Inf(1)
	}
	return float64(e.Delay) + (float64(burst.Time) + float64(cycle)*float64(e.Duration))
}

func (e *Emitter) repeatsBefore(burst Burst, t float64) uint64 {
	var estimate float64
	if e.Loop {
		estimate = (t - e.burstTime(burst, 0)) / float64(e.Duration)
	}
	return countBefore(t, estimate, func(cycle uint64) float64 { return e.burstTime(burst, cycle) })
}

// countBefore counts the rising times that are below t. It corrects the estimate by the times
// themselves, so that counts and times agree however they are rounded.
func countBefore(t, estimate float64, timeOf func(uint64) float64) uint64 {
	n := uint64(int64(math.Ceil(greater(estimate, 0))))
	for n > 0 && timeOf(n-1) >= t {
		n--
	}
	for timeOf(n) < t {
		n++
	}
	return n
}
