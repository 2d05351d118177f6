// Package radar places a game's radar picture in its world, by an overview file as Valve's games have them.
package radar

import (
	"fmt"
	"image"
	"image/color"
	"math"
	"os"
	"path/filepath"
	"regexp"
	"strconv"
	"strings"

	"github.com/throngsim/throng/floorplan/planfile/internal/drawing"
	"github.com/throngsim/throng/internal/textfile"
)

const (
	maxBytes = 1 << 20
	// nominalWidth is that of the picture for which an overview gives its scale.
	nominalWidth = 1024
)

// An Overview says where a radar's top-left corner lies, and how many units a pixel covers.
type Overview struct{ X, Y, Scale float64 }

var (
	entry      = regexp.MustCompile(`(?im)^[^/\n]*?"?\b(pos_x|pos_y|scale)\b"?[ \t]+"?([^\s"]+)`)
	radarWords = regexp.MustCompile(`(?i)(_(lower|higher|upper))?(_radar)?(_(psd|tga|spectate))?$`)
)

// Beside returns the overview file that lies beside a picture and has its name, or "".
func Beside(picture string) string {
	stem := strings.TrimSuffix(picture, filepath.Ext(picture))
	for _, name := range []string{stem, radarWords.ReplaceAllString(stem, "")} {
		for _, path := range []string{name + ".txt", name + ".TXT"} {
			if info, err := os.Stat(path); err != nil || !info.Mode().IsRegular() {
				continue
			}
			if text, _ := textfile.Read(path, maxBytes); strings.Contains(strings.ToLower(text), "pos_x") { // else it is some other text
				return path
			}
		}
	}
	return ""
}

// Read reads an overview file. Its errors begin with the path.
func Read(path string) (Overview, error) {
	text, err := textfile.Read(path, maxBytes)
	if err != nil {
		return Overview{}, err
	}
	o, err := Parse(text)
	if err != nil {
		return o, fmt.Errorf("%s: %w", path, err)
	}
	return o, nil
}

// Parse reads an overview's text.
func Parse(text string) (Overview, error) {
	values := map[string]string{}
	for _, m := range entry.FindAllStringSubmatch(text, -1) {
		if key := strings.ToLower(m[1]); values[key] == "" {
			values[key] = m[2]
		}
	}
	var numbers [3]float64
	for i, key := range []string{"pos_x", "pos_y", "scale"} {
		v, err := strconv.ParseFloat(strings.Replace(values[key], ",", ".", 1), 64)
		if values[key] == "" {
			return Overview{}, fmt.Errorf("it has no %s; an overview gives pos_x, pos_y and scale", key)
		}
		if err != nil || !(math.Abs(v) < 1e9) || key == "scale" && v <= 0 {
			return Overview{}, fmt.Errorf("%s cannot be %.30q", key, values[key])
		}
		numbers[i] = v
	}
	return Overview{numbers[0], numbers[1], numbers[2]}, nil
}

// Place moves a drawing from a picture's pixels to the game's units, in which y points up. A square
// picture of twice or half the usual size is taken to cover the same ground.
func (o Overview) Place(d *drawing.Drawing, size image.Point) {
	scale := o.Scale
	if size.X == size.Y && size.X >= nominalWidth/4 && size.X&(size.X-1) == 0 {
		scale *= nominalWidth / float64(size.X)
	}
	toWorld := drawing.Translation(o.X, o.Y).After(drawing.Scaling(scale, -scale))
	for _, shape := range d.Plan.Shapes {
		toWorld.Move(shape.Points)
	}
	d.Unit, d.Plan.YUp = "units", true
}

// IsFloor returns a test for the pixels that are painted: those unlike the picture's corner, which is void.
func IsFloor(img image.Image) func(color.RGBA64) bool {
	const opaque, unlike = 0x8000, 0x1800
	r, g, b, a := img.At(img.Bounds().Min.X, img.Bounds().Min.Y).RGBA()
	apart := func(v uint16, void uint32) bool { return max(uint32(v), void)-min(uint32(v), void) > unlike }
	return func(c color.RGBA64) bool {
		return c.A >= opaque && (a < opaque || apart(c.R, r) || apart(c.G, g) || apart(c.B, b))
	}
}
