// Package lattice gives geometry exact answers by working in whole numbers.
//
// A Grid maps a plan's coordinates to Points. The predicates are exact for
// coordinates from -Margin to Span+Margin.
package lattice

import (
	"math/bits"

	"gonum.org/v1/gonum/spatial/r2"
)

const (
	// Span is the most steps that a plan may measure along either axis.
	Span = 1_000_000_000
	// Margin is the room beyond the span for a frame around the plan.
	Margin = 1 << 24
)

// Point is a place on the lattice, or the difference between two.
type Point struct{ X, Y int32 }

// Sub returns the vector from q to p.
func (p Point) Sub(q Point) Point { return Point{p.X - q.X, p.Y - q.Y} }

// Vec returns p in floating point, still measured in steps.
func (p Point) Vec() r2.Vec { return r2.Vec{X: float64(p.X), Y: float64(p.Y)} }

// Key orders points with no negative coordinate by X and then by Y.
func (p Point) Key() uint64 { return uint64(p.X)<<32 | uint64(uint32(p.Y)) }

// FromKey is the inverse of Key.
func FromKey(key uint64) Point { return Point{int32(key >> 32), int32(uint32(key))} }

// Taxicab returns the sum of the sizes of p's coordinates.
func (p Point) Taxicab() int64 { return int64(max(p.X, -p.X)) + int64(max(p.Y, -p.Y)) }

// Cross is positive when v points to the left of u.
func Cross(u, v Point) int64 { return int64(u.X)*int64(v.Y) - int64(u.Y)*int64(v.X) }

// Dot is positive when u and v are less than a right angle apart.
func Dot(u, v Point) int64 { return int64(u.X)*int64(v.X) + int64(u.Y)*int64(v.Y) }

// Orient is positive when c is to the left of the line from a to b. It is twice
// the signed area of the three.
func Orient(a, b, c Point) int64 { return Cross(b.Sub(a), c.Sub(a)) }

// InCircle reports whether d is strictly inside the circle through a, b and c,
// which must have a positive Orient.
func InCircle(a, b, c, d Point) bool {
	a, b, c = a.Sub(d), b.Sub(d), c.Sub(d)
	aHigh, aLow := widen(Dot(a, a), Cross(b, c))
	bHigh, bLow := widen(Dot(b, b), Cross(c, a))
	cHigh, cLow := widen(Dot(c, c), Cross(a, b))
	low, carry := bits.Add64(aLow, bLow, 0)
	high, _ := bits.Add64(aHigh, bHigh, carry)
	low, carry = bits.Add64(low, cLow, 0)
	high, _ = bits.Add64(high, cHigh, carry)
	return int64(high) >= 0 && high|low != 0
}

// widen multiplies into 128 bits of two's complement. size must not be negative.
func widen(size, signed int64) (high, low uint64) {
	high, low = bits.Mul64(uint64(size), uint64(signed))
	return high - uint64(size&(signed>>63)), low
}

// Crossing returns the point nearest to where segments ab and cd cross, with
// halves rounded up. It reports false if they miss, touch or overlap.
func Crossing(a, b, c, d Point) (Point, bool) {
	if !opposite(Orient(a, b, c), Orient(a, b, d)) {
		return Point{}, false
	}
	before, after := Orient(c, d, a), Orient(c, d, b)
	if !opposite(before, after) {
		return Point{}, false
	}
	u, v := uint64(max(before, -before)), uint64(max(after, -after))
	return Point{between(a.X, b.X, u, v), between(a.Y, b.Y, u, v)}, true
}

func opposite(a, b int64) bool { return a < 0 && b > 0 || a > 0 && b < 0 }

// between rounds the number that divides a to b in the ratio u to v.
func between(a, b int32, u, v uint64) int32 {
	if a > b {
		a, b, u, v = b, a, v, u
	}
	high, low := bits.Mul64(uint64(b-a), u)
	steps, rest := bits.Div64(high, low, u+v)
	if 2*rest >= u+v {
		steps++
	}
	return a + int32(steps)
}

// Hilbert returns p's place along a curve that fills the lattice. Points near
// each other on the curve are near in the plane. The result is below 1<<60.
func (p Point) Hilbert() uint64 {
	// Each table has a two-bit entry for every (orientation, quadrant).
	const digits, turns = 0x361E9CB4, 0x8FE65831
	var place uint64
	var orientation uint32
	for bit := 29; bit >= 0; bit-- {
		entry := 8*orientation | uint32(p.X>>bit&1)<<2 | uint32(p.Y>>bit&1)<<1
		place = place<<2 | uint64(uint32(digits)>>entry&3)
		orientation = uint32(turns) >> entry & 3
	}
	return place
}
