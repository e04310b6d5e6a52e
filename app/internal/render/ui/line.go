package ui

import "math"

// stripPixels is the length of the strips that cover a line. One box around a long diagonal would be mostly empty.
const stripPixels = 32

// addLine adds a line with round ends, whose coordinates are in pixels. Its strips do not overlap, so nothing blends twice.
func (l *quadList) addLine(q quad, from, to [2]float64, radius float64) {
	reach := radius + 1
	// Cut to what can be seen, where a float32 still places it well.
	enter, leave, step := 0.0, 1.0, [2]float64{to[0] - from[0], to[1] - from[1]}
	for axis := range step {
		low, high := l.clip[axis]-reach-from[axis], l.clip[axis+2]+reach-from[axis]
		if step[axis] != 0 {
			enter, leave = max(enter, min(low/step[axis], high/step[axis])), min(leave, max(low/step[axis], high/step[axis]))
		} else if low > 0 || high < 0 {
			return
		}
	}
	if enter > leave {
		return
	}
	ends := box{from[0] + enter*step[0], from[1] + enter*step[1], from[0] + leave*step[0], from[1] + leave*step[1]}
	along, across, slope := 0, 1, 0.0
	if math.Abs(step[1]) > math.Abs(step[0]) {
		along, across = 1, 0
	}
	if step[along] != 0 {
		slope = step[across] / step[along]
	}
	first, last := min(ends[along], ends[along+2]), max(ends[along], ends[along+2])
	beside := func(at float64) float64 { return ends[across] + slope*(min(max(at, first), last)-ends[along]) }
	q.Kind, q.Radius = kindLine, float32(radius)
	for at := max(math.Floor(first-reach), l.clip[along]); at < min(last+reach, l.clip[along+2]); at += stripPixels {
		var strip box
		a, b := beside(at-reach), beside(at+stripPixels+reach)
		strip[along], strip[along+2] = at, min(at+stripPixels, last+reach)
		strip[across], strip[across+2] = min(a, b)-reach, max(a, b)+reach
		if l.shows(strip) {
			l.addPart(q, ends, strip, box{}, nil)
		}
	}
}
