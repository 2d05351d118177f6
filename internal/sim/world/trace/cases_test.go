package trace

import (
	"fmt"
	"math"
	"strings"
	"testing"
)

func summary(t *Trace) string {
	return fmt.Sprintf("%d ids, %.4g s, x %.4g to %.4g, y %.4g to %.4g, %d skipped; %s", len(t.Tracks), t.Seconds,
		t.Bounds.Min.X, t.Bounds.Max.X, t.Bounds.Min.Y, t.Bounds.Max.Y, t.SkippedRows, strings.Join(t.Warnings, "; "))
}

func TestFilesThatAreEasilyMisread(t *testing.T) {
	frameFirst := func(s *Settings) {
		s.IDColumn, s.FrameColumn = "2", "1"
		s.FramesPerSecond = 10
	}
	for _, c := range []struct {
		name   string
		change func(*Settings)
		want   string
	}{
		{"bad-first-rows.csv", nil, "line 2: time"},
		{"bounds-line.txt", twoFrames, "trace.id_column = 2"},
		{"bounds-line.txt", frameFirst, "3 ids, 3 s, x 20 to 70, y 30 to 60, 1 skipped"},
		{"centimetres.txt", nil, "12 ids, 5 s, x 1 to 7,"},
		{"centimetres.txt", func(s *Settings) { s.Scale = 0.01 }, "x 1 to 7,"},
		{"centimetres.txt", func(s *Settings) { s.Scale = 1 }, "x 100 to 700,"},
		{"clock-restarts.csv", nil, "line 32: the clock goes back"},
		{"clock-restarts.csv", func(s *Settings) { s.Restarts = true }, "2 ids, 5.8 s"},
		{"comment-header.txt", twoFrames, "y 105 to 112"},
		{"degrees.csv", nil, "longitude and latitude"},
		{"empty-step.csv", nil, "2 ids, 3 s"},
		{"frame-first.txt", twoFrames, "trace.id_column = 2"},
		{"frame-first.txt", frameFirst, "6 ids"},
		{"hash-ids.csv", nil, "4 ids"},
		{"height-before-y.txt", frameFirst, "y never changes; if column 4 is the height, set trace.y_column = 5"},
		{"hex-ids.csv", nil, "2 ids"},
		{"midnight.csv", nil, "1 ids, 3 s"},
		{"one-row-spike.csv", nil, "x 100 to 106.9, y 50 to 52, 1 skipped; testdata/one-row-spike.csv: left out 1 position that leapt away and straight back, first on line 45"},
		{"sep-line.csv", nil, "1 ids"},
		{"stray-quote.csv", nil, "line 2: a quote opens"},
		{"title-equals.csv", nil, "1 ids"},
		{"y-up.csv", twoFrames, `y never changes; if it is the height, set trace.y_column to "z"`},
	} {
		s := DefaultSettings()
		s.Source = "testdata/" + c.name
		if c.change != nil {
			c.change(&s)
		}
		trace, err := Load(t.Context(), s)
		if got := fmt.Sprint(summary(trace), err); !strings.Contains(got, c.want) {
			t.Errorf("%s: got %s\nwant %s", c.name, got, c.want)
		}
	}
}

