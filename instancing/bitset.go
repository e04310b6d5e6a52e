package instancing

// bitSet has a word for each page of slots, up to the last that has a bit.
type bitSet []uint64

func (b *bitSet) add(slot uint32) { b.addPage(slot/pageSize, 1<<(slot%pageSize)) }

func (b *bitSet) addPage(page uint32, bits uint64) {
	if missing := int(page) + 1 - len(*b); missing > 0 {
		*b = append(*b, make([]uint64, missing)...)
	}
	(*b)[page] |= bits
}

func (b bitSet) page(page int) uint64 {
	if page >= len(b) {
		return 0
	}
	return b[page]
}
