package sender

import (
	"slices"
	"testing"
)

func TestInterleavedYieldsEachNumberOnce(t *testing.T) {
	for _, n := range []int{0, 1, 2, 3, 10, 1000, 8193, 100_001} {
		got := slices.Sorted(interleaved(n))
		if len(got) != n || len(slices.Compact(got)) != n || n > 0 && got[n-1] != n-1 {
			t.Errorf("%d: not a permutation", n)
		}
	}
}
