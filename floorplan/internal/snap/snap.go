// Package snap turns segments that cross and overlap into edges that meet only
// at their ends, all on the lattice.
//
// It uses snap rounding (Hobby, "Practical segment intersection with finite
// precision output"): the square of one step around each end and each crossing
// is a hot pixel, and a segment is bent through the centre of every hot pixel
// that it enters. That provably makes no new crossings.
package snap

import (
	"cmp"
	"context"
	"errors"
	"slices"

	"github.com/throngsim/throng/floorplan/internal/lattice"
)

// WeldSteps is how near a segment an end must be to count as lying on it.
// Rounding moves both, and would otherwise open a gap where one wall was drawn
// to stop on another.
const WeldSteps = 2

// maxBends bounds the memory taken by segments that overlap along a line.
const maxBends = 3_000_000

var (
	// ErrCrossings means that segments cross more often than the caller allows.
	ErrCrossings = errors.New("too many crossings")
	// ErrTangled means that too many segments run through the same places.
	ErrTangled = errors.New("too many edges overlap or run side by side")
)

// Segment is a directed line with a number that its pieces inherit. Its
// coordinates must not be negative.
type Segment struct {
	From, To lattice.Point
	Owner    int32
}

// Round cuts segments into pieces that are either identical, apart from their
// direction, or share at most an end. Pieces of no length are dropped.
func Round(ctx context.Context, segments []Segment, maxCrossings int) ([]Segment, error) {
	segments = slices.DeleteFunc(segments, func(s Segment) bool { return s.From == s.To })
	hot := Ends(segments)
	welded, err := thread(ctx, segments, hot, withinWeld)
	if err != nil {
		return nil, err
	}
	crossings, err := findCrossings(ctx, welded, hot, maxCrossings)
	if err != nil {
		return nil, err
	}
	if len(crossings) == 0 && len(welded) == len(segments) {
		return segments, nil
	}
	return thread(ctx, welded, distinct(append(hot, crossings...)), entersPixel)
}

// Ends returns the distinct ends of segments, ordered by Key.
func Ends(segments []Segment) []lattice.Point {
	points := make([]lattice.Point, 0, 2*len(segments))
	for i, s := range segments {
		if i == 0 || s.From != segments[i-1].To {
			points = append(points, s.From)
		}
		points = append(points, s.To)
	}
	return distinct(points)
}

func distinct(points []lattice.Point) []lattice.Point {
	keys := make([]uint64, len(points))
	for i, p := range points {
		keys[i] = p.Key()
	}
	slices.Sort(keys)
	points = points[:0]
	for _, key := range slices.Compact(keys) {
		points = append(points, lattice.FromKey(key))
	}
	return points
}

func findCrossings(ctx context.Context, segments []Segment, ends []lattice.Point, limit int) ([]lattice.Point, error) {
	var crossings []lattice.Point
	err := eachCell(ctx, segments, ends, func(c cell) (int, error) {
		for i, first := range c.segments {
			s := segments[first]
			for _, second := range c.segments[:i] {
				// A pair may share several cells; only one holds its crossing.
				p, ok := lattice.Crossing(s.From, s.To, segments[second].From, segments[second].To)
				if ok && c.holds(p) {
					crossings = append(crossings, p)
				}
			}
			if len(crossings) > limit {
				return 0, ErrCrossings
			}
			if i*i/2 > maxWork {
				return 0, ErrTangled
			}
		}
		return len(c.segments) * len(c.segments) / 2, nil
	})
	return crossings, err
}

// bend is a point that a segment must be led through.
type bend struct {
	along, aside int64 // from the segment's start, scaled by its length
	at           lattice.Point
	segment      int32
}

// thread leads each segment through every point that attracts it.
func thread(ctx context.Context, segments []Segment, points []lattice.Point, attracts func(Segment, lattice.Point) bool) ([]Segment, error) {
	var bends []bend
	err := eachCell(ctx, segments, points, func(c cell) (int, error) {
		for _, i := range c.segments {
			s := segments[i]
			near := s.box().grow(WeldSteps)
			for _, p := range c.points {
				if near.holds(p) && p != s.From && p != s.To && attracts(s, p) {
					bends = append(bends, bend{lattice.Dot(p.Sub(s.From), s.To.Sub(s.From)), lattice.Orient(s.From, s.To, p), p, i})
				}
			}
			if len(bends) > maxBends {
				return 0, ErrTangled
			}
		}
		return len(c.segments) * len(c.points) / 2, nil
	})
	if err != nil || len(bends) == 0 {
		return segments, err
	}
	return cut(segments, bends), nil
}

func cut(segments []Segment, bends []bend) []Segment {
	slices.SortFunc(bends, func(a, b bend) int {
		if a.segment != b.segment {
			return int(a.segment - b.segment)
		}
		return cmp.Or(cmp.Compare(a.along, b.along), cmp.Compare(a.aside, b.aside))
	})
	pieces := make([]Segment, 0, len(segments)+len(bends))
	for i, s := range segments {
		for ; len(bends) > 0 && int(bends[0].segment) == i; bends = bends[1:] {
			pieces = append(pieces, Segment{s.From, bends[0].at, s.Owner})
			s.From = bends[0].at
		}
		pieces = append(pieces, s)
	}
	return pieces
}

// withinWeld reports whether the line of s passes within WeldSteps of p.
func withinWeld(s Segment, p lattice.Point) bool {
	side := lattice.Orient(s.From, s.To, p)
	return max(side, -side) <= WeldSteps*s.To.Sub(s.From).Taxicab()
}

// entersPixel reports whether s has a point that rounds to p.
func entersPixel(s Segment, p lattice.Point) bool {
	if !s.box().holds(p) {
		return false
	}
	d := s.To.Sub(s.From)
	side := 2 * lattice.Orient(s.From, s.To, p)
	if gap := max(side, -side) - d.Taxicab(); gap != 0 {
		return gap < 0
	}
	// The line touches one corner, and a pixel owns only its lowest.
	return (d.X > 0) != (d.Y > 0) && (side > 0) == (d.X > 0)
}
