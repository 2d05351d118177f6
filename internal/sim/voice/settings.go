package voice

import (
	"cmp"
	"reflect"

	"github.com/throngsim/throng/assign"
	"github.com/throngsim/throng/assign/network"
	"github.com/throngsim/throng/internal/sim/catalog"
)

// Settings are a scenario's [voice] section.
type Settings struct {
	catalog.Choice
	UploadCut     *float64 `key:"upload_cut" label:"Upload cut" unit:"share" range:"0..1" auto:"a half, or as much of that as can be met" slider:"0..0.9" group:"Budget" help:"The budget is the uploads of the unconstrained assignment less this share."`
	UploadBudget  *int     `key:"upload_budget" unit:"streams" range:"0..1e9" auto:"from upload_cut" help:"A fixed number of uploads for all speakers together, in place of the cut."`
	PeriodSeconds float64  `key:"period_seconds" label:"Reassign every" unit:"s" range:">0..1e9" slider:"1..1000 log" group:"Budget" help:"The time between reassignments, rounded to whole ticks."`
	HandoverMs    float64  `key:"handover_ms" label:"Handover cost" unit:"ms" range:"0..1e4" slider:"0..30" group:"Budget" help:"The lateness, for each speaker heard, that is worth bearing to keep a listener on its server."`
	MaxSites      *int     `key:"max_sites" label:"Most sites in use" range:"1..128" auto:"no limit" slider:"1..20" group:"Budget" help:"No assigner may use more sites than this at once."`
	SitePrice     float64  `key:"site_price" range:"0..1e12" help:"What one site in use costs, in any money and for any length of time, such as dollars a month."`
	StreamPrice   float64  `key:"stream_price" range:"0..1e12" help:"What one uploaded stream costs, in the same money and for the same time."`
	Tolerance     float64  `key:"tolerance" unit:"share" range:"0..100" help:"How much more deviation and uploads than a fresh assignment the adviser lets a stale one have."`

	Voices      int     `key:"voices" label:"Voices" range:"0..1e5" slider:"10..5000 log" group:"Hearing" help:"How many avatars speak and listen; all of them, if the crowd is smaller."`
	Range       float64 `key:"range" label:"Range" unit:"length" range:"1e-9..1e12" slider:"2..200 log" group:"Hearing" help:"How far a voice carries."`
	NearDelayMs float64 `key:"near_delay_ms" unit:"ms" range:"0..1e4" help:"The longest acceptable delay between avatars who stand face to face."`
	FarDelayMs  float64 `key:"far_delay_ms" label:"Longest delay" unit:"ms" range:"0..1e4" slider:"70..300" group:"Hearing" help:"The longest acceptable delay at the edge of the range."`
	WallsBlock  bool    `key:"walls_block" label:"Walls block sound" group:"Hearing" help:"Avatars hear each other only along a clear line."`

	Network NetworkSettings `key:"network" help:"Where the players and the server sites are."`
}

// NetworkSettings are the [voice.network] section.
type NetworkSettings struct {
	Model      string  `key:"model" label:"Model" group:"Network" choices:"transit-stub|cities" help:"The paper's generated network, or real cities with delays modelled from distance."`
	DiameterMs float64 `key:"diameter_ms" unit:"ms" range:">0..1e4" help:"The longest one-way delay between two nodes of the transit-stub model."`
	Matrix     string  `key:"matrix" path:"true" help:"A file of measured delays, used in place of the model."`
	network.Format
	Sites      *int      `key:"sites" label:"Server sites" range:"1..128" auto:"20, or every column of a table of places by sites" slider:"1..40" group:"Network" help:"How many nodes, chosen at random, may hold a server."`
	SiteNames  []string  `key:"site_names" help:"The nodes that may hold a server, in place of a random choice: cities, or a matrix's column names or numbers from 1."`
	PlaceNames []string  `key:"place_names" help:"The only nodes at which players are: cities, or a matrix's row names or numbers from 1."`
	Players    []float64 `key:"players" range:"0..1e12" help:"How many players are at each place, in the order of place_names or else of the table's rows. The voices are shared out in these proportions; left out, at random."`
}

// Defaults are the paper's settings, with a period short enough to watch.
func Defaults(c catalog.List[assign.Assigner]) Settings {
	hearing := assign.DefaultHearing()
	return Settings{
		Choice:        c.Choose("central", "greedy", "best-sites", "optimised"),
		PeriodSeconds: 10, Tolerance: 0.15,
		Voices: 200, Range: hearing.Range, NearDelayMs: hearing.NearMs, FarDelayMs: hearing.FarMs,
		Network: NetworkSettings{Model: "transit-stub", DiameterMs: network.UsualDiameterMs, Format: network.Format{Unit: "ms"}},
	}
}

func (s *Settings) hearing() assign.Hearing {
	return assign.Hearing{Range: s.Range, NearMs: s.NearDelayMs, FarMs: s.FarDelayMs}
}

// posesSameProblem reports whether a change to the other settings can wait for
// the next reassignment.
func (s *Settings) posesSameProblem(other *Settings) bool {
	return reflect.DeepEqual(s.UploadCut, other.UploadCut) && reflect.DeepEqual(s.UploadBudget, other.UploadBudget) &&
		s.siteLimit() == other.siteLimit() && s.Voices == other.Voices && s.hearing() == other.hearing() && s.WallsBlock == other.WallsBlock
}

// UsualCut is the paper's first upload cut, which stands in when none is given.
const UsualCut = 0.5

// budgetFor may be impossible only if the scenario asked for it.
func (s *Settings) budgetFor(p *assign.Problem) int {
	switch {
	case s.UploadBudget != nil:
		return *s.UploadBudget
	case s.UploadCut != nil:
		return p.BudgetAfterCut(*s.UploadCut)
	}
	return max(p.BudgetAfterCut(UsualCut), p.SmallestBudget())
}

// siteLimit is 0 for none.
func (s *Settings) siteLimit() int { return *cmp.Or(s.MaxSites, new(0)) }

// Priced reports whether the scenario gives any price.
func (s *Settings) Priced() bool { return s.SitePrice > 0 || s.StreamPrice > 0 }

func (s *Settings) cost(sites int, uploads float64) float64 {
	return s.SitePrice*float64(sites) + s.StreamPrice*uploads
}
