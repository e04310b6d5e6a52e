package scenefile

import (
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/sconce3d/sconce/app/asset"
	"github.com/sconce3d/sconce/app/internal/base/limits"
	"github.com/sconce3d/sconce/app/internal/format/schema"
	"github.com/sconce3d/sconce/app/internal/format/script"
	"github.com/sconce3d/sconce/decalfx"
)

// placement lists look_at last, since that depends on the position.
var placement = []property{{script.Position, value.vector}, {script.Rotation, value.vector}, {script.Scale, scale}, {script.LookAt, value.vector}}

func scale(v value) mgl32.Vec3 {
	factors := mgl32.Vec3{1, 1, 1}
	v.evenly(factors[:], anyNumber, "[x, y, z]")
	return factors
}

// child is a thing whose parent may be further down the file.
type child struct {
	thing  *script.Thing
	parent value
}

// uneven reports whether a thing's scale ever differs by axis.
func uneven(thing *script.Thing) bool {
	differs := func(scale mgl32.Vec3) bool { return scale[0] != scale[1] || scale[1] != scale[2] }
	if timeline, moves := thing.Move.(*script.Timeline); moves {
		for _, track := range timeline.Tracks {
			if track.Property == script.Scale {
				return slices.ContainsFunc(track.Keys, func(key script.Key) bool { return differs(key.Value) })
			}
		}
	}
	return differs(thing.Transform.Scale)
}

// place reads the keys that every placed thing has, with any further properties, and adds the thing to the scene.
func (r *reader) place(t *table, thing *script.Thing, more ...property) {
	thing.Transform = asset.At(0, 0, 0)
	var source decalfx.Source
	if thing.Projector != nil {
		source = thing.Projector.Source
	}
	rest, move := r.motion(t, thing.At(0), slices.Concat(placement, more), source.Effect)
	t.peek("rotation").rival()
	t.peek("look_at").rival().unset(0, 0, 0)
	thing.Transform, thing.Move = rest.Transform, move
	if thing.Light != nil {
		*thing.Light = rest.Light
	}
	if thing.Projector != nil {
		thing.Projector.Fade, thing.Projector.Source.Color, thing.Projector.Source.Params = rest.Fade, rest.Color, rest.Params
	}
	if thing.FogVolume != nil {
		thing.FogVolume.Density, thing.FogVolume.Color = rest.Density, rest.Color.Vec3()
	}
	if aims := uses(t, "look_at"); len(aims) > 0 && len(uses(t, "rotation")) > 0 {
		aims[0].fail("a thing is turned by rotation or by look_at, not both")
	}
	if name := t.get("name"); name.text() != "" {
		thing.Name = name.text()
		if _, taken := r.things[thing.Name]; taken {
			name.fail("another thing is named %.60q", thing.Name)
		}
		r.things[thing.Name] = thing
	}
	thing.Extras = t.get("extras").noting(func(f *schema.Field) { f.Kind = schema.Free }).table().fields
	if parent := t.get("parent").among(schema.Things); parent.Present() {
		r.children = append(r.children, child{thing, parent})
	}
	r.scene.Things = append(r.scene.Things, thing)
}

func (r *reader) joinParents() {
	for _, c := range r.children {
		parent, _ := lookUp(c.parent, "thing", r.things)
		if c.thing.Parent = parent; parent != nil && uneven(parent) {
			c.parent.fail("a parent's scale must be one number, and that of %.60q is not; a shape's size may differ by axis", parent.Name)
		}
	}
	for _, c := range r.children {
		above := c.thing.Parent
		for depth := 1; above != nil && above != c.thing && depth <= limits.Parents; depth++ {
			above = above.Parent
		}
		if above == c.thing {
			c.parent.fail("its parents lead back to itself")
		} else if above != nil {
			c.parent.fail("its parents form a loop, or a chain longer than the limit of %d", limits.Parents)
		}
	}
}

// readGroup reads a thing that only carries its children.
func (r *reader) readGroup(t *table) { r.place(t, &script.Thing{}) }
