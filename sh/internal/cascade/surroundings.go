package cascade

import (
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/sconce3d/sconce/sh"
	"github.com/sconce3d/sconce/sh/trace"
)

// surroundings is what a few rays on the CPU have found around a camera. It decides which cascades the camera needs.
type surroundings struct {
	sh.Eye
	scene *trace.Snapshot
	hits  [lookRays]trace.Hit // with no distance for the sky
	// cells has the spacing of the fixed grid that lights each hit.
	cells [lookRays]float32
	// The ray to cast next, and how many were cast before the eye or the scene last changed.
	next, stale int

	// finest is the first of its levels, if it has seen anything.
	finest   int
	measured bool
	// arriving says that the camera has jumped, and its cascades have not all faded in yet.
	arriving bool
	ride
}

// directions cover the sphere evenly, and so do any few in a row.
var directions = func() (all [lookRays]mgl32.Vec3) {
	for i := range all {
		n := i * 49 % lookRays
		y := 1 - (2*float64(n)+1)/lookRays
		sin, cos := math.Sincos(float64(n) * 2 * math.Pi / math.Phi)
		all[i] = mgl32.Vec3{float32(math.Sqrt(1-y*y) * cos), float32(y), float32(math.Sqrt(1-y*y) * sin)}
	}
	return all
}()

// follow looks around from the eye's new place. With afresh, nothing that it saw before counts.
func (s *surroundings) follow(to mgl32.Vec3, scene *trace.Snapshot, fixed []sh.Grid, afresh bool) {
	before := s.scene
	jumped := before == nil || float64(to.Sub(s.Position).Len()) > math.Ldexp(2, s.finest)
	if to != s.Position || scene != before {
		s.stale = lookRays
	}
	s.Position, s.scene, s.arriving = to, scene, s.arriving || jumped
	s.track(before, scene)
	looked := s.stale > 0 || afresh
	// When a vehicle sets off, all rays are cast at once, or it would leave the cascades behind.
	if jumped || afresh || s.cast(min(raysAnUpdate, s.stale), fixed) > boarding*raysAnUpdate && !s.underWay() {
		s.stale = lookRays
		if s.cast(lookRays, fixed) > boarding*lookRays {
			s.board(s.hits[:], before, scene)
		}
	}
	if looked {
		s.measure(afresh)
	}
}

// cast casts the next rays, and returns how many met something moving.
func (s *surroundings) cast(rays int, fixed []sh.Grid) (moving float32) {
	for range rays {
		hit, met := s.scene.Cast(s.Position, directions[s.next], math.MaxFloat32)
		if s.hits[s.next] = hit; met {
			s.cells[s.next] = cellAt(fixed, s.Position.Add(directions[s.next].Mul(hit.Distance)))
		}
		if hit.Moved() {
			moving++
		}
		s.next, s.stale = (s.next+1)%lookRays, s.stale-1
	}
	return moving
}

// cellAt returns the widest spacing of the first grid that holds a point.
func cellAt(grids []sh.Grid, point mgl32.Vec3) float32 {
	for _, g := range grids {
		local := g.Axes().Transpose().Mul3x1(point.Sub(g.Centre))
		if max(mgl32.Abs(local[0])/g.Size[0], mgl32.Abs(local[1])/g.Size[1], mgl32.Abs(local[2])/g.Size[2]) <= 0.5 {
			spacing := g.Spacing()
			return max(spacing[0], spacing[1], spacing[2])
		}
	}
	return math.MaxFloat32
}

// measure finds the scale of the surroundings, whatever their unit, and whether they still move.
func (s *surroundings) measure(afresh bool) {
	distances, moving := make([]float32, 0, lookRays), 0.0
	for _, hit := range s.hits {
		if hit.Distance > 0 {
			distances = append(distances, hit.Distance)
		}
		if hit.Moved() {
			moving++
		}
	}
	if moving < alighting*lookRays {
		s.ride = ride{}
	}
	if len(distances) == 0 {
		return
	}
	slices.Sort(distances)
	octave := math.Log2(float64(max(ofMedian*distances[len(distances)/2], ofLong*distances[len(distances)*9/10], 1e-9)))
	if afresh || !s.measured || math.Abs(octave-float64(s.finest)) > octavesOff {
		s.finest, s.measured = int(math.Round(octave)), true
	}
}

// gain returns how many rays meet something that a level would light better than the fixed grids do.
func (s *surroundings) gain(level int) (rays int) {
	for i, hit := range s.hits {
		coarse := hit.Normal.Y() < levelCosine && float64(s.cells[i]) > math.Ldexp(finer, level)
		if hit.Distance > 0 && coarse && reaches(level, directions[i].Mul(hit.Distance)) {
			rays++
		}
	}
	return rays
}

// exceeds reports whether any ray goes near the end of a level's reach, or past it. If none does, the
// eye is in a room that the level holds, and has no use for a coarser one.
func (s *surroundings) exceeds(level int) bool {
	for i, hit := range s.hits {
		if hit.Distance == 0 || !reaches(level, directions[i].Mul(hit.Distance*roomMargin)) {
			return true
		}
	}
	return false
}

// rides reports whether a level is to move with the camera's vehicle: all do, up to the first that contains the
// vehicle.
func (s *surroundings) rides(level, finest int) bool {
	if !s.aboard || level <= finest {
		return s.aboard
	}
	for i, hit := range s.hits {
		if hit.Moved() && !reaches(level-1, directions[i].Mul(hit.Distance)) {
			return true
		}
	}
	return false
}
