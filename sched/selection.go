package sched

import (
	"cmp"

	"github.com/throngsim/throng/internal/rng"
)

type candidate struct {
	priority float64
	id       int32
}

// outranks orders candidates strictly, so that ties cannot slow selection down.
func (c candidate) outranks(d candidate) bool {
	return c.priority > d.priority || c.priority == d.priority && c.id < d.id
}

// compare puts the higher first.
func (c candidate) compare(d candidate) int {
	return cmp.Or(cmp.Compare(d.priority, c.priority), cmp.Compare(c.id, d.id))
}

// selectHighest moves the k highest candidates to the front, in no order, in expected linear time.
func selectHighest(cs []candidate, k int) {
	for lo, hi := 0, len(cs)-1; lo < k && k <= hi; {
		// A scrambled place stands in for a random pivot.
		pivot := cs[lo+int(rng.Mix(uint64(lo)<<32|uint64(hi))%uint64(hi-lo+1))]
		i, j := lo, hi
		for i <= j {
			for cs[i].outranks(pivot) {
				i++
			}
			for pivot.outranks(cs[j]) {
				j--
			}
			if i <= j {
				cs[i], cs[j] = cs[j], cs[i]
				i, j = i+1, j-1
			}
		}
		if k <= j {
			hi = j
		} else {
			lo = i
		}
	}
}
