package route

import "github.com/throngsim/throng/floorplan/internal/trimesh"

// A tree is a spanning tree of triangles that gives the way between any two of them, not just to
// its root. It numbers the half-edges in the order of a walk around the tree's outside, so all that
// lies beyond one side of a triangle is numbered between that side and the next.
type tree []uint32

// growTree returns the tree of shortest ways from each root through its region.
func growTree(f *flood, roots []int32) tree {
	f.reset()
	f.spread(roots)
	order := make(tree, 3*len(f.faces))
	for _, root := range roots {
		for e, n := 3*root, uint32(0); n == 0 || e != 3*root; n++ {
			order[e] = n
			if twin := f.faces[e/3].twin[e%3]; twin >= 0 && (f.enteredBy(e) || f.enteredBy(twin)) {
				e = twin
			}
			e = trimesh.Next(e)
		}
	}
	return order
}

func (f *flood) enteredBy(e int32) bool { return int32(f.entry[e/3]) == e%3 }

// side returns the side of one triangle that leads to another: the last to be numbered before it.
// Unsigned subtraction makes the order cyclic.
func (order tree) side(from, to int) int {
	target, sides := order[3*to], order[3*from:3*from+3]
	a, b, c := target-sides[0], target-sides[1], target-sides[2]
	switch min(a, b, c) {
	case a:
		return 0
	case b:
		return 1
	}
	return 2
}
