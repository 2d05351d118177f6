package world

import (
	"cmp"
	"math"
	"slices"

	"github.com/throngsim/throng/internal/sim/world/trace"
)

// slots says which tracks each avatar plays, one after another. Nothing changes it once it is made.
type slots struct {
	first  []int32   // by avatar: its first track
	begins []float64 // by avatar: when it first joins
	// next and previous are by track: the same avatar's tracks on either side, or -1.
	next, previous []int32
}

// newSlots gives each track the avatar of its own number, unless ids are many and short-lived. Then
// an avatar that has been absent for a while plays the next, so that a tick costs only what is present.
func newSlots(t *trace.Trace, tickSeconds float64) slots {
	const many, turnover = 256, 4
	n := len(t.Tracks)
	s := slots{next: slices.Repeat([]int32{-1}, n), previous: slices.Repeat([]int32{-1}, n)}
	begins := make([]float64, n)
	byBeginning := make([]int32, n)
	for i, track := range t.Tracks {
		begins[i], byBeginning[i] = track.Begins(), int32(i)
	}
	if _, fullest := t.Fullest(); n <= max(many, turnover*fullest) {
		s.first, s.begins = byBeginning, begins
		return s
	}
	byEnd := slices.Clone(byBeginning)
	slices.SortStableFunc(byBeginning, func(a, b int32) int { return cmp.Compare(begins[a], begins[b]) })
	slices.SortStableFunc(byEnd, func(a, b int32) int { return cmp.Compare(t.Tracks[a].Ends(), t.Tracks[b].Ends()) })
	byEnd = slices.DeleteFunc(byEnd, func(i int32) bool { return math.IsInf(begins[i], 1) })
	// The rest lets the last one's despawn and packets arrive before the next one joins.
	rest := max(2*tickSeconds, 1)
	for _, i := range byBeginning[:len(byEnd)] {
		if oldest := byEnd[0]; t.Tracks[oldest].Ends()+rest < begins[i] {
			s.next[oldest], s.previous[i] = i, oldest
			byEnd = byEnd[1:]
		} else {
			s.first, s.begins = append(s.first, i), append(s.begins, begins[i])
		}
	}
	return s
}
