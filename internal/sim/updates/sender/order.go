package sender

import (
	"iter"
	"math"

	"github.com/throngsim/throng/internal/par"
)

// interleaved yields each number below n once, so that any stretch of the order is an even sample.
// Groups have consecutive numbers, and joining them in that order would make round-robin's error
// swing with the group that it had reached. A large crowd keeps short runs, for the cache's sake.
func interleaved(n int) iter.Seq[int] {
	return func(yield func(int) bool) {
		run := min(max(n/4096, 1), 256)
		runs := par.Chunks(n, run)
		stride := int(float64(runs) / math.Phi)
		for gcd(stride, runs) > 1 {
			stride++
		}
		for i, at := 0, 0; i < runs; i, at = i+1, (at+stride)%runs {
			for avatar := at * run; avatar < min((at+1)*run, n); avatar++ {
				if !yield(avatar) {
					return
				}
			}
		}
	}
}

func gcd(a, b int) int {
	for b != 0 {
		a, b = b, a%b
	}
	return a
}
