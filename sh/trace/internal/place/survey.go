package place

import (
	"math"
	"math/rand/v2"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/sconce3d/sconce/gpu/yield"
)

// spot is a point on a surface, and what it sees.
type spot struct {
	position, normal mgl32.Vec3
	// A spot that a ray found has its own position for corners, and the ray's length for size.
	corners Triangle
	size    float32
	// grain is the size of its triangle, or of the one that it was seen from.
	grain float32

	// shelter is the share of its rays that are blocked, and reach their median length.
	shelter, reach float32
	// air is halfway along the longest.
	air mgl32.Vec3
}

func (s *spot) level() bool { return mgl32.Abs(s.normal.Y()) > levelCosine }

// notable returns the spots on a scene's detail and in sight of it, if those are most, and else all.
func notable(spots []spot) []spot {
	coarsest := worldFrame.extentOf(spots).longest() / 16
	if fine := those(spots, func(p spot) bool { return p.grain < coarsest }); len(fine) > len(spots)/2 {
		return fine
	}
	return spots
}

// survey returns a spot on each triangle, and one that it sees: so a room is found even if all the
// triangles are its furniture's. Those inside solids are left out.
func (s Scene) survey() (spots []spot) {
	random := rand.New(rand.NewPCG(3, 4))
	for _, t := range s.Triangles {
		yield.IfDue()
		u, v := random.Float32(), random.Float32()
		if u+v > 1 {
			u, v = 1-u, 1-v
		}
		first := spot{
			position: t[0].Add(t[1].Sub(t[0]).Mul(u)).Add(t[2].Sub(t[0]).Mul(v)), normal: cross(t).Normalize(),
			corners: t, size: around(t[:]...).longest(),
		}
		first.grain = first.size
		seen, ok := s.sound(&first, random)
		if !ok {
			continue
		}
		if spots = append(spots, first); len(seen) > 0 {
			second := seen[random.IntN(len(seen))]
			second.grain = first.size
			if _, ok := s.sound(&second, random); ok {
				spots = append(spots, second)
			}
		}
	}
	return spots
}

// sound casts a spot's rays, by the cosine, and returns the spots that they meet, or false if it is buried.
func (s Scene) sound(p *spot, random *rand.Rand) (seen []spot, ok bool) {
	const rounding = 1e-6
	from := p.position.Add(p.normal.Mul(rounding * (p.size + p.position.Len())))
	turn := mgl32.QuatRotate(2*math.Pi*random.Float32(), p.normal).Mul(mgl32.QuatBetweenVectors(up, p.normal))
	var lengths []float32
	var longest float32
	for i := range spotRays {
		height := float32(math.Sqrt((float64(i) + 0.5) / spotRays))
		hit, met := s.follow(from, turn.Rotate(spiral(i, height)))
		if met {
			lengths = append(lengths, hit.Distance)
		}
		if met && !hit.Solid {
			if seen = append(seen, hit.spot); hit.Distance > longest {
				longest, p.air = hit.Distance, from.Add(hit.position).Mul(0.5)
			}
		}
	}
	if p.shelter = float32(len(lengths)) / spotRays; p.shelter >= shaded {
		p.reach = quantile(lengths, 0.5)
	}
	return seen, len(lengths)-len(seen) <= spotRays/2
}

// landing is a hit, and the spot there.
type landing struct {
	Hit
	spot
}

func (s Scene) follow(from, direction mgl32.Vec3) (landing, bool) {
	hit, met := s.Cast(from, direction)
	at := from.Add(direction.Mul(hit.Distance))
	return landing{hit, spot{position: at, normal: hit.Normal, corners: Triangle{at, at, at}, size: hit.Distance}}, met
}

// spiral returns a direction at a height, a golden angle on from the one before.
func spiral(index int, height float32) mgl32.Vec3 {
	sin, cos := math.Sincos(float64(index) * 2 * math.Pi / math.Phi)
	radius := math.Sqrt(float64(1 - height*height))
	return mgl32.Vec3{float32(radius * cos), height, float32(radius * sin)}
}
