package scenefile

import (
	"cmp"
	"math"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/sconce3d/sconce/app/internal/format/script"
	"github.com/sconce3d/sconce/decalfx"
)

var projectorShapes = map[string]decalfx.Shape{"box": decalfx.Box, "sphere": decalfx.Sphere}

var projectorProperties = []property{
	{script.Color, func(v value) mgl32.Vec3 { return v.color(share, white) }},
	{script.Opacity, func(v value) mgl32.Vec3 { return white.Mul(v.number(share, 1)) }},
}

// readProjector reads one that shows only through effects.
func (r *reader) readProjector(t *table) {
	p, names := r.projector(t), t.get("layers")
	p.Source.UVs = t.get("uvs").flag(false)
	mask := cmp.Or(r.layers.name(names), defaultMask)
	p.Layers, r.layers.written = decalfx.Layers(mask), r.layers.written|mask
	if p.Reaches == 0 && mask&r.layers.occupied == 0 {
		names.lack(`no object is in these layers, so the projector lands on nothing; add them to an object's layers, or add reaches = ["default"]`)
	}
}

// readDecal reads a projector that paints.
func (r *reader) readDecal(t *table) {
	p := r.projector(t)
	colored := len(uses(t, "color")) > 0 || t.peek("image").Present() || t.peek("shader").Present()
	keep, normals, roughness := t.get("keep_color").flag(false), t.get("normal_map"), t.get("roughness").unset(0.5)
	p.Paint = decalfx.Paint{Color: colored && !keep, Normals: r.files.decalImage(normals, true)}
	if given := roughness.number(share, 0); roughness.Present() {
		const smoothest = 1e-3 // a Paint's 0 leaves the roughness as it is
		p.Paint.Roughness = max(given, smoothest)
	}
	if !p.Paint.Color && !normals.Present() && !roughness.Present() {
		t.lack("it changes nothing; give it a color, image, shader, normal_map or roughness")
	}
	if p.Paint == (decalfx.Paint{}) { // its only map is missing; the engine would take it for a projector
		r.scene.Things[len(r.scene.Things)-1].Projector = nil
	}
}

// projector reads the keys that projectors and decals share, and places one.
func (r *reader) projector(t *table) *decalfx.Projector {
	size := white
	t.get("size").evenly(size[:], positive, "[x, y, z]")
	p := &decalfx.Projector{
		WorldFromShape: mgl32.Scale3D(size.Mul(0.5).Elem()),
		Shape:          choice(t.get("type"), projectorShapes, decalfx.Box),
		Reaches:        decalfx.Layers(r.layers.choose(t.get("reaches"))),
		Order:          int32(t.get("order").count(math.MinInt32, math.MaxInt32, 0)),
		EdgeFade:       t.get("edge_fade").number(share, 0),
		AngleFade:      angleFade(t.get("angle_fade")),
		Source:         r.source(t),
	}
	r.place(t, &script.Thing{Projector: p}, projectorProperties...)
	if r.projectors++; r.projectors > decalfx.MaxProjectors {
		t.fail("the scene has more than the limit of %d projectors and decals", decalfx.MaxProjectors)
	}
	return p
}

func angleFade(v value) decalfx.AngleFade {
	var degrees mgl32.Vec2
	if v.unset(60, 90).numbers(degrees[:], between(0, 180), "[start, end]"); v.Present() && degrees[0] >= degrees[1] {
		v.fail("[start, end] is %v, but the end must be the larger", degrees)
	}
	return decalfx.AngleFade{StartRadians: mgl32.DegToRad(degrees[0]), EndRadians: mgl32.DegToRad(degrees[1])}
}

func (r *reader) source(t *table) decalfx.Source {
	shader, values := t.get("shader"), t.get("params")
	if !shader.Present() && values.Present() {
		shader.fail("the key is missing, and params are a shader's")
	}
	s := decalfx.Source{Image: r.files.decalImage(t.get("image"), false), Effect: r.shader(shader, onProjector)}
	s.Params = params(values, s.Effect)
	region := t.get("region")
	if a := region.rectangle("the image"); region.Present() {
		s.Region = mgl32.Vec4{a[0], a[1], a[0] + a[2], a[1] + a[3]}
	}
	return s
}
