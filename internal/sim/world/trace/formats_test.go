package trace

import (
	"compress/gzip"
	"errors"
	"fmt"
	"io"
	"math"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"testing"
	"time"

	"github.com/parquet-go/parquet-go"

	"github.com/throngsim/throng/internal/fixture"
)

var jsonSpellings = []string{
	`[{"id":2,"t":0,"x":1.5,"y":2},{"id":"2","t":0.5,"x":"2.5","y":2},{"id":10,"t":0.5,"x":0,"y":-1,"note":NaN}]`,
	`{"id":2,"t":0,"pos":[1.5,2,9]}` + "\n\n" + `{"id":2,"t":0.5,"pos":[2.5,2,9]}` + "\n" + `{"id":10,"t":0.5,"pos":[0,-1,9]}`,
	`{"frames":[{"players":[{"id":2,"position":{"x":1.5,"y":2}}],"tick":4},{"players":[],"tick":4},
	  {"grenades":[{"id":7,"x":1,"y":1}],"players":[{"id":2,"position":{"x":2.5,"y":2}},{"id":10,"position":{"x":0,"y":-1}}],"tick":5}],
	  "id":"NaN \" N","kills":[{"time":3}],"tickrate":2}`,
	`{"time":0,"players":{"2":{"x":1.5,"y":2}}}` + "\n" + `{"time":0.5,"players":{"2":{"x":2.5,"y":2},"10":{"x":0,"y":-1}}}`,
	`{"tracks":[{"id":2,"points":[{"t":0,"x":1.5,"y":2},{"t":0.5,"x":2.5,"y":2}]},{"points":[{"t":0.5,"x":0,"y":-1}],"id":10}]}`,
}

type parquetRow struct {
	ID   string    `parquet:"steamid,dict"`
	Time time.Time `parquet:"time,timestamp(millisecond)"`
	X    float32   `parquet:"X"`
	Y    int64     `parquet:"Y,decimal(2:10)"`
	Team *string   `parquet:"team_name,optional"`
	Ammo []int32   `parquet:"ammo,list"`
}

func parquetOf(tb testing.TB, rows []parquetRow) string {
	var file strings.Builder
	if err := parquet.Write(&file, rows, parquet.Compression(&parquet.Snappy), parquet.MaxRowsPerRowGroup(int64(len(rows)/2+1))); err != nil {
		tb.Fatal(err)
	}
	return file.String()
}

func smallParquet(tb testing.TB) string {
	at := time.Unix(1_700_000_000, 0)
	later := at.Add(time.Second / 2)
	return parquetOf(tb, []parquetRow{{"2", at, 1.5, 200, nil, nil}, {"2", later, 2.5, 200, new("CT"), []int32{1, 2}}, {"10", later, 0, -100, nil, nil}})
}

func packed(text string) string {
	var file strings.Builder
	w := gzip.NewWriter(&file)
	_, _ = io.WriteString(w, text) // into memory
	_ = w.Close()
	return file.String()
}

func TestOneTraceInEveryFormat(t *testing.T) {
	files := map[string]string{"a.parquet": smallParquet(t), "a.CSV.GZ": packed("id,t,x,y\n2,0,1.5,2\n2,.5,2.5,2\n10,.5,0,-1")}
	for i, text := range jsonSpellings {
		files[fmt.Sprint(i, ".json")], files[fmt.Sprint(i, ".ndjson.gz")] = text, packed("\ufeff"+text)
	}
	for name, text := range files {
		if got, err := readAs(t, name, text, nil); err != nil || got.String() != "2: +0(1.5,2) 0.5(2.5,2) 10: +0.5(0,-1)" || len(got.Warnings) > 0 {
			t.Errorf("%s gave %v, %q, %v", name, got, got.Warnings, err)
		}
	}
}

func TestAFieldThatFirstAppearsLateIsRead(t *testing.T) {
	var text strings.Builder
	for i := range 1000 {
		fmt.Fprintf(&text, `{"id":1,"t":%d,"x":%[1]d,"y":0}`, i)
	}
	got, err := readAs(t, "a.jsonl", text.String()+`{"id":1,"t":1000,"x":0,"y":0,"dead":true}`, nil)
	if err != nil || !strings.HasSuffix(got.String(), "999(999,0) -1000(0,0)") {
		t.Errorf("got %v", err)
	}
}

func TestFaultsOfEachFormat(t *testing.T) {
	whole := smallParquet(t)
	for _, c := range [][3]string{
		{"a.json", "[\n{\"id\":1},\n{id:2}]", "line 3: the JSON is malformed"},
		{"a.json", `[{"id":1,"t":0,"x":1,"y":`, "cut short"},
		{"a.json", `[{"id":1,"t":0,"x":1,"y":2},{"id":1,"t":1,"x":true,"y":2}]`, `row 2: x: "true" is not a number`},
		{"a.json", `{"x":{"0":1},"y":{"0":2}}`, `orient="records"`},
		{"a.json", `[{"a":1},{"a":2}]`, `the columns are "a"`},
		{"a.json", `{"t":0,"cars":[{"id":1,"x":1,"y":1}],"bikes":[{"id":1,"x":2,"y":2}]}`, "trace.list"},
		{"a.json", strings.Repeat("[", 200), "limit of 100"},
		{"a.csv.gz", "id,t,x,y", "not packed with gzip"},
		{"a.csv.gz", packed("id,t,x,y\n1,0,1,1\n")[:30], "damaged or cut short"},
		{"a.parquet", whole[:len(whole)/2], "damaged or cut short"},
	} {
		if _, err := readAs(t, c[0], c[1], nil); err == nil || !strings.Contains(err.Error(), c[2]) {
			t.Errorf("%s %.40q gave %v; want %s", c[0], c[1], err, c[2])
		}
	}
}

