package trace

import (
	"fmt"
	"math"
	"strings"
	"testing"

	"gonum.org/v1/gonum/spatial/r2"
)

func read(t *testing.T, text string, change func(*Settings)) (*Trace, error) {
	return readAs(t, "a.csv", text, change)
}

func readAs(t testing.TB, name, text string, change func(*Settings)) (*Trace, error) {
	s := DefaultSettings()
	if change != nil {
		change(&s)
	}
	return parse(t.Context(), input{t.Context(), name, append([]byte{}, text...)}, s)
}

func (t *Trace) String() string {
	var out []string
	for _, track := range t.Tracks {
		out = append(out, track.ID+":")
		for _, s := range track.samples {
			out = append(out, fmt.Sprintf("%s%g(%g,%g)", []string{"", "~", "+", "-"}[s.arrival], s.seconds, s.at.X, s.at.Y))
		}
	}
	return strings.Join(out, " ")
}

func twoFrames(s *Settings) { s.FramesPerSecond = 2 }

var spellings = []struct {
	text   string
	change func(*Settings)
}{
	{"| id | t | x | y |\n|--|--:|--|--|\n| 2 | 0 | 1.5 | 2 |\n| 2 | 0.5 | 2.5 | 2 |\n| 10 | 0.5 | 0 | -1 |\n", nil},
	{"# tick rate: 2\nid,tick,x (mm),y (mm)\n2,10,1500,2000\n2,11,2500,2000\n10,11,0,-1000\n", nil},
	{"id,frame,x,y\n2,10,1.5,2\n2,11,2.5,2\n10,11,0,-1\n", twoFrames},
	{"10 11 0 -1 7\n2 11 2.5 2 7\n2.0 10 1.5 2 7\n2 10 1.5 2 7\n", twoFrames},
	{"2 5 1.5 2\n2 5.5 2.5 2\n10 5.5 0 -1\n", nil},
	{"Match 7\n\nPos Y;Note;Player ID;Time (ms);Pos X\n2;a b;2;5000;1,5\n2;;2;5500;2,5\n-1;;10;5500;0\n;;;;\n", nil},
	{"# framerate: 2\n# id frame x/cm y/cm\n2 10 150 200\n2 11 250 200\n10 11 0 -100\n", func(s *Settings) { s.FramesPerSecond, s.Scale = 2, 0.01 }},
	{"t [s] id x (m) y (m)\n5 2 1.5 2\n5.5 2 2.5 2\n5.5 10 0 -1\n", nil},
	{"id,time,x,y\n-,ms,m,m\n2,0,1.5,2\n2,500,2.5,2\nid,time,x,y\n10,500,0,-1\n", nil},
	{"id,timestamp,x,z\n2,2024-02-29T23:59:59.5Z,1.5,2\n2,2024-03-01 01:00:00+01:00,2.5,2\n10,2024-03-01 00:00:00,0,-1\n", nil},
	{"id,time,x,y\n2,1/2/2024 11:59:59.5 PM,1.5,2\n2,1/3/2024 12:00:00 AM,2.5,2\n10,1/3/2024 12:00:00 AM,０,-1\n", nil},
	{"id,time,x,y\n2,12/01/2024 23:59:59.5,1.5,2\n2,13/01/2024 00:00:00,2.5,2\n10,13/01/2024 00:00:00,0,-1\n", nil},
	{"id,time,x,y\n2,31.01.2024 23:59:59.5,1.5,2\n2,1 Feb 2024 00:00:00,2.5,2\n10,2024/02/01 00:00:00,0,-1\n", nil},
	{"id,time,x,y\n2,0:59.5,1.5,2\n2,0:01:00,2.5,2\n10,1:00,0,-1\n", nil},
	{"id,frame,time,x,y,z\n2,1,5,1.5,0,2\n2,7,5.5,2.5,0,2\n10,7,5.5,0,0,-1\n", func(s *Settings) { s.YColumn = "Z" }},
	{"5 2 0.5 -2\n5.5 2 1.5 -2\n5.5 10 -1 1\n", func(s *Settings) {
		s.IDColumn, s.TimeColumn, s.FlipY, s.Offset = "2", "1", true, r2.Vec{X: 1}
	}},
	{"id;t;x;y\n2;5,000;1,500;2\n2;5,500;2,500;2\n10;5,500;0;-1\n", func(s *Settings) { s.Decimal = "comma" }},
}

func TestOneTraceInManySpellings(t *testing.T) {
	const want = "2: +0(1.5,2) 0.5(2.5,2) 10: +0.5(0,-1)"
	for _, c := range spellings {
		if got, err := read(t, c.text, c.change); err != nil || got.String() != want || len(got.Warnings) > 0 {
			t.Errorf("%q gave %#v: %[2]v, %v", c.text, got, err)
		}
	}
}

func frameFirst() string {
	var text strings.Builder
	for frame := range 10 {
		for id := range 5 {
			fmt.Fprintln(&text, frame, id, 0.1*float64(frame), 3*id)
		}
	}
	return text.String()
}

