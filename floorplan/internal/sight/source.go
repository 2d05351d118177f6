package sight

import (
	"math"

	"gonum.org/v1/gonum/spatial/r2"

	"github.com/throngsim/throng/floorplan/internal/trimesh"
)

// source is the last stretch of a way to the visible area: a window, an arc, or
// a corner from which some more must be walked.
type source struct {
	from, to r2.Vec
	walked   float64
	arc      bool
}

func (s *source) distance(p r2.Vec) float64 { return s.walked + length(r2.Sub(p, s.nearest(p))) }

func (s *source) nearest(p r2.Vec) r2.Vec {
	switch {
	case !s.arc && s.from == s.to:
		return s.from
	case !s.arc:
		return trimesh.Closest(s.from, s.to, p)
	case r2.Cross(s.from, p) > 0 && r2.Cross(p, s.to) > 0:
		return r2.Scale(math.Sqrt(r2.Norm2(s.from)/r2.Norm2(p)), p)
	case r2.Dot(s.from, p) > r2.Dot(s.to, p):
		return s.from
	default:
		return s.to
	}
}

// nearestOn returns the point of segment ab that is nearest to the source.
func (s *source) nearestOn(a, b r2.Vec) r2.Vec {
	best := trimesh.Closest(a, b, s.from)
	if s.from == s.to {
		return best
	}
	first, second := s.meetings(a, b)
	candidates := [...]r2.Vec{best, trimesh.Closest(a, b, s.to), a, b, first, second}
	least := math.Inf(1)
	for _, p := range candidates {
		if gap2 := r2.Norm2(r2.Sub(p, s.nearest(p))); gap2 < least {
			best, least = p, gap2
		}
	}
	return best
}

// meetings returns the points of segment ab nearest to where its line meets the source's line or circle.
func (s *source) meetings(a, b r2.Vec) (first, second r2.Vec) {
	along := r2.Sub(b, a)
	at := func(share float64) r2.Vec { return r2.Add(a, r2.Scale(min(max(share, 0), 1), along)) }
	if s.arc {
		middle, half := meetCircle(a, along, r2.Norm2(s.from))
		return at(middle - half), at(middle + half)
	}
	chord := r2.Sub(s.to, s.from)
	if turn := r2.Cross(along, chord); turn != 0 {
		return at(r2.Cross(r2.Sub(s.from, a), chord) / turn), a
	}
	return a, b
}

// around returns the source for p, which is reached through the edge from corner
// to other. That is the corner itself if the best way through the edge touches it.
func (s *source) around(corner, other, p r2.Vec) source {
	if walked, ok := s.touches(corner, other, p); ok {
		return source{from: corner, to: corner, walked: walked}
	}
	return *s
}

// touches reports whether the best way to p through the edge from corner to other
// touches the corner, and how far it has then come.
func (s *source) touches(corner, other, p r2.Vec) (walked float64, ok bool) {
	along, onward := r2.Sub(other, corner), r2.Sub(p, corner)
	arrival := r2.Sub(corner, s.nearest(corner))
	gap := length(arrival)
	if gap < 1 || r2.Dot(along, arrival)*length(onward) < r2.Dot(along, onward)*gap {
		return 0, false
	}
	return s.walked + gap, true
}
