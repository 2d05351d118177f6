// Package voice is the view of which server mixes each listener's audio.
package voice

import (
	"cmp"
	"fmt"
	"math"
	"slices"

	"github.com/throngsim/throng/app/internal/view"
	"github.com/throngsim/throng/internal/canvas"
	"github.com/throngsim/throng/internal/human"
	"github.com/throngsim/throng/internal/sim"
	"github.com/throngsim/throng/internal/sim/figures"
	"github.com/throngsim/throng/internal/sim/voice"
	"github.com/throngsim/throng/render"
	"github.com/throngsim/throng/render/chart"
	"github.com/throngsim/throng/render/theme"
	"github.com/throngsim/throng/render/voicemap"
)

const voiceWorldID = "voices"

var (
	linksOverlay     = view.Overlay{Label: "Hearing links", Default: true, Tip: "Who hears whom. The later a pair's audio, the hotter its line."}
	handoversOverlay = view.Overlay{Label: "Handovers", Default: true, Tip: "Ring the listeners whom the last reassignment moved to another server."}
	silentOverlay    = view.Overlay{Label: "Silent avatars", Tip: "The rest of the crowd, who have no voice."}
)

type voiceView struct {
	*view.Question
	adviser adviser
}

// New returns the view.
func New() view.View {
	v := new(voiceView)
	v.Question = &view.Question{
		Question: sim.Voice,
		Asks:     "Which server should mix each listener's audio, so that voices arrive on time without too many uploads?",
		Switches: []view.Overlay{linksOverlay, handoversOverlay, silentOverlay},
		Layout:   voicePanels,
		Tag:      gapTag,
		Derived: func(_ *view.Stage, key string) float64 {
			return map[string]float64{"voice.upload_cut": voice.UsualCut}[key]
		},
		Extras: map[string]func(*view.Stage, *canvas.Rect){"Budget": v.adviser.button, "Network": networkOverrides},
	}
	return v
}

func (v *voiceView) Dialogs(s *view.Stage) { v.adviser.draw(s) }
func (v *voiceView) Close()                { v.adviser.close() }

// networkOverrides says when the scenario's file overrules the controls above.
func networkOverrides(s *view.Stage, column *canvas.Rect) {
	network := s.Settings().Voice.Network
	if network.Matrix != "" {
		s.UI.Paragraph(column, "A measured matrix takes the model's place.", theme.Note, s.Theme.Muted)
	}
	if len(network.SiteNames) > 0 {
		s.UI.Paragraph(column, "The scenario names its own sites.", theme.Note, s.Theme.Muted)
	}
}

func voicePanels(_ *view.Stage, area canvas.Rect) []view.Panel {
	r := view.Quarters(area)
	return []view.Panel{
		{ID: voiceWorldID, Rect: r[0], Draw: voiceWorld},
		{ID: "network", Rect: r[1], Draw: voiceNetwork},
		view.Graph("deviation", "Delay deviation", r[2], deviationChart, deviationNote),
		view.Graph("uploads", "Uploads", r[3], uploadsChart, uploadsNote),
	}
}

// assignment returns an assigner's answer in the tick on show, or nil.
func assignment(s *view.Stage, algorithm string) *voice.Assignment {
	rivals := s.Now.Voice.Rivals
	if i := slices.IndexFunc(rivals, func(a voice.Assignment) bool { return a.Name == algorithm }); i >= 0 {
		return &rivals[i]
	}
	return nil
}

// pictured is the assignment that both maps show: the one picked, or the last.
// It is nil when there is none.
func pictured(s *view.Stage) *voice.Assignment {
	rivals := s.Now.Voice.Rivals
	if picked := assignment(s, s.Picks[voiceWorldID]); picked != nil || len(rivals) == 0 {
		return picked
	}
	return &rivals[len(rivals)-1]
}

func gapTag(s *view.Stage, algorithm string) string {
	if a := assignment(s, algorithm); a != nil && !math.IsNaN(a.Gap) {
		return "gap " + percent(a.Gap)
	}
	return ""
}

// percent keeps a decimal only where it matters, so that a live figure holds still.
func percent(share float64) string {
	if math.Abs(share) < 0.0995 {
		return human.WithUnit(human.Fixed(100*share, 1), "%")
	}
	return human.WithUnit(human.Fixed(100*share, 0), "%")
}

func voiceWorld(p *view.Pane) {
	if _, ok := p.Rival(sim.Voice, "World", -1); !ok {
		return
	}
	v, a := p.Now.Voice, pictured(p.Stage)
	if a == nil { // a new network waits for the next tick
		p.Map(view.MapView{Draw: view.CrowdBySpeed})
		return
	}
	density := "density " + human.Fixed(v.Density, 0)
	if links := v.Density * float64(len(v.Voices)); links > 0 {
		late := percent(float64(a.Late) / links)
		p.Note(density+" · "+late+" of links late", late+" late")
	} else {
		p.Note("nobody hears anybody", density)
	}
	p.Map(view.MapView{
		Draw: func(m *render.Map) []render.Key {
			layers := voicemap.Layers{Links: p.On(linksOverlay), Handovers: p.On(handoversOverlay), Silent: p.On(silentOverlay)}
			return voicemap.New(v, a, p.Avatar, p.Theme).DrawWorld(m, layers)
		},
		Pickable: func(avatar int) bool {
			_, voiced := v.VoiceOf(avatar)
			return voiced
		},
	})
}

