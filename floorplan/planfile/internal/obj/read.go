package obj

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"math"
	"strconv"
	"strings"

	"gonum.org/v1/gonum/spatial/r3"

	"github.com/throngsim/throng/floorplan"
	"github.com/throngsim/throng/floorplan/planfile/internal/drawing"
)

// maxCorners bounds a model's vertices, and the corners of all its faces together.
const maxCorners = 5_000_000

// A face is a polygon whose z is its height.
type face []r3.Vec

// readFaces turns a model whose y is up about its x axis, which keeps it as it is seen from above.
func readFaces(ctx context.Context, text string, zUp bool, d *drawing.Drawing) ([]face, error) {
	var vertices []r3.Vec
	var faces []face
	number, corners := 0, 0
	joined := ""
	for line := range strings.Lines(text) {
		number++
		line, _, _ = strings.Cut(line, "#")
		if start, goesOn := strings.CutSuffix(strings.TrimSpace(line), `\`); goesOn && len(joined) < 1<<16 {
			joined += start + " "
			continue
		}
		words := strings.Fields(joined + line)
		joined = ""
		var err error
		switch {
		case len(words) == 0:
		case words[0] == "v":
			var v r3.Vec
			if v, err = readVertex(words[1:]); !zUp {
				v.Y, v.Z = -v.Z, v.Y
			}
			vertices = append(vertices, v)
		case words[0] == "f":
			var f face
			f, err = readFace(words[1:], vertices)
			faces, corners = append(faces, f), corners+len(f)
		case words[0] == "surf" || words[0] == "curv":
			d.Warn("skipped a curved surface or line; export the model as polygons")
		}
		if max(corners, len(vertices)) > maxCorners {
			return nil, fmt.Errorf("the model has more than the limit of %d vertices, or corners of faces", maxCorners)
		}
		if err := cmp.Or(ctx.Err(), err); err != nil {
			return nil, fmt.Errorf("line %d: %w", number, err)
		}
	}
	if len(faces) == 0 {
		return nil, errors.New("this is not an OBJ model with faces")
	}
	return faces, nil
}

func readVertex(words []string) (r3.Vec, error) {
	var v [3]float64
	if len(words) < len(v) {
		return r3.Vec{}, errors.New("a vertex needs three numbers")
	}
	for i := range v {
		var err error
		v[i], err = strconv.ParseFloat(strings.Replace(words[i], ",", ".", 1), 64)
		if err != nil || !(math.Abs(v[i]) <= floorplan.MaxCoordinate) {
			return r3.Vec{}, fmt.Errorf("%.30q is not a number within ±%g", words[i], floorplan.MaxCoordinate)
		}
	}
	return r3.Vec{X: v[0], Y: v[1], Z: v[2]}, nil
}

func readFace(words []string, vertices []r3.Vec) (face, error) {
	if len(words) < 3 {
		return nil, errors.New("a face needs three vertices")
	}
	f := make(face, len(words))
	for i, word := range words {
		digits, _, _ := strings.Cut(word, "/")
		n, err := strconv.Atoi(digits)
		if n < 0 { // it counts back from the last
			n += len(vertices) + 1
		}
		if err != nil || n < 1 || n > len(vertices) {
			return nil, fmt.Errorf("%.30q is not one of the %d vertices so far", word, len(vertices))
		}
		f[i] = vertices[n-1]
	}
	return f, nil
}
