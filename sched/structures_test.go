package sched

import (
	"cmp"
	"slices"
	"testing"

	"github.com/throngsim/throng/internal/rng"
)

func TestSelectionAgreesWithSorting(t *testing.T) {
	byRank := func(a, b candidate) int { return cmp.Or(cmp.Compare(b.priority, a.priority), cmp.Compare(a.id, b.id)) }
	for seed := range uint64(1000) {
		r := rng.New(seed, "selection")
		cs, distinct := make([]candidate, r.IntN(80)), 1+r.IntN(100)
		for i := range cs {
			cs[i] = candidate{float64(r.IntN(distinct)), int32(i)}
		}
		k, want := r.IntN(len(cs)+1), slices.SortedFunc(slices.Values(cs), byRank)
		selectHighest(cs, k)
		slices.SortFunc(cs[:k], byRank)
		slices.SortFunc(cs[k:], byRank)
		if !slices.Equal(cs, want) {
			t.Fatalf("seed %d: the highest %d of %v are not %v", seed, k, want, cs[:k])
		}
	}
}

func TestListsAgreeWithSlices(t *testing.T) {
	const ids = 12
	r := rng.New(1, "lists")
	ls, want := newLists[struct{}](3), make([][]int, 3)
	ls.reach(ids - 1)
	for step := range 20_000 {
		id, to := r.IntN(ids), r.IntN(len(want)+1)-1
		for i := range want {
			want[i] = slices.DeleteFunc(want[i], func(other int) bool { return other == id })
		}
		if to < 0 {
			ls.remove(id)
		} else {
			ls.moveTo(to, id)
			want[to] = append(want[to], id)
		}
		for i := range want {
			var got []int
			for at := ls.front(i); len(got) < ls.size(i); at = int(ls.nodes[at].next) {
				got = append(got, at)
			}
			if !slices.Equal(got, want[i]) || ls.listOf(id) != to {
				t.Fatalf("step %d: list %d is %v, want %v", step, i, got, want[i])
			}
		}
	}
}
