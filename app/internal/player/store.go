package player

import (
	"cmp"
	"math/bits"
	"slices"

	"github.com/throngsim/throng/internal/sim"
)

// HistoryBytes is the most memory that stored snapshots and the graphs' figures take together, as long
// as a few snapshots fit.
const HistoryBytes = 72 << 20

// RecordingBytes is the same while a clip is rendered, when nobody waits on a rewind.
const RecordingBytes = 16 << 20

// A store keeps snapshots within a budget: every one near the playhead, and ever fewer further off.
type store struct {
	budget int
	graphs int // the part of the budget that the graphs' figures have taken
	bytes  int
	kept   []stored // by tick
}

type stored struct {
	*sim.Snapshot
	bytes int
}

func (s *store) find(tick int) (int, bool) {
	return slices.BinarySearchFunc(s.kept, tick, func(k stored, tick int) int { return cmp.Compare(k.Tick, tick) })
}

func (s *store) at(tick int) *sim.Snapshot {
	if i, ok := s.find(tick); ok {
		return s.kept[i].Snapshot
	}
	return nil
}

// nearest returns the snapshot closest to a tick, or nil if there is none at all.
func (s *store) nearest(tick int) *sim.Snapshot {
	i, _ := s.find(tick)
	switch {
	case len(s.kept) == 0:
		return nil
	case i == len(s.kept), i > 0 && tick-s.kept[i-1].Tick < s.kept[i].Tick-tick:
		i--
	}
	return s.kept[i].Snapshot
}

// reach returns the last tick up to limit that can be played from a tick with no gap.
func (s *store) reach(from, limit int) int {
	for from < limit && s.at(from+1) != nil {
		from++
	}
	return from
}

func (s *store) put(snapshot *sim.Snapshot, playhead int) {
	const fewest = 4 // the two on show, and the two being run ahead
	k := stored{snapshot, snapshot.Bytes()}
	i, found := s.find(k.Tick)
	if found {
		s.remove(i, i+1)
	}
	s.kept = slices.Insert(s.kept, i, k)
	s.bytes += k.bytes
	for s.bytes+s.graphs > s.budget && len(s.kept) > fewest {
		i := s.leastWanted(playhead)
		s.remove(i, i+1)
	}
}

// leastWanted weighs distance from the playhead against how round a tick is, so that the far past
// thins out evenly and a drag along the timeline always has something near to show.
func (s *store) leastWanted(playhead int) (worst int) {
	const near, roundness = 2, 3
	worstScore := -1.0
	for i, k := range s.kept {
		distance := max(k.Tick-playhead, playhead-k.Tick)
		worth := max(bits.TrailingZeros(uint(k.Tick))-roundness, 0)
		if score := float64(max(distance-near, 0)) / float64(uint64(1)<<min(worth, 32)); score > worstScore {
			worst, worstScore = i, score
		}
	}
	return worst
}

func (s *store) remove(from, to int) {
	for _, k := range s.kept[from:to] {
		s.bytes -= k.bytes
	}
	s.kept = slices.Delete(s.kept, from, to)
}

func (s *store) forget(after int) {
	i, _ := s.find(after + 1)
	s.remove(i, len(s.kept))
}
