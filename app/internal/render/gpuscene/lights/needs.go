package lights

// Needs is a set of the costly parts of shading.
type Needs uint8

// The parts that shading can do without.
const (
	NeedsShadows Needs = 1 << iota
	NeedsProbes
	NeedsSizedSuns
	NeedsSizedLamps
	// These three go by the materials and the air, so no table has them.
	NeedsLayers
	NeedsGlass
	NeedsFog

	// SizeNeeds are for shaders that follow [Table.Needs]: lamps' shapes are there only once it has them.
	// Without these, a light shines from its centre.
	SizeNeeds = NeedsSizedSuns | NeedsSizedLamps
	// AllNeeds are the rest, which any shader may have.
	AllNeeds = NeedsShadows | NeedsProbes
)

// Needs returns what the lights and probes have needed so far. It never shrinks, so a shader that
// follows it is compiled again once for each part at most.
func (t *Table) Needs() Needs { return t.needs }
