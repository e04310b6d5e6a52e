package query

import (
	"cmp"
	"image"
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/sconce3d/sconce/app/asset"
	"github.com/sconce3d/sconce/app/internal/base/shared"
	"github.com/sconce3d/sconce/decalfx"
)

// Scene is the things that queries meet. The zero value is empty. It, its models and their meshes belong to one goroutine.
type Scene struct {
	// Images has the pixels that updated cut-outs have now.
	Images shared.Latest[image.NRGBA]

	stills, movers forest
	stale          []*Thing       // movers that have yet to take their next state
	staleLayers    decalfx.Layers // of any of those
	gone           int            // how many of those have been removed
	search         search
}

// Place adds a thing that will not change.
func (s *Scene) Place(t *Thing, state *State) {
	t.take(state)
	s.stills.move(t)
}

// Move adds a thing that may change, or changes it. The state's copies and mix are read by the first query that
// has its layers, so they must last until the thing is next moved or removed, or queries cease.
func (s *Scene) Move(t *Thing, state *State) {
	if t.next == nil {
		t.next = new(State)
	}
	if *t.next = *state; !t.stale {
		t.stale, s.stale = true, append(s.stale, t)
	}
	s.staleLayers |= t.mayBeIn()
}

// mayBeIn returns the layers that a stale thing has, or is to have.
func (t *Thing) mayBeIn() decalfx.Layers {
	layers := t.layers | t.next.Layers
	if t.body != nil {
		layers |= t.body.layers
	}
	if t.next.Model != nil {
		layers |= t.next.Model.layers
	}
	return layers
}

// Remove takes a thing out for good.
func (s *Scene) Remove(t *Thing) {
	if t.tier != nil {
		t.tier.remove(t)
	}
	if t.stale {
		s.gone++
	}
	t.next, t.body, t.copies = nil, nil, nil
}

// catchUp readies all that a query of some layers can meet.
func (s *Scene) catchUp(layers decalfx.Layers) {
	if s.staleLayers&layers != 0 || s.gone > 0 {
		s.staleLayers, s.gone = s.staleLayers&^layers, 0
		s.stale = slices.DeleteFunc(s.stale, func(t *Thing) bool {
			if t.next != nil && t.mayBeIn()&layers != 0 {
				t.stale = false
				t.take(t.next)
				s.movers.move(t)
			}
			return t.next == nil || !t.stale
		})
	}
	s.stills.settle()
	s.movers.settle()
}

// Query is a sphere, or with no radius a point, that may move.
type Query struct {
	Origin mgl32.Vec3
	Radius float32
	// Direction, of any length, and Distance, which may be infinite, are for Cast.
	Direction mgl32.Vec3
	Distance  float32
	Layers    decalfx.Layers
	// Ignore, if not 0, is a thing's ID.
	Ignore uint64
	// BackFaces lets a ray meet the backs of one-sided surfaces. A sphere always does.
	BackFaces bool
}

// Hit is where a query meets a surface.
type Hit struct {
	Thing                *Thing
	Copy, Node, NodeCopy int
	Joint                int
	Layers               decalfx.Layers // of the node
	Material             *asset.Material
	Point, Normal        mgl32.Vec3
	Distance             float64

	piece, triangle int
}

func compareHits(a, b Hit) int {
	return cmp.Or(cmp.Compare(a.Distance, b.Distance), a.Thing.Tag-b.Thing.Tag, a.Copy-b.Copy, a.piece-b.piece, a.triangle-b.triangle)
}

// Cast returns the first surface that a ray or a moving sphere meets.
func (s *Scene) Cast(q Query) (hit Hit, ok bool) {
	direction := vecOf(q.Direction).unit()
	if math.IsNaN(direction.length()) || !(q.Distance >= 0) {
		return hit, false
	}
	s.run(q, direction, min(float64(q.Distance), math.MaxFloat32))
	return s.search.best, s.search.best.Thing != nil
}

// Overlap returns the nearest point of each node that a sphere touches, nearest first. The list is valid until the next query.
func (s *Scene) Overlap(q Query) []Hit {
	s.run(q, vec{}, 0)
	byNode := func(a, b Hit) int {
		return cmp.Or(a.Thing.Tag-b.Thing.Tag, a.Copy-b.Copy, a.Node-b.Node, a.NodeCopy-b.NodeCopy)
	}
	hits := s.search.hits
	slices.SortFunc(hits, func(a, b Hit) int { return cmp.Or(byNode(a, b), compareHits(a, b)) })
	hits = slices.CompactFunc(hits, func(a, b Hit) bool { return byNode(a, b) == 0 })
	slices.SortFunc(hits, compareHits)
	return hits
}

func (s *Scene) run(q Query, direction vec, limit float64) {
	clear(s.search.hits)
	s.search = search{Query: q, images: &s.Images, origin: vecOf(q.Origin), direction: direction, radius: float64(q.Radius), limit: limit, hits: s.search.hits[:0]}
	if s.search.origin.length() < farthest && q.Radius >= 0 && q.Radius < farthest {
		s.catchUp(q.Layers)
		s.search.forest(&s.stills)
		s.search.forest(&s.movers)
	}
}
