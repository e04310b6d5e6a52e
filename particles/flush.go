package particles

import "unsafe"

// Changes is one frame's work for a back end: the arrays that [SimulationShader] reads. It is valid
// until the pool next changes. Their layout is private: pass the bytes on as they are.
type Changes struct {
	// Kinds is nil if it has not changed. The others always have their full contents.
	Kinds, Emitters, Runs, Colliders []byte
	// Pages has the changes to the page table, which maps each page of slots to its emitter.
	Pages []Patch
	// ColliderCount is the number of colliders.
	ColliderCount int
}

// A Patch is bytes to write at an offset.
type Patch struct {
	Offset int
	Bytes  []byte
}

// pageStride is the bytes of an entry in the table of owners.
const pageStride = int(unsafe.Sizeof(page{}))

// StorageBytes returns the sizes of a back end's two fixed-size buffers: the particles' states, and the page table.
func (p *Pool) StorageBytes() (states, pages int) {
	return p.Capacity() * stateSize, len(p.pages) * pageStride
}

// Flush calls apply with the last Update's work, unless it was already flushed. If apply fails, or an Update is never
// flushed, the next Update resimulates every effect. Do not call Flush if you use particlesgpu.
func (p *Pool) Flush(apply func(Changes) error) error {
	if !p.unflushed {
		return nil
	}
	p.patches = p.patches[:0]
	for _, dirty := range p.dirtyPages {
		p.patches = append(p.patches, Patch{dirty.First * pageStride, bytesOf(p.pages[dirty.First:dirty.End()])})
	}
	changes := Changes{
		Emitters: bytesOf(p.emitters), Runs: bytesOf(p.runs), Pages: p.patches,
		Colliders: bytesOf(p.colliders), ColliderCount: len(p.colliders),
	}
	if p.newKinds {
		changes.Kinds = bytesOf(p.kinds)
	}
	if err := apply(changes); err != nil {
		return err
	}
	p.unflushed, p.newKinds, p.dirtyPages = false, false, p.dirtyPages[:0]
	return nil
}

func bytesOf[T any](values []T) []byte {
	var one T
	return unsafe.Slice((*byte)(unsafe.Pointer(unsafe.SliceData(values))), len(values)*int(unsafe.Sizeof(one)))
}
