package ggx

import (
	"math"

	"github.com/go-gl/mathgl/mgl32"
)

// Tap is one filtered sample of a lobe about +Z.
type Tap struct {
	Direction mgl32.Vec3
	Weight    float32
	// Level is that of the source whose texels, at the centre of a face, are as wide as the gaps
	// between taps, so that no source falls between two.
	Level float32
	_     [3]float32
}

const (
	// reach is how far the taps go, as the slope of the half vector over alpha. There the lobe is
	// down to 1/2500 of its peak, and the next level's tail is within a quarter of its own.
	reach = 7
	// widestGap, in radians, keeps the edge of the widest lobes sharp.
	widestGap = 0.14
	// ringSteps is how finely the lobe is integrated across a ring.
	ringSteps = 16
)

// Taps plans one level of a cube whose first has the given side. What the weights lack of 1 is the
// share of the next level, once that is filtered: GGX's long tail has the same shape at every
// roughness, so one tap there stands for all of it.
//
// This is filtered importance sampling (Křivánek and Colbert 2008) with the taps on even rings and
// each ring weighted by its exact share. Scattered taps of equal weight leave the tail so thinly
// covered that a sun shows in it as blotches.
func Taps(size, level int) []Tap {
	if level == 0 {
		return []Tap{{Direction: mgl32.Vec3{0, 0, 1}, Weight: 1, Level: -2}} // finest even in a corner
	}
	side := size >> level
	own, next := newLobe(Alpha(side)), newLobe(Alpha(side/2))
	limit := min(2*math.Atan(reach*own.alpha), math.Pi/2)
	var rougher float64
	if side > lastSize {
		rougher = own.facing(limit) / next.facing(limit)
	}
	rest := func(angle float64) float64 {
		return (own.facing(angle) - rougher*next.facing(angle)) * math.Cos(angle) * math.Sin(angle)
	}
	// Small levels can afford many taps.
	coarseness := min(0.05*math.Sqrt(float64(side)), 0.55)
	gapAt := func(angle float64) float64 { return min(coarseness*math.Hypot(angle, own.alpha), widestGap) }

	var taps []Tap
	var total float64
	for ring, inner := 0, 0.0; inner < limit; ring++ {
		gap := gapAt(inner + gapAt(inner)/2)
		outer := min(inner+gap, limit)
		share := integrate(rest, inner, outer, ringSteps)
		angle := integrate(func(a float64) float64 { return a * rest(a) }, inner, outer, ringSteps) / share
		count := int(math.Ceil(2 * math.Pi * math.Sin(angle) / gap))
		for i := range count {
			y, x := math.Sincos(2 * math.Pi * (float64(i) + float64(ring)*math.Phi) / float64(count))
			radius, z := math.Sincos(angle)
			taps = append(taps, Tap{
				Direction: mgl32.Vec3{float32(radius * x), float32(radius * y), float32(z)},
				Weight:    float32(share / float64(count)),
				Level:     float32(math.Log2(gap * float64(size) / 2)),
			})
		}
		total, inner = total+share, outer
	}
	for i := range taps {
		taps[i].Weight *= float32((1 - rougher) / total)
	}
	return taps
}

// lobe is GGX seen along the normal, as the split sum assumes (Karis 2013).
type lobe struct{ alpha, scale float64 }

func newLobe(alpha float64) lobe {
	l := lobe{alpha, 1}
	weight := func(angle float64) float64 { return l.facing(angle) * math.Cos(angle) * math.Sin(angle) }
	l.scale = 1 / integrate(weight, 0, math.Pi/2, int(64/alpha))
	return l
}

// facing returns the density of the facets that reflect light from an angle off the axis. Times the
// angle's cosine it is the lobe, and every lobe has the same integral.
func (l lobe) facing(angle float64) float64 {
	cosHalfSquared := (1 + math.Cos(angle)) / 2
	d := 1 + cosHalfSquared*(l.alpha*l.alpha-1)
	return l.scale / (d * d)
}

func integrate(f func(float64) float64, from, to float64, steps int) (sum float64) {
	step := (to - from) / float64(steps)
	for i := range steps {
		sum += f(from+(float64(i)+0.5)*step) * step
	}
	return sum
}
