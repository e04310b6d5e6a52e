package rays

import (
	"cmp"
	"maps"
	"math"
	"slices"
	"sync/atomic"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/sconce3d/sconce/app/asset"
	"github.com/sconce3d/sconce/app/internal/base/shared"
	"github.com/sconce3d/sconce/sh/trace"
)

const (
	// mostExtras and mostDeformed bound the extras that are traced: their number, and their skinned or
	// morphed triangles. The first costs CPU time in each frame, and the second GPU time and memory.
	mostExtras, mostDeformed = 256, 1 << 18
	// scanned is how many untraced copies each frame considers, round robin.
	scanned = 1024
	// hysteresis favours what is traced already, so that two of the same size do not keep swapping.
	hysteresis = 1.25
	// fewCopies is the largest crowd that probes see.
	fewCopies = 32
)

// extras are the pieces that are traced within a budget: small movers, crowds, and skinned or morphed meshes. Only
// those of their copies that look largest from the cameras are in the BVH.
type extras struct {
	eyes   []mgl32.Vec3
	pieces shared.Slots[*piece]
	fresh  []*piece    // all of whose places are to be considered at once
	news   atomic.Bool // since the last choice
	// The scan goes on from here.
	nextPiece, nextPlace int
	chosen, candidates   []candidate
	// least is the size that it took to be chosen last time, or 0 if there was room for all.
	least float32
	round uint64
	frame uint64
}

type extra struct {
	slot    int
	changed bool
	first   instance         // of place 0, which is the only one of most
	others  map[int]instance // by place
	// size is that of its one place, if it moved in this frame.
	size  float32
	frame uint64
	paid  uint64 // the last round in which its triangles were counted
}

// traced returns the instance of a place, which may be none.
func (e *extra) traced(place int) instance {
	if place == 0 {
		return e.first
	}
	return e.others[place]
}

func (e *extra) setTraced(place int, in instance) {
	switch {
	case place == 0:
		e.first = in
	case in.mesh == nil:
		delete(e.others, place)
	case e.others == nil:
		e.others = map[int]instance{place: in}
	default:
		e.others[place] = in
	}
}

// candidate is a place of an extra.
type candidate struct {
	piece *piece
	extra *extra // the piece's, unless it has been dropped since
	place int
	size  float32 // about an angle
}

func (e *extras) add(p *piece) {
	if p.extra == nil {
		p.extra, e.fresh = &extra{slot: e.pieces.Add(p)}, append(e.fresh, p)
	}
	p.extra.frame = e.frame - 1
	e.note(p.extra)
}

// note may be called for several extras at once.
func (e *extras) note(changed *extra) {
	if changed.changed = true; !e.news.Load() {
		e.news.Store(true)
	}
}

// dropExtra removes a piece from the extras, with all its traced copies.
func (r *replica) dropExtra(p *piece) {
	if p.extra == nil {
		return
	}
	r.untrace(p.extra, 0)
	for _, place := range slices.Sorted(maps.Keys(p.extra.others)) {
		r.untrace(p.extra, place)
	}
	r.extras.pieces.Remove(p.extra.slot)
	p.extra = nil
	r.extras.news.Store(true)
}

func (r *replica) dropExtras() {
	for _, p := range r.pieces.Items {
		if p != nil {
			r.dropExtra(p)
		}
	}
}

func (r *replica) untrace(e *extra, place int) {
	if in := e.traced(place); in.mesh != nil {
		r.remove(in)
		e.setTraced(place, instance{})
	}
}

