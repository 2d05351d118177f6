package world

import (
	"fmt"
	"math"

	"gonum.org/v1/gonum/spatial/r2"

	"github.com/throngsim/throng/floorplan"
)

// starts is where a group's avatars may start.
type starts struct {
	frame r2.Box  // the rectangle over which the start is laid out
	floor patch   // the home floor within it
	parts []patch // avatars take these in turn
}

func (c *crowd) startsOf(index int) starts {
	g, home := &c.groups[index], c.regions[c.Home]
	s := starts{frame: home.bounds, floor: home}
	if len(g.Area) > 0 {
		frame := including(r2.Box{Min: g.Area[0], Max: g.Area[0]}, g.Area[1])
		if floor := home.inside(frame); floor.area() > 0 {
			s = starts{frame: frame, floor: floor}
		} else {
			c.Warn(fmt.Sprintf("crowd.%d.area holds none of the floor where the crowd lives, so the group starts anywhere on it", index))
		}
	}
	for _, shares := range startBoxes(g.Start) {
		box := r2.Box{Min: within(s.frame, shares.Min.X, shares.Min.Y), Max: within(s.frame, shares.Max.X, shares.Max.Y)}
		if part := s.floor.inside(box); part.area() > 0 {
			s.parts = append(s.parts, part)
		}
	}
	if len(s.parts) == 0 {
		s.parts = []patch{s.floor}
	}
	return s
}

// startBoxes returns the parts of the unit square that take equal shares of a group.
func startBoxes(start string) []r2.Box {
	var boxes []r2.Box
	switch start {
	case StartSkewed:
		for _, side := range []float64{0.25, 0.5, 0.75, 1} {
			boxes = append(boxes, r2.NewBox(0, 0, side, side))
		}
	case StartClustered:
		const half = 0.1
		for cell := range 9 {
			x, y := (float64(cell%3)+0.5)/3, (float64(cell/3)+0.5)/3
			boxes = append(boxes, r2.NewBox(x-half, y-half, x+half, y+half))
		}
	}
	return boxes
}

// startOf draws the start of a group's member.
func (c *crowd) startOf(g *group, ordinal int) floorplan.Spot {
	random := &c.walkers[g.members[ordinal]].random
	// Newcomers to a running world would fill only the last rows of a grid.
	newcomer := c.count > 0 && c.marks[g.members[ordinal]]&joined != 0
	if g.Start == StartGrid && !newcomer {
		columns, rows := gridFor(g.Count, g.starts.frame.Size())
		cell := int(int64(ordinal) * int64(columns*rows) / int64(g.Count))
		x, y := float64(cell%columns)+random.Float64(), float64(cell/columns)+random.Float64()
		p := within(g.starts.frame, x/float64(columns), y/float64(rows))
		if t, ok := c.Mesh.Locate(p); ok && c.Mesh.RegionOf(t) == c.Home {
			return floorplan.Spot{At: p, Triangle: t}
		}
	}
	return g.starts.parts[ordinal%len(g.starts.parts)].draw(random)
}

// gridFor returns a grid of at least n cells, shaped like those of 100 by 60 on a square.
func gridFor(n int, size r2.Vec) (columns, rows int) {
	columns = int(min(max(math.Round(math.Sqrt(float64(n)*100/60*size.X/size.Y)), 1), float64(n)))
	return columns, (n + columns - 1) / columns
}
