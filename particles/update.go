package particles

import (
	"errors"
	"fmt"
	"slices"

	"github.com/sconce3d/sconce/gpu/span"
	"github.com/sconce3d/sconce/particles/internal/paging"
)

// An instance is what the pool remembers of an effect.
type instance struct {
	id, began uint64
	system    *system // nil if it is unknown
	emitters  []*Live // nil where the pool had no room
	frame     uint64  // the last in which it was named
	reported  fault

	placed          bool // its emitters have been advanced to the values below
	pose            pose
	jumped          uint64
	time, spawnTime float64
	clock           float64 // as in a stride
}

// A fault is a set of problems, each of which is reported once for an instance.
type fault uint64

const (
	unknownSystem fault = 1 << iota
	namedTwice
	notFinite
	noRoom // and the bits above, one for each emitter
)

func (in *instance) first(f fault) bool {
	isNew := in.reported&f == 0
	in.reported |= f
	return isNew
}

// Update sets the effects for this frame. Call it once a frame, before the back end simulates. An effect that is no
// longer listed frees its storage. One that is new, or whose time has gone backwards, is simulated up to its time in
// this one frame, as if it had always been at its current position.
//
// The error joins the problems that are new in this frame. It is not fatal: all other effects are still updated. An
// emitter that does not fit ([ErrPoolFull]) starts when there is room. An effect with a NaN or an infinity is frozen
// until its numbers are finite.
func (p *Pool) Update(effects []Effect) error {
	p.frame++
	p.started, p.ended, p.runs = p.started[:0], p.ended[:0], p.runs[:0]
	p.matches = slices.Grow(p.matches[:0], len(effects))[:len(effects)]
	for i := range effects {
		e := &effects[i]
		in := p.matches[i] // effects mostly keep their order
		if in == nil || in.id != e.ID || in.frame != p.frame-1 {
			in = p.instances[e.ID]
		}
		if in != nil && in.frame != p.frame && in.began == e.began && p.isSystem(in.system, e.System) {
			in.frame = p.frame
		} else {
			in = nil
		}
		p.matches[i] = in
	}
	p.endUnnamed()

	var errs []error
	for i, in := range p.matches {
		e := &effects[i]
		if in == nil {
			if twin := p.instances[e.ID]; twin != nil {
				if twin.first(namedTwice) {
					errs = append(errs, fmt.Errorf("particles: effect %d is named twice; only one plays", e.ID))
				}
				continue
			}
			in = p.begin(e)
		}
		errs = p.reserve(in, e, errs)
		if !p.advance(in, e) && in.first(notFinite) {
			errs = append(errs, fmt.Errorf("particles: effect %d: its offset, rotation or time is not finite, or is out of range", e.ID))
		}
	}
	p.unflushed = true
	return errors.Join(errs...)
}

// isSystem reports whether s, which may be nil, is what the pool has for a GUID.
func (p *Pool) isSystem(s *system, guid GUID) bool {
	if s == nil {
		return p.systems[guid] == nil
	}
	return !s.removed && s.guid == guid
}

func (p *Pool) begin(e *Effect) *instance {
	in := &instance{id: e.ID, began: e.began, system: p.systems[e.System], frame: p.frame}
	if in.system != nil {
		in.emitters = make([]*Live, len(in.system.kinds))
	}
	p.instances[e.ID] = in
	p.order = append(p.order, in)
	return in
}

func (p *Pool) endUnnamed() {
	p.order = slices.DeleteFunc(p.order, func(in *instance) bool {
		if in.frame == p.frame {
			return false
		}
		delete(p.instances, in.id)
		for _, l := range in.emitters {
			if l != nil {
				p.takenPages.Free(l.pages)
				p.setPages(l.pages, page{emitter: none})
				p.freeRecords = append(p.freeRecords, l.record)
				p.ended, l.ended = append(p.ended, l), true
			}
		}
		return true
	})
	if len(p.ended) == 0 {
		return
	}
	p.live = slices.DeleteFunc(p.live, (*Live).Ended)
	// The lowest are used first and the highest dropped, so the upload shrinks after a crowd.
	slices.SortFunc(p.freeRecords, func(a, b int) int { return b - a })
	unused := 0
	for unused < len(p.freeRecords) && p.freeRecords[unused] == len(p.emitters)-1-unused {
		unused++
	}
	p.emitters, p.freeRecords = p.emitters[:len(p.emitters)-unused], slices.Delete(p.freeRecords, 0, unused)
}

// reserve gives storage to those of an instance's emitters that have none, and appends new problems to errs.
func (p *Pool) reserve(in *instance, e *Effect, errs []error) []error {
	if in.system == nil && in.first(unknownSystem) {
		return append(errs, fmt.Errorf("particles: effect %d: %w: %s", e.ID, ErrUnknownSystem, e.System))
	}
	for i, l := range in.emitters {
		if l != nil {
			continue
		}
		k := &in.system.kinds[i]
		pages := p.takenPages.Take(max(pagesFor(k.capacity), 1))
		if pages.End() > len(p.pages) {
			p.takenPages.Free(pages)
			if in.first(noRoom << i) {
				errs = append(errs, fmt.Errorf("particles: effect %d: %w: emitter %d of %s needs %d slots in a row, of %d in all",
					e.ID, ErrPoolFull, i, in.system.label, k.capacity, p.Capacity()))
			}
			continue
		}
		l = &Live{
			ID: e.ID, System: e.System, Index: i, Emitter: &k.Emitter, Kind: in.system.records.First + i,
			First: pages.First * paging.Size, Count: k.capacity,
			kind: k, pages: pages, record: p.takeRecord(),
		}
		p.setPages(pages, page{uint32(l.record), uint32(l.Kind), uint32(l.First), seedOf(in.system.seed, e.ID, i)})
		in.emitters[i], p.live, p.started = l, append(p.live, l), append(p.started, l)
	}
	return errs
}

func (p *Pool) takeRecord() int {
	if len(p.freeRecords) == 0 {
		p.freeRecords = append(p.freeRecords, len(p.emitters))
		p.emitters = append(p.emitters, emitterRecord{})
	}
	last := len(p.freeRecords) - 1
	record := p.freeRecords[last]
	p.freeRecords, p.emitters[record] = p.freeRecords[:last], emitterRecord{}
	return record
}

func (p *Pool) setPages(pages span.Span, to page) {
	for i := range pages.Count {
		p.pages[pages.First+i] = to
	}
	if last := len(p.dirtyPages) - 1; last >= 0 && p.dirtyPages[last].End() == pages.First {
		p.dirtyPages[last].Count += pages.Count
	} else {
		p.dirtyPages = append(p.dirtyPages, pages)
	}
}
