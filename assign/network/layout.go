package network

import (
	"math"
	"slices"

	"gonum.org/v1/gonum/spatial/r2"

	"github.com/throngsim/throng/internal/rng"
)

// layOut places the nodes so that distances on the page resemble delays. It
// descends the stress of random pairs, after Zheng, Pawar and Goodman, "Graph
// Drawing by Stochastic Gradient Descent" (2019).
func (m *matrix) layOut(nodes []Node) {
	const rounds, partners = 60, 50
	random, n := rng.New(0, "matrix layout"), m.size()
	// A few very slow nodes would squeeze the others into a dot.
	farthestMs := 2 * m.quantileMs(0.75)
	at := make([]r2.Vec, n)
	for i := range at {
		at[i] = r2.Vec{X: random.Float64(), Y: random.Float64()}
	}
	for round := range rounds {
		pull := math.Pow(0.01, float64(round)/rounds)
		for range n * partners {
			a, b := random.IntN(n), random.IntN(n)
			apart := r2.Sub(at[b], at[a])
			if length := r2.Norm(apart); length > 0 {
				wanted := min(1, (m.delayMs(a, b)+m.delayMs(b, a))/2/farthestMs)
				shift := r2.Scale(pull*(length-wanted)/length/2, apart)
				at[a], at[b] = r2.Add(at[a], shift), r2.Sub(at[b], shift)
			}
		}
	}
	for i := range nodes {
		nodes[i].At = at[i]
	}
	layFlat(nodes)
}

// quantileMs looks at the delays between different nodes.
func (m *matrix) quantileMs(share float64) float64 {
	const mostRows = 200
	var delaysMs []float64
	for from := 0; from < m.size(); from += 1 + m.size()/mostRows {
		for to := range m.size() {
			if to != from {
				delaysMs = append(delaysMs, m.delayMs(from, to))
			}
		}
	}
	slices.Sort(delaysMs)
	return delaysMs[int(share*float64(len(delaysMs)-1))]
}

// layFlat turns the nodes so that they spread most from left to right.
func layFlat(nodes []Node) {
	var centre r2.Vec
	for _, n := range nodes {
		centre = r2.Add(centre, r2.Scale(1/float64(len(nodes)), n.At))
	}
	var xx, xy, yy float64
	for _, n := range nodes {
		d := r2.Sub(n.At, centre)
		xx, xy, yy = xx+d.X*d.X, xy+d.X*d.Y, yy+d.Y*d.Y
	}
	turn := r2.NewRotation(-math.Atan2(2*xy, xx-yy)/2, centre)
	for i, n := range nodes {
		nodes[i].At = turn.Rotate(n.At)
	}
}
