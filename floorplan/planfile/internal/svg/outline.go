package svg

import (
	"cmp"
	"errors"
	"fmt"
	"strings"

	"gonum.org/v1/gonum/spatial/r2"

	"github.com/throngsim/throng/floorplan/planfile/internal/drawing"
)

// draw follows the outline of the measurer's element.
func (p *pen) draw(m *measurer) error {
	switch m.e.Name {
	case "path":
		return p.path(m.e.Attr("d"))
	case "polyline":
		return p.polyline(m.e.Attr("points"))
	case "polygon":
		defer p.close()
		return p.polyline(m.e.Attr("points"))
	case "line":
		p.moveTo(m.point("x1", "y1"))
		p.lineTo(m.point("x2", "y2"))
	case "rect":
		p.rounded(m.point("x", "y"), m.point("width", "height"), radii(m))
	case "circle":
		r := m.diagonal("r", m.e.Attr("r"))
		p.ellipse(m.point("cx", "cy"), r2.Vec{X: r, Y: r})
	case "ellipse":
		p.ellipse(m.point("cx", "cy"), radii(m))
	}
	return m.err
}

// radii reads rx and ry, either of which stands for the other when that is left out.
func radii(m *measurer) r2.Vec {
	r := m.point("rx", "ry")
	if cmp.Or(m.e.Attr("rx"), "auto") == "auto" {
		r.X = r.Y
	}
	if cmp.Or(m.e.Attr("ry"), "auto") == "auto" {
		r.Y = r.X
	}
	return r
}

func (p *pen) ellipse(centre, radii r2.Vec) {
	p.rounded(r2.Sub(centre, radii), r2.Scale(2, radii), radii)
}

func (p *pen) rounded(corner, size, radii r2.Vec) {
	if size.X <= 0 || size.Y <= 0 {
		return
	}
	rx, ry := min(radii.X, size.X/2), min(radii.Y, size.Y/2)
	if rx <= 0 || ry <= 0 {
		rx, ry = 0, 0
	}
	onward := []r2.Vec{{X: rx}, {Y: ry}, {X: -rx}, {Y: -ry}} // along the side that leaves each corner
	p.moveTo(r2.Sub(corner, onward[3]))
	for i, c := range drawing.Rectangle(corner.X, corner.Y, size.X, size.Y) {
		p.lineTo(r2.Sub(c, onward[(i+3)%4]))
		p.arcTo(r2.Vec{X: rx, Y: ry}, 0, false, true, r2.Add(c, onward[i]))
	}
	p.close()
}

func (p *pen) polyline(points string) error {
	s := scanner{rest: points}
	p.failed = &s.err
	if s.more() {
		p.moveTo(s.point())
	}
	for s.more() && p.points <= drawing.MaxPoints {
		p.lineTo(s.point())
	}
	return s.err
}

func (p *pen) path(data string) error {
	s := scanner{rest: data}
	p.failed = &s.err
	var command, previous byte
	var control r2.Vec
	for data != "none" && s.more() && p.points <= drawing.MaxPoints {
		switch {
		case strings.IndexByte("MmZzLlHhVvCcSsQqTtAa", s.rest[0]) >= 0:
			command, s.rest = s.rest[0], s.rest[1:]
		case command == 0 || lower(command) == 'z':
			return fmt.Errorf("expected a path command at %.20q", s.rest)
		case lower(command) == 'm':
			command-- // further pairs after M or m are L or l
		}
		if previous == 0 && lower(command) != 'm' {
			return errors.New("a path must begin with M")
		}
		control, previous = p.segment(&s, command, previous, control), lower(command)
	}
	return s.err
}

func lower(letter byte) byte { return letter | ('a' - 'A') }

// segment draws one command, and returns its last control point for a smooth curve to mirror.
func (p *pen) segment(s *scanner, command, previous byte, control r2.Vec) r2.Vec {
	var origin r2.Vec
	if command == lower(command) {
		origin = p.at
	}
	point := func() r2.Vec { return r2.Add(origin, s.point()) }
	mirrored := func(after string) r2.Vec {
		if strings.IndexByte(after, previous) < 0 {
			return p.at
		}
		return drawing.Between(control, p.at, 2)
	}
	switch lower(command) {
	case 'm':
		p.moveTo(point())
	case 'z':
		p.close()
	case 'l':
		p.lineTo(point())
	case 'h':
		p.lineTo(r2.Vec{X: origin.X + s.number(), Y: p.at.Y})
	case 'v':
		p.lineTo(r2.Vec{X: p.at.X, Y: origin.Y + s.number()})
	case 'c':
		first, second := point(), point()
		p.cubicTo(first, second, point())
		return second
	case 's':
		first, second := mirrored("cs"), point()
		p.cubicTo(first, second, point())
		return second
	case 'q':
		control = point()
		p.quadraticTo(control, point())
	case 't':
		control = mirrored("qt")
		p.quadraticTo(control, point())
	case 'a':
		p.arcTo(s.point(), s.number(), s.flag(), s.flag(), point())
	}
	return control
}
