package instancing

import (
	"github.com/go-gl/mathgl/mgl32"
)

// Moves lets several goroutines move a scene's instances at once. Each goroutine needs its own Moves, and no two may
// move the same instance. Meanwhile nothing else may use the scene. The zero value is empty.
type Moves struct {
	pages     []movedPage
	postponed []postponedMove
}

// movedPage has a bit for each of some neighbouring slots whose record was rewritten.
type movedPage struct {
	number uint32
	bits   uint64
}

// postponedMove changes more than its own record, or is of a stale handle.
type postponedMove struct {
	handle        InstanceID
	worldFromMesh mgl32.Mat4
}

// BeginMove is the part of [Scene.Move] that may run concurrently. Call it at most once per instance, and then call
// [Scene.FinishMoves].
func (s *Scene) BeginMove(m *Moves, h InstanceID, worldFromMesh *mgl32.Mat4) {
	result := postponed
	if s.instances.find(h.ref) != nil {
		result = s.records.rows[h.index].rewrite(worldFromMesh)
	}
	switch page, bit := h.index/pageSize, uint64(1)<<(h.index%pageSize); {
	case result == unchanged:
	case result == postponed:
		m.postponed = append(m.postponed, postponedMove{h, *worldFromMesh})
	case len(m.pages) > 0 && m.pages[len(m.pages)-1].number == page:
		m.pages[len(m.pages)-1].bits |= bit
	default:
		m.pages = append(m.pages, movedPage{page, bit})
	}
}

// FinishMoves applies and empties m. Call it after all calls of [Scene.BeginMove] have returned. It skips any stale
// handles, and returns [ErrStaleHandle] if there were some.
func (s *Scene) FinishMoves(m *Moves) (err error) {
	for _, page := range m.pages {
		s.records.stale[page.number] |= page.bits
		s.records.changed = true
	}
	for i := range m.postponed {
		if failure := s.Move(m.postponed[i].handle, m.postponed[i].worldFromMesh); failure != nil {
			err = failure
		}
	}
	m.pages, m.postponed = m.pages[:0], m.postponed[:0]
	return err
}

type outcome uint8

const (
	unchanged outcome = iota
	rewritten
	postponed // it changes more than its own rows
)

// rewrite touches nothing but the record.
func (r *record) rewrite(worldFromMesh *mgl32.Mat4) outcome {
	switch drawable, mirrored := classify(worldFromMesh); {
	case !drawable || mirrored != r.mirrored() || r.layers == 0:
		return postponed
	case r.rows.is(worldFromMesh):
		return unchanged
	}
	r.rows.set(worldFromMesh)
	return rewritten
}
