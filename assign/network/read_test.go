package network

import (
	"fmt"
	"math"
	"slices"
	"strings"
	"testing"

	"github.com/throngsim/throng/internal/fixture"
)

// Every form holds round trips of 20 and 22 between a and b, 40 and 44 between
// a and c, and 60 and 66 between b and c.
var forms = map[string]struct{ text, names string }{
	"bare":             {"0,20,40\n22,0,60\n44,66,0\n", "1 2 3"},
	"spaces":           {"  0  20  40\n 22   0  60\n\n 44  66   0", "1 2 3"},
	"tabs":             {"0\t20\t40\t\n22\t0\t60\t\n44\t66\t0\t\n", "1 2 3"},
	"empty diagonal":   {",20,40\n22,,60\n44,66,\n", "1 2 3"},
	"dash diagonal":    {"- 20 40\n22 - 60\n44 66 -\n", "1 2 3"},
	"decimal commas":   {"0;20,0;40,0\n22,0;0;60,0\n44,0;66,0;0\n", "1 2 3"},
	"both names":       {",a,b,c\na,0,20,40\nb,22,0,60\nc,44,66,0\n", "a b c"},
	"corner":           {"Pings, May\n\nfrom/to,A,B,C\na,0,20,40\nb,22,0,60\nc,44,66,0\n", "a b c"},
	"short header":     {"a b c\na 0 20 40\nb 22 0 60\nc 44 66 0\n", "a b c"},
	"only a header":    {"a,b,c\n0,20,40\n22,0,60\n44,66,0\n", "a b c"},
	"only row names":   {"a,0,20,40\nb,22,0,60\nc,44,66,0\n", "a b c"},
	"shuffled header":  {",c,a,b\na,40,0,20\nb,60,22,0\nc,0,44,66\n", "a b c"},
	"data frame":       {",0,1,2\n0,0,20,40\n1,22,0,60\n2,44,66,0\n", "0 1 2"},
	"pairs":            {"To;From;RTT (ms)\nb;a;20\na;B;22\nc;a;40\na;c;44\nc;b;60\nb;c;66\n", "a b c"},
	"bare pairs":       {"a b 20\nb a 22\na c 40\nc a 44\nb c 60\nc b 66\n", "a b c"},
	"names last":       {"c,b,a,\n40,20,0,a\n60,0,22,b\n0,66,44,c\n", "a b c"},
	"notes and totals": {",a,b,c,note\na,0,20,40,new\nB.,22,0,60,old\nc,44,66,0,old\nTotal,66,86,100,\n", "a B. c"},
	"comment":          {"# three nodes\n0 20 40\n22 0 60\n44 66 0\n", "1 2 3"},
	"objects":          {`{"c":{"a":44,"b":"66"},"a":{"a":null,"b":20,"c":40},"b":{"c":60,"a":22}}`, "a b c"},
	"wrapped":          {`{"unit":"ms","data":{"a":{"b":20,"c":40},"b":{"c":60,"a":22},"c":{"a":44,"b":66}}}`, "a b c"},
	"arrays":           {` [[NaN,20,40],[22, NaN,60],[44,66,0]]`, "1 2 3"},
	"named arrays":     {`{"nodes":["a","b","c"],"rtt":[[0,20,40],[22,0,60],[44,66,0]]}`, "a b c"},
}

func delaysOf(n *Network) (ms []float64, names []string) {
	for from, node := range n.Nodes {
		names = append(names, node.Name)
		for to := range n.Nodes {
			ms = append(ms, n.DelayMs(from, to))
		}
	}
	return ms, names
}

func TestEveryFormGivesTheSameNetwork(t *testing.T) {
	for name, form := range forms {
		n, err := parse(form.text, Format{})
		if err != nil {
			t.Errorf("%s: %v", name, err)
			continue
		}
		ms, names := delaysOf(n)
		if !slices.Equal(ms, []float64{0, 10, 20, 11, 0, 30, 22, 33, 0}) || strings.Join(names, " ") != form.names || n.Notes != nil {
			t.Errorf("%s: delays %v, names %q, notes %q", name, ms, names, n.Notes)
		}
	}
}

