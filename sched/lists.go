package sched

import "github.com/throngsim/throng/internal/prefetch"

// reach returns s, lengthened with zero values if need be so that it has an element i.
func reach[T any](s []T, i int) []T {
	if i < len(s) {
		return s
	}
	return append(s, make([]T, i+1-len(s))...)
}

// A queue holds ids, each at most once, in the order in which they came.
type queue struct {
	next       []int32
	head, tail int32
	size       int
}

func (q *queue) reach(id int) { q.next = reach(q.next, id) }

func (q *queue) push(id int) {
	if q.size == 0 {
		q.head = int32(id)
	} else {
		q.next[q.tail] = int32(id)
	}
	q.tail = int32(id)
	q.size++
}

func (q *queue) pop() int {
	id := q.head
	q.head = q.next[id]
	q.size--
	return int(id)
}

// lists is a fixed number of queues, with each id in one at most. They are threaded through one
// slice, so moving an id takes constant time and no memory. Each id carries a value, which shares
// its cache line.
type lists[T any] struct {
	nodes []node[T]
	ends  []ends
}

type node[T any] struct {
	next, prev int32
	list       int32 // its number plus 1, or 0 when in none
	value      T
}

type ends struct{ head, tail, size int32 }

func newLists[T any](n int) lists[T] { return lists[T]{ends: make([]ends, n)} }

func (ls *lists[T]) reach(id int) { ls.nodes = reach(ls.nodes, id) }

func (ls *lists[T]) size(list int) int { return int(ls.ends[list].size) }

// front returns the first id of a list that is not empty.
func (ls *lists[T]) front(list int) int { return int(ls.ends[list].head) }

// prefetchAfter starts loading the node that follows id, and returns whose it is. After the last of
// a list that is some other id, which does no harm.
func (ls *lists[T]) prefetchAfter(id int) int {
	next := ls.nodes[id].next
	prefetch.At(&ls.nodes[next])
	return int(next)
}

func (ls *lists[T]) prefetch() {
	prefetch.Small(ls.nodes)
	prefetch.Small(ls.ends)
}

// listOf returns the list that holds id, or -1.
func (ls *lists[T]) listOf(id int) int { return int(ls.nodes[id].list) - 1 }

// place returns how many ids are in front of one that is in a list. It walks past them all.
func (ls *lists[T]) place(id int) (ahead int) {
	for i := ls.front(ls.listOf(id)); i != id; i = int(ls.nodes[i].next) {
		ahead++
	}
	return ahead
}

func (ls *lists[T]) at(id int) *T { return &ls.nodes[id].value }

// moveTo puts id at the back of a list.
func (ls *lists[T]) moveTo(list, id int) {
	ls.remove(id)
	n, e := &ls.nodes[id], &ls.ends[list]
	if e.size == 0 {
		e.head = int32(id)
	} else {
		ls.nodes[e.tail].next = int32(id)
	}
	n.prev, n.list = e.tail, int32(list+1)
	e.tail = int32(id)
	e.size++
}

// remove takes id out of its list, if any. The head's prev and the tail's next are left stale.
func (ls *lists[T]) remove(id int) {
	n := &ls.nodes[id]
	if n.list == 0 {
		return
	}
	e := &ls.ends[n.list-1]
	switch int32(id) {
	case e.head:
		e.head = n.next
	case e.tail:
		e.tail = n.prev
	default:
		ls.nodes[n.prev].next, ls.nodes[n.next].prev = n.next, n.prev
	}
	n.list = 0
	e.size--
}
