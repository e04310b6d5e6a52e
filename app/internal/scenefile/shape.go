package scenefile

import (
	"math"

	"github.com/sconce3d/sconce/app/asset"
	"github.com/sconce3d/sconce/app/internal/limits"
	"github.com/sconce3d/sconce/app/internal/script"
)

// roundSides makes a round shape's outline smooth when it fills half of a screen.
const roundSides = 64

// form is what a shape's mesh depends on. Shapes of one form share it, whatever their size.
type form struct {
	kind      *shapeKind
	thickness float32
	segments  int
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
	"sphere":   {mesh: func(form) *asset.Mesh { return asset.Sphere(roundSides) }},
	"cylinder": {mesh: func(form) *asset.Mesh { return asset.Cylinder(roundSides) }},
	"torus":    {mesh: func(f form) *asset.Mesh { return asset.Torus(roundSides, f.thickness) }},
	"quad":     {mesh: func(f form) *asset.Mesh { return divided(asset.Quad(), f.segments) }, flat: true},
	"plane":    {mesh: func(f form) *asset.Mesh { return divided(asset.Quad(), f.segments) }, flat: true, pitch: -math.Pi / 2},
}

func (r *reader) readShape(t *table) {
	kind := choice(t.need("type"), shapeKinds, nil)
	size, thickness, segments := t.get("size"), t.get("thickness"), t.get("segments")
	thing := &script.Thing{Layers: r.layers.join(t.get("layers"))}
	material := r.materialOf(t.get("material"))
	if effects := t.get("effects"); effects.present() && material != nil {
		material = withEffects(material, r.materialEffects(effects), effects)
	}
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
	if !kind.flat && kind != shapeKinds["box"] {
		segments.refuse("only a box, a plane and a quad have segments")
	}
	// In steps, or a long file could ask for a mesh on each line.
	const steps = 1000
	f := form{kind, float32(math.Round(steps*thickness.precise(between(1.0/steps, 0.5), 0.25))) / steps, segments.count(1, limits.ShapeSegments, 1)}
	if r.meshes[f] == nil {
		r.meshes[f] = kind.mesh(f)
	}
	look := shapeLook{r.meshes[f], material, sized}
	if r.shapes[look] == nil {
		r.shapes[look] = asset.NewModel(look.mesh, material)
		r.shapes[look].Nodes[0].Transform = sized
	}
	thing.Model = r.shapes[look]
}
