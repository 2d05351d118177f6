package cli

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"math"
	"path/filepath"
	"strings"

	"gonum.org/v1/gonum/spatial/r2"

	"github.com/throngsim/throng/floorplan"
	"github.com/throngsim/throng/floorplan/planfile"
	"github.com/throngsim/throng/internal/param"
	"github.com/throngsim/throng/internal/sim/scenario"
)

type planCommand struct {
	Info   planInfo   `cmd:"" help:"Print a plan's area, regions, triangles and walls."`
	Path   planPath   `cmd:"" help:"Print the lengths of shortest paths."`
	View   planView   `cmd:"" help:"Print the region visible from a point."`
	Import planImport `cmd:"" help:"Write a self-contained scenario that holds a plan."`
}

func (*planCommand) Help() string {
	return `Examples:

    throng plan info level.map --json
    throng plan path office --from 25,37.5 --to 80,12.5
    throng plan view town --from 226,80
    throng plan import floor.png --set plan.scale=0.05 -o floor.toml`
}

// planArgs name a plan.
type planArgs struct {
	File string `arg:"" help:"A plan file, a built-in plan, or a scenario that has a plan."`
	settings
}

func (a planArgs) open(e *env) (*scenario.Scenario, scenario.Ground, error) {
	s, err := scenarioArgs{Scenario: a.File, settings: a.settings}.open(e)
	if err != nil {
		return nil, scenario.Ground{}, err
	}
	g, err := s.GroundContext(e.ctx)
	if err == nil && g.Mesh == nil {
		err = errors.New("the scenario has no [plan]")
	}
	e.warn(g.Warnings...)
	return s, g, blameInput(s.Explain(err))
}

func printJSON[T any](w io.Writer, value T) error { return json.NewEncoder(w).Encode(value) }

type planInfo struct {
	planArgs
	JSON bool `help:"Print JSON."`
}

func (c *planInfo) Run(e *env) error {
	_, g, err := c.open(e)
	if err != nil {
		return err
	}
	m := g.Mesh
	b := m.Bounds()
	info := struct {
		Area      float64       `json:"area"`
		Regions   int           `json:"regions"`
		Triangles int           `json:"triangles"`
		Walls     int           `json:"walls"`
		MainArea  float64       `json:"main_area"`
		Unit      string        `json:"unit"`
		Bounds    [2][2]float64 `json:"bounds"`
	}{m.Area(), len(m.Regions()), m.Triangles(), len(m.Walls()), m.Regions()[m.MainRegion()].Area, g.Unit, [2][2]float64{pair(b.Min), pair(b.Max)}}
	if c.JSON {
		return printJSON(e.stdout, info)
	}
	_, err = fmt.Fprintf(e.stdout, "area       %.10g %s², of which the main region has %.10g\nregions    %d\ntriangles  %d\nwalls      %d\nbounds     %g,%g to %g,%g\n",
		info.Area, g.Unit, info.MainArea, info.Regions, info.Triangles, info.Walls, b.Min.X, b.Min.Y, b.Max.X, b.Max.Y)
	return err
}

func pair(p r2.Vec) [2]float64 { return [2]float64{p.X, p.Y} }

func pairs(points []r2.Vec) [][2]float64 {
	all := make([][2]float64, len(points))
	for i, p := range points {
		all[i] = pair(p)
	}
	return all
}

// A point is written X,Y.
type point r2.Vec

func (p *point) UnmarshalText(text []byte) error {
	x, y, _ := strings.Cut(string(text), ",")
	var errX, errY error
	p.X, errX = param.Text(x).Number()
	p.Y, errY = param.Text(y).Number()
	if errX != nil || errY != nil {
		return fmt.Errorf("%q is not a point such as 12,7.5", text)
	}
	return nil
}

type planPath struct {
	planArgs
	From    *point `placeholder:"X,Y" help:"The start."`
	To      *point `placeholder:"X,Y" help:"The goal."`
	Queries string `placeholder:"F.scen" help:"A Moving AI file of starts and goals."`
	JSON    bool   `help:"Print JSON."`
}

func (c *planPath) queries() ([]planfile.Query, error) {
	switch {
	case c.Queries != "" && c.From == nil && c.To == nil:
		return planfile.ReadQueries(c.Queries)
	case c.Queries == "" && c.From != nil && c.To != nil:
		return []planfile.Query{{From: r2.Vec(*c.From), To: r2.Vec(*c.To)}}, nil
	}
	return nil, errors.New("give either --from and --to, or --queries")
}

