package cascade

import (
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/sconce3d/sconce/sh"
	"github.com/sconce3d/sconce/sh/trace"
)

// lookout is what an eye knows of its surroundings, from a few rays on the CPU.
type lookout struct {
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
	// arriving says that it has jumped, and its cascades are not yet all there.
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
func (l *lookout) follow(to mgl32.Vec3, scene *trace.Snapshot, fixed []sh.Grid, afresh bool) {
	before := l.scene
	jumped := before == nil || float64(to.Sub(l.Position).Len()) > math.Ldexp(2, l.finest)
	if to != l.Position || scene != before {
		l.stale = lookRays
	}
	l.Position, l.scene, l.arriving = to, scene, l.arriving || jumped
	l.track(before, scene)
	looked := l.stale > 0 || afresh
	// A vehicle that sets off must not leave the cascades behind while the rays take their turns.
	if jumped || afresh || l.cast(min(raysAnUpdate, l.stale), fixed) > boarding*raysAnUpdate && !l.underWay() {
		l.stale = lookRays
		if l.cast(lookRays, fixed) > boarding*lookRays {
			l.board(l.hits[:], before, scene)
		}
	}
	if looked {
		l.measure(afresh)
	}
}

// cast casts the next rays, and returns how many met something moving.
func (l *lookout) cast(rays int, fixed []sh.Grid) (moving float32) {
	for range rays {
		hit, met := l.scene.Cast(l.Position, directions[l.next], math.MaxFloat32)
		if l.hits[l.next] = hit; met {
			l.cells[l.next] = cellAt(fixed, l.Position.Add(directions[l.next].Mul(hit.Distance)))
		}
		if hit.Moved() {
			moving++
		}
		l.next, l.stale = (l.next+1)%lookRays, l.stale-1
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
func (l *lookout) measure(afresh bool) {
	distances, moving := make([]float32, 0, lookRays), 0.0
	for _, hit := range l.hits {
		if hit.Distance > 0 {
			distances = append(distances, hit.Distance)
		}
		if hit.Moved() {
			moving++
		}
	}
	if moving < alighting*lookRays {
		l.ride = ride{}
	}
	if len(distances) == 0 {
		return
	}
	slices.Sort(distances)
	octave := math.Log2(float64(max(ofMedian*distances[len(distances)/2], ofLong*distances[len(distances)*9/10], 1e-9)))
	if afresh || !l.measured || math.Abs(octave-float64(l.finest)) > octavesOff {
		l.finest, l.measured = int(math.Round(octave)), true
	}
}

// gain returns how many rays meet something that a level would light better than the fixed grids do.
func (l *lookout) gain(level int) (rays int) {
	for i, hit := range l.hits {
		coarse := hit.Normal.Y() < levelCosine && float64(l.cells[i]) > math.Ldexp(finer, level)
		if hit.Distance > 0 && coarse && reaches(level, directions[i].Mul(hit.Distance)) {
			rays++
		}
	}
	return rays
}

// exceeds reports whether any ray goes near the end of a level's reach, or past it. If none does, the
// eye is in a room that the level holds, and has no use for a coarser one.
func (l *lookout) exceeds(level int) bool {
	for i, hit := range l.hits {
		if hit.Distance == 0 || !reaches(level, directions[i].Mul(hit.Distance*roomMargin)) {
			return true
		}
	}
	return false
}

// rides reports whether a level is to move with the eye's vehicle: all do, up to the first that holds it.
func (l *lookout) rides(level, finest int) bool {
	if !l.aboard || level <= finest {
		return l.aboard
	}
	for i, hit := range l.hits {
		if hit.Moved() && !reaches(level-1, directions[i].Mul(hit.Distance)) {
			return true
		}
	}
	return false
}
