package editor

import (
	"cmp"
	"math"
	"slices"

	"gonum.org/v1/gonum/spatial/r2"
)

// An extent is how far a shape reaches along one axis.
type extent struct {
	shape     int
	low, high float64
}

// extents measures the selected shapes along an axis. A door of one of them is left out, since it follows its room.
func (s *Selection) extents(axis r2.Vec) (all []extent) {
	holders := newHosts(s.shapes(), s.selected)
	for _, i := range s.selected {
		if shape := s.shapes()[i]; len(shape.Points) > 0 && holders.of(shape) < 0 {
			box := boxAbout(shape.Points...)
			a, b := r2.Dot(box.Min, axis), r2.Dot(box.Max, axis)
			all = append(all, extent{i, min(a, b), max(a, b)})
		}
	}
	return all
}

// slide moves shapes along an axis, each by its own length.
func (s *Selection) slide(axis r2.Vec, lengths map[int]float64) {
	holders := newHosts(s.shapes(), s.selected)
	s.commit("", s.unchanged().transformed(func(i int) affine {
		if host := holders.of(s.shapes()[i]); host >= 0 {
			i = host
		}
		return translation(r2.Scale(lengths[i], axis))
	}))
	s.choose(s.selected)
}

func reachOf(all []extent) (low, high float64) {
	low, high = math.Inf(1), math.Inf(-1)
	for _, e := range all {
		low, high = min(low, e.low), max(high, e.high)
	}
	return low, high
}

// align lines the shapes up along an axis of the screen: at their start with a share of 0, and their end with 1.
func (s *Selection) align(axis r2.Vec, share float64) {
	axis = s.upright(axis)
	all := s.extents(axis)
	low, high := reachOf(all)
	lengths := map[int]float64{}
	for _, e := range all {
		lengths[e.shape] = (1-share)*(low-e.low) + share*(high-e.high)
	}
	s.slide(axis, lengths)
}

// distribute makes the gaps between the shapes equal along an axis.
func (s *Selection) distribute(axis r2.Vec) {
	all := s.extents(axis)
	slices.SortStableFunc(all, func(a, b extent) int { return cmp.Compare(a.low+a.high, b.low+b.high) })
	next, high := reachOf(all)
	free := high - next
	for _, e := range all {
		free -= e.high - e.low
	}
	lengths := map[int]float64{}
	for _, e := range all {
		lengths[e.shape] = next - e.low
		next += e.high - e.low + free/float64(max(len(all)-1, 1))
	}
	s.slide(axis, lengths)
}
