package sh

// Windowed blurs irradiance just enough to stop its ringing (after Sloan 2017, "Deringing Spherical
// Harmonics"). No direction is left with negative light, and the dark ring behind a small bright
// source, which would tint the shade with the opposite hue, is filled. All channels get the same
// blur and keep their mean. Smooth light comes back unchanged.
func (c Coefficients) Windowed() Coefficients {
	sharpness := 1.0
	for channel := range 3 {
		sharpness = min(sharpness, c.quadric(channel).sharpness())
	}
	// A Gaussian on the sphere scales band l by s^(l(l+1)/2).
	s := float32(sharpness)
	return c.scaleBands([3]float32{1, s, s * s * s})
}

// sharpness returns the greatest factor for band 1 that keeps q above its floor.
func (q quadric) sharpness() float64 {
	if !(q.mean > 0) {
		return 1
	}
	least := q.minimum()
	floor := max(0, (1-ringTolerance)*(least+ringDepth*q.pointSource()))
	if least >= floor-roundingSlack*q.mean {
		return 1
	}
	low, high := 0.0, 1.0
	for range bisections {
		s := (low + high) / 2
		if (quadric{q.mean, q.linear.Mul(s), q.square.Mul(s * s * s)}).minimum() >= floor {
			low = s
		} else {
			high = s
		}
	}
	return low
}

// pointSource estimates how much of the mean irradiance comes from one point. Along its own axis,
// such a source adds twice its mean to band 1, and 5/4 of it to band 2.
func (q quadric) pointSource() float64 {
	length := q.linear.Len()
	if length == 0 {
		return 0
	}
	axis := q.linear.Mul(1 / length)
	return max(0, min(length/2, axis.Dot(q.square.Mul3x1(axis))*4/5))
}
