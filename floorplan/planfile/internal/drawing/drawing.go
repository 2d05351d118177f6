// Package drawing holds what the readers of plan files share: their result, its limits, and plane geometry.
package drawing

import (
	"errors"
	"fmt"
	"math"
	"slices"

	"gonum.org/v1/gonum/spatial/r2"

	"github.com/throngsim/throng/floorplan"
)

const (
	// MaxPoints bounds the vertices of a plan.
	MaxPoints = floorplan.MaxVertices
	// MaxNesting bounds the depth of elements, groups and brackets.
	MaxNesting = 200

	maxCoordinate = floorplan.MaxCoordinate
	maxWarnings   = 40
)

// ErrTooDetailed refuses a plan of more than MaxPoints vertices.
var ErrTooDetailed = fmt.Errorf("the plan has more than the limit of %d vertices", MaxPoints)

// A Drawing is what a reader made of a file.
type Drawing struct {
	Plan   floorplan.Plan
	Unit   string
	Layers []Layer
	// Parts are the lines and fills that can be chosen one by one.
	Parts []Part
	// Linked are the other files that were read, or tried.
	Linked []string

	warnings []warning
	unlisted int
}

type warning struct {
	text  string
	times int
}

// Add paints a shape over the plan.
func (d *Drawing) Add(kind floorplan.Kind, points []r2.Vec) {
	d.Plan.Shapes = append(d.Plan.Shapes, floorplan.Shape{Kind: kind, Points: points})
}

// Warn notes something that was skipped or assumed. Repeats are counted, not listed.
func (d *Drawing) Warn(format string, args ...any) {
	text := fmt.Sprintf(format, args...)
	switch i := slices.IndexFunc(d.warnings, func(w warning) bool { return w.text == text }); {
	case i >= 0:
		d.warnings[i].times++
	case len(d.warnings) < maxWarnings:
		d.warnings = append(d.warnings, warning{text, 1})
	default:
		d.unlisted++
	}
}

// Warnings returns the warnings in the order in which they first arose.
func (d *Drawing) Warnings() []string {
	var lines []string
	for _, w := range d.warnings {
		if w.times > 1 {
			w.text += fmt.Sprintf(" (%d times)", w.times)
		}
		lines = append(lines, w.text)
	}
	if d.unlisted > 0 {
		lines = append(lines, fmt.Sprintf("and %d more warnings", d.unlisted))
	}
	return lines
}

// Check refuses a plan that has no floor, too many vertices, or a coordinate that is out of range.
func Check(plan floorplan.Plan) error {
	points, hasFloor := 0, false
	for _, s := range plan.Shapes {
		hasFloor = hasFloor || s.Kind == floorplan.Floor
		for _, ring := range append([][]r2.Vec{s.Points}, s.Holes...) {
			points += len(ring)
			if points > MaxPoints {
				return ErrTooDetailed
			}
			if err := CheckPoints(ring); err != nil {
				return err
			}
		}
	}
	if !hasFloor {
		return errors.New("the plan has no floor")
	}
	return nil
}

// CheckPoints refuses a coordinate that is out of range or not a number.
func CheckPoints(points []r2.Vec) error {
	for _, p := range points {
		if inRange := math.Abs(p.X) <= maxCoordinate && math.Abs(p.Y) <= maxCoordinate; !inRange {
			return fmt.Errorf("the point (%g, %g) is out of range; coordinates must be within ±%g", p.X, p.Y, maxCoordinate)
		}
	}
	return nil
}
