package shared

// Roster keeps a value for each id for as long as every round names it. The zero value is empty.
// A round that names ids in the order of the round before looks nothing up.
type Roster[K comparable, V any] struct {
	members    map[K]*member[K, V]
	last, this []*member[K, V]
	expected   int // in last
	round      uint64
}

type member[K comparable, V any] struct {
	id    K
	round uint64
	place int // in the list of that round
	value V
}

// Attend returns the id's value, which is the zero value if the id is new.
// It returns nil if this round has named the id already.
func (r *Roster[K, V]) Attend(id K) *V {
	var m *member[K, V]
	if r.expected < len(r.last) && r.last[r.expected].id == id {
		m = r.last[r.expected]
	} else {
		m = r.members[id]
	}
	switch {
	case m == nil:
		if r.members == nil {
			r.members = map[K]*member[K, V]{}
		}
		m = &member[K, V]{id: id}
		r.members[id] = m
	case m.round == r.round:
		return nil
	default:
		r.expected = m.place + 1
	}
	m.round, m.place = r.round, len(r.this)
	r.this = append(r.this, m)
	return &m.value
}

// Present returns the value of an id that this round has named, or nil.
func (r *Roster[K, V]) Present(id K) *V {
	if m := r.members[id]; m != nil && m.round == r.round {
		return &m.value
	}
	return nil
}

// Last returns the value of an id that this round or the last has named, or nil.
func (r *Roster[K, V]) Last(id K) *V {
	if m := r.members[id]; m != nil {
		return &m.value
	}
	return nil
}

// EndRound drops the values whose ids were not named, after giving each to leave, in the order of
// the round before.
func (r *Roster[K, V]) EndRound(leave func(*V)) {
	if len(r.this) < len(r.members) {
		for _, m := range r.last {
			if m.round != r.round {
				leave(&m.value)
				delete(r.members, m.id)
			}
		}
	}
	clear(r.last)
	r.last, r.this, r.expected, r.round = r.this, r.last[:0], 0, r.round+1
}
