package voicemap

import (
	"math"
	"slices"

	"gonum.org/v1/gonum/spatial/r2"

	"github.com/throngsim/throng/internal/canvas"
)

// landmasses are rough outlines, as degrees east and north in turn. They are
// good only for stippling a backdrop.
var landmasses = [][]float64{
	{ // the Americas
		-165, 68, -156, 71, -128, 70, -95, 68, -82, 69, -88, 64, -94, 59, -82, 55, -79, 51, -77, 62, -65, 60, -56, 52,
		-66, 49, -60, 46, -70, 43, -76, 36, -81, 31, -80, 25, -84, 30, -94, 30, -98, 26, -96, 19, -91, 19, -87, 22,
		-88, 16, -83, 15, -82, 9, -77, 9, -72, 12, -62, 11, -51, 4, -49, -1, -40, -3, -35, -6, -39, -14, -41, -22,
		-48, -26, -54, -35, -58, -38, -65, -41, -68, -51, -66, -55, -75, -52, -73, -37, -70, -18, -76, -14, -81, -5,
		-78, 6, -85, 10, -92, 14, -105, 19, -113, 30, -110, 23, -117, 32, -124, 40, -124, 49, -135, 58, -147, 61,
		-160, 56, -166, 62,
	},
	{ // Africa
		-6, 36, 10, 37, 11, 34, 19, 30, 22, 33, 32, 31, 37, 21, 43, 11, 51, 12, 48, 4, 39, -5, 41, -15, 35, -21,
		33, -28, 27, -34, 18, -35, 12, -18, 13, -10, 9, -1, 9, 4, 4, 7, -8, 4, -17, 13, -17, 21, -10, 30,
	},
	{ // Eurasia
		-9, 37, -9, 43, -1, 44, -4, 48, 4, 53, 9, 54, 9, 57, 12, 54, 21, 55, 24, 59, 21, 61, 24, 66, 17, 62, 18, 59,
		13, 55, 11, 59, 5, 58, 5, 62, 16, 69, 27, 71, 41, 67, 60, 69, 75, 72, 105, 77, 130, 71, 160, 70, 180, 69,
		178, 63, 164, 60, 157, 51, 156, 61, 142, 59, 137, 54, 141, 52, 135, 43, 128, 40, 129, 35, 126, 35, 124, 40,
		118, 39, 122, 37, 120, 34, 122, 30, 117, 23, 106, 21, 109, 12, 105, 9, 100, 13, 104, 1, 98, 8, 97, 17,
		94, 16, 91, 23, 80, 15, 80, 10, 77, 8, 72, 20, 66, 25, 57, 26, 48, 30, 52, 24, 56, 26, 60, 22, 55, 17,
		44, 13, 34, 29, 36, 36, 27, 37, 27, 41, 22, 37, 19, 42, 13, 45, 18, 40, 16, 38, 9, 44, 3, 43, -2, 37,
	},
	{114, -22, 122, -18, 131, -11, 137, -12, 140, -17, 142, -11, 146, -19, 153, -26, 150, -38, 141, -38, 132, -32, 115, -35},
	{-55, 68, -44, 60, -40, 65, -22, 70, -20, 80, -68, 78},       // Greenland
	{-10, 51, 2, 51, -3, 59, -10, 55},                            // Britain and Ireland
	{130, 31, 141, 35, 145, 44, 141, 45, 138, 38, 130, 35},       // Japan
	{95, 6, 107, -5, 116, -7, 115, -9, 103, -7},                  // Sumatra and Java
	{109, 1, 117, 7, 119, 1, 116, -4, 110, -3},                   // Borneo
	{120, 18, 123, 18, 127, 7, 122, 6},                           // the Philippines
	{131, -1, 145, -4, 150, -10, 138, -8},                        // New Guinea
	{166, -46, 173, -40, 173, -35, 179, -38, 175, -42, 170, -47}, // New Zealand
	{44, -17, 49, -12, 51, -16, 47, -25, 43, -24},                // Madagascar
}

// drawLand stipples the continents behind a network of real places.
func (d *diagram) drawLand(c canvas.Canvas) {
	const spacing, radius = 4, 1
	var dots []canvas.Circle
	for y := d.area.Y + spacing; y < d.area.Bottom()-spacing; y += spacing {
		spans := landAlong((d.origin.Y - y) / d.scale.Y)
		for x := d.area.X + spacing; x < d.area.Right(); x += spacing {
			east := (x - d.origin.X) / d.scale.X
			if math.Abs(east) <= 180 && slices.ContainsFunc(spans, func(s [2]float64) bool { return s[0] <= east && east < s[1] }) {
				dots = append(dots, canvas.Circle{Centre: r2.Vec{X: x, Y: y}, Radius: radius})
			}
		}
	}
	c.Dots(dots, canvas.Fade(d.theme.Map.Link, 0.8))
}

// landAlong returns the spans of longitude that are land at a latitude.
func landAlong(north float64) (spans [][2]float64) {
	for _, outline := range landmasses {
		var coasts []float64
		x0, y0 := outline[len(outline)-2], outline[len(outline)-1]
		for corner := range slices.Chunk(outline, 2) {
			x1, y1 := corner[0], corner[1]
			if (y0 > north) != (y1 > north) {
				coasts = append(coasts, x0+(x1-x0)*(north-y0)/(y1-y0))
			}
			x0, y0 = x1, y1
		}
		slices.Sort(coasts)
		for pair := range slices.Chunk(coasts, 2) {
			spans = append(spans, [2]float64(pair))
		}
	}
	return spans
}
