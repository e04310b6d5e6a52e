package cascade

import "github.com/sconce3d/sconce/sh/internal/lattice"

// warmUp tracks a cascade's young probes: those that have lately scrolled into it, and have yet to cast all their
// rays. They are relit ahead of the sweep, which is the round robin over all probes.
type warmUp struct {
	// turns has the number of each young probe's next relighting, from 1, or 0 if it is not young.
	turns [Probes]uint8
	// young counts them all, and unlit those that have not been relit at all.
	young, unlit int
	next         int
}

func (b *warmUp) reset(probe int) {
	if b.turns[probe] == 0 {
		b.young++
	}
	if b.turns[probe] != 1 {
		b.unlit++
	}
	b.turns[probe] = 1
}

// Young reports whether a probe is still warming up, and so is left out of sweeps.
func (b *warmUp) Young(probe int) bool { return b.turns[probe] != 0 }

// List appends either the unlit probes or the other young ones, until the batch has a length. first is the number of
// the cascade's first probe among all probes.
func (b *warmUp) List(batch []uint32, length, first int, unlit bool) []uint32 {
	if b.young == 0 || unlit && b.unlit == 0 {
		return batch
	}
	for i := 0; i < Probes && len(batch) < length; i++ {
		if turn := b.turns[b.next]; turn != 0 && (turn == 1) == unlit {
			batch = append(batch, uint32(first+b.next)|uint32(turn)<<lattice.TurnShift)
		}
		b.next = (b.next + 1) % Probes
	}
	return batch
}

// Relit notes that a young probe has been relit once more.
func (b *warmUp) Relit(probe int) {
	if b.turns[probe] == 1 {
		b.unlit--
	}
	if b.turns[probe]++; b.turns[probe] > warmUpTurns {
		b.turns[probe], b.young = 0, b.young-1
	}
}
