package editor

import (
	"errors"
	"fmt"
	"math"
	"slices"

	"gonum.org/v1/gonum/spatial/r2"

	"github.com/throngsim/throng/app/internal/ui"
	"github.com/throngsim/throng/floorplan"
	"github.com/throngsim/throng/internal/param"
	"github.com/throngsim/throng/internal/sim/scenario"
)

// copySelection puts the selected shapes on the clipboard as a scenario file holds them, so that
// they can be pasted into another window or a text editor.
func copySelection(e *Editor, u *ui.Kit) {
	shapes, _ := e.unchanged().withDoors()
	text := param.Value{}.With("plan.y_up", param.Of(e.now.Plan.YUp)).With("plan.shape", (*scenario.Shapes)(&shapes).ToValue()).Document()
	u.Clipboard.Copy(text)
}

func paste(e *Editor, u *ui.Kit) {
	text, err := u.Clipboard.Paste()
	if err == nil {
		err = e.pasteText(text)
	}
	if err != nil {
		u.Toast(ui.Failure, "Nothing was pasted: "+err.Error()+".")
	}
}

// pasteText adds shapes about the place where the pointer last was on the map, the same way up as they were.
func (e *Editor) pasteText(text string) error {
	if len(text) > scenario.MaxFileBytes {
		return errors.New("the clipboard holds more than a scenario file may")
	}
	document, _ := param.Parse(text) // other text has no shapes
	plan, _ := document.At("plan")
	list, _ := plan.At("shape")
	if len(list.Items()) == 0 {
		return errors.New("the clipboard holds no shapes")
	}
	var shapes scenario.Shapes
	if err := shapes.FromValue(list); err != nil {
		return fmt.Errorf("shape %w", err)
	}
	if slices.ContainsFunc(shapes, tooFar) {
		return errors.New("a point is too far from (0, 0)")
	}
	all := others(len(shapes), nil)
	centre := frameAbout(shapes, all, 0).Centre
	placing := identity
	if yUp, _ := plan.At("y_up"); (yUp.Plain() == "true") != e.now.Plan.YUp {
		placing = scaling(r2.Vec{X: 1, Y: -1}).about(centre)
	}
	by := r2.Sub(e.lastHovered, centre)
	if !e.InSight.Empty() && !e.InSight.Contains(e.lastHovered) {
		by = r2.Sub(e.InSight.Center(), centre)
	}
	if e.Snap {
		by = r2.Vec{X: e.onGrid(by.X), Y: e.onGrid(by.Y)}
	}
	e.tool = Select
	e.commit("", e.unchanged().adding(shapes, all, placing.then(translation(by))))
	e.choose(e.selected)
	return nil
}

func tooFar(s floorplan.Shape) bool {
	for _, p := range vertices(s) {
		if !(max(math.Abs(p.X), math.Abs(p.Y)) <= floorplan.MaxCoordinate) {
			return true
		}
	}
	return false
}