func TestTheRoundReadsAlikeAsJSONAndCSV(t *testing.T) {
	s := DefaultSettings()
	s.Source = fixture.Path(t, "games/cs2-round-01.csv")
	fromCSV, csvErr := Load(t.Context(), s)
	s.Source = fixture.Path(t, "games/cs2-round-01.json")
	s.FramesPerSecond, s.Scale = 64, 0.0254
	fromJSON, jsonErr := Load(t.Context(), s)
	if err := errors.Join(csvErr, jsonErr); err != nil || fromJSON.Rows != 9850 || fromJSON.Seconds != 123 || len(fromJSON.Warnings)+len(fromCSV.Warnings) > 0 {
		t.Fatal(summary(fromJSON), err)
	}
	dead := 0
	for i, track := range fromCSV.Tracks {
		for k, a := range track.samples {
			b := fromJSON.Tracks[i].samples[k]
			if distance(a.at, b.at) > 0.001 || a.seconds != b.seconds || a.arrival != b.arrival || a.team != b.team || math.Abs(float64(a.yaw-b.yaw)) > 0.001 {
				t.Fatalf("%+v in the CSV is %+v in the JSON", a, b)
			}
			if a.arrival == gone {
				dead++
			}
		}
	}
	if dead != 834 {
		t.Errorf("%d rows are dead", dead)
	}
}

func FuzzJSON(f *testing.F)    { fuzz(f, "a.json", jsonSpellings...) }
func FuzzGzip(f *testing.F)    { fuzz(f, "a.csv.gz", packed(spellings[0].text)) }
func FuzzParquet(f *testing.F) { fuzz(f, "a.parquet", smallParquet(f)) }

// match returns a recording of a hundred avatars in the format that a file's name asks for.
func match(tb testing.TB, name string, rows int) string {
	var text strings.Builder
	var records []parquetRow
	for row := range rows {
		id, frame := row%100, row/100
		x, y := float64(frame)/7, float64(id)/3+math.Sin(float64(frame))
		switch strings.TrimSuffix(name, ".gz") {
		case "a.parquet":
			records = append(records, parquetRow{ID: fmt.Sprint(id), Time: time.Unix(int64(frame), 0), X: float32(x), Y: int64(100 * y)})
		case "a.jsonl":
			fmt.Fprintf(&text, `{"id": %d, "time": %d, "x": %.3f, "y": %.3f}`+"\n", id, frame, x, y)
		case "a.json":
			if id == 0 {
				fmt.Fprintf(&text, `]}, {"time": %d, "players": [{}`, frame)
			}
			fmt.Fprintf(&text, `, {"name": "p%d", "x": %.3f, "y": %.3f}`, id, x, y)
		default:
			fmt.Fprintf(&text, "%d,%d,%.3f,%.3f\n", id, frame, x, y)
		}
	}
	return map[string]func() string{
		"a.csv":     func() string { return "id,time,x,y\n" + text.String() },
		"a.csv.gz":  func() string { return packed("id,time,x,y\n" + text.String()) },
		"a.json":    func() string { return `{"frames": [{"players": [` + text.String() + "]}]}" },
		"a.jsonl":   text.String,
		"a.parquet": func() string { return parquetOf(tb, records) },
	}[name]()
}

func BenchmarkLoad(b *testing.B) {
	for _, name := range []string{"a.csv", "a.csv.gz", "a.json", "a.jsonl", "a.parquet"} {
		for _, rows := range []int{100_000, 1_000_000} {
			b.Run(fmt.Sprint(name[2:], "/", rows), func(b *testing.B) {
				s := DefaultSettings()
				s.Source = filepath.Join(b.TempDir(), name)
				if err := os.WriteFile(s.Source, []byte(match(b, name, rows)), 0o600); err != nil {
					b.Fatal(err)
				}
				b.ReportAllocs()
				for b.Loop() {
					if t, err := Load(b.Context(), s); err != nil || t.Rows != rows {
						b.Fatal(t.Rows, err)
					}
				}
			})
		}
	}
}

func TestADamagedParquetFileTakesLittleMemory(t *testing.T) {
	whole := smallParquet(t)
	for at := range len(whole) {
		damaged := []byte(whole)
		copy(damaged[at:], "\xfe\xff\xff\xff\x07") // a length of a gigabyte
		var before, after runtime.MemStats
		runtime.ReadMemStats(&before)
		_, err := readAs(t, "a.parquet", string(damaged), nil)
		runtime.ReadMemStats(&after)
		if taken := after.TotalAlloc - before.TotalAlloc; taken > 100<<20 {
			t.Errorf("damage at byte %d of %d took %d MB, and gave %v", at, len(whole), taken>>20, err)
		}
	}
}
