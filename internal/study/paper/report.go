package paper

import (
	"fmt"
	"slices"
	"strings"

	"github.com/pelletier/go-toml/v2"
	"gonum.org/v1/gonum/spatial/r2"

	"github.com/throngsim/throng/assets"
	"github.com/throngsim/throng/internal/interval"
	"github.com/throngsim/throng/internal/sim"
)

// A Report is what a rerun found.
type Report struct {
	Options
	Papers []*Paper
}

// Origin names the version, the seeds and any changes.
func (r *Report) Origin() string {
	origin := fmt.Sprintf("Throng %s, seeds 1 to %d", sim.Version, r.Seeds)
	if r.Seeds == 1 {
		origin = "Throng " + sim.Version + ", seed 1"
	}
	for _, c := range r.Changes {
		origin += ", " + c.Key + "=" + c.Value.Plain()
	}
	return origin
}

// SurveyOrigin says where the shares of readings come from.
func (r *Report) SurveyOrigin() string {
	if r.Search {
		return "The search over readings was run for this report."
	}
	return "The search over readings is the one recorded for this release, with no changes to the presets; --search runs it again."
}

// A Paper holds what one paper published, and what we found.
type Paper struct {
	Name    string   `toml:"-"`
	Heading string   `toml:"heading"`
	Title   string   `toml:"title"`
	Authors string   `toml:"authors"`
	Presets []string `toml:"presets"`
	// Method says what a reader must know of how we reran it.
	Method string `toml:"method"`
	// Own names Throng's algorithm, where claims are measured for it too.
	Own    string   `toml:"own"`
	Claims []*Claim `toml:"claim"`
	// Tables holds each of the paper's, followed by ours, and then any that only we have.
	Tables  []Table  `toml:"table"`
	Choices []Choice `toml:"choice"`
	// SearchSeeds is how many seeds the search spends on each reading.
	SearchSeeds int `toml:"search_seeds"`

	// Picked holds, by choice, the index of the option that this report took.
	Picked  []int    `toml:"-"`
	Survey  Survey   `toml:"-"`
	Figures []Figure `toml:"-"`
}

// published reads what a paper says.
func published(name string) (*Paper, error) {
	asset, _ := assets.Papers.Find(name)
	p := &Paper{Name: name}
	if err := toml.NewDecoder(strings.NewReader(asset.Text)).DisallowUnknownFields().Decode(p); err != nil {
		return nil, fmt.Errorf("the published figures of %s: %w", name, err)
	}
	return p, nil
}

// Count says how many claims have a verdict.
func (p *Paper) Count(v Verdict) (n int) {
	for _, c := range p.Claims {
		if c.Verdict() == v {
			n++
		}
	}
	return n
}

// measure gives a claim its samples, one for each seed.
func (p *Paper) measure(id string, ours samples) { p.claim(id).Ours = ours.mean() }

// measureBeside measures a claim for the paper's algorithm and, if the paper names one, for Throng's own.
func (p *Paper) measureBeside(id, algorithm string, of func(algorithm string) samples) {
	p.measure(id, of(algorithm))
	if p.Own != "" {
		p.claim(id).Own = new(of(p.Own).mean())
	}
}

func (p *Paper) claim(id string) *Claim {
	i := slices.IndexFunc(p.Claims, func(c *Claim) bool { return c.ID == id })
	if i < 0 {
		panic("paper: " + p.Name + " has no claim " + id)
	}
	return p.Claims[i]
}

// addTable puts one of our tables after the paper's of the same name, or else last.
func (p *Paper) addTable(t Table) {
	at := len(p.Tables)
	if i := slices.IndexFunc(p.Tables, func(theirs Table) bool { return theirs.Name == t.Name+"-published" }); i >= 0 {
		at = i + 1
	}
	p.Tables = slices.Insert(p.Tables, at, t)
}

// A Table is rows of numbers. NaN leaves a cell empty.
type Table struct {
	// Name is that of its file.
	Name    string `toml:"name"`
	Title   string `toml:"title"`
	Caption string `toml:"caption"`
	// Columns begins with the heading of the rows' labels.
	Columns []string `toml:"columns"`
	Rows    []Row    `toml:"rows"`
}

// A Row is one line of a table.
type Row struct {
	Label    string    `toml:"label"`
	Values   []float64 `toml:"values"`
	Decimals int       `toml:"decimals"`
	// Full, if not zero, is the value from which a cell stands out.
	Full float64 `toml:"full"`
}

// A Figure is a graph of Series, or a row of Crowds.
type Figure struct {
	// Name is that of its files.
	Name, Title, Caption string
	Scenarios            string
	X, Y                 Axis
	// Groups, if set, makes it a bar chart.
	Groups []string
	Series []Series
	Levels []Level
	Crowds []Crowd
}

// An Axis is one side of a graph.
type Axis struct {
	Title, Unit string
	Log         bool
}

// A Series is one line, or one bar in each group.
type Series struct {
	// Name gives it an algorithm's colour if it is an algorithm's.
	Name string
	X    []float64
	Y    []interval.Estimate
	// Published marks the paper's own figures.
	Published bool
}

func (s *Series) add(x float64, y samples) { s.X, s.Y = append(s.X, x), append(s.Y, y.mean()) }

// A Level is a line to compare with.
type Level struct {
	Label string
	Y     float64
}

// A Crowd is where every avatar stood at one moment.
type Crowd struct {
	Name      string
	Bounds    r2.Box
	Positions []r2.Vec
}

// publishedTable returns the paper's own version of one of our tables.
func (p *Paper) publishedTable(name string) Table {
	return p.Tables[slices.IndexFunc(p.Tables, func(t Table) bool { return t.Name == name+"-published" })]
}

// publishedPoints marks figures of the paper's on one of our graphs.
func publishedPoints(name string, x []float64, y ...float64) Series {
	s := Series{Name: name, Published: true}
	for i, value := range y {
		s.add(x[i], samples{value})
	}
	return s
}
