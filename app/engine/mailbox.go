package engine

import "sync"

// mailbox passes items from any goroutine to one.
type mailbox[T any] struct {
	mutex sync.Mutex
	items []T
}

func (m *mailbox[T]) put(item T) {
	m.mutex.Lock()
	defer m.mutex.Unlock()
	m.items = append(m.items, item)
}

func (m *mailbox[T]) take() []T {
	m.mutex.Lock()
	defer m.mutex.Unlock()
	items := m.items
	m.items = nil
	return items
}
