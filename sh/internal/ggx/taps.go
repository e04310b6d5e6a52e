package ggx

import (
	"math"

	"github.com/go-gl/mathgl/mgl32"
)

// Tap is one filtered sample of a lobe about +Z.
type Tap struct {
	Direction mgl32.Vec3
	Weight    float32
	// Level is that of the pyramid which is blurred enough for no light to fall between two taps.
	Level float32
	_     [3]float32
}

const (
	// reach is how far the taps go, as the slope of the half vector over alpha. There the lobe is
	// down to 1/1400 of its peak, and the next level's tail is within a third of its own.
	reach = 6
	// smoothingTexels is the gap between the taps that smooth a level of the pyramid.
	smoothingTexels = 0.7
	// ringSteps is how finely the lobe is integrated across a ring.
	ringSteps = 16
)

// PyramidLevels returns how many levels of the pyramid the taps read. One as coarse as the last of
// the cube would blunt the edge of the widest lobes.
func PyramidLevels(size int) int { return Levels(size) - 1 }

// SmoothingTaps blurs a level of the pyramid by the same angle everywhere. Texels in a cube's corners
// span half the angle of those in its faces' centres, so halving alone would leave gaps there.
func SmoothingTaps(side int) (taps []Tap) {
	gap, weights := smoothingTexels*2/float32(side), [3]float32{0.25, 0.5, 0.25}
	for i := range 9 {
		direction := mgl32.Vec3{gap * float32(i%3-1), gap * float32(i/3-1), 1}
		taps = append(taps, Tap{Direction: direction, Weight: weights[i%3] * weights[i/3]})
	}
	return taps
}

// Taps plans one level of a cube whose first has the given side. What the weights lack of 1 is the
// share of the next level, once that is filtered: GGX's long tail has the same shape at every
// roughness, so one tap there stands for all of it.
//
// This is filtered importance sampling (Křivánek and Colbert 2008) with the taps on even rings and
// each ring weighted by its exact share. Scattered taps of equal weight leave the tail so thinly
// covered that a sun shows in it as blotches.
func Taps(size, level int) []Tap {
	if level == 0 {
		return []Tap{{Direction: mgl32.Vec3{0, 0, 1}, Weight: 1}}
	}
	side := size >> level
	own, next := newLobe(alphaOf(side)), newLobe(alphaOf(side/2))
	limit := min(2*math.Atan(reach*own.alpha), math.Pi/2)
	var rougher float64
	if side > lastSize {
		rougher = own.facing(limit) / next.facing(limit)
	}
	rest := func(angle float64) float64 {
		return (own.facing(angle) - rougher*next.facing(angle)) * math.Cos(angle) * math.Sin(angle)
	}
	// Taps are one texel apart in the level they read: any further, and a sun is mottled.
	finestGap := 2 / float64(size)
	// The gap over the angle in which the lobe changes. Small levels can afford more taps.
	coarseness := min(max(0.065*math.Sqrt(float64(side)), 0.42), 0.75)

	var taps []Tap
	var total float64
	for ring, inner := 0, 0.0; inner < limit; ring++ {
		wanted := coarseness * math.Hypot(inner, own.alpha)
		source := min(max(math.Round(math.Log2(wanted/finestGap)), 1), float64(PyramidLevels(size)-1))
		gap := finestGap * math.Exp2(source)
		outer := min(inner+gap, limit)
		if ring == 0 {
			outer /= 2
		}
		share := integrate(rest, inner, outer, ringSteps)
		angle, count := 0.0, 1
		if ring > 0 {
			angle = integrate(func(a float64) float64 { return a * rest(a) }, inner, outer, ringSteps) / share
			count = int(math.Ceil(2 * math.Pi * math.Sin(angle) / gap))
		}
		for i := range count {
			y, x := math.Sincos(2 * math.Pi * (float64(i) + float64(ring)*math.Phi) / float64(count))
			radius, z := math.Sincos(angle)
			taps = append(taps, Tap{
				Direction: mgl32.Vec3{float32(radius * x), float32(radius * y), float32(z)},
				Weight:    float32(share / float64(count)),
				Level:     float32(source),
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