// fitQueries scales queries as the plan is scaled, and warns of those that were made for another map.
func (c *planPath) fitQueries(e *env, queries []planfile.Query, plan *scenario.Plan, g scenario.Ground) {
	scale := cmp.Or(plan.Scale, 1)
	stem := func(name string) string {
		name, _, _ = strings.Cut(name[strings.LastIndexAny(name, `/\`)+1:], ".")
		return strings.ToLower(name)
	}
	// A grid's first shape is the floor beneath all of it.
	isGrid, corner := strings.EqualFold(filepath.Ext(plan.Source), ".map"), r2.Vec{}
	for _, p := range g.Plan.Shapes[0].Points {
		corner = r2.Vec{X: max(corner.X, math.Round(p.X/scale)), Y: max(corner.Y, math.Round(p.Y/scale))}
	}
	warned := false
	for i := range queries {
		q := &queries[i]
		q.From, q.To = r2.Scale(scale, q.From), r2.Scale(scale, q.To)
		if isGrid && !warned && (corner != r2.Vec{X: q.Width, Y: q.Height} || stem(q.Map) != stem(plan.Source)) {
			warned = true
			e.warn(fmt.Sprintf("%s: query %d is for another map or size: %q, of %g × %g, and not %s, of %g × %g",
				c.Queries, i+1, q.Map, q.Width, q.Height, filepath.Base(plan.Source), corner.X, corner.Y))
		}
	}
}

type pathAnswer struct {
	Length *float64     `json:"length"`
	Points [][2]float64 `json:"points,omitempty"`
}

func (c *planPath) Run(e *env) error {
	queries, err := c.queries()
	if err != nil {
		return blameInput(err)
	}
	s, g, err := c.open(e)
	if err != nil {
		return err
	}
	if c.Queries != "" && s.Plan != nil {
		c.fitQueries(e, queries, s.Plan, g)
	}
	finder, answers := g.Mesh.NewPathFinder(), make([]pathAnswer, len(queries))
	for i, q := range queries {
		path, err := finder.Shortest(q.From, q.To)
		switch {
		case e.ctx.Err() != nil:
			return e.ctx.Err()
		case err == nil:
			answers[i] = pathAnswer{&path.Length, pairs(path.Points)}
		case errors.Is(err, floorplan.ErrNoPath):
		case c.Queries == "":
			return blameInput(fmt.Errorf("%s: %w", c.File, err))
		default:
			e.warn(fmt.Sprintf("%s: query %d: %v", c.File, i+1, err))
		}
	}
	if c.JSON {
		return printJSON(e.stdout, answers)
	}
	var text strings.Builder
	for _, a := range answers {
		if a.Length == nil {
			text.WriteString("no path\n")
		} else {
			fmt.Fprintf(&text, "%.12g\n", *a.Length)
		}
	}
	_, err = io.WriteString(e.stdout, text.String())
	return err
}

type planView struct {
	planArgs
	From point `required:"" placeholder:"X,Y" help:"The viewpoint."`
	JSON bool  `help:"Print JSON."`
}

func (c *planView) Run(e *env) error {
	_, g, err := c.open(e)
	if err != nil {
		return err
	}
	v := g.Mesh.NewView()
	if err := v.Aim(r2.Vec(c.From), 0); err != nil {
		return blameInput(fmt.Errorf("%s: %w", c.File, err))
	}
	if c.JSON {
		return printJSON(e.stdout, struct {
			Area    float64      `json:"area"`
			Polygon [][2]float64 `json:"polygon"`
		}{v.Area(), pairs(v.Polygon())})
	}
	var text strings.Builder
	fmt.Fprintf(&text, "area     %.10g %s²\npolygon ", v.Area(), g.Unit)
	for _, p := range v.Polygon() {
		fmt.Fprintf(&text, " %.10g,%.10g", p.X, p.Y)
	}
	_, err = fmt.Fprintln(e.stdout, text.String())
	return err
}

type planImport struct {
	planArgs
	Output string `short:"o" required:"" placeholder:"OUT.toml" help:"The scenario file to write."`
	forceFlag
}

func (c *planImport) Run(e *env) error {
	if !strings.EqualFold(filepath.Ext(c.Output), ".toml") {
		return blameInput(fmt.Errorf("%s: a scenario's name ends in .toml", c.Output))
	}
	s, g, err := c.open(e)
	if err != nil {
		return err
	}
	drawn, err := s.With(scenario.Drawn(g.Plan, g.Unit)...)
	if err != nil {
		return err
	}
	if err := c.guard(s).CheckSave(drawn, c.Output); err != nil {
		return offerForce(err)
	}
	return drawn.Save(c.Output)
}
