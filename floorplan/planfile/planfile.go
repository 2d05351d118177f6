// Package planfile reads floor plans from other programs' files: Moving AI maps, WKT, pictures,
// radars, ROS maps, SVG, DXF, Tiled maps and OBJ models. Start at [Read].
package planfile

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"gonum.org/v1/gonum/spatial/r2"

	"github.com/throngsim/throng/floorplan"
	"github.com/throngsim/throng/floorplan/planfile/internal/drawing"
	"github.com/throngsim/throng/internal/gaps"
	"github.com/throngsim/throng/internal/textfile"
)

// A Result is a plan and an account of how it was read.
type Result struct {
	Plan floorplan.Plan
	// Format names the kind of file for people, as in "Moving AI map".
	Format string
	// Unit is the plan's unit of length: "m", "px", "cells", or a game's "units".
	Unit string
	// Keys lists the keys of the Options that have an effect on this format.
	Keys []string
	// Layers are the parts of the file that Options.Walls and Options.Floors can name.
	Layers []Layer
	// Lines are a drawing's lines and fills, whatever they were taken as, in the plan's unit.
	Lines []Line
	// YUp is the plan's, and holds for Lines even when there is no plan.
	YUp bool
	// Warnings say what was skipped or assumed.
	Warnings []string
	// Linked are the other files that the plan draws on, such as a ROS map's picture.
	Linked []string
}

// A Layer is a part of a file that can be chosen by name.
type Layer struct {
	Name string
	// Kind is "layer", "tile layer", "object layer", "group" or "colour". A colour's name is "#rrggbb".
	Kind string
	// Count is the number of tiles or shapes in the layer.
	Count int
	// Wall and Floor say what the layer was taken as.
	Wall, Floor bool
}

// A Line is one element of a drawing, which Options.AsWall and its kin can name.
type Line struct {
	Name, Layer string
	Paths       [][]r2.Vec
	// Wall and Floor say what it was taken as.
	Wall, Floor bool
}

// Read reads the plan in a file, whose extension, in any letter case, gives its format.
//
// An error names the file and the cause. The Result then has no Plan, but keeps whatever else was
// learnt, so that a caller can offer the Layers and try again with other Options.
func Read(path string, options Options) (Result, error) {
	return ReadContext(context.Background(), path, options)
}

// ReadContext is [Read], but stops with the context's error when that is cancelled.
func ReadContext(ctx context.Context, path string, options Options) (Result, error) {
	f, err := formatOf(path)
	if err != nil {
		return Result{}, fmt.Errorf("%s: %w", path, err)
	}
	data, err := textfile.Bytes(path, f.maxBytes)
	if err != nil {
		return Result{}, err
	}
	result, err := f.decode(ctx, file{data, path}, options)
	if err := cmp.Or(ctx.Err(), err); err != nil {
		return result, fmt.Errorf("%s: %w", path, err)
	}
	return result, nil
}

// Extensions lists the file extensions that Read knows, in lower case and with their dots.
func Extensions() []string {
	var all []string
	for _, f := range formats {
		all = append(all, f.extensions...)
	}
	return all
}

func formatOf(path string) (format, error) {
	extension := strings.ToLower(filepath.Ext(path))
	for _, f := range formats {
		if slices.Contains(f.extensions, extension) {
			return f, nil
		}
	}
	return format{}, fmt.Errorf("a plan file's name ends in one of %s", strings.Join(Extensions(), " "))
}

func (f format) decode(ctx context.Context, in file, options Options) (Result, error) {
	result := Result{Format: f.name, Keys: slices.Clone(f.keys)}
	if err := options.Validate(); err != nil {
		return result, err
	}
	if len(in.data) == 0 {
		return result, errors.New("the file is empty")
	}
	d, err := f.read(ctx, in, options)
	for _, key := range options.given() {
		if !slices.Contains(f.keys, key) {
			d.Warn("the %s setting has no effect on this kind of file (%s)", key, f.name)
		}
	}
	for _, layer := range d.Layers {
		result.Layers = append(result.Layers, Layer(layer))
	}
	result.Unit, result.Warnings = d.Unit, d.Warnings()
	result.Linked, result.YUp = d.Linked, d.Plan.YUp
	scale := drawing.Scaling(cmp.Or(options.Scale, 1), cmp.Or(options.Scale, 1))
	for _, part := range d.Parts {
		for _, path := range part.Paths {
			scale.Move(path)
		}
		result.Lines = append(result.Lines, Line{part.Name, part.Layer, part.Paths, part.Role == drawing.Wall, part.Role == drawing.Floor})
	}
	if err != nil {
		return result, err
	}
	if options.Scale != 0 {
		d.Plan, result.Unit = d.Plan.Scaled(options.Scale), "m"
	}
	if err := drawing.Check(d.Plan); err != nil {
		return result, err
	}
	if options.CloseGaps > 0 {
		if err := closeGaps(ctx, &d.Plan, options.CloseGaps); err != nil {
			return result, fmt.Errorf("close_gaps: %w", err)
		}
	}
	result.Plan = d.Plan
	return result, nil
}

// closeGaps draws a wall across each place where the floor narrows to a width or less.
func closeGaps(ctx context.Context, plan *floorplan.Plan, width float64) error {
	m, err := floorplan.NewMeshContext(ctx, *plan)
	if err != nil {
		return err
	}
	found, err := gaps.Within(ctx, m.Walls(), width)
	for _, g := range found {
		if _, onFloor := m.Locate(g.Middle()); onFloor {
			plan.Shapes = append(plan.Shapes, floorplan.Shape{Kind: floorplan.Wall, Points: []r2.Vec{g.From, g.To}})
		}
	}
	return cmp.Or(err, drawing.Check(*plan))
}
