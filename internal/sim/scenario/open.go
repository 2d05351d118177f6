package scenario

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"math"
	"os"
	"path/filepath"
	"strconv"

	"github.com/throngsim/throng/assets"
	"github.com/throngsim/throng/floorplan"
	"github.com/throngsim/throng/internal/param"
	"github.com/throngsim/throng/internal/picture"
	"github.com/throngsim/throng/internal/safefile"
	"github.com/throngsim/throng/internal/sim/world"
)

// Default is the preset that is opened when none is named.
const Default = "default"

// Open returns a preset, the scenario in a file or a screenshot, or one that suits a built-in plan, a plan file
// or a trace, with the changes made to it.
func Open(c Catalog, name string, changes ...Change) (*Scenario, error) {
	return OpenContext(context.Background(), c, name, changes...)
}

// OpenContext is [Open], but stops reading and meshing when the context is cancelled.
func OpenContext(ctx context.Context, c Catalog, name string, changes ...Change) (*Scenario, error) {
	s, err := open(ctx, c, cmp.Or(name, Default), changes)
	if err != nil {
		return nil, err
	}
	if len(changes) == 0 {
		return s, nil
	}
	if s, err = s.With(changes...); err != nil {
		return nil, err
	}
	return s, s.Explain(s.CheckEvents())
}

func open(ctx context.Context, c Catalog, name string, changes []Change) (*Scenario, error) {
	if preset, ok := assets.Scenarios.Find(name); ok {
		return Parse(c, preset.Name, "", preset.Text)
	}
	if isScreenshot(name) {
		return readScreenshot(c, name)
	}
	_, builtin := assets.Plans.Find(name)
	if err := checkNotForeign(name); err != nil && !builtin {
		return nil, err
	}
	if IsOverviewFile(name) {
		return nil, fmt.Errorf("%s: this is a radar's overview file; open its picture, with this file beside it or named by plan.overview", name)
	}
	if builtin || IsPlanFile(name) {
		return forPlan(ctx, c, name, changes)
	}
	if IsTraceFile(name) {
		return forTrace(ctx, c, name, changes)
	}
	if _, err := os.Stat(name); err != nil && filepath.Ext(name) == "" {
		known := append(assets.Scenarios.Names(), assets.Plans.Names()...)
		return nil, fmt.Errorf("%s is neither a file nor a preset; the nearest preset is %s, and 'throng list' shows them all",
			name, param.Nearest(name, known))
	}
	s, err := Read(c, name)
	if _, statErr := os.Stat(name); err != nil && statErr == nil && !isScenarioFile(name) && safefile.IsStored(name) && !looksLikeScenario(name) {
		return nil, fmt.Errorf("%s: this is no kind of file that Throng knows by its name. %s", name, whatOpens())
	}
	return s, err
}

// forPlan reads the plan with those of the changes that concern it, and gives it a crowd.
func forPlan(ctx context.Context, c Catalog, source string, changes []Change) (*Scenario, error) {
	first, _ := ends(source)
	s, err := New(c).With(append([]Change{Set("plan.source", source), Set("plan.upright", picture.IsTurned(first))}, inSection("plan", changes)...)...)
	if err != nil {
		return nil, err
	}
	s.Name = source
	if s, err = s.Furnished(ctx); err != nil {
		return nil, cmp.Or(errors.Unwrap(err), err) // the user named the file, not the key
	}
	return s.suitedToTrace(ctx, changes)
}

// Furnished returns s with a crowd and all three questions, sized for the home region of its plan.
func (s *Scenario) Furnished(ctx context.Context) (*Scenario, error) {
	g, err := s.GroundContext(ctx)
	if err != nil {
		return nil, err
	}
	area := g.Mesh.Regions()[g.Mesh.MainRegion()].Area
	count, pace := crowdFor(area, g.Unit)
	voices := min(count, mostVoices)
	const heard = 10 // voices within range, on average
	earshot := min(max(round(math.Sqrt(heard*area/math.Pi/float64(voices))), 1e-9), floorplan.MaxCoordinate)
	return s.With(append(machinesFor(count),
		Set("tick_seconds", 0.1), Set("warmup_ticks", 50), Set("ticks", 500),
		Set("crowd", []world.Group{
			walkers(count-count/5-count/20, 0.1*pace, 0.5*pace),
			walkers(count/5, 1.2*pace, 1.8*pace),
			walkers(count/20, 4*pace, 6*pace),
		}),
		Set("updates.per_tick", count/10), Set("updates.culling", true),
		Set("voice.voices", voices), Set("voice.range", earshot),
	)...)
}

const mostVoices = 200

// crowdFor returns how many avatars suit an area, and how many of its units stand for a metre.
func crowdFor(area float64, unit string) (count int, pace float64) {
	const (
		perSquareMetre = 0.3
		fewest, most   = 40, 10_000
		fastestPace    = 1e8 // keeps runners within the range of a speed
	)
	pace = cmp.Or(map[string]float64{"px": 10, "units": 40}[unit], 1) // a game's unit is about an inch
	// Far outside the size of a building, the unit says nothing, so the plan is taken to be one.
	side := math.Sqrt(area) / pace
	if side < 2 || side > 300 {
		pace, side = min(round(math.Sqrt(area)/200), fastestPace), 200
	}
	return min(max(int(round(side*side*perSquareMetre)), fewest), most), pace
}

func walkers(count int, slowest, fastest float64) world.Group {
	g := world.DefaultGroup()
	g.Count, g.Speed = count, [2]float64{round(slowest), round(fastest)}
	return g
}

// round keeps two significant digits, so that derived settings read well.
func round(v float64) float64 { return significant(v, 2) }

func significant(v float64, digits int) float64 {
	v, _ = strconv.ParseFloat(strconv.FormatFloat(v, 'e', digits-1, 64), 64)
	return v
}

// DisplayName is what the window calls the scenario.
func (s *Scenario) DisplayName() string { return cmp.Or(s.Title, filepath.Base(s.Name)) }