// choose brings the scene's extras up to date. Its work is bounded, but for pieces that are new.
func (r *replica) choose() {
	e := &r.extras
	e.news.Store(false)
	e.candidates = e.candidates[:0]
	for _, c := range e.chosen {
		switch {
		case c.piece.extra != c.extra:
		case c.place >= c.piece.Places():
			r.untrace(c.extra, c.place)
		default:
			c.size = hysteresis * e.measure(c.piece, c.place)
			e.candidates = append(e.candidates, c)
		}
	}
	e.scan()
	slices.SortFunc(e.candidates, func(a, b candidate) int {
		if a.size != b.size {
			return cmp.Compare(b.size, a.size)
		}
		return cmp.Or(a.extra.slot-b.extra.slot, a.place-b.place)
	})
	e.chosen, e.least = e.chosen[:0], 0
	e.round++
	triangles := 0
	for _, c := range slices.Compact(e.candidates) {
		more := 0
		if _, deformed := c.piece.Deformed(); deformed && c.extra.paid != e.round {
			more = len(c.piece.source.Indices) / 3
		}
		if len(e.chosen) == mostExtras || triangles+more > mostDeformed {
			r.untrace(c.extra, c.place)
			continue
		}
		triangles, c.extra.paid, e.chosen = triangles+more, e.round, append(e.chosen, c)
		r.show(c)
	}
	if len(e.chosen) == mostExtras {
		e.least = e.chosen[mostExtras-1].size / hysteresis
	}
	for _, c := range e.chosen {
		c.extra.changed = false
	}
	clear(e.candidates)
}

// scan adds candidates that are not traced yet.
func (e *extras) scan() {
	consider := func(p *piece, place int) {
		if size := e.measure(p, place); size > e.least && p.extra.traced(place).mesh == nil {
			e.candidates = append(e.candidates, candidate{p, p.extra, place, size})
		}
	}
	for _, p := range e.fresh {
		for place := 0; p.extra != nil && place < p.Places(); place++ {
			consider(p, place)
		}
	}
	e.fresh = nil
	pieces := e.pieces.Items
	for left, turns := scanned, 0; left > 0 && turns < len(pieces); left-- {
		e.nextPiece %= len(pieces)
		if p := pieces[e.nextPiece]; p != nil && e.nextPlace < p.Places() {
			consider(p, e.nextPlace)
			e.nextPlace++
		} else {
			e.nextPiece, e.nextPlace, turns = e.nextPiece+1, 0, turns+1
		}
	}
}

// measure returns about the angle that a copy spans from the nearest camera, or 0 if it is hidden.
func (e *extras) measure(p *piece, place int) float32 {
	if p.extra.frame == e.frame {
		return p.extra.size
	}
	at, bounds := p.Place(place), p.Bounds()
	return e.angle(longest(&bounds, &at), &bounds, &at)
}

func (e *extras) angle(side float32, bounds *asset.Box, at *mgl32.Mat4) (size float32) {
	x, y, z := (bounds.Min[0]+bounds.Max[0])/2, (bounds.Min[1]+bounds.Max[1])/2, (bounds.Min[2]+bounds.Max[2])/2
	x, y, z = at[0]*x+at[4]*y+at[8]*z+at[12], at[1]*x+at[5]*y+at[9]*z+at[13], at[2]*x+at[6]*y+at[10]*z+at[14]
	if len(e.eyes) == 0 && side > 0 {
		return side
	}
	for i := range e.eyes {
		dx, dy, dz := x-e.eyes[i][0], y-e.eyes[i][1], z-e.eyes[i][2]
		if angle := side / (side + float32(math.Sqrt(float64(dx*dx+dy*dy+dz*dz)))); angle > size {
			size = angle
		}
	}
	return size
}

// show adds or moves the instance of a chosen copy.
func (r *replica) show(c candidate) {
	p := c.piece
	in := c.extra.traced(c.place)
	if in.mesh != nil && !c.extra.changed {
		return
	}
	at, bounds := p.Place(c.place), p.Bounds()
	how := trace.Instance{Transform: at, Moving: true, Transient: true, Detail: !p.Crowd() || p.Places() > fewCopies || longest(&bounds, &at) < r.smallest}
	if firstVertex, deformed := p.Deformed(); deformed {
		how.Pose = trace.Pose{FirstVertex: firstVertex, Bounds: bounds}
	}
	c.extra.setTraced(c.place, r.put(in, p, c.place, how))
}
