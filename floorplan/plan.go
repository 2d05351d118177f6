package floorplan

import (
	"fmt"
	"slices"
	"strings"

	"gonum.org/v1/gonum/spatial/r2"
)

// A Plan is an ordered list of shapes. Later shapes paint over earlier ones.
// Shapes may cross, overlap, touch, repeat vertices and wind either way.
type Plan struct {
	Shapes []Shape
	// YUp says that y grows upwards in the plan's source. It only affects drawing.
	YUp bool
}

// A Shape is one stroke of a plan.
type Shape struct {
	Kind Kind
	// Points is a polygon's outline, which closes by itself; a wall's polyline; or a door's two jambs.
	Points []r2.Vec
	// Holes are parts of a polygon that it leaves as they were.
	Holes [][]r2.Vec
	// Depth is a door's extent across the line between its jambs, half on each side.
	Depth float64
	// Label names the shape on maps.
	Label string
	// SeeThrough makes glass of a wall, an obstacle or a room's walls: it blocks walking, and not sight.
	// Glass that is drawn over an earlier wall or obstacle makes a window in it.
	SeeThrough bool
}

// Kind says what a shape does to the plan beneath it.
type Kind uint8

// The kinds of shape.
const (
	// Floor is a walkable polygon. It removes the walls inside it, but not those along its outline.
	Floor Kind = iota
	// Room is a Floor with walls along its outline.
	Room
	// Obstacle is a polygon that blocks walking and sight.
	Obstacle
	// Wall is a polyline of no thickness that blocks walking and sight.
	Wall
	// Door removes the walls and obstacles within its rectangle. It adds no area where no floor lay beneath.
	Door
)

var kindNames = []string{"floor", "room", "obstacle", "wall", "door"}

// String returns the kind's name in lower case.
func (k Kind) String() string {
	if int(k) < len(kindNames) {
		return kindNames[k]
	}
	return fmt.Sprintf("kind %d", k)
}

// Blocks reports whether shapes of this kind stand in the way, and so can be glass.
func (k Kind) Blocks() bool { return k == Room || k == Obstacle || k == Wall }

// MarshalText returns the kind's name.
func (k Kind) MarshalText() ([]byte, error) { return []byte(k.String()), nil }

// UnmarshalText reads a kind's name in any letter case.
func (k *Kind) UnmarshalText(text []byte) error {
	i := slices.Index(kindNames, strings.ToLower(string(text)))
	if i < 0 {
		return fmt.Errorf("%q is not a kind of shape; use one of %s", text, strings.Join(kindNames, ", "))
	}
	*k = Kind(i)
	return nil
}

// Scaled returns a copy of the plan with every length multiplied by factor.
func (p Plan) Scaled(factor float64) Plan {
	scale := func(ring []r2.Vec) []r2.Vec {
		out := slices.Clone(ring)
		for i := range out {
			out[i] = r2.Scale(factor, out[i])
		}
		return out
	}
	p.Shapes = slices.Clone(p.Shapes)
	for i := range p.Shapes {
		s := &p.Shapes[i]
		s.Points = scale(s.Points)
		s.Holes = slices.Clone(s.Holes)
		s.Depth *= factor
		for h := range s.Holes {
			s.Holes[h] = scale(s.Holes[h])
		}
	}
	return p
}
