package chart

import (
	"fmt"
	"math"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"gonum.org/v1/gonum/spatial/r2"

	"github.com/throngsim/throng/internal/canvas"
	"github.com/throngsim/throng/internal/canvas/raster"
	"github.com/throngsim/throng/internal/canvas/recorder"
	"github.com/throngsim/throng/render/theme"
)

func errorChart(samples int) *Chart {
	ch := &Chart{
		Title: "Overall error", Note: "seed 1",
		X: Axis{Title: "tick", Whole: true}, Y: Axis{Title: "summed error", Unit: "m"},
		Levels: []Level{{Label: "Bound", Y: 4000}},
		Marks:  []Mark{{Label: "budget 700 to 1,000", X: 200}},
	}
	for i, name := range []string{"RR", "PRR", "Wheel"} {
		s := Series{Name: name, Start: 1, Colour: theme.Dark().Algorithm(i)}
		for j := range samples {
			s.Y = append(s.Y, float64(18000/(1+3*i)+(samples-1-j)%41))
		}
		ch.Series = append(ch.Series, s)
	}
	return ch
}

func record(ch *Chart, focus Focus) (*recorder.Canvas, Plot) {
	c := recorder.New(560, 340)
	return c, ch.Draw(c, canvas.Bounds(c), theme.Dark(), focus)
}

func wantTexts(t *testing.T, c *recorder.Canvas, texts ...string) {
	t.Helper()
	for _, text := range texts {
		if !slices.ContainsFunc(c.Texts, func(shown recorder.Text) bool { return strings.TrimSpace(shown.Text) == text }) {
			t.Errorf("%q is not shown", text)
		}
	}
}

func TestPanelShowsAxesLabelsAndValues(t *testing.T) {
	ch := errorChart(500)
	c, plot := record(ch, Focus{})
	wantTexts(t, c, "summed error (m)", "tick", "0", "15,000", "400", "RR 18,000", "PRR 4,500", "Bound", "budget 700 to 1,000")

	pointer := r2.Vec{X: plot.x.pixel(490.3), Y: 100}
	if x, ok := plot.XAt(pointer); x != 490 || !ok {
		t.Errorf("the click is at %g, %v", x, ok)
	}
	if _, ok := plot.XAt(r2.Vec{X: 1, Y: 100}); ok {
		t.Error("a click on the axis has an x")
	}
	c, _ = record(ch, Focus{Pointer: &pointer, Cursor: new(495.0)})
	wantTexts(t, c, "490", "18,010 m", "RR 18,005")
}

func TestTicksAreRound(t *testing.T) {
	for _, c := range []struct {
		axis Axis
		want string
	}{
		{Axis{Max: 100}, "0|25|50|75|100"},
		{Axis{Max: 104}, "0|50|100"},
		{Axis{Min: -0.3, Max: 0.3}, "−0.4|−0.2|0.0|0.2|0.4"},
		{Axis{Max: 2, Whole: true}, "0|1|2"},
		{Axis{Max: 9e6}, "0|2.5 M|5 M|7.5 M|10 M"},
		{Axis{Max: 3e-9}, "0|1e-9|2e-9|3e-9"},
		{Axis{Min: 3, Max: 800, Log: true}, "1|10|100|1,000"},
		{Axis{Min: 3, Max: 40, Log: true}, "2|5|10|20|50"},
	} {
		s := newScale(&c.axis)
		var labels []string
		for _, tick := range s.ticks(4, true) {
			labels = append(labels, tick.label)
		}
		if got := strings.Join(labels, "|"); got != c.want {
			t.Errorf("%+v: got %s, want %s", c.axis, got, c.want)
		}
	}
}

func untidyChart(random *rand.Rand) *Chart {
	odd := []float64{math.NaN(), math.Inf(1), -1e308, 1e240, 5e-324, 0}
	size, offset := math.Pow(10, float64(random.IntN(30)-12)), float64(random.IntN(3)*random.IntN(1e6))
	oddness, spread := random.IntN(3), float64(random.IntN(4))
	number := func() float64 {
		if random.IntN(20) < oddness {
			return odd[random.IntN(len(odd))]
		}
		return size * (offset + spread*random.NormFloat64())
	}
	numbers := func() []float64 {
		values := make([]float64, random.IntN(3)*random.IntN(20))
		for i := range values {
			values[i] = number()
		}
		return values
	}
	name := func() string { return strings.Repeat("Wide name ", random.IntN(4)) }
	axis := func() Axis {
		return Axis{Title: name(), Log: random.IntN(3) == 0, Tight: random.IntN(2) == 0, Whole: random.IntN(2) == 0}
	}
	ch := &Chart{Title: name(), Note: name(), X: axis(), Y: axis()}
	for i := range random.IntN(12) {
		s := Series{Name: name(), Y: numbers(), Low: numbers(), High: numbers(), Dash: Dash(i - 2), Points: i%3 == 1}
		if random.IntN(4) == 0 {
			s.X = numbers()
			slices.Sort(s.X)
		}
		ch.Series = append(ch.Series, s)
		ch.Levels = append(ch.Levels, Level{Label: name(), Y: number()})
		ch.Marks = append(ch.Marks, Mark{Label: name(), X: float64(random.IntN(20))})
	}
	for i := range random.IntN(2) * random.IntN(40) {
		ch.Groups = append(ch.Groups, fmt.Sprint(name(), i))
	}
	return ch
}

