package grid

import (
	"math"

	"gonum.org/v1/gonum/spatial/r2"

	"github.com/throngsim/throng/floorplan/planfile/internal/drawing"
)

const bucketCells = 16

// A vertexIndex sorts vertices into square buckets.
type vertexIndex struct {
	columns, rows int
	buckets       [][]r2.Vec
}

func newVertexIndex(rings [][]vertex) vertexIndex {
	var ix vertexIndex
	for _, ring := range rings {
		for _, v := range ring {
			ix.columns, ix.rows = max(ix.columns, bucket(v.X)+1), max(ix.rows, bucket(v.Y)+1)
		}
	}
	ix.buckets = make([][]r2.Vec, ix.columns*ix.rows)
	for _, ring := range rings {
		for _, v := range ring {
			b := &ix.buckets[bucket(v.Y)*ix.columns+bucket(v.X)]
			*b = append(*b, v.Vec)
		}
	}
	return ix
}

func bucket(coordinate float64) int { return max(int(coordinate)/bucketCells, 0) }

// count returns the number of vertices inside a box.
func (ix vertexIndex) count(box chordBox) int {
	toGrid := drawing.Transform{A: box.along.X, B: box.along.Y, C: -box.along.Y, D: box.along.X, E: box.origin.X, F: box.origin.Y}
	bounds := drawing.Bounds(toGrid.Move(box.extent.Vertices()))
	reach := bucketCells/math.Sqrt2 + max(-box.extent.Min.Y, box.extent.Max.Y)
	n := 0
	for row := bucket(bounds.Min.Y); row <= min(bucket(bounds.Max.Y), ix.rows-1); row++ {
		for column := bucket(bounds.Min.X); column <= min(bucket(bounds.Max.X), ix.columns-1); column++ {
			centre := r2.Scale(bucketCells, r2.Vec{X: float64(column) + 0.5, Y: float64(row) + 0.5})
			if math.Abs(box.local(centre).Y) > reach {
				continue
			}
			for _, p := range ix.buckets[row*ix.columns+column] {
				if box.extent.Contains(box.local(p)) {
					n++
				}
			}
		}
	}
	return n
}
