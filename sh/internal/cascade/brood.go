package cascade

import "github.com/sconce3d/sconce/sh/internal/lattice"

// brood is a cascade's young probes: those that came into it lately, and have yet to cast all their rays.
type brood struct {
	// turns has each probe's next turn, which counts from 1, or 0 if it is not young.
	turns [Probes]uint8
	// Those that have had no turn are unborn, and count as young too.
	young, unborn int
	next          int
}

func (b *brood) bear(probe int) {
	if b.turns[probe] == 0 {
		b.young++
	}
	if b.turns[probe] != 1 {
		b.unborn++
	}
	b.turns[probe] = 1
}

// Young reports whether a probe is relit by turns, and so is left out of sweeps.
func (b *brood) Young(probe int) bool { return b.turns[probe] != 0 }

// List appends entries for the unborn, or else for the other young, until a batch has a length. First
// is the number that the cascade's first probe has among all.
func (b *brood) List(batch []uint32, length, first int, unborn bool) []uint32 {
	if b.young == 0 || unborn && b.unborn == 0 {
		return batch
	}
	for i := 0; i < Probes && len(batch) < length; i++ {
		if turn := b.turns[b.next]; turn != 0 && (turn == 1) == unborn {
			batch = append(batch, uint32(first+b.next)|uint32(turn)<<lattice.TurnShift)
		}
		b.next = (b.next + 1) % Probes
	}
	return batch
}

// Relit notes that a young probe has had its turn.
func (b *brood) Relit(probe int) {
	if b.turns[probe] == 1 {
		b.unborn--
	}
	if b.turns[probe]++; b.turns[probe] > Turns {
		b.turns[probe], b.young = 0, b.young-1
	}
}