func TestFaultsNameTheirLineOrTheKeyThatSettlesThem(t *testing.T) {
	const header = "id,time,x,y\n"
	for text, want := range map[string]string{
		header + "1,0,abc,1\n1,1,1,1\n":              `line 2: x: "abc" is not a number`,
		header + "1,0,1,1\n\n# note\n1,1,1,\n":       "line 5: y:",
		header + "1,0,1,1\n1,1,inf,1\n":              "line 3: x:",
		header + "1,0,1,1\n1,1,1e300,1\n":            "line 3: the position",
		header + "1,0,1,1\n1,1,1\n":                  "line 3: the row ends before column 4",
		header + "1,0,1,5,2,5\n":                     "line 2: the row has 6 cells",
		header + "1,0,1,1\n,1,1,1\n":                 "line 3: the row has no id",
		header + "1,0,1,1\n1,0,2,2\n":                "line 3: id \"1\" is somewhere else at the same time on line 2",
		header + "1,0,1,1\n1,1e-300,2,2\n":           "line 3: its time is too near",
		header + "1,0,1,1\n1,1e300,2,2\n":            "beyond the limit",
		header + "1,0:01,1,1\n1,5,2,2\n":             "line 3: time:",
		header + "1,45365.5,1,1\n1,45365.5001,2,2\n": "spreadsheet's days",
		header + "1,0,,\n":                           "no row has a position",
		header + "1,1700000000000,1,1\n":             "trace.time_unit",
		"id;time;x;y\n1;0;1,234;2\n":                 "trace.decimal",
		"id,frame,x,y\n1,0,1,1\n":                    "trace.frames_per_second",
		"1,0,1,1\n1,1,1,1\n":                         "trace.frames_per_second or trace.time_unit",
		"id,time,east,north\n1,0,1,1\n":              "trace.x_column",
		"id,when,x,y\n1,0,1,1\n":                     "trace.frame_column or trace.time_column",
		"player_id,track_id,t,x,y\n1,1,0,1,1\n":      "trace.id_column",
		"id,time,x,y\n1,0,1,1\nTotal,1,row,here\n":   "line 3",
		frameFirst():                                 "frame before the id",
	} {
		if _, err := read(t, text, nil); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%.60q gave %v; want %q", text, err, want)
		}
	}
}

func TestARowOfTotalsIsSkippedWithAWarning(t *testing.T) {
	got, err := read(t, "id,t,x,y\n1,1,2,3\n1,2,2,3\nTotal,3,4,6\n", nil)
	if err != nil || got.String() != "1: +0(2,3) 1(2,3)" || len(got.Warnings) != 1 || !strings.Contains(got.Warnings[0], "line 4") {
		t.Errorf("got %#v, %v", got, err)
	}
}

func TestJumpsAndGaps(t *testing.T) {
	const text = "id,t,x,y\na,0,0,0\na,1,1,0\na,2,90,0\na,3,91,0\na,99,95,0\na,100,96,0\n"
	for _, c := range []struct {
		change   func(*Settings)
		want     string
		warnings int
	}{
		{nil, "a: +0(0,0) 1(1,0) ~2(90,0) 3(91,0) 99(95,0) 100(96,0)", 2},
		{func(s *Settings) { s.TeleportSpeed, s.MaxGapSeconds = 100, 5 }, "a: +0(0,0) 1(1,0) 2(90,0) 3(91,0) +99(95,0) 100(96,0)", 0},
	} {
		if got, err := read(t, text, c.change); err != nil || got.String() != c.want || len(got.Warnings) != c.warnings {
			t.Errorf("got %#v: %[1]v, %v; want %s", got, err, c.want)
		}
	}
}

// fuzz checks that whatever is read can be played.
func fuzz(f *testing.F, name string, seeds ...string) {
	for _, seed := range seeds {
		f.Add(seed, false)
		f.Add(seed, true)
	}
	f.Fuzz(func(t *testing.T, text string, frames bool) {
		got, err := readAs(t, name, text, func(s *Settings) {
			if frames {
				s.FramesPerSecond, s.Restarts = 2, true
			}
		})
		if err != nil {
			return
		}
		if _, most := got.Fullest(); most == 0 || len(got.Paths(100)) == 0 && len(got.Tracks) < 10 {
			t.Fatal("nobody is ever present")
		}
		for _, track := range got.Tracks {
			for step := range 9 {
				pose, present := track.At(got.Seconds*float64(step)/8, 0)
				sum := pose.Velocity.X + pose.Velocity.Y
				if present && (math.IsNaN(sum) || math.IsInf(sum, 0) || !(max(math.Abs(pose.At.X), math.Abs(pose.At.Y)) < 2*MaxCoordinate)) {
					t.Fatalf("%s has the pose %v", track.ID, pose)
				}
			}
		}
	})
}

func FuzzDelimited(f *testing.F) {
	seeds := []string{"id,time_s,x,y,teleport,yaw,team,alive\n0,0,1,1,0,9,a,1\n0,1,5,5,1,,,\n0,2,,,0,,,0\n"}
	for _, c := range spellings {
		seeds = append(seeds, c.text)
	}
	fuzz(f, "a.csv", seeds...)
}
