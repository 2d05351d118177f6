package balance

import (
	"iter"
	"math"

	"gonum.org/v1/gonum/spatial/r2"
)

const cellsPerRadius = 2.5

// A grid sorts the entities into square cells. Two entities count as neighbours when the
// centres of their cells are within the radius, so a move costs the same to record in any crowd.
type grid struct {
	filled        bool
	columns, rows int
	start         []int // of each cell in entities, and then the end
	entities      []int
	cellOf        []int
	reach         []int // the columns within the radius on either side, by distance in rows
}

func (m *grid) invalidate() { m.filled = false }

// fill sorts the entities, unless it has since the last invalidate.
func (m *grid) fill(in *Input) {
	if m.filled {
		return
	}
	m.filled = true
	bounds := in.bounds()
	size, radius := bounds.Size(), in.Radius
	if radius == 0 {
		radius = max(size.X, size.Y) / 50
	}
	cells := float64(8*len(in.Entities) + 64)
	side := max(radius/cellsPerRadius, math.Sqrt(size.X*size.Y/cells), (size.X+size.Y)/cells, 1/MaxMagnitude)
	m.columns, m.rows = int(size.X/side)+1, int(size.Y/side)+1
	m.reach = m.reach[:0]
	for r, y := min(radius/side, cellsPerRadius), 0.0; y <= r; y++ {
		m.reach = append(m.reach, int(math.Sqrt(r*r-y*y)))
	}
	m.start, m.cellOf = zeroed(m.start, m.columns*m.rows+1), zeroed(m.cellOf, len(in.Entities))
	for i := range in.Entities {
		at := r2.Scale(1/side, r2.Sub(in.Entities[i].Position, bounds.Min))
		m.cellOf[i] = clampedFloor(at.Y, m.rows-1)*m.columns + clampedFloor(at.X, m.columns-1)
		m.start[m.cellOf[i]]++
	}
	for cell := 1; cell < len(m.start); cell++ {
		m.start[cell] += m.start[cell-1]
	}
	m.entities = zeroed(m.entities, len(in.Entities))
	for entity, cell := range m.cellOf {
		m.start[cell]--
		m.entities[m.start[cell]] = entity
	}
}

func (m *grid) in(cell int) []int { return m.entities[m.start[cell]:m.start[cell+1]] }

// around yields the cells within the radius of a cell, itself included.
func (m *grid) around(cell int) iter.Seq[int] {
	return func(yield func(int) bool) {
		x, y, rows := cell%m.columns, cell/m.columns, len(m.reach)-1
		for row := max(y-rows, 0); row <= min(y+rows, m.rows-1); row++ {
			reach := m.reach[max(row-y, y-row)]
			for column := max(x-reach, 0); column <= min(x+reach, m.columns-1); column++ {
				if !yield(row*m.columns + column) {
					return
				}
			}
		}
	}
}