func TestNoTextIsCutOrCollidesAtAnySize(t *testing.T) {
	for seed := range uint64(3000) {
		random := rand.New(rand.NewPCG(seed, 0))
		ch := untidyChart(random)
		c := recorder.New(900*random.Float64()*random.Float64(), 600*random.Float64()*random.Float64())
		ch.Draw(c, canvas.Bounds(c), theme.Dark(), Focus{Cursor: new(3.0)})
		if pairs := c.Overlaps(); len(pairs) > 0 {
			t.Fatalf("seed %d: %+v collide", seed, pairs[0])
		}
		ch.Draw(c, canvas.Bounds(c), theme.Dark(), Focus{Pointer: new(r2.Scale(random.Float64(), c.Size()))})
		if cut := c.CutOff(); len(cut) > 0 {
			t.Fatalf("seed %d: %+v is cut off", seed, cut[0])
		}
	}
}

func TestNoPrintedTextIsCutOrCollides(t *testing.T) {
	for seed := range uint64(500) {
		c := recorder.New(float64(figure.Width), float64(figure.Height))
		untidyChart(rand.New(rand.NewPCG(seed, 0))).printPage(c)
		if cut, pairs := c.CutOff(), c.Overlaps(); len(cut)+len(pairs) > 0 {
			t.Fatalf("seed %d: cut off %+v; colliding %+v", seed, cut, pairs)
		}
	}
}

func TestThinningKeepsSpikesAndGaps(t *testing.T) {
	red := canvas.Colour{R: 255, A: 255}
	ch := &Chart{Series: []Series{{Y: slices.Repeat([]float64{5}, 100000), Colour: red}}}
	y := ch.Series[0].Y
	y[20001], y[40003] = 9, 1
	copy(y[70000:], slices.Repeat([]float64{math.NaN()}, 5000))
	if c, _ := record(ch, Focus{}); c.Marks.Lines > 2*560 {
		t.Errorf("%d segments", c.Marks.Lines)
	}
	c := raster.New(560, 340, 1)
	plot := ch.Draw(c, canvas.Bounds(c), theme.Dark(), Focus{})
	for _, probe := range []struct {
		x, y  float64
		inked bool
	}{{20001, 8.9, true}, {40003, 1.1, true}, {60000, 5, true}, {72500, 5, false}, {99990, 5, true}} {
		if got := c.Image().RGBAAt(int(plot.x.pixel(probe.x)), int(plot.y.pixel(probe.y))); (got.R > 200) != probe.inked {
			t.Errorf("%+v: the pixel is %v", probe, got)
		}
	}
}

func TestBarsRiseToTheirValues(t *testing.T) {
	red, blue := canvas.Colour{R: 255, A: 255}, canvas.Colour{B: 255, A: 255}
	ch := &Chart{Groups: []string{"S0", "S1"}, Y: Axis{Unit: "%"}, Series: []Series{
		{Name: "ALB", Y: []float64{42, 93}, Colour: red},
		{Name: "FGALB", Y: []float64{61, math.NaN()}, Colours: []canvas.Colour{blue, blue}},
	}}
	c := raster.New(560, 340, 1)
	plot := ch.Draw(c, canvas.Bounds(c), theme.Dark(), Focus{})
	at := func(x, y float64) canvas.Colour {
		return canvas.Colour(c.Image().RGBAAt(int(plot.x.pixel(x)), int(plot.y.pixel(y))))
	}
	if at(-0.1, 41) != red || at(-0.1, 43) == red || at(0.1, 59) != blue || at(0.9, 92) != red || at(1.1, 5) == blue {
		t.Error("a bar is out of place")
	}
	texts, _ := record(ch, Focus{Pointer: &r2.Vec{X: plot.x.pixel(0.2), Y: 200}})
	wantTexts(t, texts, "S1", "42 %", "61 %")
}

func TestFigureHasTitleAxesAndLegend(t *testing.T) {
	c := recorder.New(640, 380)
	errorChart(500).printPage(c)
	wantTexts(t, c, "Overall error", "seed 1", "summed error (m)", "15,000", "RR", "Wheel", "Bound", "budget 700 to 1,000")
	if title, _ := c.Find("summed"); !title.Font.Turned {
		t.Error("the y title does not run along its axis")
	}
}

func TestSaveWritesTheTableAndEachFormat(t *testing.T) {
	ch := &Chart{X: Axis{Title: "@tick"}, Y: Axis{Title: "error", Unit: "m"}, Series: []Series{
		{Name: "=rr", X: []float64{1, 2}, Y: []float64{-1.5, math.NaN()}, Low: []float64{-2}, High: []float64{0}},
	}}
	for name, start := range map[string]string{
		"a.csv": "series,'@tick,error (m),low,high\n'=rr,1,-1.5,-2,0\n'=rr,2,,,\n",
		"a.png": "\x89PNG", "a.svg": "<svg", "a.pdf": "%PDF",
	} {
		path := filepath.Join(t.TempDir(), name)
		if err := ch.Save(path); err != nil {
			t.Fatal(err)
		}
		if file, _ := os.ReadFile(path); !strings.HasPrefix(string(file), start) {
			t.Errorf("%s starts %.80q", name, file)
		}
	}
}

// BenchmarkDraw describes three series of 100,000 samples to a canvas that paints nothing.
func BenchmarkDraw(b *testing.B) {
	ch, c, th := errorChart(100000), recorder.New(560, 340), theme.Dark()
	b.ReportAllocs()
	for b.Loop() {
		c.Reset()
		ch.Draw(c, canvas.Bounds(c), th, Focus{})
	}
}
