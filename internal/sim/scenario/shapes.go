package scenario

import (
	"errors"
	"fmt"
	"strconv"

	"gonum.org/v1/gonum/spatial/r2"

	"github.com/throngsim/throng/floorplan"
	"github.com/throngsim/throng/internal/param"
)

// Shapes is a drawn plan. Scenarios and events share it, so never change one in place.
type Shapes []floorplan.Shape

// savedShape is a shape as a file holds it.
type savedShape struct {
	Kind   string     `key:"kind" choices:"floor|room|obstacle|wall|door"`
	Points []r2.Vec   `key:"points" items:"1000000"`
	Holes  [][]r2.Vec `key:"holes" items:"1000000"`
	Depth  float64    `key:"depth" range:"0.."`
	Label  string     `key:"label"`

	SeeThrough bool `key:"see_through"`
}

// FromValue reads a list of tables.
func (shapes *Shapes) FromValue(v param.Value) error {
	if !v.IsList() {
		return errors.New(`give a list of shapes, such as [{kind = "room", points = [[0, 0], [8, 0], [8, 5], [0, 5]]}]`)
	}
	var read Shapes
	for i, item := range v.Items() {
		shape, err := readShape(item)
		if err != nil {
			return param.Blame(strconv.Itoa(i), item, err)
		}
		read = append(read, shape)
	}
	*shapes = read
	return nil
}

func readShape(v param.Value) (floorplan.Shape, error) {
	var saved savedShape
	if err := (param.Schema{}).Decode(&saved, v); err != nil {
		return floorplan.Shape{}, err
	}
	shape := floorplan.Shape{Points: saved.Points, Holes: saved.Holes, Depth: saved.Depth, Label: saved.Label, SeeThrough: saved.SeeThrough}
	if err := shape.Kind.UnmarshalText([]byte(saved.Kind)); err != nil {
		return shape, param.Under("kind", err)
	}
	if len(shape.Points) < 2 || shape.Kind == floorplan.Door && len(shape.Points) != 2 {
		return shape, fmt.Errorf("a %s cannot have %d points", shape.Kind, len(shape.Points))
	}
	if shape.SeeThrough && !shape.Kind.Blocks() {
		return shape, param.Errorf("see_through", "a %s blocks nothing; only a wall, room or obstacle can be see-through", shape.Kind)
	}
	return shape, nil
}

// ToValue writes a list of tables.
func (shapes *Shapes) ToValue() param.Value {
	items := make([]param.Value, len(*shapes))
	for i, s := range *shapes {
		items[i] = param.Schema{}.Encode(&savedShape{s.Kind.String(), s.Points, s.Holes, s.Depth, s.Label, s.SeeThrough}, &savedShape{})
	}
	return param.List(items...)
}
