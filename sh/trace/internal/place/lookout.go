package place

import (
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl32"
)

// lookout is a point in the air, and the front faces that it sees.
type lookout struct {
	position mgl32.Vec3
	seen     []spot
	rays     int
	buried   bool
	// roominess is the geometric mean of their distances, times the share of the view that they fill.
	roominess float32
}

func (s Scene) lookAround(from mgl32.Vec3, rays int) lookout {
	l, backs, logs := lookout{position: from, rays: rays}, 0, 0.0
	for i := range rays {
		// No ray is level, or it would graze the floor.
		height := 1 - 2*(float32(i)+0.5)/float32(rays)
		switch hit, met := s.follow(from, spiral(i, height)); {
		case met && hit.Back:
			backs++
		case met:
			l.seen, logs = append(l.seen, hit.spot), logs+math.Log(float64(hit.Distance))
		}
	}
	l.buried = backs > rays/4
	l.roominess = float32(math.Exp(logs/float64(len(l.seen)))) * float32(len(l.seen)) / float32(rays)
	return l
}

func (l lookout) enclosed() bool {
	return !l.buried && float32(len(l.seen)) >= enclosed*float32(l.rays)
}

// walls returns the frame along which most of the view faces.
func (l lookout) walls() frame {
	floor := commonest(l.seen, func(n mgl32.Vec3) bool { return n.Y() > levelCosine })
	wall := commonest(l.seen, func(n mgl32.Vec3) bool { return square(n, floor) })
	if !square(wall, floor) {
		return worldFrame
	}
	return frameOf(floor, wall)
}

// commonest returns the normal that most of the wanted ones are parallel to, or else up.
func commonest(spots []spot, wanted func(mgl32.Vec3) bool) mgl32.Vec3 {
	spots = those(spots, func(p spot) bool { return wanted(p.normal) })
	best, most := up, float32(0)
	for _, p := range spots {
		if share := shareOf(spots, func(q spot) bool { return mgl32.Abs(p.normal.Dot(q.normal)) > 0.9999 }); share > most {
			best, most = p.normal, share
		}
	}
	return best
}

// fit returns the box of the walls that a lookout sees, if it is in a room with a floor.
func (l lookout) fit(f frame) (box extent, ok bool) {
	if !l.enclosed() {
		return box, false
	}
	var floored bool
	for axis := range 3 {
		outward := f.frameFromWorld.Row(axis)
		box.high[axis], _ = l.side(outward)
		depth, wall := l.side(outward.Mul(-1))
		box.low[axis], floored = -depth, floored || axis == 1 && wall
	}
	return box, floored && box.holds(around(f.local(l.position)))
}

// side returns how far along a direction the room ends, and whether a wall fills much of the view
// there. That is a far one of the planes that face back, so that it lies behind the furniture and the
// columns, but not the farthest, which is seen through a door.
func (l lookout) side(outward mgl32.Vec3) (place float32, wall bool) {
	var all, facing []float32
	for _, p := range l.seen {
		if all = append(all, p.position.Dot(outward)); p.normal.Dot(outward) < -0.98 {
			facing = append(facing, p.position.Dot(outward))
		}
	}
	place = quantile(all, 0.9)
	if wall = len(facing) >= l.rays/12; len(facing) >= 3 {
		if plane := quantile(facing, 0.7); wall && outward.Y() < -levelCosine || plane > place {
			place = plane
		}
	}
	return place, wall
}

// walled tells a room from a gap between things: it is all but closed, or has walls on its box's sides.
func (l lookout) walled(f frame, box extent) bool {
	onWall := func(p spot) bool {
		at, step := f.local(p.position), f.local(p.normal).Mul(box.shortest()/16)
		return f.aligned(p) && box.holds(around(at.Add(step))) && !box.holds(around(at.Sub(step)))
	}
	return float32(len(l.seen)) >= closed*float32(l.rays) || l.share(onWall) >= wallShare
}

// share returns how much of the whole view some spots fill.
func (l lookout) share(counts func(spot) bool) float32 {
	return shareOf(l.seen, counts) * float32(len(l.seen)) / float32(l.rays)
}

func quantile(values []float32, share float32) float32 {
	slices.Sort(values)
	return values[int(share*float32(len(values)))]
}
