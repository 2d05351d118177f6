package planfile

import (
	"fmt"
	"image"
	"image/color"
	"image/draw"
	"image/jpeg"
	"image/png"
	"math"
	"reflect"
	"strings"
	"testing"

	"gonum.org/v1/gonum/spatial/r2"
)

// rooms draws a slanting grid of rooms with doors, and a round pillar in each.
func rooms(width, height int) *image.Gray {
	img := image.NewGray(image.Rect(0, 0, width, height))
	for i := range img.Pix {
		x, y := float64(i%width), float64(i/width)
		u, v := math.Mod(0.98*x+0.2*y, 50), math.Mod(0.98*y-0.2*x+5000, 50)
		if isWall := u < 3 && v > 12 || v < 3 && u < 38 || math.Hypot(u-25, v-25) < 5; !isWall {
			img.Pix[i] = 255
		}
	}
	return img
}

func encodePNG(tb testing.TB, img image.Image) string {
	var out strings.Builder
	if err := png.Encode(&out, img); err != nil {
		tb.Fatal(err)
	}
	return out.String()
}

func encodeJPEG(tb testing.TB, img image.Image) string {
	var out strings.Builder
	if err := jpeg.Encode(&out, img, &jpeg.Options{Quality: 90}); err != nil {
		tb.Fatal(err)
	}
	return out.String()
}

func TestEveryKindOfPictureMatchesItsGreyTwin(t *testing.T) {
	grey := rooms(120, 80)
	want, _ := open(t, write(t, "a.png", encodePNG(t, grey)), Options{})
	box := grey.Bounds()
	copyTo := func(img draw.Image) string {
		draw.Draw(img, box, grey, image.Point{}, draw.Src)
		return encodePNG(t, img)
	}
	transparent, wide := image.NewNRGBA(box), []byte("P5 120 80 1020\n")
	for i, v := range grey.Pix {
		transparent.Pix[4*i+3], wide = 255-v, append(wide, v>>6, v<<2)
	}
	for name, content := range map[string]string{
		"1-bit.png":       copyTo(image.NewPaletted(box, color.Palette{color.White, color.Black})),
		"palette.png":     copyTo(image.NewPaletted(box, color.Palette{color.RGBA{R: 200, A: 255}, color.White, color.RGBA{B: 40, A: 255}})),
		"16-bit.png":      copyTo(image.NewGray16(box)),
		"colour.png":      copyTo(image.NewRGBA64(box)),
		"transparent.png": encodePNG(t, transparent),
		"photo.jpeg":      encodeJPEG(t, grey),
		"8-bit.pgm":       "P5\n#\n120 80\n255\n" + string(grey.Pix),
		"windows.pgm":     "P5\r\n120 80\r\n255\r\n" + string(grey.Pix),
		"16-bit.pgm":      string(wide),
	} {
		if got, _ := open(t, write(t, name, content), Options{}); !reflect.DeepEqual(got.Plan, want.Plan) {
			t.Errorf("%s gives another plan", name)
		}
	}
}

func TestThresholdAndInvert(t *testing.T) {
	for area, o := range map[float64]Options{4: {}, 5: {Threshold: 0.5}, 2: {Invert: true}} {
		o.Simplify = new(0.0)
		_, m := open(t, write(t, "m.pgm", smallPGM), o)
		wantArea(t, m, area, 0)
	}
}

func TestROS(t *testing.T) {
	// The picture's only black pixel is in the middle of its top row.
	upright, turned := r2.Vec{X: 10.75, Y: 20.75}, r2.Vec{X: 9.25, Y: 20.75}
	for _, c := range []struct {
		old, new, warning string
		cells             float64
		black             r2.Vec
		blackIsFloor      bool
	}{
		{"", "", "", 4, upright, false},
		{"0.196", "0.25", "free_thresh of 0.25 makes floor of 1 grey", 5, upright, false},
		{"20, 0]", "20, -nan]", "not rotated", 4, upright, false},
		{"20, 0]", fmt.Sprintf("20, %v]", math.Pi/2), "", 4, turned, false},
		{"negate: 0", "negate: true", "", 1, upright, true},
		{"negate: 0", "mode: raw", "", 1, upright, true},
		{"negate: 0", "mode: scale", "1 partly occupied", 4, upright, false},
		{"free_thresh", "free_tresh", "free_tresh", 4, upright, false},
	} {
		t.Run(c.new, func(t *testing.T) {
			r, m := open(t, write(t, "a.yaml", strings.Replace(smallROS, c.old, c.new, 1), "m.pgm", smallPGM), Options{Simplify: new(0.0)})
			wantArea(t, m, c.cells/4, 1e-6)
			wantWarning(t, r, c.warning)
			_, onBlack := m.Locate(c.black)
			_, onWhite := m.Locate(r2.Add(c.black, map[r2.Vec]r2.Vec{upright: {Y: -0.5}, turned: {X: 0.5}}[c.black]))
			if onBlack != c.blackIsFloor || onWhite == c.blackIsFloor || !r.Plan.YUp {
				t.Errorf("floor on black is %v, and on white %v", onBlack, onWhite)
			}
		})
	}
}

func BenchmarkImportPicture(b *testing.B) {
	for _, size := range []image.Point{{3000, 1200}, {9000, 4000}} {
		b.Run(fmt.Sprintf("%dx%d", size.X, size.Y), func(b *testing.B) {
			path, walls := write(b, "a.png", encodePNG(b, rooms(size.X, size.Y))), 0
			for b.Loop() {
				_, m := open(b, path, Options{})
				walls = len(m.Walls())
			}
			b.ReportMetric(float64(walls), "walls")
		})
	}
}
