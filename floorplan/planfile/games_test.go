package planfile

import (
	"image"
	"image/color"
	"image/draw"
	"path/filepath"
	"strings"
	"testing"

	"gonum.org/v1/gonum/spatial/r2"
)

// twoStoreys is a floor of 10 × 10 that a wall parts, under one of 10 × 5 with a ceiling beneath it.
const twoStoreys = `v 0 0 0
v 10 0 0
v 10 0 -10
v 0 0 -10
f 1/1/1 2//1 3 4
v 0 3 0
v 10 3 0
v 10 3 -5
v 0 3 -5
f -4 -3 -2 -1 # upstairs
f 8 7 6 5
v 10 0 -5
v 0 0 -5
f 9 10 8 7
`

func TestOBJLevel(t *testing.T) {
	path := write(t, "a.obj", twoStoreys)
	r, m := open(t, path, Options{})
	wantWarning(t, r, "33.3% of the floor lies over or under other floor, and is merged with it; to keep one storey, set heights to part of [0, 3]")
	if m.Bounds() != r2.NewBox(0, 0, 10, 10) || len(m.Regions()) != 2 || r.Unit != "m" {
		t.Errorf("%d regions within %v %s", len(m.Regions()), m.Bounds(), r.Unit)
	}
	r, m = open(t, path, Options{Heights: []float64{2, 4}})
	if m.Area() != 50 || len(r.Warnings) > 0 {
		t.Errorf("upstairs has %g; warned %q", m.Area(), r.Warnings)
	}
	for cause, o := range map[string]Options{"from 0 to 3": {Heights: []float64{5, 6}}, "lowest and the highest": {Heights: []float64{1}}} {
		if _, err := Read(path, o); err == nil || !strings.Contains(err.Error(), cause) {
			t.Errorf("got %v, want %q", err, cause)
		}
	}
}

func TestOBJAxesAndFaults(t *testing.T) {
	const flat = "v 0 0 0\nv 4 0 0\nv 0 4 0.1\n"
	_, m := open(t, write(t, "a.obj", flat+"f 3 2 1"), Options{Up: new("z")})
	wantArea(t, m, 8, 0)
	for text, cause := range map[string]string{flat + "f 1 2 3": "set up", flat + "f 1 2 4": "line 4: \"4\" is not one of the 3", "v 0 nan 0": "line 1", flat: "with faces"} {
		if _, err := Read(write(t, "a.obj", text), Options{}); err == nil || !strings.Contains(err.Error(), cause) {
			t.Errorf("got %v, want %q", err, cause)
		}
	}
}

const overview = "// \"scale\" \"9\"\n\"map\"\n{\n\t\"pos_x\"\t\"-100\" // left\n\t\"pos_y\" \"50\"\n\t\"scale\" \"2\"\n}\n"

func TestARadarIsPlacedByItsOverview(t *testing.T) {
	img := image.NewNRGBA(image.Rect(0, 0, 40, 30))
	draw.Draw(img, image.Rect(2, 4, 38, 26), image.NewUniform(color.NRGBA{40, 60, 70, 255}), image.Point{}, draw.Src)
	path := write(t, "map_radar.png", encodePNG(t, img), "map.txt", overview, "other.txt", "pos_x 1")
	r, m := open(t, path, Options{})
	if m.Bounds() != r2.NewBox(-96, -2, -24, 42) || r.Unit != "units" || len(r.Linked) != 1 {
		t.Errorf("it spans %v %s", m.Bounds(), r.Unit)
	}
	r, _ = open(t, path, Options{Overview: "none"})
	wantWarning(t, r, "set invert")
	if r, _ := open(t, path, Options{Invert: true}); r.Unit != "px" {
		t.Error("a picture that was read with invert has moved")
	}
	if _, err := Read(path, Options{Overview: filepath.Join(filepath.Dir(path), "other.txt")}); err == nil || !strings.Contains(err.Error(), "no pos_y") {
		t.Errorf("got %v", err)
	}
}

func TestASmallerRadarCoversTheSameGround(t *testing.T) {
	img := image.NewGray(image.Rect(0, 0, 256, 256))
	draw.Draw(img, image.Rect(128, 0, 256, 256), image.White, image.Point{}, draw.Src)
	if _, m := open(t, write(t, "map.png", encodePNG(t, img), "map.txt", overview), Options{}); m.Bounds() != r2.NewBox(924, -1998, 1948, 50) {
		t.Errorf("it spans %v", m.Bounds())
	}
}
