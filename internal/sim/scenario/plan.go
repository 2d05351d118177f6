package scenario

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"sync"

	"gonum.org/v1/gonum/spatial/r2"

	"github.com/throngsim/throng/assets"
	"github.com/throngsim/throng/floorplan"
	"github.com/throngsim/throng/floorplan/planfile"
	"github.com/throngsim/throng/internal/param"
	"github.com/throngsim/throng/internal/sim/world"
)

// Plan is a scenario's [plan] section: a source, or drawn shapes.
type Plan struct {
	Source string `key:"source" path:"true" help:"A built-in plan, or a file in any format that Throng reads."`
	planfile.Options
	Unit       string      `key:"unit" auto:"the source's, or m" help:"What lengths are called."`
	YUp        bool        `key:"y_up" help:"Draw the shapes with y growing upwards."`
	Home       *r2.Vec     `key:"home" unit:"length" auto:"the main region" help:"A point in the region where the crowd starts."`
	Shapes     Shapes      `key:"shape" help:"A drawn plan, in painting order: each has a kind, points, and perhaps holes, a door's depth, a label, and see_through = true for glass."`
	Background *Background `key:"background" help:"A picture to trace over in the editor."`
}

// Background is a picture behind the plan.
type Background struct {
	Source  string  `key:"source" path:"true" help:"A PNG, JPEG or PGM file."`
	Origin  r2.Vec  `key:"origin" unit:"length" help:"Where its top-left corner lies."`
	Scale   float64 `key:"scale" unit:"length" range:">0..1e9" help:"The size of one of its pixels."`
	Opacity float64 `key:"opacity" unit:"share" range:"0..1" help:"How strongly it shows."`
	Upright bool    `key:"upright" help:"Turn a JPEG as its orientation tag says, as viewers do."`
}

var defaultBackground = Background{Scale: 0.05, Opacity: 0.5}

// Validate checks that the plan comes from one place.
func (p *Plan) Validate() error {
	if p.Source != "" && len(p.Shapes) > 0 {
		return param.Errorf("source", "a plan has a source or shapes, but not both")
	}
	return nil
}

// settle lets a new source take the place of shapes, and new shapes that of a source. The plan may be nil.
func (p *Plan) settle(changes []Change) {
	for _, c := range changes {
		switch key := strings.ToLower(c.Key); {
		case p == nil:
		case key == "plan.source" && p.Source != "":
			p.Shapes = nil
		case key == "plan.shape" && len(p.Shapes) > 0:
			p.Source, p.Options = "", planfile.Options{}
		}
	}
}

// Ground is a scenario's plan, read and meshed.
type Ground struct {
	world.Ground
	Unit     string
	Warnings []string
}

// Drawn returns the changes that make a scenario hold a plan as shapes of its own.
func Drawn(plan floorplan.Plan, unit string) []Change {
	return []Change{Set("plan.source", ""), Set("plan.shape", Shapes(plan.Shapes)), Set("plan.y_up", plan.YUp), Set("plan.unit", unit)}
}

// groundCache keeps the last ground, so that the runs of a sweep and a restart share one mesh.
type groundCache struct {
	sync.Mutex
	of     Plan
	ground Ground
}

// Ground reads and meshes the plan. With a trace and no plan the result has no mesh.
func (s *Scenario) Ground() (Ground, error) { return s.GroundContext(context.Background()) }

// GroundContext is [Scenario.Ground], but stops when the context is cancelled.
func (s *Scenario) GroundContext(ctx context.Context) (Ground, error) {
	plan := Plan{Source: "open"}
	switch {
	case s.Plan != nil:
		plan = *s.Plan
	case s.Movement().MakesGround:
		return Ground{Unit: "m"}, nil
	}
	home := plan.Home
	plan.Home, plan.Background = nil, nil

	c := s.grounds
	c.Lock()
	defer c.Unlock()
	if c.ground.Mesh == nil || !reflect.DeepEqual(c.of, plan) {
		ground, err := plan.load(ctx, s.Catalog)
		if err != nil {
			return Ground{}, err
		}
		c.of, c.ground = plan, ground
	}
	ground := c.ground
	ground.Home = home
	return ground, nil
}

func (p Plan) load(ctx context.Context, c Catalog) (g Ground, err error) {
	key := "plan.source"
	if p.Source == "" {
		key = "plan"
	}
	if g, err = p.read(ctx, c, nil); err != nil {
		return g, param.Under(key, err)
	}
	if g.Mesh, err = floorplan.NewMeshContext(ctx, g.Plan); err != nil && p.Source != "" {
		err = fmt.Errorf("%s: %w", p.Source, err)
	}
	return g, param.Under(key, err)
}

// read returns the ground without its mesh. A source may be another scenario; via lists those passed through.
func (p Plan) read(ctx context.Context, c Catalog, via []string) (g Ground, err error) {
	g.Plan, g.Unit = floorplan.Plan{Shapes: p.Shapes, YUp: p.YUp}, "m"
	_, builtin := assets.Plans.Find(p.Source)
	switch {
	case builtin || isScenarioFile(p.Source):
		g, err = readPlanOf(ctx, c, p.Source, via)
	case p.Source != "":
		if err := checkNotForeign(p.Source); err != nil {
			return g, err
		}
		result, err := planfile.ReadContext(ctx, p.Source, p.Options)
		if filepath.Ext(p.Source) == "" && err != nil {
			err = fmt.Errorf("%q is neither a plan file nor a built-in plan (%s)", p.Source, strings.Join(assets.Plans.Names(), ", "))
		}
		return Ground{Ground: world.Ground{Plan: result.Plan}, Unit: cmp.Or(p.Unit, result.Unit), Warnings: result.Warnings}, err
	}
	if p.Scale != 0 && p.Scale != 1 {
		g.Plan = g.Plan.Scaled(p.Scale)
	}
	g.Unit = cmp.Or(p.Unit, g.Unit)
	return g, err
}

// readPlanOf reads the plan of a built-in or of another scenario file.
func readPlanOf(ctx context.Context, c Catalog, source string, via []string) (Ground, error) {
	const longestChain = 8
	if len(via) > longestChain || slices.Contains(via, source) {
		return Ground{}, fmt.Errorf("%s takes its plan from itself", source)
	}
	var other *Scenario
	var err error
	if asset, ok := assets.Plans.Find(source); ok {
		other, err = Parse(c, asset.Name, "", asset.Text)
	} else {
		other, err = Read(c, source)
	}
	if err != nil {
		return Ground{}, err
	}
	if other.Plan == nil {
		return Ground{}, errors.New(source + " has no [plan]")
	}
	return other.Plan.read(ctx, c, append(via, source))
}
