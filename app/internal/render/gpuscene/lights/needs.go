package lights

// Needs is a set of the costly parts of shading.
type Needs uint8

// The parts that shading can do without.
const (
	NeedsShadows Needs = 1 << iota
	NeedsProbes

	AllNeeds = NeedsShadows | NeedsProbes
)

// Needs returns what the lights and probes have needed so far. It never shrinks, so a shader that
// follows it is compiled again twice at most: with the first shadow and with the first probe, in
// frames that compile those systems' own passes too.
func (t *Table) Needs() Needs { return t.needs }
