package place

import (
	"cmp"
	"slices"

	"github.com/go-gl/mathgl/mgl32"
)

var up = mgl32.Vec3{0, 1, 0}

// orient returns the frame of some spots' walls in which they take the least room, or else the world's.
func orient(spots []spot) frame {
	best, least := worldFrame, worthTurning*worldFrame.extentOf(spots).bulk()
	for i := 0; i < len(spots); i += len(spots)/trialFrames + 1 {
		wall := spots[i].normal
		partners := []mgl32.Vec3{up}
		if j := slices.IndexFunc(spots[i:], func(s spot) bool { return square(s.normal, wall) }); j >= 0 {
			partners = append(partners, spots[i+j].normal)
		}
		for _, partner := range partners {
			if !square(partner, wall) {
				continue
			}
			f := frameOf(partner, wall)
			if bulk := f.extentOf(spots).bulk(); bulk < least && shareOf(spots, f.aligned) >= alignedShare {
				best, least = f, 0.99*bulk // so that rounding does not choose among equals
			}
		}
	}
	return best
}

func square(a, b mgl32.Vec3) bool { return mgl32.Abs(a.Dot(b)) < 0.02 }

// frameOf returns the least turned frame along two directions that are about square.
func frameOf(a, b mgl32.Vec3) frame {
	c := a.Cross(b).Normalize()
	axes := []mgl32.Vec3{a, c.Cross(a), c}
	slices.SortStableFunc(axes, func(p, q mgl32.Vec3) int { return cmp.Compare(mgl32.Abs(q.Y()), mgl32.Abs(p.Y())) })
	y := axes[0]
	if y.Y() < 0 {
		y = y.Mul(-1)
	}
	x := slices.MaxFunc([]mgl32.Vec3{axes[1], axes[1].Mul(-1), axes[2], axes[2].Mul(-1)}, func(p, q mgl32.Vec3) int { return cmp.Compare(p.X(), q.X()) })
	worldFromFrame := mgl32.Mat3FromCols(x, y, x.Cross(y))
	return frame{mgl32.Mat4ToQuat(worldFromFrame.Mat4()), worldFromFrame.Transpose()}
}

// aligned reports whether a spot faces along X or Z. Every turn about Y would suit the floor.
func (f frame) aligned(s spot) bool {
	n := f.local(s.normal)
	return max(mgl32.Abs(n.X()), mgl32.Abs(n.Z())) > 0.999
}

// span returns the room that a spot claims. A wall claims its whole triangle, which a few points would
// not fill. A level triangle may be the ground, and run to the horizon.
func (f frame) span(s *spot) extent {
	if s.level() {
		return around(f.local(s.position))
	}
	return f.triangle(s)
}

func (f frame) triangle(s *spot) extent {
	return around(f.local(s.corners[0]), f.local(s.corners[1]), f.local(s.corners[2]))
}

func (f frame) extentOf(spots []spot) extent { return union(spots, f.span) }

func union(spots []spot, of func(*spot) extent) extent {
	e := around()
	for i := range spots {
		e = e.with(of(&spots[i]))
	}
	return e
}

func those[T any](list []T, wanted func(T) bool) []T {
	return slices.DeleteFunc(slices.Clone(list), func(item T) bool { return !wanted(item) })
}

func shareOf[T any](list []T, counts func(T) bool) (share float32) {
	for _, item := range list {
		if counts(item) {
			share++
		}
	}
	return share / float32(max(len(list), 1))
}
