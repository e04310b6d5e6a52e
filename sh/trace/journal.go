package trace

import (
	"slices"

	"github.com/sconce3d/sconce/gpu/aabb"
	"github.com/sconce3d/sconce/sh/trace/bvh"
)

// journal says what the commits up to a snapshot changed.
type journal struct {
	revision, replaced uint64
	history            []change // of the last few revisions, up to this one
}

// report is what one build changed.
type report struct {
	news            change
	relit, replaced bool
}

func (j *journal) note(r report) {
	if len(r.news) > 0 || r.relit {
		j.revision++
		j.history = append(slices.Clip(j.history[max(len(j.history)+1-keptCommits, 0):]), r.news)
	}
	j.replaced += uint64(bit(r.replaced))
}

// change has the boxes that one commit touched.
type change []aabb.Box

func (c *change) add(box aabb.Box) {
	if len(*c) < keptBoxes {
		*c = append(*c, box)
	} else {
		(*bvh.Box)(&(*c)[keptBoxes-1]).Grow((*bvh.Box)(&box))
	}
}

func (c *change) addPart(part *placed) {
	if !part.detail {
		c.add(part.Bounds())
	}
}

// bulk measures some instances, other than details, by their number, their triangles and the area of their boxes.
type bulk [3]float64

func (b *bulk) add(part *placed, times float64) {
	if part.detail {
		return
	}
	size := part.Bounds().Size()
	x, y, z := float64(size[0]), float64(size[1]), float64(size[2])
	*b = bulk{b[0] + times, b[1] + times*float64(part.Triangles()), b[2] + times*(x*y+y*z+z*x)}
}

// mostOf reports whether b is at least half of the whole by two of the three measures. Any one alone can mislead: a
// ground plane dominates the area, a statue the triangles, and pebbles the count.
func (b bulk) mostOf(whole bulk) bool {
	return bit(2*b[0] >= whole[0])+bit(2*b[1] >= whole[1])+bit(2*b[2] >= whole[2]) >= 2
}

// Revision counts the commits that changed lights or geometry, ignoring instances with [Instance.Detail] set.
func (s *Snapshot) Revision() uint64 { return s.revision }

// Replaced counts the commits that removed most of the scene, as a change of level does, or filled an empty one.
func (s *Snapshot) Replaced() uint64 { return s.replaced }

// Changes returns boxes that hold all geometry that appeared or vanished since an earlier snapshot of
// the same scene, or since nothing if that is nil.
func (s *Snapshot) Changes(since *Snapshot) (boxes []aabb.Box) {
	if since != nil && s.revision-since.revision <= uint64(len(s.history)) {
		return slices.Concat(s.history[len(s.history)-int(s.revision-since.revision):]...)
	}
	for _, one := range [...]*Snapshot{since, s} {
		if one == nil {
			continue
		}
		if box, ok := one.Bounds(); ok {
			boxes = append(boxes, box)
		}
	}
	return boxes
}
