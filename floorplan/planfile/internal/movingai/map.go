// Package movingai reads the grid maps and queries of Sturtevant's "Benchmarks for Grid-Based Pathfinding".
package movingai

import (
	"context"
	"errors"
	"fmt"
	"strconv"
	"strings"

	"github.com/throngsim/throng/floorplan/planfile/internal/drawing"
	"github.com/throngsim/throng/floorplan/planfile/internal/grid"
)

const freeCells, blockedCells = ".GS", "@OTW"

// ReadMap returns the exact outline of a map's free cells.
func ReadMap(ctx context.Context, text string) (drawing.Drawing, error) {
	d := drawing.Drawing{Unit: "cells"}
	lines := lineReader{rest: text}
	width, height, err := readHeader(&lines)
	if err != nil {
		return d, err
	}
	if height > 0 && width > len(lines.rest)/height {
		return d, fmt.Errorf("the file is cut short: it has too few cells for a map of %d × %d", width, height)
	}
	cells, err := grid.New(width, height)
	if err != nil {
		return d, err
	}
	if err := readRows(&lines, cells); err != nil {
		return d, err
	}
	d.Plan.Shapes, err = cells.Shapes(ctx, 0)
	return d, err
}

func readHeader(lines *lineReader) (width, height int, err error) {
	for lines.next() {
		words := strings.Fields(strings.ToLower(lines.line))
		switch value := strings.Join(words[1:], " "); words[0] {
		case "type":
		case "width":
			width, err = strconv.Atoi(value)
		case "height":
			height, err = strconv.Atoi(value)
		case "map":
			if width <= 0 || height <= 0 {
				return 0, 0, lines.errorf("a width and a height above 0 must come before the map")
			}
			return width, height, nil
		default:
			return 0, 0, lines.errorf("this is not a Moving AI map: found %.30q in place of type, height, width or map", lines.line)
		}
		if err != nil {
			return 0, 0, lines.errorf("%.30q does not end in a whole number", lines.line)
		}
	}
	return 0, 0, errors.New(`the file ends before the line that says "map"`)
}

func readRows(lines *lineReader, cells *grid.Grid) error {
	for y := range cells.Height {
		if !lines.next() {
			return fmt.Errorf("the file is cut short: it has %d of %d rows", y, cells.Height)
		}
		for x, c := range lines.line {
			if !strings.ContainsRune(freeCells+blockedCells, c) {
				return lines.errorf("%q in column %d is not a kind of cell; %s are free and %s are blocked", c, x+1, freeCells, blockedCells)
			}
		}
		if len(lines.line) != cells.Width {
			return lines.errorf("the row has %d cells, but the map's width is %d", len(lines.line), cells.Width)
		}
		for x, c := range lines.line {
			cells.Free[y*cells.Width+x] = strings.ContainsRune(freeCells, c)
		}
	}
	if lines.next() {
		return lines.errorf("there are more rows than the map's height of %d", cells.Height)
	}
	return nil
}