func TestUnitsAndDirection(t *testing.T) {
	for format, want := range map[Format]float64{{}: 2, {OneWay: true}: 4, {Unit: "s"}: 2000, {Unit: "us", OneWay: true}: 0.004} {
		n, err := parse("0 4\n4 0", format)
		if err != nil || math.Abs(n.DelayMs(0, 1)/want-1) > 1e-6 || (len(n.Notes) > 0) != (want < 1) {
			t.Errorf("%+v: %+v, %v", format, n, err)
		}
	}
}

func TestMissingCellsAreFilledAndReported(t *testing.T) {
	n, err := parse(",a,b,c\na,2,0,NA\nb,10,2,30\nc,,31,2\n", Format{OneWay: true})
	if err != nil {
		t.Fatal(err)
	}
	if ms, _ := delaysOf(n); !slices.Equal(ms, []float64{2, 10, 40, 10, 2, 30, 41, 31, 2}) {
		t.Errorf("got %v", ms)
	}
	want := "3 of 6 delays are missing or zero (a to b, a to c, c to a): filled 1 from the opposite direction and 2 by relay through a third node"
	if !slices.Equal(n.Notes, []string{want}) {
		t.Errorf("got %q", n.Notes)
	}
}

var badMatrices = map[string]string{
	"0,1,2\n3,0\n5,6,0":                   "line 2 has 2 delays, but there are 3 rows",
	"0,1,2\n3,0,4,9\n5,6,0":               "line 2 has 4 delays",
	"0,1,2\n3,0,4":                        "line 1 has 3 delays, but there are 2 rows",
	"0,1,2\n3,0,-4\n5,6,0":                "line 2, from 2 to 3: the delay -4 is negative",
	"0,1,2\n3,0,4x\n5,6,0":                "line 2, column 3",
	"0,1,2\n3x,0,4\n5,6,0":                "line 2, column 1",
	"0,1e30\n1,0":                         "beyond the limit",
	"0,0\n0,0":                            "no delay in either direction",
	",a,b\na,0,1\na,1,0":                  `"a" is used twice`,
	",a,z\na,0,1\nb,1\nc,2,2":             "line 3 has 1 delays",
	"from,to,ms\na,b,inf\nb,c,2\na,c,1":   `line 2: "inf" is not a number`,
	"from,to,ms\na,b,1\nb,c,-2":           "line 3: the delay -2 is negative",
	"0,1,1,0\n1,0,1,0\n1,1,0,0\n0,0,0,0":  "no node has one to both",
	"7":                                   "no matrix found",
	strings.Repeat("1 2\n", MaxNodes+5):   "more than 2500 nodes",
	"{\n\"a\": {\"b\": 1},\n}":            "line 3",
	`{"a":{"b":-1},"b":{"a":1}}`:          "from a to b: the delay -1 is negative",
	`{"a":{"b":true},"b":{"a":1}}`:        "true is not a number",
	`{"a":{"b":1},"a":{"b":2}}`:           `"a" appears twice`,
	`[[0,1],[1]]`:                         "row 2 has 1 delays",
	`{"p":[[0,1],[1,0]],"q":[[0],[1,0]]}`: `both "p" and "q"`,
	`{"a":1}`:                             "no matrix found",
}

func TestBadMatricesAreExplained(t *testing.T) {
	for text, want := range badMatrices {
		if _, err := parse(text, Format{}); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%.40q: got %v, want %q", text, err, want)
		}
	}
}

