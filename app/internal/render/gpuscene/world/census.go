package world

import (
	"github.com/sconce3d/sconce/decalfx"
	"github.com/sconce3d/sconce/instancing"
)

// census counts the pieces of each kind, to answer without looking at them.
type census map[kind]int

type kind struct {
	layers uint32
	margin float32
	// altered says that effects can change where the piece is solid.
	altered         bool
	strokes, unlit  bool
	blended, glossy bool
}

func (w *World) enrol(p *piece) {
	w.census[p.kind()]++
	if p.variant.Shaped() {
		p.shapedSlot = w.shaped.Add(p)
	}
}

func (w *World) strike(p *piece) {
	if w.census[p.kind()]--; w.census[p.kind()] == 0 {
		delete(w.census, p.kind())
	}
	if p.variant.Shaped() {
		w.shaped.Remove(p.shapedSlot)
	}
}

func (p *piece) kind() kind {
	v := p.variant
	return kind{p.layers, p.shaping.Margin, v.Shaped() || v.Fading(), v.Strokes(), v.Unlit(), v.Blended() || v.Fading(), p.glossy}
}

func (p *piece) shaped() bool { return p.casts && p.variant.Shaped() }

// AllIn reports whether every piece has one of some layers.
func (w *World) AllIn(layers decalfx.Layers) bool {
	return !w.census.has(func(k kind) bool { return k.layers&uint32(layers) == 0 })
}

func (c census) has(wanted func(kind) bool) bool {
	for k := range c {
		if wanted(k) {
			return true
		}
	}
	return false
}

// HasUnlit reports whether any piece has an unlit material.
func (w *World) HasUnlit() bool { return w.census.has(func(k kind) bool { return k.unlit }) }

// HasLitBlends reports whether any piece is blended and takes light.
func (w *World) HasLitBlends() bool {
	return w.census.has(func(k kind) bool { return k.blended && !k.unlit })
}

// HasGlossyBlends reports whether any piece is blended and can reflect its surroundings.
func (w *World) HasGlossyBlends() bool {
	return w.census.has(func(k kind) bool { return k.blended && k.glossy })
}

// HasGloss reports whether any piece can reflect its surroundings.
func (w *World) HasGloss() bool { return w.census.has(func(k kind) bool { return k.glossy }) }

// Altered reports whether effects can change the depth that a view of the world has.
func (w *World) Altered() bool {
	return w.census.has(func(k kind) bool { return k.altered })
}

// Margin returns how far an effect may move any vertex, in metres.
func (w *World) Margin() (margin float32) {
	for k := range w.census {
		margin = max(margin, k.margin)
	}
	return margin
}

// HasStrokes reports whether any piece is lines or points, which reach beyond their bounds on the screen.
func (w *World) HasStrokes() bool {
	return w.census.has(func(k kind) bool { return k.strokes })
}

// Widen returns a volume that also keeps every instance which an effect could move into it. The
// instances' own bounds cannot grow, as they belong to meshes that other materials share.
func (w *World) Widen(volume instancing.View) instancing.View {
	margin := w.Margin()
	for i, plane := range volume.Frustum {
		volume.Frustum[i][3] += margin * plane.Vec3().Len()
	}
	return volume
}
