package planfile

import (
	"math"
	"slices"
	"strings"
	"testing"

	"gonum.org/v1/gonum/spatial/r2"

	"github.com/throngsim/throng/internal/fixture"
)

func page(body string) string {
	return `<svg xmlns="http://www.w3.org/2000/svg" xmlns:xlink="http://www.w3.org/1999/xlink" viewBox="0 0 100 100">` + body + `</svg>`
}

func TestSVGFills(t *testing.T) {
	const square = `width="10" height="10"`
	for _, c := range []struct {
		name, body string
		blocked    float64
		x, y       float64 // a blocked point
	}{
		{"rect", `<rect x="10%" y="1pc" ` + square + `/>`, 100, 19, 25},
		{"rounded", `<rect width="40" height="20" rx="10"/>`, 400 + 100*math.Pi, 1, 10},
		{"circle", `<circle cx="50" cy="50" r="20"/>`, 400 * math.Pi, 69, 50},
		{"ellipse", `<ellipse cx="50" cy="50" rx="30" ry="10"/>`, 300 * math.Pi, 79, 50},
		{"polygon", `<polygon points="0,0 20,0 0,20"/>`, 200, 1, 18},
		{"terse path", `<path d="m1e1.0 20-0 0,20H10z"/>`, 400, 29, 19},
		{"after close", `<path d="M10 10h10v10zl-10 0v-10z"/>`, 100, 1, 9},
		{"arc", `<path d="M50 50h20a20 20 0 01-20 20z"/>`, 100 * math.Pi, 63, 63},
		{"large arc", `<path d="M50 50h20A20 20 0 1 0 50 70z"/>`, 300 * math.Pi, 37, 37},
		{"small radii", `<path d="M30 50A1 1 0 0 1 70 50"/>`, 200 * math.Pi, 50, 31},
		{"tilted arc", `<path d="M50 20A30 10 90 0 1 50 80"/>`, 150 * math.Pi, 59, 50},
		{"quadratics", `<path d="M0 50Q15 20 30 50T60 50"/>`, 600, 45, 64},
		{"cubics", `<path d="M0 50c0-20 30-20 30 0s30 20 30 0"/>`, 720, 45, 64},
		{"nonzero", `<path d="M0 0h30v30h-30zM10 10h10v10h-10z"/>`, 900, 15, 15},
		{"nonzero hole", `<path d="M0 0h30v30h-30zM10 10v10h10v-10z"/>`, 800, 5, 5},
		{"evenodd", `<path fill-rule="evenodd" d="M14 14h2v2h-2zM0 0h30v30h-30zM10 10h10v10h-10z"/>`, 804, 15, 15},
		{"transforms", `<g transform="translate(50,50) rotate(90)"><rect transform="scale(2 1)" ` + square + `/></g>`, 200, 41, 69},
		{"rotate about", `<rect transform="rotate(180 20 20)" ` + square + `/>`, 100, 39, 39},
		{"skew and matrix", `<rect transform="matrix(1 0 0 2 5 0),skewX(45)" ` + square + `/>`, 200, 23, 19},
		{"use", `<defs><rect id="a" ` + square + `/></defs><use xlink:href="#a" x="20"/><use href="#a" y="20" fill="#eee"/>`, 100, 29, 9},
		{"symbol", `<symbol id="a" viewBox="0 0 10 10"><rect ` + square + `/></symbol><use href="#a" x="10" width="40" height="20"/>`, 400, 39, 19},
		{"inner svg", `<svg x="50" width="40" height="20" viewBox="0 0 10 10" preserveAspectRatio="xMaxYMin"><rect ` + square + `/></svg>`, 400, 89, 19},
		{"cascade", `<style>/* } */ #a {fill: navy} .b, g rect {fill: white}</style><g><rect id="a" class="b" fill="white" ` + square + `/><rect x="20" ` + square + `/></g>`, 100, 5, 5},
		{"nested and at-rules", `<style>rect {fill: #0008; g {fill: white} fill: #000f} .a {fill white; x} </style><rect ` + square + `/>`, 100, 5, 5},
		{"important", `<style>svg > * {fill: rgb(0 0 20%) !important}</style><rect style="fill: white" ` + square + `/>`, 100, 5, 5},
		{"current colour", `<g fill="white" color="hsl(240, 100%, 20%)"><rect fill="currentColor" ` + square + `/></g>`, 100, 5, 5},
		{"gradient", `<linearGradient id="a"><stop stop-color="#222"/></linearGradient><linearGradient id="b" href="#a"/><rect fill="url(#b)" ` + square + `/>`, 100, 5, 5},
		{"faint and hidden", `<rect ` + square + `/><g opacity=".2"><rect x="20" ` + square + `/></g><g display="none"><rect x="40" ` + square + `/></g>`, 100, 5, 5},
		{"painted over", `<rect width="30" height="30"/><rect x="10" y="-5" fill="white" width="10" height="15"/>`, 800, 5, 5},
		{"switch", `<switch><foreignObject/><rect ` + square + `/><rect x="20" ` + square + `/></switch>`, 100, 5, 5},
	} {
		t.Run(c.name, func(t *testing.T) {
			_, m := open(t, write(t, "a.svg", page(c.body)), Options{})
			wantArea(t, m, 10_000-c.blocked, c.blocked/100)
			if _, onFloor := m.Locate(r2.Vec{X: c.x, Y: c.y}); onFloor {
				t.Errorf("(%g, %g) is floor", c.x, c.y)
			}
		})
	}
}

