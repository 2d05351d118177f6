package voice

import (
	"slices"

	"github.com/throngsim/throng/assign"
	"github.com/throngsim/throng/internal/sim/figures"
)

// A pairRecord remembers who heard whom at the last reassignment. Its [Question] owns it, and
// renumbers it whenever the voices change, so its pairs always name present voices.
type pairRecord struct {
	pairs    []pair // grouped by a; both still have a voice
	original int    // how many there were at first

	// Scratch for eachTogether, by voice.
	heardBy []int32
	nowMs   []float64
}

type pair struct {
	a, b        int32
	thresholdMs float64
}

func (c *pairRecord) remember(links *assign.Links) {
	c.pairs = c.pairs[:0]
	for a := range links.Voices() {
		for k, b := range links.Speakers(a) {
			if int32(a) < b {
				c.pairs = append(c.pairs, pair{int32(a), b, links.ThresholdsMs(a)[k]})
			}
		}
	}
	c.original = len(c.pairs)
}

// renumber follows a change of voices. A pair that loses a voice has separated.
func (c *pairRecord) renumber(was []int, oldVoices int) {
	now := slices.Repeat([]int32{-1}, oldVoices)
	for v, old := range was {
		if old != newcomer {
			now[old] = int32(v)
		}
	}
	for k := range c.pairs {
		p := &c.pairs[k]
		p.a, p.b = now[p.a], now[p.b]
	}
	c.pairs = slices.DeleteFunc(c.pairs, func(p pair) bool { return p.a < 0 || p.b < 0 })
}

// eachTogether visits the remembered pairs who still hear each other, with the
// change in their threshold.
func (c *pairRecord) eachTogether(links *assign.Links, visit func(p pair, shiftMs float64)) {
	c.heardBy = append(c.heardBy[:0], make([]int32, links.Voices())...)
	c.nowMs = append(c.nowMs[:0], make([]float64, links.Voices())...)
	for k, p := range c.pairs {
		if k == 0 || p.a != c.pairs[k-1].a {
			thresholdsMs := links.ThresholdsMs(int(p.a))
			for n, b := range links.Speakers(int(p.a)) {
				c.heardBy[b], c.nowMs[b] = p.a+1, thresholdsMs[n]
			}
		}
		if c.heardBy[p.b] == p.a+1 {
			visit(p, c.nowMs[p.b]-p.thresholdMs)
		}
	}
}

// separatedShare is the share of the remembered pairs who no longer hear each other.
func (c *pairRecord) separatedShare(links *assign.Links) float64 {
	together := 0
	c.eachTogether(links, func(pair, float64) { together++ })
	return ratio(float64(c.original-together), float64(c.original))
}

// ratio has no value where there is nothing to divide by.
func ratio(part, whole float64) float64 {
	if whole == 0 {
		return figures.None()
	}
	return part / whole
}
