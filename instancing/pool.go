package instancing

// ref names an entry of a pool. The generation is odd while the entry lives, so zero names nothing.
type ref struct{ index, generation uint32 }

// pool keeps values at stable indices, from 1, and reuses those that are freed.
type pool[T any] struct {
	entries []entry[T]
	free    []uint32
	live    int
}

type entry[T any] struct {
	value      T
	generation uint32
}

func (p *pool[T]) add(value T) ref {
	index := uint32(max(len(p.entries), 1))
	if last := len(p.free) - 1; last >= 0 {
		index, p.free = p.free[last], p.free[:last]
	}
	for int(index) >= len(p.entries) {
		p.entries = extend(p.entries)
	}
	p.entries[index].value = value
	p.entries[index].generation++
	p.live++
	return p.ref(index)
}

// find returns nil if r is stale.
func (p *pool[T]) find(r ref) *T {
	if r.generation%2 == 0 || int(r.index) >= len(p.entries) || p.entries[r.index].generation != r.generation {
		return nil
	}
	return p.at(r.index)
}

func (p *pool[T]) at(index uint32) *T { return &p.entries[index].value }

func (p *pool[T]) ref(index uint32) ref { return ref{index, p.entries[index].generation} }

func (p *pool[T]) remove(r ref) {
	p.entries[r.index] = entry[T]{generation: r.generation + 1}
	p.live--
	// An index whose generations have run out is retired, or its oldest handles would work again.
	if r.generation+1 != 0 {
		p.free = append(p.free, r.index)
	}
}
