// Package rng gives each purpose its own random stream, so that drawing more numbers for one
// changes no other.
package rng

import (
	"hash/fnv"
	"math/rand/v2"
)

// A Stream is a SplitMix64 generator. It is one word, so every avatar can have its own.
type Stream uint64

// New returns the stream for a purpose, such as "crowd speeds", under a run's seed.
func New(seed uint64, purpose string) Stream {
	h := fnv.New64a()
	_, _ = h.Write([]byte(purpose)) // a hash never fails to write
	return Stream(Mix(Mix(seed) ^ h.Sum64()))
}

// Fork returns the i-th independent stream under s, and leaves s as it is.
func (s Stream) Fork(i int) Stream { return Stream(Mix(uint64(s) ^ Mix(uint64(i)+golden))) }

const golden = 0x9e3779b97f4a7c15

// Mix scrambles a word; no two words give the same result.
func Mix(z uint64) uint64 {
	z = (z ^ z>>30) * 0xbf58476d1ce4e5b9
	z = (z ^ z>>27) * 0x94d049bb133111eb
	return z ^ z>>31
}

// Uint64 returns the next word.
func (s *Stream) Uint64() uint64 {
	*s += golden
	return Mix(uint64(*s))
}

// Float64 returns a number in [0, 1).
func (s *Stream) Float64() float64 { return float64(s.Uint64()>>11) / (1 << 53) }

// Between returns a number in [lo, hi).
func (s *Stream) Between(lo, hi float64) float64 { return lo + (hi-lo)*s.Float64() }

// IntN returns a whole number in [0, n), for n below 2³².
func (s *Stream) IntN(n int) int { return int((s.Uint64() >> 32) * uint64(n) >> 32) }

// Rand returns a generator that continues from a copy of s, for shuffles and other distributions.
func (s Stream) Rand() *rand.Rand { return rand.New(&s) }