func TestSVGStrokes(t *testing.T) {
	const wall, doorway = `<path d="M0 50H100"/>`, `<path d="M0 50H40V30M60 50H100"/>`
	for _, c := range []struct {
		body, warning string
		regions       int
	}{
		{wall, "", 2},
		{wall + `<path stroke="white" d="M40 50H60"/>`, "", 1},
		{`<g stroke="magenta">` + wall + `</g>`, "too light", 1},
		{`<g stroke-dasharray="2 1">` + wall + `</g>`, "dashed", 1},
		{doorway + `<path stroke-width=".2" d="M40 30A20 20 0 0 1 60 50"/>`, "door's swing", 1},
		{`<path stroke-width=".2" d="M0 20A20 20 0 0 0 20 0"/>`, "", 2},
		{wall + `<text>Hall</text><text/>`, "skipped <text> (2 times)", 2},
	} {
		r, m := open(t, write(t, "a.svg", page(`<g fill="none" stroke="black">`+c.body+`</g>`)), Options{})
		if wantWarning(t, r, c.warning); len(m.Regions()) != c.regions {
			t.Errorf("%s: %d regions, want %d", c.body, len(m.Regions()), c.regions)
		}
	}
}

func TestSVGHasItsTrueSize(t *testing.T) {
	for _, c := range []struct {
		root, unit string
		area       float64
	}{
		{`width="20000mm" height="1000cm" viewBox="5 5 200 100"`, "m", 200},
		{`width="20000mm" viewBox="0 0 200 100"`, "m", 200},
		{`width="400" height="400" viewBox="0 0 200 100"`, "px", 80_000},
		{`width="100%" height="100%" viewBox="0 0 200 100"`, "px", 20_000},
		{`width="30px" height="20"`, "px", 600},
		{``, "px", 18},
	} {
		r, m := open(t, write(t, "a.svg", `<svg `+c.root+`><path stroke="black" d="M6 6l6 3"/></svg>`), Options{})
		if wantArea(t, m, c.area, 1e-4); r.Unit != c.unit {
			t.Errorf("%s is in %s", c.root, r.Unit)
		}
	}
}

func TestSVGLayersCanBeChosen(t *testing.T) {
	path := write(t, "a.svg", page(`<g xmlns:i="inkscape" id="g1" i:label="Ground"><rect fill="#eee" width="50" height="50"/></g>
		<g id="Desks"><rect fill="red" width="10" height="10"/></g> <rect class="logo" x="20" width="5" height="5"/>
		<g id="Spare" display="none"><rect x="30" width="2" height="2"/></g>`))
	for area, o := range map[float64]Options{
		9975: {}, 9900: {Walls: []string{"desks"}}, 9875: {Walls: []string{"#F00", "logo"}}, 9996: {Walls: []string{"Spare"}},
		2475: {Floors: []string{"Ground"}},
	} {
		_, m := open(t, path, o)
		wantArea(t, m, area, 0)
	}
	r, err := Read(path, Options{Walls: []string{"Desks", "Doors"}})
	if err == nil || !strings.Contains(err.Error(), `"Ground"`) || !slices.Contains(r.Layers, Layer{"Desks", "group", 1, true, false}) {
		t.Errorf("got %v, with layers %v", err, r.Layers)
	}
}

func TestPublicDrawingsPutTheCrowdIndoors(t *testing.T) {
	for name, places := range map[string][]r2.Vec{
		"svg/demo_map_1.svg": {{X: 85, Y: 90}, {X: 300, Y: 205}},
		"svg/home.svg":       {{X: 120, Y: 135}, {X: 80, Y: 20}, {X: 40, Y: 80}, {X: 125, Y: 200}},
	} {
		_, m := open(t, fixture.Path(t, name), Options{})
		for _, p := range places {
			if triangle, ok := m.Locate(p); !ok || m.RegionOf(triangle) != m.MainRegion() {
				t.Errorf("%s: %v is not in the main region", name, p)
			}
		}
	}
}

func TestTheDeclaredEncodingNamesALayer(t *testing.T) {
	for encoding, name := range map[string]string{"ISO-8859-1": "W\xe4nde", "UTF-8": "Wände", "UTF-16": "Wände"} {
		text := `<?xml version="1.0" encoding="` + encoding + `"?>` + page(`<g id="`+name+`"><rect width="9" height="9"/></g>`)
		if _, err := Read(write(t, "a.svg", text), Options{Walls: []string{"Wände"}}); err != nil {
			t.Errorf("%s: %v", encoding, err)
		}
	}
}
