package dxf

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strings"

	"gonum.org/v1/gonum/spatial/r2"
	"gonum.org/v1/gonum/spatial/r3"

	"github.com/throngsim/throng/floorplan/planfile/internal/drawing"
)

// A document is what a file defines, with curves flattened and blocks not yet placed. It is built
// record by record, and names are kept in upper case, since DXF ignores theirs.
type document struct {
	*drawing.Drawing
	units  int // the header's $INSUNITS
	layers map[string]layerStyle
	dashed map[string]bool // by line type
	blocks map[string]*block
	model  block
	points int

	section  string
	into     *block  // where entities go; nil outside blocks and the entities' section
	polyline *entity // one whose vertices are still coming
	vertices []vertex
}

type layerStyle struct {
	lineType string
	hidden   bool
}

type block struct {
	name     string
	base     r2.Vec
	entities []entity
	placing  bool // it is being placed, so meeting it again means that it holds itself
}

// An entity is lines, or else a placing of a block.
type entity struct {
	layer, lineType string
	line            int
	lines           []drawing.Line
	filled          bool
	// plane takes its own coordinates to those of its block.
	plane drawing.Transform

	block         string
	place         drawing.Transform // before the block's own base and scale
	scale         r2.Vec
	columns, rows int
	spacing       r2.Vec
}

// notes are the entities that are never walls, and need no warning.
const notes = " TEXT MTEXT ATTRIB ATTDEF DIMENSION ARC_DIMENSION LEADER MULTILEADER MLEADER TOLERANCE ACAD_TABLE POINT VIEWPORT XLINE RAY WIPEOUT SEQEND "

func (d *document) add(r record) error {
	switch {
	case r.kind == "SECTION":
		d.beginSection(r)
	case r.kind == "ENDSEC", r.kind == "ENDBLK":
		d.into = nil
	case r.kind == "LAYER" && d.section == "TABLES":
		const frozen = 1
		d.layers[nameKey(r.text(2))] = layerStyle{r.text(6), r.flag(70, frozen) || r.number(62, 0) < 0}
	case r.kind == "LTYPE":
		d.dashed[nameKey(r.text(2))] = r.number(73, 0) > 1
	case r.kind == "BLOCK" && d.section == "BLOCKS":
		d.into = &block{name: unescape(r.text(2)), base: point(r, 10)}
		d.blocks[nameKey(r.text(2))] = d.into
		if r.flag(70, 4) && r.text(1) != "" {
			d.Warn("the external reference %.60q is not followed; bind it into the drawing", r.text(1))
		}
	case d.into != nil:
		d.addEntity(r)
	}
	if d.points > maxPoints {
		return errTooManyPoints
	}
	return nil
}

func nameKey(name string) string { return strings.ToUpper(unescape(name)) }

func (d *document) beginSection(r record) {
	d.section, d.into = strings.ToUpper(r.text(2)), nil
	if d.section == "ENTITIES" {
		d.into = &d.model
	}
	for i := 1; i < len(r.tags); i++ {
		if r.tags[i-1].text == "$INSUNITS" {
			d.units = int(r.tags[i].number)
		}
	}
}

func (d *document) addEntity(r record) {
	if r.kind == "VERTEX" {
		const splineFrame = 16
		if !r.flag(70, splineFrame) {
			d.vertices = append(d.vertices, vertex{point(r, 10), r.number(42, 0)})
		}
		return
	}
	if e := d.polyline; e != nil {
		e.lines[0] = bulged(d.vertices, e.lines[0].Closed)
		d.keep(*e)
	}
	d.polyline, d.vertices = nil, d.vertices[:0]
	inPaperSpace, invisible := r.flag(67, 1), r.flag(60, 1)
	if inPaperSpace || invisible || strings.Contains(notes, " "+r.kind+" ") {
		return
	}
	e := entity{layer: unescape(cmp.Or(r.text(8), "0")), lineType: r.text(6), line: r.line, plane: planeOf(r)}
	const closed, inSpace, mesh = 1, 8, 16 | 64
	switch {
	case r.kind == "INSERT":
		e.insert(r)
	case r.kind == "POLYLINE" && !r.flag(70, mesh):
		if r.flag(70, inSpace) {
			e.plane = drawing.Identity
		}
		e.lines, d.polyline = []drawing.Line{{Closed: r.flag(70, closed)}}, &e
		return
	case !e.draw(r):
		d.Warn("skipped a %.30s, which Throng does not read; explode it into lines if it is a wall", r.kind)
		return
	}
	d.keep(e)
}

