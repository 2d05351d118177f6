package planfile

import (
	"fmt"
	"math"
	"strings"
	"testing"

	"github.com/throngsim/throng/internal/fixture"
)

// dxfOf spells out records such as "LINE|10 0|20 5", in a drawing whose unit is the metre.
func dxfOf(blocks, entities string) string {
	all := "SECTION|2 HEADER|9 $INSUNITS|70 6|ENDSEC|SECTION|2 TABLES|LTYPE|2 DASHED|73 2|LAYER|2 old walls|70 1|ENDSEC|" +
		"SECTION|2 BLOCKS|" + blocks + "|ENDSEC|SECTION|2 ENTITIES|" + entities + "|ENDSEC|EOF"
	var text strings.Builder
	for word := range strings.FieldsFuncSeq(all, func(c rune) bool { return c == '|' }) {
		code, value, isTag := strings.Cut(word, " ")
		if !isTag {
			code, value = "0", word
		}
		fmt.Fprintf(&text, "%3s\n%s\n", code, value)
	}
	return text.String()
}

const (
	dxfSquare = "LWPOLYLINE|70 1|10 0|20 0|10 10|20 0|10 10|20 10|10 0|20 10"
	dxfBlocks = "BLOCK|2 tile|10 5|20 0|" + dxfSquare + "|ENDBLK|BLOCK|2 pair|INSERT|2 TILE|70 2|44 10|ENDBLK"
)

// dxfFloors are entities that enclose an area, with a point in it.
var dxfFloors = []struct {
	entities   string
	area, x, y float64
}{
	{dxfSquare + "|8 floor", 100, 9, 9},
	{"LWPOLYLINE|8 floor|70 1|10 0|20 0|42 1|10 10|20 0", 12.5 * math.Pi, 5, -4},
	{"POLYLINE|8 floor|70 1|VERTEX|10 0|20 0|42 -1|VERTEX|10 10|20 0|SEQEND", 12.5 * math.Pi, 5, 4},
	{"CIRCLE|8 floor|10 20|20 0|40 5|230 -1", 25 * math.Pi, -24, 0},
	{"ARC|8 floor|40 10|50 270|51 90|LINE|8 floor|10 0|20 10|11 0|21 -10", 50 * math.Pi, 9, 0},
	{"ELLIPSE|8 floor|11 0|21 10|40 0.5|41 0|42 3.141592653589793|LINE|8 floor|10 0|20 10|11 0|21 -10", 25 * math.Pi, -4, 0},
	{"SPLINE|8 floor|70 4|71 2|40 0|40 0|40 0|40 1|40 1|40 1|41 1|41 0.70710678|41 1|10 10|20 0|10 10|20 10|10 0|20 10|" +
		"LWPOLYLINE|8 floor|10 0|20 10|10 0|20 0|10 10|20 0", 25 * math.Pi, 7, 7},
	{"HATCH|8 floor|10 0|20 0|91 2|92 2|72 0|73 1|10 0|20 0|10 10|20 0|10 10|20 10|10 0|20 10|" +
		"92 0|93 2|72 2|10 5|20 5|40 2|50 0|51 180|73 0|72 1|10 3|20 5|11 7|21 5|75 0|98 1|10 99|20 99", 100 - 2*math.Pi, 5, 6},
	{"SOLID|8 floor|10 0|20 0|11 10|21 0|12 0|22 5|13 10|23 5", 50, 9, 4},
	{"INSERT|8 floor|2 pair|10 100|20 0|41 2|50 90", 400, 91, 29},
	{dxfSquare + "|8 WalkableArea|CIRCLE|8 obstacles|10 5|20 5|40 2|CIRCLE|8 obstacles|67 1|40 9|CIRCLE|8 old walls|40 9|TEXT|8 obstacles|10 1|20 1", 100 - 4*math.Pi, 1, 1},
}

func TestDXFEntities(t *testing.T) {
	for _, c := range dxfFloors {
		t.Run(c.entities[:9], func(t *testing.T) {
			r, m := open(t, write(t, "a.dxf", dxfOf(dxfBlocks, c.entities)), Options{})
			wantArea(t, m, c.area, c.area/400)
			if regionAt(m, c.x, c.y) < 0 || len(m.Regions()) != 1 || !r.Plan.YUp {
				t.Errorf("(%g, %g) is not on a floor of one region; it spans %v", c.x, c.y, m.Bounds())
			}
		})
	}
}

