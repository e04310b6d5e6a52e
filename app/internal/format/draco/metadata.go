package draco

// skipMetadata passes over trees of named values: one for some attributes, and one for the whole.
func (r *reader) skipMetadata() {
	skipTree := func() {
		for pending := int64(1); r.err == nil; {
			for entries := r.count(); entries > 0 && r.err == nil; entries-- {
				r.bytes(int(r.byte()))
				r.block()
			}
			if pending += int64(r.count()) - 1; pending == 0 {
				return
			}
			r.bytes(int(r.byte())) // the next branch's name
		}
	}
	for attributes := r.count(); attributes > 0 && r.err == nil; attributes-- {
		r.varint()
		skipTree()
	}
	skipTree()
}
