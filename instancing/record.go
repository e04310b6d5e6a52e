package instancing

// record mirrors InstancingInstance. One that cannot be drawn has zero rows and no layers.
type record struct {
	rows   affine
	data   [2]uint32
	layers uint32
	mesh   uint32 // the index of its mesh or of its LOD, and the bits below
}

const (
	mirroredBit uint32 = 1 << 31
	// With lodBit the low lodBits are a LOD. The eight above them count the slot's occupants,
	// so that none inherits the level of the last.
	lodBit  uint32 = 1 << 30
	lodBits        = 22
)

func lodWord(id LODID, h InstanceID) uint32 {
	return lodBit | uint32(uint8(h.generation/2))<<lodBits | id.index
}

func (r *record) mirrored() bool { return r.mesh&mirroredBit != 0 }

// lod returns 0 for a plain mesh.
func (r *record) lod() uint32 {
	if r.mesh&lodBit == 0 {
		return 0
	}
	return r.mesh & maxLODs
}

// member is an instance at one of its levels: the level above levelShift, and the slot below.
type member uint32

const levelShift = 24

func newMember(slot uint32, level int) member { return member(slot) | member(level)<<levelShift }

func (m member) slot() uint32 { return uint32(m) % (1 << levelShift) }

func (m member) level() int { return int(m >> levelShift) }
