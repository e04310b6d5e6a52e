package shared

// Roster keeps a value for each id for as long as every round names it. The zero value is empty.
type Roster[K comparable, V any] struct {
	members map[K]*member[V]
	round   uint64
	present int
}

type member[V any] struct {
	value V
	round uint64
}

// Attend returns the id's value, which is the zero value if the id is new.
// It returns nil if this round has named the id already.
func (r *Roster[K, V]) Attend(id K) *V {
	m, ok := r.members[id]
	if !ok {
		if r.members == nil {
			r.members = map[K]*member[V]{}
		}
		m = &member[V]{}
		r.members[id] = m
	} else if m.round == r.round {
		return nil
	}
	m.round = r.round
	r.present++
	return &m.value
}

// EndRound drops the values whose ids were not named, after giving each to leave.
func (r *Roster[K, V]) EndRound(leave func(*V)) {
	if r.present < len(r.members) {
		for id, m := range r.members {
			if m.round != r.round {
				leave(&m.value)
				delete(r.members, id)
			}
		}
	}
	r.round, r.present = r.round+1, 0
}