func TestPublishedMatrices(t *testing.T) {
	aws, err := Read(fixture.Path(t, "latency/p50.json"), Format{})
	if err != nil {
		t.Fatal(err)
	}
	from, _ := aws.Find("ca-central-1")
	to, _ := aws.Find("eu-west-2")
	if len(aws.Nodes) != 33 || math.Abs(aws.DelayMs(from, to)-79.582/2) > 1e-4 || aws.Notes != nil {
		t.Errorf("%d regions, %g ms, notes %q", len(aws.Nodes), aws.DelayMs(from, to), aws.Notes)
	}
	seattle, err := Read(fixture.Path(t, "latency/SeattleData_1"), Format{Unit: "s"})
	if err != nil {
		t.Fatal(err)
	}
	if len(seattle.Nodes) != 99 || seattle.DelayMs(0, 1) != 85 || len(seattle.Notes) != 1 || !strings.HasPrefix(seattle.Notes[0], "65 of 9702") {
		t.Errorf("%d nodes, %g ms, notes %q", len(seattle.Nodes), seattle.DelayMs(0, 1), seattle.Notes)
	}
}

func FuzzMatrix(f *testing.F) {
	for _, form := range forms {
		f.Add(form.text)
	}
	for text := range badMatrices {
		f.Add(text[:min(len(text), 100)])
	}
	f.Fuzz(func(t *testing.T, text string) {
		n, err := parse(text, Format{})
		if err != nil {
			return
		}
		ms, _ := delaysOf(n)
		if !(slices.Min(ms) >= 0 && slices.Max(ms) <= 2*MaxDelayMs) {
			t.Errorf("delays %v", ms)
		}
		for _, node := range n.Nodes {
			if !(math.Abs(node.At.X)+math.Abs(node.At.Y) < 100) {
				t.Errorf("a node is drawn at %v", node.At)
			}
		}
	})
}

// BenchmarkLargestMatrix has a fifth of its pairs missing.
func BenchmarkLargestMatrix(b *testing.B) {
	var text []byte
	for from := range MaxNodes {
		for to := range MaxNodes {
			text = fmt.Appendf(text, "%d ", min((from+to)%5, 1)*(1+(from*to)%300))
		}
		text = append(text, '\n')
	}
	for b.Loop() {
		if _, err := parse(string(text), Format{}); err != nil {
			b.Fatal(err)
		}
	}
}

func TestTablesThatAreEasilyMisread(t *testing.T) {
	for _, name := range []string{"clean.csv", "pairs.csv", "pipe-table.md", "zero-corner.csv"} {
		n, err := Read("testdata/"+name, Format{OneWay: true})
		if err != nil {
			t.Fatal(err)
		}
		if ms, _ := delaysOf(n); !slices.Equal(ms, []float64{0, 120, 230, 120, 0, 240, 230, 240, 0}) || n.Notes != nil {
			t.Errorf("%s: delays %v, notes %q", name, ms, n.Notes)
		}
	}
}

func TestRowsArePlacesAndColumnsAreSites(t *testing.T) {
	n, err := Read("testdata/uneven-names.csv", Format{OneWay: true})
	if err != nil {
		t.Fatal(err)
	}
	isle, _ := n.Find("Isle")
	up, down := n.Access(isle, n.Candidates)
	if want := []float64{150, 160, 70}; !slices.Equal(up, want) || !slices.Equal(down, want) || len(n.Hosts) != 4 || !strings.Contains(fmt.Sprint(n.Notes), "the column Gulf") {
		t.Errorf("Isle has %v up and %v down; hosts %v, notes %q", up, down, n.Hosts, n.Notes)
	}
	wide := "place,s1,s2\n"
	for i := range 30 {
		wide += fmt.Sprintf("p%d,%d,%d\n", i, 10+i, 50-i)
	}
	if n, err := parse(wide, Format{}); err != nil || len(n.Hosts) != 30 || len(n.Candidates) != 2 || len(n.Notes) != 1 {
		t.Errorf("got %+v, %v", n, err)
	}
}