func voiceNetwork(p *view.Pane) {
	p.Title("Network")
	a := pictured(p.Stage)
	if a == nil {
		p.Message("No assignment has been made yet.")
		return
	}
	picture := voicemap.New(p.Now.Voice, a, p.Avatar, p.Theme)
	p.Note(networkNotes(picture)...)
	if len(picture.Streams) > 0 {
		const share, narrowest, widest = 0.36, 120, 260
		picture.DrawStreams(p.Canvas, p.Body.CutRight(min(max(share*p.Body.W, narrowest), widest)))
		p.Body.CutRight(theme.Gap)
	}
	p.UI.Clipped(p.Body, func() { picture.DrawNetwork(p.Canvas, p.Body) })
}

func networkNotes(p *voicemap.Picture) []string {
	topology := p.Snapshot.Topology
	if p.Listener < 0 {
		inUse := fmt.Sprintf("%d of %s in use", p.SitesInUse(), human.Count(len(topology.Sites), "site"))
		return []string{inUse + " · click a voice to follow its streams", inUse}
	}
	site := topology.SiteName(int(p.Assignment.Site[p.Listener]))
	if len(p.Streams) == 0 {
		return []string{site + " · hears nobody", "hears nobody"}
	}
	worst := fmt.Sprintf("%.0f ms of %.0f ms", p.Streams[0].DelayMs, p.Streams[0].ThresholdMs)
	return []string{site + " · worst stream " + worst, "worst stream " + worst, worst}
}

func deviationChart(s *view.Stage) *chart.Chart {
	c := voiceTimeline(s, voice.Deviation, "summed lateness", "ms")
	// A bound is proved only at a reassignment; the dashes just join those points.
	const mostPoints = 20
	bound := chart.Series{Name: "Last bound", Colour: s.Theme.Muted, Dash: chart.Dashed}
	proved, reassigned := s.Series(sim.Voice, "", voice.LowerBound), s.Series(sim.Voice, "", voice.Reassigned)
	for i, ms := range proved.Y {
		if i < len(reassigned.Y) && reassigned.Y[i] == 1 {
			bound.X, bound.Y = append(bound.X, proved.Start+float64(i)), append(bound.Y, ms)
		}
	}
	bound.Points = len(bound.Y) <= mostPoints
	if slices.ContainsFunc(bound.Y, func(ms float64) bool { return !math.IsNaN(ms) }) {
		c.Series = append(c.Series, bound)
	}
	return c
}

func uploadsChart(s *view.Stage) *chart.Chart {
	c := voiceTimeline(s, voice.Uploads, "streams", "")
	budget := s.Series(sim.Voice, "", voice.Budget)
	budget.Name, budget.Colour, budget.Dash = "Budget", s.Theme.Muted, chart.Dashed
	c.Series = append(c.Series, budget)
	return c
}

// voiceTimeline marks the reassignments, unless they are too many to tell apart.
func voiceTimeline(s *view.Stage, figure *figures.Column, title, unit string) *chart.Chart {
	const mostMarks = 60
	c := s.Timeline(sim.Voice, figure, title, unit)
	reassigned := s.Series(sim.Voice, "", voice.Reassigned)
	var marks []chart.Mark
	for i, happened := range reassigned.Y {
		if happened != 1 {
			continue
		}
		marks = append(marks, chart.Mark{X: reassigned.Start + float64(i)})
		if len(marks) > mostMarks {
			return c
		}
	}
	c.Marks = append(marks, c.Marks...)
	return c
}

// deviationNote compares the best two assigners that are held to the budget.
func deviationNote(s *view.Stage) []string {
	rivals := slices.DeleteFunc(slices.Clone(s.Now.Voice.Rivals), func(a voice.Assignment) bool { return a.IgnoresBudget })
	slices.SortStableFunc(rivals, func(a, b voice.Assignment) int { return cmp.Compare(a.DeviationMs, b.DeviationMs) })
	if len(rivals) < 2 || rivals[0].DeviationMs == rivals[1].DeviationMs {
		return nil
	}
	lead := percent(1 - rivals[0].DeviationMs/rivals[1].DeviationMs)
	return []string{rivals[0].Short + " is " + lead + " below " + rivals[1].Short, rivals[0].Short + " −" + lead}
}

func uploadsNote(s *view.Stage) []string {
	v, a := s.Now.Voice, pictured(s)
	switch {
	case v.Infeasible:
		return []string{"the budget cannot be met: using one server", "budget too small"}
	case a == nil:
		return nil
	}
	used := "within budget"
	if a.Uploads > v.Budget {
		used = human.Int(a.Uploads-v.Budget) + " over budget"
	}
	age := fmt.Sprintf(" · assigned %.0f s ago", v.AgeSeconds)
	return []string{a.Short + " is " + used + age, a.Short + " is " + used, used}
}
