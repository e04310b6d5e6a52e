package scenefile

import (
	"math"

	"github.com/sconce3d/sconce/app/asset"
	"github.com/sconce3d/sconce/app/internal/base/limits"
	"github.com/sconce3d/sconce/app/internal/format/script"
)

// roundSides makes a round shape's outline smooth when it fills half of a screen.
const roundSides = 64

// form is what a shape's mesh depends on. Shapes of one form share it, whatever their size.
type form struct {
	kind      *shapeKind
	thickness float32
	segments  int
	sides     int
}

// shapeLook is what a shape's model depends on.
type shapeLook struct {
	mesh     *asset.Mesh
	material *asset.Material
	sized    asset.Transform
}

type shapeKind struct {
	mesh func(form) *asset.Mesh
	// flat shapes have a size of two numbers, and a pitch lays one down.
	flat  bool
	pitch float32
}

var shapeKinds = map[string]*shapeKind{
	"box":      {mesh: func(f form) *asset.Mesh { return divided(asset.Cube(), f.segments) }},
	"sphere":   {mesh: func(f form) *asset.Mesh { return asset.Sphere(f.sides) }},
	"cylinder": {mesh: func(f form) *asset.Mesh { return asset.Cylinder(f.sides) }},
	"torus":    {mesh: func(f form) *asset.Mesh { return asset.Torus(f.sides, f.thickness) }},
	"quad":     {mesh: func(f form) *asset.Mesh { return divided(asset.Quad(), f.segments) }, flat: true},
	"plane":    {mesh: func(f form) *asset.Mesh { return divided(asset.Quad(), f.segments) }, flat: true, pitch: -math.Pi / 2},
}

func (r *reader) readShape(t *table) {
	kind := choice(t.need("type"), shapeKinds, nil)
	size, thickness, lod := t.get("size"), t.get("thickness"), t.get("lod")
	segments, sides := t.get("segments"), t.get("sides")
	thing := &script.Thing{Layers: r.layers.join(t.get("layers"))}
	readTint(t, thing)
	plain, effects := r.materialOf(t.get("material")), t.get("effects")
	more := r.materialEffects(effects)
	dressed := func(material *asset.Material) *asset.Material {
		if !effects.Present() || material == nil {
			return material
		}
		return r.withEffects(material, more, effects)
	}
	material := dressed(plain)
	if r.place(t, thing); kind == nil {
		return
	}
	sized := asset.At(0, 0, 0).Turned(0, kind.pitch)
	if kind.flat {
		size.evenly(sized.Scale[:2], positive, "[width, length]")
	} else {
		size.evenly(sized.Scale[:], positive, "[x, y, z]")
	}
	if kind != shapeKinds["torus"] {
		thickness.refuse("only a torus has a thickness")
	}
	// In steps, or a long file could ask for a mesh on each line.
	const steps = 1000
	f := form{kind, float32(math.Round(steps*thickness.precise(between(1.0/steps, 0.5), 0.25))) / steps, 1, roundSides}.cut(segments, sides)
	look := shapeLook{r.meshOf(f), material, sized}
	if thing.Model = r.shapes[look]; thing.Model == nil || lod.Present() {
		thing.Model = asset.NewModel(look.mesh, material)
		thing.Model.Nodes[0].Transform = sized
	}
	if !lod.Present() {
		r.shapes[look] = thing.Model
	}
	thing.Model.Nodes[0].Levels = readLevels(lod, func(t *table) []asset.Part {
		segments, sides, other := t.get("segments"), t.get("sides"), t.get("material")
		describeChoice(other.expanding("-"), r.materials)
		f = f.cut(segments, sides)
		if other.Present() {
			material = dressed(r.materialOf(other))
		} else if !segments.Present() && !sides.Present() {
			return nil
		}
		return []asset.Part{{Mesh: r.meshOf(f), Material: material}}
	})
}

// cut returns the form with other segments or sides, if those are given.
func (f form) cut(segments, sides value) form {
	if f.kind.flat || f.kind == shapeKinds["box"] {
		sides.refuse("only a sphere, a cylinder and a torus have sides")
	} else {
		segments.refuse("only a box, a plane and a quad have segments")
	}
	f.segments, f.sides = segments.count(1, limits.ShapeSegments, f.segments), sides.count(3, roundSides, f.sides)
	return f
}

func (r *reader) meshOf(f form) *asset.Mesh {
	if r.meshes[f] == nil {
		r.meshes[f], _ = remembered(r.files.memory, memoryKey{form: f}, func() (*asset.Mesh, error) { return f.kind.mesh(f), nil })
	}
	return r.meshes[f]
}
