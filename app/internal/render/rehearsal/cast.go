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

// role is a kind of loaded thing: a part, an emitter, or a light. A mesh emitter has a part too.
type role struct {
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
	count    int // of loads
	emitters []particles.Emitter
	looks    []particle.Look
	roles    []role
}

// cast keeps the roles of what is loaded. It looks into a thing only when a rehearsal is due.
type cast struct {
	held     map[holder]*holding
	unread   map[holder]bool
	examples map[role]map[holder]asset.Part
	reshaped bool // a role has come or gone
}

func newCast() cast {
	return cast{held: map[holder]*holding{}, unread: map[holder]bool{}, examples: map[role]map[holder]asset.Part{}}
}

// AddModel takes a model that the renderer's world holds, until a matching RemoveModel.
func (r *Rehearsal) AddModel(m *asset.Model) { r.cast.add(holder{model: m}) }

// RemoveModel undoes an AddModel.
func (r *Rehearsal) RemoveModel(m *asset.Model) { r.cast.remove(holder{model: m}) }

// AddSystem takes a particle system that the renderer has, in place of any of the same GUID.
func (r *Rehearsal) AddSystem(s *particles.System, looks []particle.Look) {
	r.RemoveSystem(s.GUID)
	h := r.cast.add(holder{system: s.GUID})
	h.emitters, h.looks = s.Emitters, looks
}

// RemoveSystem forgets a system, if there is one.
func (r *Rehearsal) RemoveSystem(guid particles.GUID) { r.cast.remove(holder{system: guid}) }

func (c *cast) add(who holder) *holding {
	if c.held[who] == nil {
		c.held[who], c.unread[who] = &holding{}, true
	}
	c.held[who].count++
	return c.held[who]
}

func (c *cast) remove(who holder) {
	h := c.held[who]
	if h == nil {
		return
	}
	if h.count--; h.count > 0 {
		return
	}
	for _, r := range h.roles {
		if delete(c.examples[r], who); len(c.examples[r]) == 0 {
			delete(c.examples, r)
			c.reshaped = true
		}
	}
	delete(c.held, who)
	delete(c.unread, who)
}

func (c *cast) changed() bool { return c.reshaped || len(c.unread) > 0 }

// settle reads what has been added, and reports whether the roles are others than at the last call.
func (c *cast) settle(w *world.World) (reshaped bool, err error) {
	for who := range c.unread {
		err = cmp.Or(err, c.read(w, who))
	}
	clear(c.unread)
	reshaped, c.reshaped = c.reshaped, false
	return reshaped, err
}

func (c *cast) read(w *world.World, who holder) (err error) {
	if who.model != nil {
		for i := range who.model.Nodes {
			if light := who.model.Nodes[i].Light; light != nil {
				c.note(who, role{light: kindOfLight(light)}, asset.Part{})
			}
		}
		return c.readParts(w, who, who.model, emitterKind{})
	}
	for i, look := range c.held[who].looks {
		e := &c.held[who].emitters[i]
		kind := emitterKind{true, e.Billboard.Lit, look.Image != nil, e.Shadows, e.Collision.Depth}
		if look.Model == nil {
			c.note(who, role{emitter: kind}, asset.Part{})
		} else {
			err = cmp.Or(err, c.readParts(w, who, look.Model, kind))
		}
	}
	return err
}

func (c *cast) readParts(w *world.World, who holder, model *asset.Model, emitter emitterKind) error {
	kinds, err := w.Kinds(model)
	for kind, part := range kinds {
		c.note(who, role{part: kind, hasPart: true, emitter: emitter}, part)
	}
	return err
}

func (c *cast) note(who holder, r role, example asset.Part) {
	if c.examples[r] == nil {
		c.examples[r], c.reshaped = map[holder]asset.Part{}, true
	}
	if _, noted := c.examples[r][who]; !noted {
		c.examples[r][who], c.held[who].roles = example, append(c.held[who].roles, r)
	}
}

// roles lists them by variant, and so those with effects by their programs' numbers.
func (c *cast) roles() []role {
	return slices.SortedFunc(maps.Keys(c.examples), func(a, b role) int { return cmp.Compare(a.part.Variant, b.part.Variant) })
}

// example returns a loaded part that has a role.
func (c *cast) example(r role) asset.Part {
	for _, part := range c.examples[r] {
		return part
	}
	return asset.Part{}
}
