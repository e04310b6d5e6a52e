package particles

import (
	"cmp"
	"errors"
	"fmt"
	"slices"

	"github.com/sconce3d/sconce/gpu/span"
	"github.com/sconce3d/sconce/particles/internal/paging"
)

// Errors that [Pool.Update] wraps.
var (
	ErrPoolFull      = errors.New("the pool is full")
	ErrUnknownSystem = errors.New("no such system")
)

// Config sizes a pool. The zero value is ready to use.
type Config struct {
	// Slots is room for that many particles, of 32 bytes each. It is rounded up to whole
	// pages, and is at most MaxSlots. Default: 1,048,576.
	Slots int
}

// A Pool is the renderer's side of all effects: their systems, their share of the storage, and what
// each frame must simulate. The particles themselves are with its one back end, which is a
// particlesgpu.Simulator or a [Reference]. It is not safe for concurrent use.
type Pool struct {
	systems   map[GUID]*system
	instances map[uint64]*instance
	order     []*instance // oldest first
	colliders []Collider

	live, started, ended []*Live
	frame                uint64
	matches              []*instance // of each effect in the last Update

	kinds       []kindRecord
	pages       []page
	emitters    []emitterRecord
	runs        []run
	takenKinds  span.Allocator
	takenPages  span.Allocator
	freeRecords []int // of emitters

	newKinds   bool
	dirtyPages []span.Span
	patches    []Patch
	unflushed  bool // the last Update's work has not reached the back end
}

type system struct {
	guid    GUID
	removed bool
	seed    uint32
	label   string
	kinds   []kind
	records span.Span
}

// A kind is an emitter of a system, and what follows from it.
type kind struct {
	Emitter
	capacity int
	reach    reach
	// These spare each instance a division in each frame.
	interval, erasPerSecond float64
}

// NewPool returns a pool with no systems.
func NewPool(config Config) (*Pool, error) {
	slots := cmp.Or(config.Slots, 1<<20)
	if slots < 0 || slots > MaxSlots {
		return nil, fmt.Errorf("particles: Slots is %d, but must be from 0 to %d", slots, MaxSlots)
	}
	return &Pool{
		systems:    map[GUID]*system{},
		instances:  map[uint64]*instance{},
		pages:      slices.Repeat([]page{{emitter: none}}, pagesFor(slots)),
		dirtyPages: []span.Span{{Count: pagesFor(slots)}},
	}, nil
}

func pagesFor(slots int) int { return (slots + paging.Size - 1) / paging.Size }

// SetSystem adds a copy of a system, or replaces the one with the same GUID. The next Update resimulates a replaced
// system's effects, as if they had always used the new one. An invalid system is an error, and changes nothing.
func (p *Pool) SetSystem(s *System) error {
	if err := s.Validate(); err != nil {
		return fmt.Errorf("particles: system %s: %w", cmp.Or(s.Name, s.GUID.String()), err)
	}
	p.RemoveSystem(s.GUID)
	added := &system{guid: s.GUID, seed: s.Seed, label: cmp.Or(s.Name, s.GUID.String())}
	added.records = p.takenKinds.Take(len(s.Emitters))
	p.kinds = append(p.kinds, make([]kindRecord, max(added.records.End()-len(p.kinds), 0))...)
	for i, e := range s.Emitters {
		e = e.WithDefaults()
		e.Bursts, e.ColorOverLife, e.SizeOverLife = slices.Clone(e.Bursts), slices.Clone(e.ColorOverLife), slices.Clone(e.SizeOverLife)
		added.kinds = append(added.kinds, kind{e, e.Capacity(), newReach(&e), 1 / float64(e.Rate), (trailParts - 1) / float64(e.Lifetime.Max)})
		p.kinds[added.records.First+i] = newKindRecord(&e)
	}
	p.systems[s.GUID], p.newKinds = added, true
	return nil
}

// RemoveSystem forgets a system, if the pool has it. Its effects end at the next Update.
func (p *Pool) RemoveSystem(guid GUID) {
	if s := p.systems[guid]; s != nil {
		p.takenKinds.Free(s.records)
		s.removed = true
		delete(p.systems, guid)
	}
}

// Live returns the emitters that hold storage, oldest first. Like the results of Started and Ended,
// the slice is the pool's, and lasts until the next Update.
func (p *Pool) Live() []*Live { return p.live }

// Started returns the emitters that the last Update gave storage.
func (p *Pool) Started() []*Live { return p.started }

// Ended returns the emitters whose storage the last Update took back.
func (p *Pool) Ended() []*Live { return p.ended }

// Capacity returns the pool's size in slots.
func (p *Pool) Capacity() int { return len(p.pages) * paging.Size }

// Slots returns the end of the last live emitter's range: every particle is in a slot below it.
func (p *Pool) Slots() int { return p.takenPages.End() * paging.Size }
