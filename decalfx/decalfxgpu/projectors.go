package decalfxgpu

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/sconce3d/sconce/decalfx"
)

// projectors keeps those of a frame that can be drawn, in the order in which they blend.
type projectors struct {
	now, before []decalfx.Projector
	version     uint64 // counts the changes of now
	leftOut     error  // the first that is wrong

	given []decalfx.Projector // as the host listed them
	keys  []int64             // of order and index, which are quicker to sort than projectors
}

// take reports whether a list draws anything else than the last. The slice that was now stays as it is.
func (ps *projectors) take(all []decalfx.Projector, programs *programs) (changed bool) {
	if ps.leftOut == nil && slices.Equal(all, ps.given) {
		for i := range ps.now {
			if effect := ps.now[i].Source.Effect; effect != nil {
				programs.keep(effect)
			}
		}
		return false
	}
	ps.given = append(ps.given[:0], all...)
	ps.choose(programs)
	slices.Sort(ps.keys)
	ps.now, ps.before = ps.before[:0], ps.now
	for _, key := range ps.keys {
		ps.now = append(ps.now, all[uint32(key)])
	}
	if changed = !slices.Equal(ps.now, ps.before); changed {
		ps.version++
	}
	return changed
}

func (ps *projectors) choose(programs *programs) {
	ps.keys, ps.leftOut = ps.keys[:0], nil
	for i := range ps.given {
		p := &ps.given[i]
		if !p.Present() {
			continue
		}
		if len(ps.keys) == decalfx.MaxProjectors {
			ps.leftOut = cmp.Or(ps.leftOut, fmt.Errorf("decalfx: a frame holds %d projectors; those from %d on are left out", decalfx.MaxProjectors, i))
			return
		}
		if fault := programs.addSource(p.Source.Effect); fault != nil {
			ps.leftOut = cmp.Or(ps.leftOut, fault)
			continue
		}
		ps.keys = append(ps.keys, int64(p.Order)<<32|int64(i))
	}
}
