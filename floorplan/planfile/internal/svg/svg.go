// Package svg reads an SVG drawing as a plan. It lists the fills and strokes that a viewer would
// paint, and then takes the dark ones, or those that the user names, as walls.
package svg

import (
	"context"
	"fmt"

	"gonum.org/v1/gonum/spatial/r2"

	"github.com/throngsim/throng/floorplan/planfile/internal/drawing"
	"github.com/throngsim/throng/floorplan/planfile/internal/xmltree"
)

// Settings say which parts of a drawing are walls and which are floor.
type Settings struct {
	// Threshold is the darkness, from 0 to 1, at which a colour is wall.
	Threshold float64
	Invert    bool
	// Scale is what the caller will multiply lengths by, or 0.
	Scale float64
	// Walls and Floors name groups, layers, classes, ids and colours.
	Walls, Floors []string
	Overrides     drawing.Overrides
}

// Read reads a drawing: in metres if it states its size on paper, and otherwise in pixels.
func Read(ctx context.Context, text string, s Settings) (drawing.Drawing, error) {
	r := reader{Work: drawing.Work{Ctx: ctx}, Settings: s, byID: map[string]*xmltree.Element{}, rules: map[string][]rule{}, listed: map[layerKey]int{}}
	r.patterns = map[*xmltree.Element]colour{}
	err := r.read(text)
	return r.Drawing, err
}

// A reader holds what one call of [Read] has learnt of a drawing.
type reader struct {
	drawing.Drawing
	drawing.Work
	Settings

	byID      map[string]*xmltree.Element
	rules     map[string][]rule // by one name that the element must have
	ruleCount int
	patterns  map[*xmltree.Element]colour
	points    int

	page          r2.Box
	hasPage       bool
	tolerance     float64 // how far a flattened curve may stray, in plan units
	pixel         float64 // in plan units
	rootVariables map[string]string
	marks         []mark
	listed        map[layerKey]int // index in Layers
}

func (r *reader) read(text string) error {
	root, err := xmltree.Parse(r.Ctx, text)
	if err != nil {
		return err
	}
	if root.Name != "svg" {
		return fmt.Errorf("this is not an SVG drawing: it begins with <%.30s>", root.Name)
	}
	r.index(root)
	top, err := r.openPage(root)
	if err != nil {
		return fmt.Errorf("line %d: <svg>: %w", root.Line, err)
	}
	if err := r.visit(root, top); err != nil {
		return err
	}
	if err := r.Spend(0); err != nil {
		return err
	}
	r.settlePage()
	if err := r.choose(); err != nil {
		return err
	}
	return r.paint()
}

func (r *reader) index(e *xmltree.Element) {
	if id := e.Attr("id"); id != "" && r.byID[id] == nil {
		r.byID[id] = e
	}
	if e.Name == "style" {
		r.addStyleSheet(string(e.Text))
	}
	for _, child := range e.Children {
		r.index(child)
	}
}