func TestWhatRowsMean(t *testing.T) {
	const walk = "a,0,0,0\na,1,1,0\na,2,2,0\na,3,3,0\na,4,4,0\na,5,5,0\na,6,6,0\na,7,7,0\na,8,8,0\na,9,9,0\na,10,10,0\n"
	for text, want := range map[string]string{
		"id,t,x,y,alive\na,0,0,0,TRUE\na,1,1,0,false\na,2,90,0,1\n":                  "a: +0(0,0) -1(0,0) +2(90,0)",
		"id,t,x,y,is_dead\na,0,0,0,0\na,1,1,0,1\n":                                   "a: +0(0,0) -1(0,0)",
		"id,t,x,y,hp\na,0,0,0,70\na,1,1,0,0\n":                                       "a: +0(0,0) -1(0,0)",
		"id,t,x,y,alive\na,0,0,0,perhaps\n":                                          "trace.alive_column",
		"id,t,x,y\n" + walk + "a,30,50,0\na,31,51,0\n":                               "10(10,0) +30(50,0) 31(51,0)",
		"id,t,x,y\n" + walk + "a,30,11,0\n":                                          "10(10,0) 30(11,0)",
		"id,t,x,y\na,0,0,0\n#a,1,9,9\na,2,2,0\n":                                     "a: +0(0,0) 2(2,0) [skipped 1 row marked as a comment, first on line 3",
		"id,t,x,y\nZoë,0,0,0\nZoe\u0308,1,1,1\n":                                     "Zoë: +0(0,0) 1(1,1) []",
		"id,t,x,y\nZoë,0,0,0\nzoe,0,1,1\n":                                           "differ only in case or accents",
		"id,t,x,y,note\na,0,0,0,\"one\ntwo\"\na,1,1,0,\n":                            "a: +0(0,0) 1(1,0) []",
		"id,t,x,y,note\na,0,0,0,\"5\na,1,1,0,\na,2,2,0,6\"\n":                        "line 2: a quote opens",
		"t,ann_x,ann_y,Bo X,Bo Y,ann_vel_x,ann_vel_y\n0,1,2,,,0,0\n1,2,2,0,-1,0,0\n": "Bo: -0(0,0) +1(0,-1) ann: +0(1,2) 1(2,2) []",
		"t,x1,y1,x2,y2,alive_2\n0,1,2,3,4,0\n":                                       "1: +0(1,2) 2: -0(0,0) []",
		"a,b,c,time\n1,2,3,4\n":                                                      "trace.id_column, and trace.x_column, and trace.y_column",
	} {
		trace, err := read(t, text, nil)
		if got := fmt.Sprint(trace, trace.Warnings, err); !strings.Contains(got, want) {
			t.Errorf("%q: got %s\nwant %s", text, got, want)
		}
	}
}

func TestYawInEachConvention(t *testing.T) {
	walkNorth := func(header string, yaw float64) string {
		text := "id,t,x,y," + header + "\n"
		for i := range 60 {
			text += fmt.Sprintf("a,%d,0,%[1]d,%g\n", i, yaw)
		}
		return text
	}
	for _, c := range []struct {
		text   string
		change func(*Settings)
		want   float64
		warns  bool
	}{
		{walkNorth("yaw", 90), nil, math.Pi / 2, false},
		{walkNorth("yaw", 1.5), nil, 1.5, false},
		{walkNorth("yaw", 90), func(s *Settings) { s.FlipY = true }, -math.Pi / 2, false},
		{walkNorth("yaw (deg)", 0), nil, 0, true},
		{walkNorth("heading_deg", 0), func(s *Settings) { s.YawFrom = "y" }, math.Pi / 2, false},
	} {
		trace, err := read(t, c.text, c.change)
		if err != nil {
			t.Fatal(err)
		}
		if pose, _ := trace.Tracks[0].At(0, 0); math.Abs(pose.Yaw-c.want) > 1e-6 || len(trace.Warnings) > 0 != c.warns {
			t.Errorf("%.30q: yaw %g, want %g; warned %q", c.text, pose.Yaw, c.want, trace.Warnings)
		}
	}
}

func TestAvatarsJoinEachRoundAfresh(t *testing.T) {
	got, err := read(t, "id,t,x,y\na,0,0,0\na,1,1,0\nb,0,5,5\na,0,9,0\na,1,8,0\n", func(s *Settings) { s.Restarts = true })
	if want := "a: +0(0,0) 1(1,0) +2(9,0) 3(8,0) b: +2(5,5)"; err != nil || got.String() != want {
		t.Errorf("got %v, %v; want %s", got, err, want)
	}
}
