package trace

import (
	"math"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/sconce3d/sconce/sh"
	"github.com/sconce3d/sconce/sh/trace/internal/place"
)

// Place lays out probes for a scene automatically: grids with at most the given number of probes in total, but at least
// 8, and up to four reflection probes. The same snapshot always gives the same layout, and an empty one gives none.
//
// Each group of buildings or objects gets a grid that is turned to its walls, and open ground only a
// coarse one. A scene with no interior uses at most a quarter of the probes. A reflection probe goes
// only where front faces enclose a room with a floor, and not in the hollows of small objects.
func Place(snapshot *Snapshot, probes int) sh.Layout {
	bounds, ok := snapshot.Bounds()
	if !ok {
		return sh.Layout{}
	}
	parts := func(yield func(placed, float32) bool) {
		for part := range snapshot.shown() {
			if box := part.Bounds(); !yield(part, box.Max.Sub(box.Min).Len()) {
				return
			}
		}
	}
	return place.Layout(place.Scene{Min: bounds.Min, Max: bounds.Max, Triangles: place.Sample(parts), Cast: snapshot.castForPlace}, probes)
}

// castForPlace also tells the back of a double-sided surface, or a crate would pass for a room.
func (s *Snapshot) castForPlace(origin, direction mgl32.Vec3) (place.Hit, bool) {
	hit, ok := s.cast(origin, direction, math.MaxFloat32, traitDetail)
	back := hit.Back
	if ok && read[materialRecord](&s.memory, hit.spot.look>>lookShift).Traits&materialDoubleSided != 0 {
		back = s.walk(origin, direction, 2*hit.Distance, false, traitDetail).hit.Back
	}
	return place.Hit{Distance: hit.Distance, Normal: hit.Normal, Back: back, Solid: hit.Back}, ok
}
