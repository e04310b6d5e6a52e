package instancing

import (
	"runtime"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/sconce3d/sconce/gpu/parallel"
)

// crowdShare is the fewest instances that are worth a core's waking.
const crowdShare = 4096

// crowd is what MoveAll reuses to move instances on several cores.
type crowd struct {
	named  []uint64 // a bit a slot
	shares []Moves
}

// moveCrowd moves live instances, unless they are few or one is named twice.
func (s *Scene) moveCrowd(handles []InstanceID, worldFromMesh []mgl32.Mat4) (moved bool) {
	c, shares := &s.crowd, len(handles)/crowdShare
	if shares < 2 || runtime.GOMAXPROCS(0) < 2 || !c.distinct(handles, len(s.records.rows)) {
		return false
	}
	c.shares = append(c.shares, make([]Moves, max(shares-len(c.shares), 0))...)
	parallel.Each(shares, shares, func(share int) {
		moves := c.shares[share] // a copy, which shares no cache line with another core's
		for i := len(handles) * share / shares; i < len(handles)*(share+1)/shares; i++ {
			s.BeginMove(&moves, handles[i], &worldFromMesh[i])
		}
		c.shares[share] = moves
	})
	for share := range shares {
		_ = s.FinishMoves(&c.shares[share]) // no handle is stale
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
