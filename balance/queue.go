package balance

// A queue is a binary heap with the least key first, and the least item among equal keys.
// Unlike container/heap it allocates nothing for a push.
type queue []keyed

type keyed struct {
	key  float64
	item int
}

func (a keyed) before(b keyed) bool { return a.key < b.key || a.key == b.key && a.item < b.item }

// order makes a heap of entries that were appended.
func (q queue) order() {
	for i := len(q)/2 - 1; i >= 0; i-- {
		q.sink(i)
	}
}

func (q *queue) push(k keyed) {
	*q = append(*q, k)
	for h, i := *q, len(*q)-1; i > 0 && h[i].before(h[(i-1)/2]); i = (i - 1) / 2 {
		h[i], h[(i-1)/2] = h[(i-1)/2], h[i]
	}
}

func (q *queue) pop() keyed {
	h := *q
	first := h[0]
	h[0] = h[len(h)-1]
	*q = h[:len(h)-1]
	q.sink(0)
	return first
}

func (q queue) sink(i int) {
	for {
		child := 2*i + 1
		if child+1 < len(q) && q[child+1].before(q[child]) {
			child++
		}
		if child >= len(q) || !q[child].before(q[i]) {
			return
		}
		q[i], q[child] = q[child], q[i]
		i = child
	}
}
