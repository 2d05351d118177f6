package drawing

import (
	"math"
	"slices"

	"gonum.org/v1/gonum/spatial/r2"
)

// A Line is a path in plan units, with its curves flattened.
type Line struct {
	Points []r2.Vec
	Closed bool
	// Curves has the first and last index in Points of each curved stretch.
	Curves [][2]int
}

// HasArea reports whether the line could enclose anything.
func (l Line) HasArea() bool { return len(l.Points) >= 3 }

// Path returns the points in a new slice, with the first again at the end if the line is closed.
func (l Line) Path() []r2.Vec {
	if l.Closed {
		return slices.Concat(l.Points, l.Points[:1])
	}
	return slices.Clone(l.Points)
}

// Rings returns the points of those lines that could enclose anything.
func Rings(lines []Line) [][]r2.Vec {
	var rings [][]r2.Vec
	for _, l := range lines {
		if l.HasArea() {
			rings = append(rings, l.Points)
		}
	}
	return rings
}

// A Stroke is lines that are drawn as walls, and the radii that a door's swing among them could have.
type Stroke struct {
	Lines                   *[]Line
	LeastRadius, MostRadius float64
}

// A swing is the arc by which architects show a door.
type swing struct {
	hinge  r2.Vec
	tips   [2]r2.Vec
	radius float64
}

// hingeSlack is how far from the centre of a swing its hinge may be drawn, as a share of the radius.
const hingeSlack = 0.15

// OpenDoors removes doors' swings, with their leaves and thresholds, since as walls they would seal
// every room. A swing is an arc of up to a quarter turn with a corner, its hinge, at its centre.
// Jambs are further corners, such as those of filled walls.
func (d *Drawing) OpenDoors(w *Work, strokes []Stroke, jambs []r2.Vec) {
	for _, s := range strokes {
		for _, l := range *s.Lines {
			jambs = append(jambs, l.Points...)
		}
	}
	var corners *Index // most drawings have no arc
	var swings []swing
	for _, s := range strokes {
		var kept []Line
		for _, l := range *s.Lines {
			kept = append(kept, without(l, func(arc []r2.Vec) bool {
				door, ok := shortArc(arc)
				if !ok || door.radius < s.LeastRadius || door.radius > s.MostRadius {
					return false
				}
				if corners == nil {
					corners = NewIndex(len(jambs), func(i int) r2.Box { return r2.Box{Min: jambs[i], Max: jambs[i]} })
				}
				if len(corners.Near(w, Grown(r2.Box{Min: door.hinge, Max: door.hinge}, hingeSlack*door.radius))) == 0 {
					return false
				}
				swings = append(swings, door)
				d.Warn("skipped an arc that looks like a door's swing")
				return true
			})...)
		}
		*s.Lines = kept
	}
	hinges := NewIndex(len(swings), func(i int) r2.Box {
		return Grown(r2.Box{Min: swings[i].hinge, Max: swings[i].hinge}, swings[i].radius/2)
	})
	for _, s := range strokes {
		*s.Lines = slices.DeleteFunc(*s.Lines, func(l Line) bool {
			return slices.ContainsFunc(hinges.Near(w, Bounds(l.Points)), func(i int) bool {
				return swings[i].radius >= s.LeastRadius && swings[i].isLeafOrThreshold(l)
			})
		})
	}
}

// without returns what is left of a line without the curves that pass a test. A line with no curves
// is tested whole, since some programs flatten theirs.
func without(l Line, drop func([]r2.Vec) bool) []Line {
	if len(l.Curves) == 0 && !l.Closed && drop(l.Points) {
		return nil
	}
	var parts []Line
	path, from := l.Path(), 0
	keep := func(points []r2.Vec) {
		if len(points) > 1 {
			parts = append(parts, Line{Points: points})
		}
	}
	for _, curve := range l.Curves {
		if drop(path[curve[0] : curve[1]+1]) {
			keep(path[from : curve[0]+1])
			from = curve[1]
		}
	}
	if from == 0 {
		return []Line{l}
	}
	keep(path[from:])
	return parts
}

// isLeafOrThreshold reports whether a line runs from the hinge to a tip, perhaps as a narrow box,
// or from one tip to the other by way of the hinge.
func (s swing) isLeafOrThreshold(l Line) bool {
	const depth, leaf = 0.35, 0.08 // shares of the radius
	if len(l.Points) > 5 {
		return false
	}
	aside := leaf
	if len(l.Points) >= 4 {
		aside = depth
	}
	atHinge, atTip := false, false
	for _, p := range l.Points {
		isEnd := false
		for _, tip := range s.tips {
			axis, to := r2.Scale(1/(s.radius*s.radius), r2.Sub(tip, s.hinge)), r2.Sub(p, s.hinge)
			if along := r2.Dot(axis, to); math.Abs(r2.Cross(axis, to)) <= aside {
				atHinge = atHinge || math.Abs(along) <= hingeSlack
				atTip = atTip || math.Abs(along-1) <= hingeSlack
				isEnd = isEnd || min(math.Abs(along), math.Abs(along-1)) <= hingeSlack
			}
		}
		if !isEnd {
			return false
		}
	}
	return atHinge && atTip
}

// shortArc reports whether points follow a circle for about a quarter turn or less.
func shortArc(points []r2.Vec) (swing, bool) {
	const leastPoints, slack, longestChord = 4, 0.03, 1.6
	if len(points) < leastPoints {
		return swing{}, false
	}
	first, end := points[0], points[len(points)-1]
	middle, last := r2.Sub(points[len(points)/2], first), r2.Sub(end, first)
	offset := Circumcentre(middle, last)
	s := swing{r2.Add(first, offset), [2]r2.Vec{first, end}, r2.Norm(offset)}
	onCircle := func(p r2.Vec) bool { return math.Abs(r2.Norm(r2.Sub(p, s.hinge))-s.radius) < slack*s.radius }
	for i := 1; i < len(points); i++ {
		if !onCircle(points[i]) || !onCircle(Between(points[i-1], points[i], 0.5)) {
			return s, false
		}
	}
	chord := r2.Norm(last)
	return s, r2.Norm(middle) < chord && chord > s.radius/3 && chord < longestChord*s.radius
}