func (d *document) keep(e entity) {
	e.lines = slices.DeleteFunc(e.lines, func(l drawing.Line) bool { return len(l.Points) < 2 })
	for _, l := range e.lines {
		d.points += len(l.Points)
	}
	if len(e.lines) > 0 || e.block != "" {
		d.into.entities = append(d.into.entities, e)
	}
}

func (e *entity) insert(r record) {
	at := point(r, 10)
	e.block = r.text(2)
	e.place = drawing.Translation(at.X, at.Y).After(drawing.Rotation(r.number(50, 0) * degree))
	e.scale = r2.Vec{X: r.number(41, 1), Y: r.number(42, 1)}
	e.columns = int(min(max(r.number(70, 1), 1), maxPoints))
	e.rows = int(min(max(r.number(71, 1), 1), maxPoints))
	e.spacing = r2.Vec{X: r.number(44, 0), Y: r.number(45, 0)}
}

// planeOf returns how an entity's own plane is seen from above. Mirroring often turns it face down.
// Its axes follow from its normal by the format's "arbitrary axis" rule.
func planeOf(r record) drawing.Transform {
	normal := r3.Vec{X: r.number(210, 0), Y: r.number(220, 0), Z: r.number(230, 1)}
	if r3.Norm(normal) == 0 {
		return drawing.Identity
	}
	normal = r3.Unit(normal)
	x := r3.Cross(r3.Vec{Z: 1}, normal)
	if max(math.Abs(normal.X), math.Abs(normal.Y)) < 1.0/64 {
		x = r3.Cross(r3.Vec{Y: 1}, normal)
	}
	x = r3.Unit(x)
	y := r3.Cross(normal, x)
	return drawing.Transform{A: x.X, B: x.Y, C: y.X, D: y.Y}
}

// A placer turns the model's entities into parts, placing blocks within blocks.
type placer struct {
	*document
	work   *drawing.Work
	parts  []part
	points int
}

// A setting is what entities take from the placing of their block.
type setting struct {
	transform       drawing.Transform
	layer, lineType string
	inDoor          bool
	depth           int
}

func (p *placer) place(b *block, s setting) error {
	for _, e := range b.entities {
		if err := p.work.Spend(50); err != nil {
			return err
		}
		own := s
		own.transform = s.transform.After(e.plane)
		if e.layer != "0" { // which in a block stands for that of the placing
			own.layer = e.layer
		}
		switch strings.ToUpper(e.lineType) {
		case "", "BYLAYER":
			own.lineType = p.layers[strings.ToUpper(own.layer)].lineType
		case "BYBLOCK":
		default:
			own.lineType = e.lineType
		}
		place := p.addPart
		if e.block != "" {
			place = p.placeBlock
		}
		if err := place(e, own); err != nil {
			return err
		}
	}
	return nil
}

func (p *placer) placeBlock(e entity, s setting) error {
	b := p.blocks[nameKey(e.block)]
	switch {
	case b == nil:
		p.Warn("skipped the block %.40q, which the file does not define", e.block)
		return nil
	case b.placing:
		return fmt.Errorf("line %d: the block %.40q contains itself", e.line, b.name)
	case s.depth == drawing.MaxNesting:
		return fmt.Errorf("line %d: blocks nest deeper than the limit of %d", e.line, drawing.MaxNesting)
	}
	b.placing = true
	defer func() { b.placing = false }()
	s.depth++
	s.inDoor = s.inDoor || doorName.MatchString(drawing.Words(ownName(b.name)))
	grid := s.transform.After(e.place)
	fit := drawing.Scaling(e.scale.X, e.scale.Y).After(drawing.Translation(-b.base.X, -b.base.Y))
	for row := range e.rows {
		for column := range e.columns {
			s.transform = grid.After(drawing.Translation(float64(column)*e.spacing.X, float64(row)*e.spacing.Y)).After(fit)
			if err := cmp.Or(p.work.Spend(20), p.place(b, s)); err != nil {
				return err
			}
		}
	}
	return nil
}

func (p *placer) addPart(e entity, s setting) error {
	added := part{
		layerName: s.layer, filled: e.filled, inDoor: s.inDoor,
		dashed: p.dashed[nameKey(s.lineType)], hidden: p.layers[strings.ToUpper(s.layer)].hidden,
	}
	for _, l := range e.lines {
		p.points += len(l.Points)
		if p.points > maxPoints {
			return errTooManyPoints
		}
		l.Points = s.transform.Move(slices.Clone(l.Points))
		if err := drawing.CheckPoints(l.Points); err != nil {
			return fmt.Errorf("line %d: %w", e.line, err)
		}
		added.lines = append(added.lines, l)
	}
	p.parts = append(p.parts, added)
	return nil
}
