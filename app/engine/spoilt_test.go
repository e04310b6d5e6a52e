package engine

import (
	"image"
	"math"
	"testing"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/stretchr/testify/assert"

	"github.com/sconce3d/sconce/app/asset"
	"github.com/sconce3d/sconce/decalfx"
	"github.com/sconce3d/sconce/particles"
)

// A spoilable thing shows when x is 1. With NaN or an infinity, or with 0 if x is a size, it must not.
type spoilable struct {
	name   string
	isSize bool
	add    func(t *Tick, x float32)
}

const (
	extra        ID = 9
	emitterPlace    = "an emitter's place"
)

var (
	bulb      = asset.Light{Color: red, Intensity: 4, Range: 5}
	spot      = asset.Light{Kind: asset.Spot, Color: red, Intensity: 9, OuterCone: 0.7}
	redSun    = asset.Light{Kind: asset.Directional, Color: red, Intensity: 2}
	downwards = asset.At(0, 1.4, 0).Turned(0, -1.3)
	redPaint  = decalfx.Projector{Source: decalfx.Source{Color: red.Vec4(1)}, Paint: decalfx.Paint{Color: true}}
)

func aside(x float32) asset.Transform { return asset.At(0.4*x, 0.5, 0.5).Scaled(0.6, 0.6, 0.6) }

// sized puts what has no size far away, where it would stretch cascades and probe grids.
func sized(x float32) asset.Transform {
	if x == 0 {
		return asset.At(300, 200, 100).Scaled(0, 0, 0)
	}
	return aside(1).Scaled(0.6*x, 0.6*x, 0.6*x)
}

func (y *yard) spoilables() []spoilable {
	e := y.engine
	box := asset.NewModel(crate.Mesh, crate.Material)
	box.Nodes[0].Levels = []asset.Level{{Below: 0.01, Parts: []asset.Part{{Mesh: asset.Quad(), Material: grey}}}}
	boxes := e.Add(box)
	draw := func(at func(float32) asset.Transform) func(*Tick, float32) {
		return func(t *Tick, x float32) { t.Draw(Draw{ID: extra, Model: boxes, Transform: at(x)}) }
	}
	copies := func(at func(float32) asset.Transform) func(*Tick, float32) {
		return func(t *Tick, x float32) {
			t.Draw(Draw{ID: extra, Model: boxes, Copies: []asset.Transform{at(x), asset.At(0, -0.1, 0).Scaled(0.1, 0.1, 0.1)}})
		}
	}
	children := func(at func(float32) asset.Transform) func(*Tick, float32) {
		return func(t *Tick, x float32) {
			t.Draw(Draw{ID: extra, Transform: at(x)})
			t.Draw(Draw{ID: extra + 1, Parent: extra, Model: boxes})
			t.Light(Light{ID: extra, Parent: extra, Light: spot})
			t.Projector(Projector{ID: extra, Parent: extra, Projector: redPaint})
		}
	}
	model := func(change func(*asset.Model, *asset.Material, float32)) func(*Tick, float32) {
		made := map[uint32]*Model{}
		return func(t *Tick, x float32) {
			key := math.Float32bits(x)
			if made[key] == nil {
				material := asset.NewMaterial(red, 0.6)
				m := asset.NewModel(asset.Cube(), material)
				change(m, material, x)
				made[key] = e.Add(m)
			}
			t.Draw(Draw{ID: extra, Model: made[key], Transform: aside(1)})
		}
	}
	light := func(l asset.Light, change func(*Light, float32)) func(*Tick, float32) {
		return func(t *Tick, x float32) {
			command := Light{ID: extra, Light: l, Transform: downwards}
			change(&command, x)
			t.Light(command)
		}
	}
	view := func(change func(*View, float32)) func(*Tick, float32) {
		return func(t *Tick, x float32) {
			v := View{ID: extra, Transform: asset.At(0, 1, 1), Area: Area{Width: 0.5, Height: 0.5}}
			change(&v, x)
			t.View(v)
		}
	}
	return []spoilable{
		{"a still's size", true, func(_ *Tick, x float32) { y.placed = e.Place(Still{Model: boxes, Transform: sized(x)}) }},
		{"a draw's place", false, draw(aside)},
		{"a draw's rotation", false, draw(func(x float32) asset.Transform { return aside(1).Turned(x, 0) })},
		{"a draw's size", true, draw(sized)},
		{"a copy's place", false, copies(aside)},
		{"a copy's size", true, copies(sized)},
		{"a parent's place", false, children(aside)},
		{"a parent's size", true, children(sized)},
		{"a node's size", true, model(func(m *asset.Model, _ *asset.Material, x float32) { m.Nodes[0].Transform = sized(x) })},
		{"a joint's size", true, model(func(m *asset.Model, _ *asset.Material, x float32) { skinTo(m, sized(x)) })},
		{"a morph's weight", false, model(func(m *asset.Model, _ *asset.Material, x float32) { morphBy(m, x) })},
		{"a base colour", false, model(func(_ *asset.Model, m *asset.Material, x float32) { m.BaseColor[0] = x })},
		{"an emission", false, model(func(_ *asset.Model, m *asset.Material, x float32) { m.Emissive[1] = x })},
		{"a blended roughness", false, model(func(_ *asset.Model, m *asset.Material, x float32) { m.AlphaMode, m.Roughness = asset.Blend, x })},
		{"a bulb's place", false, light(bulb, func(l *Light, x float32) { l.Transform.Position[1] = x })},
		{"a bulb's intensity", true, light(bulb, func(l *Light, x float32) { l.Light.Intensity *= x })},
		{"a spot's cone", false, light(spot, func(l *Light, x float32) { l.Light.OuterCone *= x })},
		{"a spot's size", true, light(spot, func(l *Light, x float32) { l.Transform = downwards.Scaled(x, x, x) })},
		{"a sun's colour", false, light(redSun, func(l *Light, x float32) { l.Light.Color[0] = x })},
		{"a sun's size", true, light(redSun, func(l *Light, x float32) { l.Transform = downwards.Scaled(x, x, x) })},
		{"a camera's place", false, view(func(v *View, x float32) { v.Transform.Position[1] = x })},
		{"a camera's size", true, view(func(v *View, x float32) { v.Transform = v.Transform.Scaled(x, x, x) })},
		{"a camera's lens", false, view(func(v *View, x float32) { v.Camera.FovY = x })},
		{"a view's exposure", false, view(func(v *View, x float32) { v.Exposure = &x })},
		{"a view's compensation", false, view(func(v *View, x float32) { v.Look.ExposureCompensation = x })},
		{"a view's saturation", false, view(func(v *View, x float32) { v.Look.Saturation = &x })},
		{"a projector's size", true, func(t *Tick, x float32) {
			t.Projector(Projector{ID: extra, Transform: sized(2 * x), Projector: redPaint})
		}},
		{emitterPlace, false, func(t *Tick, x float32) { t.Particles(fountain(extra, aside(x), 1)) }},
		{"an emitter's prewarm", false, func(t *Tick, x float32) { t.Particles(fountain(extra, aside(1), x)) }},
		{"a collider's place", false, func(t *Tick, x float32) {
			t.Collider(particles.PlaneCollider(mgl32.Vec3{0, 0.3 * x, 0}, mgl32.Vec3{0, -1, 0}))
		}},
		{"a sky's pixel", false, func(t *Tick, x float32) { t.Sky = skyWith(x) }},
		{"a rectangle", true, func(t *Tick, x float32) { t.Rect(Rect{Size: mgl32.Vec2{9 * x, 9}, Color: white}) }},
	}
}

