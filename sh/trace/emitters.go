package trace

import (
	"maps"
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl32"
)

// emitters are the instances that emit. A shader picks one by power, and then one of its triangles.
type emitters struct {
	records      map[uint32]emitter // by slot
	stale        bool
	choices      span
	inversePower float32
}

type emitter struct {
	cells span
	power float64
}

// glow is how a mesh emits with a material, before any transform.
type glow struct {
	choices span
	// powers add up to the whole, and say how much of it comes from area that faces along each axis.
	powers [3]float64
}

func (b *builder) addEmitter(slot uint32, part *placed) {
	g, m := b.glowOf(part), &part.transform
	was := b.emitters.records[slot]
	e := emitter{cells: was.cells}
	for axis, power := range g.powers {
		e.power += power * m.cofactor(axis).length()
	}
	if !(e.power > 1e-30 && e.power < 1e30) {
		b.dropEmitter(slot)
		return
	}
	// The list of them all stays as it is while one only moves and turns.
	if math.Abs(e.power-was.power) < e.power/64 {
		e.power = was.power
	}
	r := emitterRecord{Choices: g.choices.at, Count: g.choices.length, Power: float32(e.power), Volume: float32(math.Abs(m.det())), Traits: part.traits()}
	r.Look, r.Corners = b.storeLook(part)
	for i, centre := range part.centre(b.origin) {
		r.Rows[i] = mgl32.Vec4{m[0][i], m[1][i], m[2][i], centre}
	}
	store(&b.heap, &e.cells, r)
	b.emitters.records[slot], b.emitters.stale = e, b.emitters.stale || e != was
}

func (b *builder) dropEmitter(slot uint32) {
	if e, ok := b.emitters.records[slot]; ok {
		b.heap.free(&e.cells)
		delete(b.emitters.records, slot)
		b.emitters.stale = true
	}
}

func (b *builder) listEmitters() {
	e := &b.emitters
	if !e.stale {
		return
	}
	choices, powers := make([]choiceRecord, len(e.records)), make([]float64, len(e.records))
	for i, slot := range slices.Sorted(maps.Keys(e.records)) {
		choices[i].Chosen, powers[i] = e.records[slot].cells.at, e.records[slot].power
	}
	e.stale, e.inversePower = false, float32(apportion(choices, powers))
	store(&b.heap, &e.choices, choices...)
}

// apportion shares the 32-bit numbers among choices by their weights, and returns one over their sum, or 0.
func apportion(choices []choiceRecord, weights []float64) float64 {
	var whole, sum float64
	for _, weight := range weights {
		whole += weight
	}
	if whole == 0 {
		return 0
	}
	for i, weight := range weights {
		c := &choices[i]
		c.Start, c.Chance = uint32(sum/whole*math.MaxUint32), float32(weight/whole)
		sum += weight
		c.End = uint32(sum / whole * math.MaxUint32)
	}
	return 1 / whole
}

func (b *builder) glowOf(part *placed) *glow {
	s, p := b.shapes[part.mesh], b.paintOf(part.material)
	if g := s.glows[part.material]; g != nil {
		return g
	}
	if s.glows == nil {
		s.glows = map[*material]*glow{}
	}
	if p.glows == nil {
		p.glows = map[*mesh]bool{}
	}
	g := &glow{}
	s.glows[part.material], p.glows[part.mesh] = g, true

	b.treeOf(part.mesh)
	look, corners := b.storeLook(part)
	choices, powers := make([]choiceRecord, part.Triangles()), make([]float64, part.Triangles())
	for at := s.triangles; at < s.tree.at+s.tree.length; at += cellsOf[facet]() {
		t := read[triangleRecord](&b.heap.View, at)
		ab, ac := t.B.Sub(t.A), t.C.Sub(t.A)
		across := widen(&ab).cross(widen(&ac))
		if length := across.length(); length > 0 {
			power := length / 2 * b.brightness(&part.material.Material, spot{look: look, corners: corners, index: t.Index})
			choices[t.Index].Chosen, powers[t.Index] = at, power
			for axis, share := range [...]float64{across.x / length, across.y / length, across.z / length} {
				g.powers[axis] += power * share * share
			}
		}
	}
	apportion(choices, powers)
	store(&b.heap, &g.choices, choices...)
	return g
}

// brightness returns about the mean that a triangle emits, over its channels and sides. It is never 0,
// in case the samples miss a bright speck.
func (b *builder) brightness(m *Material, at spot) float64 {
	const samples, least = 16, 1.0 / 256
	sum := func(c mgl32.Vec3) float64 { return float64(c[0]) + float64(c[1]) + float64(c[2]) }
	mean := sum(m.glow())
	if at.corners != 0 {
		mean *= least
		for i := range samples {
			root, turn := math.Sqrt((float64(i)+0.5)/samples), math.Mod(float64(i)*math.Phi, 1)
			at.weights = mgl32.Vec3{float32(1 - root), float32(root * turn), float32(root * (1 - turn))}
			if surface, solid := at.surface(&b.heap.View); solid {
				mean += sum(surface.Emission) / samples
			}
		}
	}
	return mean * float64(1+bit(m.DoubleSided))
}

func (b *builder) dropGlow(mesh *mesh, material *material) {
	b.heap.free(&b.shapes[mesh].glows[material].choices)
	delete(b.shapes[mesh].glows, material)
	delete(b.paints[material].glows, mesh)
}
