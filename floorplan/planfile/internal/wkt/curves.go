package wkt

import (
	"cmp"
	"fmt"
	"math"
	"regexp"
	"strconv"
	"strings"

	"gonum.org/v1/gonum/spatial/r2"

	"github.com/throngsim/throng/floorplan/planfile/internal/drawing"
)

var (
	joinedSuffix = regexp.MustCompile(`(POINT|STRING|GON|COLLECTION|CURVE|SURFACE)(ZM|Z|M)\b`)
	curved       = regexp.MustCompile(`CIRCULAR|CURVE|SURFACE`)
	suffix       = regexp.MustCompile(`\b(ZM|Z|M)\b`)
	heights      = regexp.MustCompile(`([(,]\s*[^\sA-Z(),][^\s(),]*\s+[^\s(),]+)\s+[^(),]+`)
	circular     = regexp.MustCompile(`CIRCULARSTRING\s*\(([^()]*)\)`)
	compound     = regexp.MustCompile(`COMPOUNDCURVE\s*\(((?:[^()]*\([^()]*\))*)\s*\)`)
	straightTags = strings.NewReplacer("CURVEPOLYGON", "POLYGON", "MULTICURVE", "MULTILINESTRING", "MULTISURFACE", "MULTIPOLYGON")
	bareNumbers  = strings.NewReplacer("LINESTRING", "", "(", "", ")", "")
)

// straightened rewrites a geometry in upper case with its arcs flattened, in the types that the library reads.
func (r *reader) straightened(text string) (string, error) {
	text = joinedSuffix.ReplaceAllString(strings.ToUpper(text), "$1 $2")
	if !curved.MatchString(text) {
		return text, nil
	}
	if flat := heights.ReplaceAllString(suffix.ReplaceAllString(text, ""), "$1"); len(strings.Fields(flat)) < len(strings.Fields(text)) {
		if suffix.MatchString(text) {
			r.Warn("heights are ignored")
		}
		text = flat
	}
	var firstErr error
	text = circular.ReplaceAllStringFunc(text, func(whole string) string {
		line, err := r.flatten(circular.FindStringSubmatch(whole)[1])
		firstErr = cmp.Or(firstErr, err)
		return line
	})
	text = compound.ReplaceAllStringFunc(text, func(whole string) string {
		return "LINESTRING (" + bareNumbers.Replace(compound.FindStringSubmatch(whole)[1]) + ")"
	})
	return withoutInnerTags(straightTags.Replace(text)), firstErr
}

// withoutInnerTags takes the names off the members of a polygon or of a multiple, but not of a collection.
func withoutInnerTags(text string) string {
	var out strings.Builder
	var inCollection []bool // for each bracket that is open
	for text != "" {
		end := strings.IndexAny(text, "(),") + 1
		if end == 0 {
			return out.String() + text
		}
		token := text[:end]
		text = text[end:]
		switch depth := len(inCollection); token[end-1] {
		case '(':
			inCollection = append(inCollection, strings.Contains(token, "COLLECTION"))
			if depth > 0 && !inCollection[depth-1] {
				token = "("
			}
		case ')':
			inCollection = inCollection[:max(depth-1, 0)]
		}
		out.WriteString(token)
	}
	return out.String()
}

// flatten follows arcs that each run through three points, and share their ends.
func (r *reader) flatten(list string) (string, error) {
	var given []r2.Vec
	for pair := range strings.SplitSeq(list, ",") {
		var p r2.Vec
		if _, err := fmt.Sscan(pair, &p.X, &p.Y); err != nil {
			return "", fmt.Errorf("%.30q is not a point", strings.TrimSpace(pair))
		}
		given = append(given, p)
	}
	if len(given) < 3 || len(given)%2 == 0 {
		return "", fmt.Errorf("a circular string needs an odd number of points, from 3, but has %d", len(given))
	}
	points := given[:1:1]
	for i := 2; i < len(given); i += 2 {
		a, b, c := given[i-2], given[i-1], given[i]
		// An arc turns through twice the angle that its chord makes at any other point of the circle.
		angleAt := func(p, from, to r2.Vec) float64 {
			if a == c { // a whole circle, with b opposite
				return math.Pi / 2
			}
			return math.Atan2(r2.Cross(r2.Sub(from, p), r2.Sub(to, p)), r2.Dot(r2.Sub(from, p), r2.Sub(to, p)))
		}
		before := len(points)
		points = append(points, drawing.Arc(a, b, 2*angleAt(c, a, b))...)
		points = append(points, drawing.Arc(b, c, 2*angleAt(a, b, c))...)
		r.flattened += len(points) - before
		if r.flattened > drawing.MaxPoints {
			return "", drawing.ErrTooDetailed
		}
	}
	texts := make([]string, len(points))
	for i, p := range points {
		texts[i] = strconv.FormatFloat(p.X, 'f', -1, 64) + " " + strconv.FormatFloat(p.Y, 'f', -1, 64)
	}
	return "LINESTRING (" + strings.Join(texts, ", ") + ")", nil
}
