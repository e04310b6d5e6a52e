package shared

// Slots is a list whose items keep their index. Freed indices are used again. The zero value is empty.
type Slots[T any] struct {
	// Items holds the zero value at each free index.
	Items []T
	free  []int
}

// Add stores an item and returns its index.
func (s *Slots[T]) Add(item T) int {
	if last := len(s.free) - 1; last >= 0 {
		index := s.free[last]
		s.free, s.Items[index] = s.free[:last], item
		return index
	}
	s.Items = append(s.Items, item)
	return len(s.Items) - 1
}

// Remove frees an index.
func (s *Slots[T]) Remove(index int) {
	var zero T
	s.Items[index], s.free = zero, append(s.free, index)
	if len(s.free) == len(s.Items) {
		s.Items, s.free = s.Items[:0], s.free[:0]
	}
}
