package balance

import (
	"math"

	"gonum.org/v1/gonum/spatial/r2"
)

// regionSide is the number of cells along each side of the ground.
const regionSide = 100

// regions gives each cell of the ground to a server. The cells keep their holders between calls.
type regions struct {
	bounds r2.Box
	holder []int // by cell; empty until the first entities arrive
	front  []int
}

func (r *regions) ServerAt(p r2.Vec) int {
	if len(r.holder) == 0 {
		return None
	}
	return r.holder[r.cellAt(p)]
}

func (r *regions) cellAt(p r2.Vec) int {
	at, size := r2.Sub(p, r.bounds.Min), r.bounds.Size()
	return clampedFloor(at.Y/size.Y*regionSide, regionSide-1)*regionSide + clampedFloor(at.X/size.X*regionSide, regionSide-1)
}

// clampedFloor rounds down into [0, last]; NaN gives 0.
func clampedFloor(v float64, last int) int {
	if v > 0 {
		return int(min(v, float64(last)))
	}
	return 0
}

// adjacent returns the four cells that share a side with cell; at an edge it stands in for them.
func adjacent(cell int) [4]int {
	x, y := cell%regionSide, cell/regionSide
	return [4]int{
		y*regionSide + max(x-1, 0), y*regionSide + min(x+1, regionSide-1),
		max(y-1, 0)*regionSide + x, min(y+1, regionSide-1)*regionSide + x,
	}
}

// followGround makes sure that live servers hold all the ground, and moves each entity to its cell's holder.
func (r *regions) followGround(l *layout) {
	if len(l.owner) == 0 {
		return
	}
	if len(r.holder) == 0 || !r.inherit(l.in) {
		r.cut(l)
	}
	for entity := range l.owner {
		l.move(entity, r.ServerAt(l.in.Entities[entity].Position), Crossing)
	}
}

// cut divides the ground into columns and each column into rows, with load in proportion to capacity.
func (r *regions) cut(l *layout) {
	r.bounds, r.holder = l.in.bounds(), zeroed(r.holder, regionSide*regionSide)
	load := make([]float64, len(r.holder))
	for i := range l.in.Entities {
		load[r.cellAt(l.in.Entities[i].Position)] += l.in.Entities[i].Load
	}
	columns := make([][]int, int(math.Round(math.Sqrt(float64(len(l.live))))))
	capacities := make([]float64, len(columns))
	for i, s := range l.live {
		c := i * len(columns) / len(l.live)
		columns[c] = append(columns[c], s)
		capacities[c] += l.in.Servers[s].Capacity
	}
	cells, columnOf := make([]int, len(load)), make([]int, len(load))
	for i := range cells {
		cells[i] = i%regionSide*regionSide + i/regionSide
	}
	share(cells, load, capacities, func(cell, c int) { columnOf[cell] = c })
	for c, servers := range columns {
		cells, capacities = cells[:0], capacities[:0]
		for cell := range load {
			if columnOf[cell] == c {
				cells = append(cells, cell)
			}
		}
		for _, s := range servers {
			capacities = append(capacities, l.in.Servers[s].Capacity)
		}
		share(cells, load, capacities, func(cell, row int) { r.holder[cell] = servers[row] })
	}
}

// share cuts cells into consecutive parts whose loads are in proportion to capacities.
func share(cells []int, load, capacities []float64, give func(cell, part int)) {
	total, capacity := 0.0, 0.0
	for _, cell := range cells {
		total += load[cell]
	}
	for _, c := range capacities {
		capacity += c
	}
	part, filled, given := 0, capacities[0], 0.0
	for _, cell := range cells {
		for part+1 < len(capacities) && given+load[cell]/2 > total*filled/capacity {
			part++
			filled += capacities[part]
		}
		give(cell, part)
		given += load[cell]
	}
}

// inherit gives each cell of a lost server to the nearest live region. It reports false if there is none.
func (r *regions) inherit(in *Input) bool {
	r.front = r.front[:0]
	for cell, holder := range r.holder {
		if in.live(holder) {
			r.front = append(r.front, cell)
		}
	}
	for i := 0; i < len(r.front) && len(r.front) < len(r.holder); i++ {
		for _, next := range adjacent(r.front[i]) {
			if !in.live(r.holder[next]) {
				r.holder[next] = r.holder[r.front[i]]
				r.front = append(r.front, next)
			}
		}
	}
	return len(r.front) > 0
}
