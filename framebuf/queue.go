package framebuf

import "sync/atomic"

// queue is an unbounded, wait-free queue for one writer and one reader: a ring of nodes, into which the
// writer splices another when it is full. The reader learns how far it may pop from a published frame,
// which also orders the writer's stores before its loads.
type queue[E any] struct {
	first node[E]

	tail   *node[E] // the empty node that the next push fills
	pushed uint64
	room   uint64 // nodes besides the tail
	_      pad

	head   *node[E]
	popped atomic.Uint64
	_      pad
}

type node[E any] struct {
	value E
	next  *node[E]
}

func (q *queue[E]) push(value E) {
	if q.tail == nil {
		q.tail, q.first.next = &q.first, &q.first
	}
	if q.pushed-q.popped.Load() == q.room {
		q.tail.next = &node[E]{next: q.tail.next}
		q.room++
	}
	q.tail.value = value
	q.tail = q.tail.next
	q.pushed++
}

// pop returns the oldest value, if it is among the first limit ever pushed.
func (q *queue[E]) pop(limit uint64) (value E, ok bool) {
	popped := q.popped.Load()
	if popped >= limit {
		return value, false
	}
	if q.head == nil {
		q.head = &q.first
	}
	value, q.head.value = q.head.value, value
	q.head = q.head.next
	q.popped.Store(popped + 1) // last, for it gives the node back to the writer
	return value, true
}
