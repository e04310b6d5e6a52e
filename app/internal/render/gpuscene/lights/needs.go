package lights

import (
	"github.com/go-gl/mathgl/mgl32"

	"github.com/sconce3d/sconce/app/asset"
)

// Needs is a set of the costly parts of shading.
type Needs uint8

// The parts that shading can do without.
const (
	NeedsSunShadows Needs = 1 << iota
	NeedsLampShadows
	NeedsProbes
	NeedsSizedSuns
	NeedsSizedLamps
	// These three go by the materials and the air, so no table has them.
	NeedsLayers
	NeedsGlass
	NeedsFog

	// NeedsShadows are those of both kinds of light.
	NeedsShadows = NeedsSunShadows | NeedsLampShadows
	// AllNeeds are those that any shader may have. Sized lights are only for shaders that follow [Table.Needs],
	// as lamps' shapes are there only once it has them; in other shaders a light shines from its centre.
	AllNeeds = NeedsShadows | NeedsProbes
)

// Needs returns what the lights and probes have needed so far. It never shrinks, so a shader that
// follows it is compiled again once for each part at most.
func (t *Table) Needs() Needs { return t.needs }

// NeedsOf returns what a light needs.
func NeedsOf(light *asset.Light) (needs Needs) {
	if shapeOf(light, mgl32.Ident4()).Kind != noOutline {
		needs |= NeedsSizedLamps
	}
	shadows := NeedsLampShadows
	if light.Kind == asset.Directional {
		if shadows = NeedsSunShadows; sunSine(light) > 0 {
			needs |= NeedsSizedSuns
		}
	}
	if !light.NoShadow {
		needs |= shadows
	}
	return needs
}

// Expect takes on needs before any light has them.
func (t *Table) Expect(needs Needs) {
	if t.needs |= needs; needs&NeedsSizedLamps != 0 && t.lamps.shapes == nil {
		t.lamps.shapes = make([]shape, max(len(t.lamps.records.Items), 1))
	}
}