func TestDXFWallsAreChosenByLayer(t *testing.T) {
	const across = "|10 0|20 5|11 10|21 5"
	const doorway = "LINE|8 A-WALL|10 5|20 0|11 5|21 4|LINE|8 A-WALL|10 5|20 5|11 5|21 10|ARC|8 A-WALL|10 5|20 4|40 1|50 0|51 90|LINE|8 A-WALL|10 5|20 4|11 6|21 4"
	for _, c := range []struct {
		entities string
		o        Options
		regions  int
	}{
		{"LINE|8 house$0$A-WALL" + across, Options{}, 2},
		{"LINE|8 A-WALL|6 DASHED" + across, Options{}, 1},
		{"LINE|8 A-WALL-NOTE" + across + "|DIMENSION|8 A-WALL" + across, Options{}, 1},
		{`LINE|8 Z\U+00E4une` + across, Options{}, 1},
		{`LINE|8 Z\U+00E4une` + across, Options{Walls: []string{"zäune"}}, 2},
		{"LINE|8 A-WALL" + across, Options{AsNothing: []string{"line 2"}}, 1},
		{doorway, Options{Walls: []string{"A-WALL"}}, 1},
	} {
		if _, m := open(t, write(t, "a.dxf", dxfOf("", dxfSquare+"|8 floor|"+c.entities)), c.o); len(m.Regions()) != c.regions {
			t.Errorf("%s: %d regions, want %d", c.entities, len(m.Regions()), c.regions)
		}
	}
}

func TestDXFLimitsAndFaults(t *testing.T) {
	doubling := "BLOCK|2 b0|ENDBLK"
	for i := range 40 {
		doubling += fmt.Sprintf("|BLOCK|2 b%d|INSERT|2 b%d|INSERT|2 b%[2]d|ENDBLK", i+1, i)
	}
	for text, cause := range map[string]string{
		dxfOf("BLOCK|2 a|INSERT|2 b|ENDBLK|BLOCK|2 b|INSERT|2 a|ENDBLK", "INSERT|2 a"): `the block "a" contains itself`,
		dxfOf(doubling, "INSERT|2 b40"):                                       "limit of complexity",
		dxfOf("BLOCK|2 a|CIRCLE|40 1|ENDBLK", "INSERT|2 a|70 30000|71 30000"): "limit of 4000000 points",
		dxfOf("", "LINE|10 abc"):                                              `"abc" is not a finite number`,
		dxfOf("", "LINE|10 1e30"):                                             "out of range",
		dxfOf("", "TEXT|1 hall"):                                              "no lines",
		"AutoCAD Binary DXF\r\n\x1a\x00":                                      "binary DXF",
		"AC1027\x00\x00":                                                      "DWG",
	} {
		if _, err := Read(write(t, "a.dxf", text), Options{}); err == nil || !strings.Contains(err.Error(), cause) {
			t.Errorf("got %v, want %q", err, cause)
		}
	}
}

func TestPublicDXF(t *testing.T) {
	for name, area := range map[string]float64{"ISO-Bottleneck.dxf": 220, "ISO-Corner.dxf": 44} {
		_, m := open(t, fixture.Path(t, "dxf/"+name), Options{})
		wantArea(t, m, area, 1e-6)
	}
	r, m := open(t, fixture.Path(t, "dxf/floorplan.dxf"), Options{})
	wantWarning(t, r, "if it is drawn in inches, set scale to 25.4")
	for place, at := range map[string][2]float64{
		"living room": {-150, 250}, "bedroom": {-560, 270}, "second bedroom": {-560, 40}, "third bedroom": {-400, 40},
		"bathroom": {-355, 200}, "wardrobe": {-430, 230}, "laundry": {-120, 90}, "garage": {-50, -100},
	} {
		if regionAt(m, at[0]/1000, at[1]/1000) != m.MainRegion() {
			t.Errorf("the %s is not joined to the house", place)
		}
	}
	if inWall, garden := regionAt(m, -0.6455, 0.25), regionAt(m, -0.5, -0.15); inWall >= 0 || garden == m.MainRegion() {
		t.Errorf("the outer wall is in region %d, and the garden in %d", inWall, garden)
	}
}

func TestAPlainDXFIsAllWallsAndItsEndsMeet(t *testing.T) {
	const triangle = "LINE|8 Z\xe4une|11 10|LINE|10 10|11 10|21 10|LINE|10 10|20 10|21 0.00005|LINE|8 dims|10 5|11 5|21 5"
	text := strings.Replace(dxfOf("", triangle), "HEADER\n", "HEADER\n9\n$ACADVER\n1\nAC1015\n9\n$DWGCODEPAGE\n3\nANSI_1252\n", 1)
	r, m := open(t, write(t, "a.dxf", text), Options{})
	if area := m.Regions()[m.MainRegion()].Area; len(m.Regions()) != 2 || math.Abs(area-50) > 0.01 || r.Layers[0].Name != "Zäune" {
		t.Errorf("%d regions, the main one of %g; layers %v", len(m.Regions()), area, r.Layers)
	}
}
