package asset

import (
	"math"

	"github.com/go-gl/mathgl/mgl32"
)

// subject is what channels animate other than transforms: one poser's copy of a material, or of a node's visibility,
// light and camera.
type subject struct {
	visible float32
	light   Light
	camera  Camera

	material         *Material
	emissive         mgl32.Vec3
	emissiveStrength float32
	maps             []*mapTerms
}

// subjectKey has a material or a node.
type subjectKey struct {
	material *Material
	node     int
}

func (c *Channel) subjectKey() subjectKey {
	if c.Property.ofMaterial() {
		return subjectKey{c.Material, none}
	}
	return subjectKey{node: c.Node}
}

func newSubject(m *Model, key subjectKey) *subject {
	if key.material != nil {
		return &subject{material: new(*key.material), emissive: key.material.Emissive, emissiveStrength: 1}
	}
	node, s := &m.Nodes[key.node], &subject{}
	if !node.Hidden {
		s.visible = 1
	}
	if node.Light != nil {
		s.light = *node.Light
	}
	if node.Camera != nil {
		s.camera = *node.Camera
	}
	return s
}

// numbers returns the fields that a channel writes.
func (s *subject) numbers(c *Channel) []float32 {
	if !c.Property.ofMap() {
		return c.Property.in(s)
	}
	terms := s.termsOf(c.Map(s.material))
	return [...][]float32{terms.offset[:], terms.rotation[:], terms.scale[:]}[c.Property-MapOffset]
}

// multiply works out the fields of the material that are products.
func (s *subject) multiply() {
	if s.material == nil {
		return
	}
	for k, x := range s.emissive {
		s.material.Emissive[k] = min(x*s.emissiveStrength, math.MaxFloat32)
	}
	for _, t := range s.maps {
		t.product = mgl32.Translate2D(t.offset.Elem()).Mul3(mgl32.HomogRotate2D(-t.rotation[0])).Mul3(mgl32.Scale2D(t.scale.Elem()))
	}
}

// mapTerms is a map's transform, taken apart.
type mapTerms struct {
	offset, scale mgl32.Vec2
	rotation      [1]float32
	product       mgl32.Mat3
}

// termsOf gives one of the material's maps a transform of its own, the first time.
func (s *subject) termsOf(m *Map) *mapTerms {
	for _, t := range s.maps {
		if m.Transform == &t.product {
			return t
		}
	}
	t := &mapTerms{product: mgl32.Ident3()}
	if m.Transform != nil {
		t.product = *m.Transform
	}
	u, v := t.product.Col(0).Vec2(), t.product.Col(1).Vec2()
	t.offset, t.rotation[0] = t.product.Col(2).Vec2(), -float32(math.Atan2(float64(u[1]), float64(u[0])))
	t.scale = mgl32.Vec2{u.Len(), mgl32.Rotate2D(t.rotation[0]).Mul2x1(v)[1]}
	m.Transform, s.maps = &t.product, append(s.maps, t)
	return t
}
