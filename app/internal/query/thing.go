package query

import (
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/sconce3d/sconce/app/asset"
	"github.com/sconce3d/sconce/decalfx"
	"github.com/sconce3d/sconce/gpu/aabb"
)

// State says what a thing shows, and where.
type State struct {
	Model          *Model // may be nil
	WorldFromModel mgl32.Mat4
	Copies         []asset.Transform // nil for the model itself
	Pose           asset.Pose
	Variant        string
	Layers         decalfx.Layers
}

// Thing is a model in a scene. The zero value is in none.
type Thing struct {
	// A query that ignores an ID also passes through the things below it.
	ID     uint64
	Parent *Thing
	// Tag is the owner's. Of things that are equally near, the one with the lowest is hit.
	Tag int

	body           *body // nil if there is nothing to hit
	worldFromModel mgl32.Mat4
	copies         *copies
	variant        string
	layers         decalfx.Layers

	stale bool   // it is listed as such
	next  *State // of a moving thing

	tier *tier // nil while it is in none
	item int
}

type copies struct {
	places []asset.Transform
	box    aabb.Box // of each, in its own space
	tree   tree
}

// take brings the thing to a state.
func (t *Thing) take(s *State) {
	t.worldFromModel, t.variant, t.layers = s.WorldFromModel, s.Variant, s.Layers
	if s.Model == nil || s.Copies != nil && len(s.Copies) == 0 {
		t.body, t.copies = nil, nil
		return
	}
	if t.body == nil || t.body.Model != s.Model {
		t.body = &s.Model.rest
	}
	if t.body = t.body.posed(s.Pose); s.Copies == nil {
		t.copies = nil
	} else {
		if t.copies == nil {
			t.copies = &copies{}
		}
		t.copies.set(s.Copies, t.body.tree.bounds())
	}
}

// Stale reports whether the thing has a model that is [Model.Stale].
func (t *Thing) Stale(meshes *Meshes) bool { return t.body != nil && t.body.Stale(meshes) }

func (t *Thing) bounds() aabb.Box {
	if t.body == nil {
		return aabb.Empty()
	}
	worldFromModel := widened(t.worldFromModel)
	if t.copies != nil {
		return worldFromModel.visibleBox(t.copies.tree.bounds())
	}
	return worldFromModel.visibleBox(t.body.tree.bounds())
}

func (c *copies) set(places []asset.Transform, box aabb.Box) {
	if box == c.box && slices.Equal(places, c.places) {
		return
	}
	c.places, c.box = append(c.places[:0], places...), box
	boxOf := func(i int) aabb.Box {
		if i >= len(places) {
			return aabb.Empty()
		}
		place := widened(places[i].Matrix())
		return place.visibleBox(box)
	}
	switch {
	case c.tree.layout == nil:
		c.tree = newTree(len(places), boxOf)
	case len(places) > len(c.tree.leaves) || len(places) < len(c.tree.leaves)/2:
		c.tree = newTree(len(places)*9/8, boxOf) // their number changes, so there is room for more
	default:
		c.tree.refit(boxOf)
	}
}

func (t *Thing) within(id uint64) bool {
	for ; t != nil; t = t.Parent {
		if t.ID == id {
			return true
		}
	}
	return false
}
