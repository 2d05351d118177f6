package rng

import (
	"math"
	"testing"
)

func TestStreamsDifferBySeedPurposeAndFork(t *testing.T) {
	seen := map[uint64]bool{}
	for seed := range uint64(20) {
		for _, purpose := range []string{"a", "b"} {
			for i := range 50 {
				s := New(seed, purpose).Fork(i)
				seen[s.Uint64()] = true
			}
		}
	}
	if len(seen) != 2000 {
		t.Errorf("%d distinct first words from 2000 streams", len(seen))
	}
}

func TestDrawsAreUniform(t *testing.T) {
	s := New(1, "test")
	const n = 70000
	var bins [7]float64
	sum := 0.0
	for range n {
		bins[s.IntN(len(bins))]++
		sum += s.Between(2, 4)
	}
	for i, count := range bins {
		if math.Abs(count-n/7) > 400 {
			t.Errorf("bin %d holds %v of %d", i, count, n)
		}
	}
	if math.Abs(sum/n-3) > 0.01 {
		t.Errorf("mean %v, want 3", sum/n)
	}
}
