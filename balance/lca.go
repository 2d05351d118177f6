package balance

import "gonum.org/v1/gonum/spatial/r2"

// An lca is the paper's List of Candidate Avatars: a source's entities, nearest first to the mass
// centre that a target had when the list was made.
type lca struct{ queue }

// fill lists the members of source, which must have some.
func (c *lca) fill(l *layout, members []int, source, target int) {
	var centre r2.Vec
	if l.sums[target].entities > 0 {
		centre = l.massCentre(target)
	} else {
		centre = farthestMember(l, members, source)
	}
	c.queue = c.queue[:0]
	for _, entity := range members {
		c.queue = append(c.queue, keyed{r2.Norm2(r2.Sub(l.in.Entities[entity].Position, centre)), entity})
	}
	c.order()
}

// first returns the nearest candidate that source still owns.
func (c *lca) first(l *layout, source int) (entity int, ok bool) {
	for ; len(c.queue) > 0; c.pop() {
		if entity = c.queue[0].item; l.owner[entity] == source {
			return entity, true
		}
	}
	return 0, false
}

// farthestMember stands in for the mass centre of an empty server: the source's farthest member.
func farthestMember(l *layout, members []int, source int) r2.Vec {
	centre := l.massCentre(source)
	farthest := centre
	for _, entity := range members {
		if p := l.in.Entities[entity].Position; r2.Norm2(r2.Sub(p, centre)) > r2.Norm2(r2.Sub(farthest, centre)) {
			farthest = p
		}
	}
	return farthest
}