// skinTo has a model's one mesh follow one joint.
func skinTo(m *asset.Model, joint asset.Transform) {
	mesh := m.Nodes[0].Parts[0].Mesh
	for range mesh.Positions {
		mesh.Influences = append(mesh.Influences, asset.Influence{Weight: 1})
	}
	m.Nodes[0].Skin = &asset.Skin{Joints: []asset.Joint{{Node: 1, JointFromMesh: mgl32.Ident4()}}}
	m.Nodes = append(m.Nodes, asset.Node{Parent: asset.NoParent, Transform: joint})
}

func morphBy(m *asset.Model, weight float32) {
	m.Nodes[0].Parts[0].Mesh.Morphs = []asset.Morph{{Positions: []asset.Offset{{Vertex: 0, By: mgl32.Vec3{0, 0.1, 0}}}}}
	m.Nodes[0].Weights = []float32{weight}
}

func TestBadNumbersSpoilOnlyTheirOwnThing(t *testing.T) {
	nan, infinity := float32(math.NaN()), float32(math.Inf(1))
	for _, gi := range []GI{GIOff, GITraced, GICaptured} {
		t.Run(gi.String(), func(t *testing.T) {
			y := newYard(t, gi)
			// Probes that are lit again come to rest a little differently.
			const noise = 2
			clean := y.with(nil)
			for _, thing := range y.spoilables() {
				at := func(x float32) *image.RGBA { return y.with(func(t *Tick) { thing.add(t, x) }) }
				bad := []float32{nan, infinity}
				if gi != GIOff {
					bad = bad[:1]
				}
				if thing.isSize {
					bad = append(bad, 0)
				}
				for _, x := range bad {
					assert.LessOrEqual(t, apart(clean, at(x)), noise, "%s times %v", thing.name, x)
				}
				assert.LessOrEqual(t, apart(clean, y.with(nil)), noise, "without %s", thing.name)
				if gi != GIOff {
					continue // to wait for the probes each time is slow
				}
				good := at(1)
				assert.Greater(t, apart(clean, good), 10*noise, "%s does not show", thing.name)
				for _, x := range bad {
					spoilt := clean
					if thing.name == emitterPlace {
						spoilt = good // its particles freeze
					}
					assert.LessOrEqual(t, apart(spoilt, at(x)), noise, "%s, once good, times %v", thing.name, x)
					assert.LessOrEqual(t, apart(good, at(1)), noise, "%s, mended after %v", thing.name, x)
				}
				assert.LessOrEqual(t, apart(clean, y.with(nil)), noise, "after %s", thing.name)
			}
		})
	}
}
