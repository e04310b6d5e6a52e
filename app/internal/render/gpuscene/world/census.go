package world

import (
	"github.com/sconce3d/sconce/app/internal/render/gpuscene/material"
	"github.com/sconce3d/sconce/decalfx"
	"github.com/sconce3d/sconce/instancing"
)

// census counts the pieces of each kind, to answer without looking at them.
type census map[kind]int

type kind struct {
	layers uint32
	margin float32
	// altered says that effects can change where the piece is solid.
	altered                 bool
	strokes, unlit          bool
	blended, fading, glossy bool
	features                material.Features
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
	return kind{p.layers, p.shaping.Margin, v.Shaped() || v.Fading(), v.Strokes(), v.Unlit(), v.Blended() || v.Fading(), v.Fading(), p.glossy, p.features}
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

// HasBlends reports whether any piece is blended, or may be where an effect fades it.
func (w *World) HasBlends() bool { return w.census.has(func(k kind) bool { return k.blended }) }

// NeedsProbes reports whether any piece takes light that no ray from a pixel finds: it is blended, or lit from behind.
func (w *World) NeedsProbes() bool {
	return w.census.has(func(k kind) bool { return k.blended && !k.unlit || k.features&material.Translucent != 0 })
}

// SolidFeatures returns those of the pieces that are drawn into the G-buffer.
func (w *World) SolidFeatures() material.Features {
	return w.census.features(func(k kind) bool { return !k.blended || k.fading })
}

// BlendedFeatures returns those of the pieces that are drawn over it.
func (w *World) BlendedFeatures() material.Features {
	return w.census.features(func(k kind) bool { return k.blended })
}

func (c census) features(wanted func(kind) bool) (all material.Features) {
	for k := range c {
		if wanted(k) {
			all |= k.features
		}
	}
	return all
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
