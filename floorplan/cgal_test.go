package floorplan_test

import (
	"errors"
	"fmt"
	"math"
	"math/rand/v2"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"
	"testing"
	"time"

	"gonum.org/v1/gonum/spatial/r2"

	"github.com/throngsim/throng/floorplan"
	"github.com/throngsim/throng/floorplan/internal/cdt"
	"github.com/throngsim/throng/floorplan/internal/lattice"
	"github.com/throngsim/throng/internal/fixture"
)

// A contest is one input, and our work on it. The work returns a number that CGAL's answer must match.
type contest struct {
	points, eyes []r2.Vec
	edges        [][2]int32
	ours         func(eyes []r2.Vec) float64
}

// BenchmarkAgainstCGAL times both on the same inputs, one just after the other.
func BenchmarkAgainstCGAL(b *testing.B) {
	program := buildCGAL(b)
	cape := meshOf(b, readPlan(b, capeMap).Shapes...)
	b.Run("100000-points", func(b *testing.B) { triangulating(b, scattered(100_000), nil).run(b, program) })
	b.Run("cape-walls", func(b *testing.B) {
		points, edges := wallsOf(cape)
		triangulating(b, points, edges).run(b, program)
	})
	b.Run("cape-views", func(b *testing.B) { looking(b, cape).run(b, program) })
}

func buildCGAL(b *testing.B) string {
	compiler, program := fixture.Program(b, "g++"), filepath.Join(b.TempDir(), "cgal")
	probe := exec.CommandContext(b.Context(), compiler, "-fsyntax-only", "-xc++", "-")
	probe.Stdin = strings.NewReader("#include <CGAL/version.h>")
	if probe.Run() != nil {
		fixture.Skip(b, "CGAL is not installed; Debian has it as libcgal-dev")
	}
	build := exec.CommandContext(b.Context(), compiler, "-std=c++17", "-O3", "-DNDEBUG", "testdata/cgal.cpp", "-o", program, "-lgmp", "-lmpfr")
	if output, err := build.CombinedOutput(); err != nil {
		b.Fatalf("%v\n%s", err, output)
	}
	return program
}

func scattered(n int) []r2.Vec {
	random, points := rand.New(rand.NewPCG(1, 1)), make([]r2.Vec, n)
	for i := range points {
		points[i] = r2.Vec{X: random.Float64(), Y: random.Float64()}
	}
	return points
}

func wallsOf(m *floorplan.Mesh) (points []r2.Vec, edges [][2]int32) {
	numbers := map[r2.Vec]int32{}
	number := func(p r2.Vec) int32 {
		if _, known := numbers[p]; !known {
			numbers[p], points = int32(len(points)), append(points, p)
		}
		return numbers[p]
	}
	for _, wall := range m.Walls() {
		edges = append(edges, [2]int32{number(wall[0]), number(wall[1])})
	}
	return points, edges
}

// triangulating puts the points on the lattice for both.
func triangulating(b *testing.B, places []r2.Vec, edges [][2]int32) contest {
	largest := 0.0
	for _, p := range places {
		largest = max(largest, p.X, p.Y)
	}
	c, scale := contest{edges: edges}, math.Floor(lattice.Span/(largest+1))
	var points []lattice.Point
	for _, p := range places {
		points = append(points, lattice.Point{X: int32(math.Round(p.X * scale)), Y: int32(math.Round(p.Y * scale))})
		c.points = append(c.points, points[len(points)-1].Vec())
	}
	c.ours = func([]r2.Vec) float64 {
		const frameCorners = 4
		mesh, err := cdt.New(b.Context(), points)
		if err != nil || len(edges) > 0 && mesh.Constrain(b.Context(), edges) != nil {
			b.Fatal("there is no triangulation")
		}
		return float64(len(mesh.Points) - frameCorners)
	}
	return c
}

// looking moves the viewpoints off the grid, since CGAL takes one on a wall by another call.
func looking(b *testing.B, m *floorplan.Mesh) (c contest) {
	c.points, c.edges = wallsOf(m)
	for _, q := range readQueries(b, capeQueries) {
		eye := r2.Add(q.From, r2.Vec{X: 0.3137, Y: 0.2719})
		if _, onFloor := m.Locate(eye); onFloor && len(c.eyes) < 500 {
			c.eyes = append(c.eyes, eye)
		}
	}
	view := m.NewView()
	c.ours = func(eyes []r2.Vec) (area float64) {
		for _, eye := range eyes {
			if view.Aim(eye, 0) != nil || len(view.Polygon()) < 3 {
				b.Fatalf("nothing is seen from %v", eye)
			}
			area += view.Area()
		}
		return area
	}
	return c
}

func (c contest) input() string {
	var text strings.Builder
	writePoints := func(points []r2.Vec) {
		fmt.Fprintln(&text, len(points))
		for _, p := range points {
			fmt.Fprintln(&text, p.X, p.Y)
		}
	}
	writePoints(c.points)
	fmt.Fprintln(&text, len(c.edges))
	for _, e := range c.edges {
		fmt.Fprintln(&text, e[0], e[1])
	}
	writePoints(c.eyes)
	return text.String()
}

func (c contest) run(b *testing.B, program string) {
	const runs = 7 // as in cgal.cpp
	ours, theirs := math.Inf(1), math.Inf(1)
	var answered []r2.Vec
	for b.Loop() {
		cgal := exec.CommandContext(b.Context(), program)
		cgal.Stdin = strings.NewReader(c.input())
		output, err := cgal.CombinedOutput()
		var seconds, want float64
		_, scanErr := fmt.Sscan(string(output), &seconds, &want)
		if err := errors.Join(err, scanErr); err != nil {
			b.Fatalf("%v\n%s", err, output)
		}
		theirs, answered = min(theirs, seconds), nil
		for _, word := range strings.Fields(string(output))[2:] {
			i, _ := strconv.Atoi(word)
			answered = append(answered, c.eyes[i])
		}
		for range runs {
			start := time.Now()
			got := c.ours(answered)
			ours = min(ours, time.Since(start).Seconds())
			if math.Abs(got/want-1) > 1e-4 {
				b.Fatalf("our answer is %v, and CGAL's %v", got, want)
			}
		}
	}
	each := 1000 / float64(max(len(answered), 1))
	b.ReportMetric(float64(len(c.eyes)-len(answered)), "left-out")
	b.ReportMetric(0, "ns/op")
	b.ReportMetric(ours*each, "ms")
	b.ReportMetric(theirs*each, "CGAL-ms")
	b.ReportMetric(ours/theirs, "×CGAL")
}
