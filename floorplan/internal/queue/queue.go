// Package queue is a priority queue of indices that allocates nothing once it has grown.
package queue

import "math"

type entry struct {
	key   float64
	index int32
}

// Queue is a binary heap. Its zero value is empty.
type Queue struct{ heap []entry }

// Clear empties the queue.
func (q *Queue) Clear() { q.heap = q.heap[:0] }

// Least returns the least key, or infinity if the queue is empty.
func (q *Queue) Least() float64 {
	if len(q.heap) == 0 {
		return math.Inf(1)
	}
	return q.heap[0].key
}

// Push adds an index.
func (q *Queue) Push(key float64, index int32) {
	q.heap = append(q.heap, entry{})
	q.rise(len(q.heap)-1, entry{key, index})
}

// Pop removes the index with the least key. The queue must not be empty.
func (q *Queue) Pop() int32 {
	h := q.heap
	top := h[0].index
	last := len(h) - 1
	hole := 0
	// Sinking the hole to a leaf takes one comparison a level, and no hard branch.
	for child := 1; child < last; child = 2*hole + 1 {
		second := 0
		if h[child+1].key < h[child].key {
			second = 1
		}
		h[hole], hole = h[child+second], child+second
	}
	q.rise(hole, h[last])
	q.heap = h[:last]
	return top
}

func (q *Queue) rise(hole int, e entry) {
	h := q.heap
	for hole > 0 && e.key < h[(hole-1)/2].key {
		h[hole], hole = h[(hole-1)/2], (hole-1)/2
	}
	h[hole] = e
}
