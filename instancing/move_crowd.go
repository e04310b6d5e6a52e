package instancing

import (
	"runtime"
	"slices"
	"sync"

	"github.com/go-gl/mathgl/mgl32"
)

// crowdShare is the fewest instances that are worth a core's waking.
const crowdShare = 4096

// crowd is what MoveAll reuses to move instances on several cores.
type crowd struct {
	named    []uint64 // a bit a slot
	outcomes []outcome
}

type outcome uint8

const (
	unchanged outcome = iota
	rewritten
	postponed // it changes more than its own rows
)

// moveCrowd moves live instances, unless they are few or one is named twice.
func (s *Scene) moveCrowd(handles []InstanceID, worldFromMesh []mgl32.Mat4) (moved bool) {
	c, shares := &s.crowd, min(len(handles)/crowdShare, runtime.GOMAXPROCS(0))
	if shares < 2 || !c.distinct(handles, len(s.records.rows)) {
		return false
	}
	c.outcomes = slices.Grow(c.outcomes[:0], len(handles))[:len(handles)]
	var workers sync.WaitGroup
	for share := range shares {
		workers.Go(func() {
			for i := len(handles) * share / shares; i < len(handles)*(share+1)/shares; i++ {
				c.outcomes[i] = s.records.rows[handles[i].index].rewrite(&worldFromMesh[i])
			}
		})
	}
	workers.Wait()
	for i, h := range handles {
		switch c.outcomes[i] {
		case rewritten:
			s.records.edit(int(h.index))
		case postponed:
			s.move(h.index, &worldFromMesh[i])
		}
	}
	return true
}

func (c *crowd) distinct(handles []InstanceID, slots int) bool {
	c.named = append(c.named[:0], make([]uint64, slots/64+1)...)
	for _, h := range handles {
		word, bit := &c.named[h.index>>6], uint64(1)<<(h.index&63)
		if *word&bit != 0 {
			return false
		}
		*word |= bit
	}
	return true
}

// rewrite touches nothing but the record.
func (r *record) rewrite(worldFromMesh *mgl32.Mat4) outcome {
	var rows affine
	rows.set(worldFromMesh)
	switch drawable, mirrored := rows.classify(); {
	case !drawable || mirrored != r.mirrored() || r.layers == 0:
		return postponed
	case rows == r.rows:
		return unchanged
	}
	r.rows = rows
	return rewritten
}
