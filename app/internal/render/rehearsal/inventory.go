package rehearsal

import (
	"cmp"
	"maps"
	"slices"

	"github.com/sconce3d/sconce/app/asset"
	"github.com/sconce3d/sconce/app/internal/render/gpuscene/lights"
	"github.com/sconce3d/sconce/app/internal/render/gpuscene/world"
	"github.com/sconce3d/sconce/app/internal/render/particle"
	"github.com/sconce3d/sconce/particles"
)

// permutation is a kind of loaded thing that needs pipelines of its own: a mesh part, an emitter, or a light. A mesh
// emitter has a part too.
type permutation struct {
	part    world.Kind
	hasPart bool
	emitter emitterKind
	light   lightKind
}

type emitterKind struct{ present, lit, pictured, shadows, collides bool }

type lightKind struct {
	present, sun bool
	needs        lights.Needs
}

func kindOfLight(l *asset.Light) lightKind {
	return lightKind{true, l.Kind == asset.Directional, lights.NeedsOf(l)}
}

// holder is a loaded model, or a particle system.
type holder struct {
	model  *asset.Model
	system particles.GUID
}

type holding struct {
	count        int // of loads
	emitters     []particles.Emitter
	looks        []particle.Look
	permutations []permutation
}

// inventory records the permutations of all that is loaded. It inspects a model only when a rehearsal is due.
type inventory struct {
	held     map[holder]*holding
	unread   map[holder]bool
	examples map[permutation]map[holder]asset.Part
	reshaped bool // a permutation has come or gone
}

func newInventory() inventory {
	return inventory{held: map[holder]*holding{}, unread: map[holder]bool{}, examples: map[permutation]map[holder]asset.Part{}}
}

// AddModel takes a model that the renderer's world holds, until a matching RemoveModel.
func (r *Rehearsal) AddModel(m *asset.Model) { r.inventory.add(holder{model: m}) }

// RemoveModel undoes an AddModel.
func (r *Rehearsal) RemoveModel(m *asset.Model) { r.inventory.remove(holder{model: m}) }

// AddSystem takes a particle system that the renderer has, in place of any of the same GUID.
func (r *Rehearsal) AddSystem(s *particles.System, looks []particle.Look) {
	r.RemoveSystem(s.GUID)
	h := r.inventory.add(holder{system: s.GUID})
	h.emitters, h.looks = s.Emitters, looks
}

// RemoveSystem forgets a system, if there is one.
func (r *Rehearsal) RemoveSystem(guid particles.GUID) { r.inventory.remove(holder{system: guid}) }

func (c *inventory) add(who holder) *holding {
	if c.held[who] == nil {
		c.held[who], c.unread[who] = &holding{}, true
	}
	c.held[who].count++
	return c.held[who]
}

func (c *inventory) remove(who holder) {
	h := c.held[who]
	if h == nil {
		return
	}
	if h.count--; h.count > 0 {
		return
	}
	for _, p := range h.permutations {
		if delete(c.examples[p], who); len(c.examples[p]) == 0 {
			delete(c.examples, p)
			c.reshaped = true
		}
	}
	delete(c.held, who)
	delete(c.unread, who)
}

func (c *inventory) changed() bool { return c.reshaped || len(c.unread) > 0 }

// settle inspects what has been added, and reports whether the set of permutations has changed since the last call.
func (c *inventory) settle(w *world.World) (reshaped bool, err error) {
	for who := range c.unread {
		err = cmp.Or(err, c.read(w, who))
	}
	clear(c.unread)
	reshaped, c.reshaped = c.reshaped, false
	return reshaped, err
}

func (c *inventory) read(w *world.World, who holder) (err error) {
	if who.model != nil {
		for i := range who.model.Nodes {
			if light := who.model.Nodes[i].Light; light != nil {
				c.note(who, permutation{light: kindOfLight(light)}, asset.Part{})
			}
		}
		return c.readParts(w, who, who.model, emitterKind{})
	}
	for i, look := range c.held[who].looks {
		e := &c.held[who].emitters[i]
		kind := emitterKind{true, e.Billboard.Lit, look.Image != nil, e.Shadows, e.Collision.Depth}
		if look.Model == nil {
			c.note(who, permutation{emitter: kind}, asset.Part{})
		} else {
			err = cmp.Or(err, c.readParts(w, who, look.Model, kind))
		}
	}
	return err
}

func (c *inventory) readParts(w *world.World, who holder, model *asset.Model, emitter emitterKind) error {
	kinds, err := w.Kinds(model)
	for kind, part := range kinds {
		c.note(who, permutation{part: kind, hasPart: true, emitter: emitter}, part)
	}
	return err
}

func (c *inventory) note(who holder, p permutation, example asset.Part) {
	if c.examples[p] == nil {
		c.examples[p], c.reshaped = map[holder]asset.Part{}, true
	}
	if _, noted := c.examples[p][who]; !noted {
		c.examples[p][who], c.held[who].permutations = example, append(c.held[who].permutations, p)
	}
}

// permutations lists the permutations in the order of their material variants.
func (c *inventory) permutations() []permutation {
	return slices.SortedFunc(maps.Keys(c.examples), func(a, b permutation) int { return cmp.Compare(a.part.Variant, b.part.Variant) })
}

// example returns a loaded part that has a permutation.
func (c *inventory) example(p permutation) asset.Part {
	for _, part := range c.examples[p] {
		return part
	}
	return asset.Part{}
}
