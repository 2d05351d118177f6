package lattice

import (
	"math/big"
	"math/rand/v2"
	"testing"
)

func TestInCircleAgreesWithBigIntegers(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 1))
	// Points near the frame's corners are nearly on one circle, and as far apart as can be.
	coordinate := func() int32 { return [...]int32{-Margin, Span + Margin - 2}[random.IntN(2)] + random.Int32N(3) }
	point := func() Point { return Point{coordinate(), coordinate()} }
	for range 20000 {
		a, b, c, d := point(), point(), point(), point()
		sum := new(big.Int)
		for _, p := range [][3]Point{{a, b, c}, {b, c, a}, {c, a, b}} {
			lift := big.NewInt(Dot(p[0].Sub(d), p[0].Sub(d)))
			sum.Add(sum, lift.Mul(lift, big.NewInt(Orient(d, p[1], p[2]))))
		}
		if InCircle(a, b, c, d) != (sum.Sign() > 0) {
			t.Fatalf("InCircle(%v, %v, %v, %v) disagrees with %v", a, b, c, d, sum)
		}
	}
}

func TestHilbertCurveMovesOneStepAtATime(t *testing.T) {
	var curve [32 * 32]Point
	for i := range int32(len(curve)) {
		p := Point{i % 32, i / 32}
		curve[p.Hilbert()] = p
	}
	for i, p := range curve[1:] {
		if p.Sub(curve[i]).Taxicab() != 1 {
			t.Fatalf("it jumps from %v to %v", curve[i], p)
		}
	}
}
