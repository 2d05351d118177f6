// Package voice is the view of which server mixes each listener's audio.
package voice

import (
	"fmt"
	"math"
	"slices"

	"github.com/throngsim/throng/app/internal/view"
	"github.com/throngsim/throng/internal/canvas"
	"github.com/throngsim/throng/internal/human"
	"github.com/throngsim/throng/internal/sim"
	"github.com/throngsim/throng/internal/sim/scenario"
	"github.com/throngsim/throng/internal/sim/voice"
	"github.com/throngsim/throng/render"
	"github.com/throngsim/throng/render/theme"
	"github.com/throngsim/throng/render/voicemap"
)

// The ids of the two sides' panels.
var (
	worldIDs   = [2]string{"voices", "voices-2"}
	networkIDs = [2]string{"network", "network-2"}
)

const answerID = "sites"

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
		Question:   sim.Voice,
		Asks:       "Where is each voice mixed?",
		Explains:   "Which server should mix each listener's audio, so that voices arrive on time without too many uploads?",
		Switches:   []view.Overlay{linksOverlay, handoversOverlay, silentOverlay},
		Layout:     panels,
		Score:      scoreboard,
		Actions:    v.adviser.button,
		Essentials: func(*scenario.Scenario) []string { return []string{"voice.upload_cut", "voice.period_seconds"} },
		Tag:        boundTag,
		Derived:    derived,
		Extras:     map[string]func(*view.Stage, *canvas.Rect){"Network": networkOverrides},
	}
	return v
}

func (v *voiceView) Dialogs(s *view.Stage) { v.adviser.draw(s) }
func (v *voiceView) Close()                { v.adviser.close() }

func derived(s *view.Stage, key string) float64 {
	sites := float64(len(s.Now.Voice.Topology.Sites))
	return map[string]float64{"voice.upload_cut": voice.UsualCut, "voice.network.sites": sites, "voice.max_sites": sites}[key]
}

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

func panels(s *view.Stage, area canvas.Rect) []view.Panel {
	return view.Placed([]view.Panel{
		{ID: worldIDs[0], Draw: func(p *view.Pane) { worldPanel(p, 0) }},
		{ID: worldIDs[1], Draw: func(p *view.Pane) { worldPanel(p, 1) }},
		{ID: networkIDs[0], Kind: view.GraphPanel, Draw: func(p *view.Pane) { networkPanel(p, 0) }},
		{ID: networkIDs[1], Kind: view.GraphPanel, Draw: func(p *view.Pane) { networkPanel(p, 1) }},
		{ID: answerID, Kind: view.GraphPanel, Draw: answerPanel},
		view.Graph("deviation", "Lateness", deviationChart, deviationNote),
		view.Graph("uploads", "Uploads", uploadsChart, uploadsNote),
	}, layout(s, area))
}

func layout(s *view.Stage, area canvas.Rect) map[string]canvas.Rect {
	const mapsShare = 0.55
	if s.Mechanism {
		r := view.Quarters(area)
		return map[string]canvas.Rect{worldIDs[0]: r[0], worldIDs[1]: r[1], networkIDs[0]: r[2], networkIDs[1]: r[3]}
	}
	top, bottom := view.Stack(area, mapsShare)
	thirds := view.Columns(bottom, 3)
	places := map[string]canvas.Rect{networkIDs[0]: thirds[0], "deviation": thirds[1], "uploads": thirds[2]}
	// Sites are worth listing when they have names. In a narrow window they take the second map's place,
	// but only for a scenario that is about renting them.
	const answerWidth, leastForThree = 250, 960
	worlds := len(worldIDs)
	wide := top.W >= leastForThree
	if s.Now.Voice.Topology.Named() && !s.Presenting && (wide || aboutRenting(s.Now.Scenario.Voice)) {
		places[answerID] = top.CutRight(answerWidth)
		top.CutRight(theme.Pad)
		if !wide {
			worlds = 1
		}
	}
	for side, r := range view.Columns(top, worlds) {
		places[worldIDs[side]] = r
	}
	return places
}

func aboutRenting(s *voice.Settings) bool {
	return s.Priced() || s.MaxSites != nil || s.Network.Matrix != "" || len(s.Network.Players) > 0
}

// scores ranks by lateness, and says who was over budget at any time that the score covers. Those
// that are not held to the budget at all come last.
func scores(s *view.Stage, upTo int) []view.Score {
	all, overBudget := s.RecentScores(sim.Voice, voice.Deviation, upTo), s.RecentScores(sim.Voice, voice.OverBudget, upTo)
	for i := range all {
		if overBudget[i].Value > 0 {
			all[i].Note, all[i].Warning = voice.OverBudget.Breach, true
			a := assignment(s, all[i].Name)
			all[i].Trouble = a != nil && a.IgnoresBudget
		}
	}
	return all
}

func scoreboard(s *view.Stage) view.Scoreboard {
	about := "lateness of all voices added up, over the " + s.Recently() + "; lower is better"
	return view.Scoreboard{
		About:  []string{human.Count(len(s.Now.Voice.Voices), "voice") + ", " + human.Count(s.Now.Voice.Budget, "upload") + " allowed · " + about, about},
		Scores: view.Rank(scores(s, s.Now.Tick)),
	}
}

func sides(s *view.Stage) [2]int {
	return s.Sides(sim.Voice, func(tick int) []view.Score { return scores(s, tick) })
}

// assignment returns an assigner's answer in the tick on show, or nil.
func assignment(s *view.Stage, algorithm string) *voice.Assignment {
	rivals := s.Now.Voice.Rivals
	if i := slices.IndexFunc(rivals, func(a voice.Assignment) bool { return a.Name == algorithm }); i >= 0 {
		return &rivals[i]
	}
	return nil
}

// pictured is the assignment that one side shows, or nil.
func pictured(s *view.Stage, side int) *voice.Assignment {
	rivals := s.Running(sim.Voice)
	if len(rivals) == 0 {
		return nil
	}
	return assignment(s, rivals[s.Picked(rivals, worldIDs[side], sides(s)[side])].Name)
}

func picture(s *view.Stage, a *voice.Assignment) *voicemap.Picture {
	p := voicemap.New(s.Now.Voice, a, s.Avatar, s.Theme)
	p.Lettered = render.Lettered(s.Now.World)
	return p
}

// boundTag says how far above the least possible lateness an assigner was when it last assigned.
func boundTag(s *view.Stage, algorithm string) string {
	if a := assignment(s, algorithm); a != nil && !math.IsNaN(a.Gap) {
		return percent(a.Gap) + " over ideal"
	}
	return ""
}

// percent keeps a decimal only where it matters, so that a live figure holds still.
func percent(share float64) string {
	if share != 0 && math.Abs(share) < 0.0995 {
		return human.WithUnit(human.Fixed(100*share, 1), "%")
	}
	return human.WithUnit(human.Fixed(100*share, 0), "%")
}

func worldPanel(p *view.Pane, side int) {
	const roomForNote = 90
	p.Reserve = roomForNote
	if _, ok := p.Rival(sim.Voice, "World", sides(p.Stage)[side]); !ok {
		return
	}
	v, a := p.Now.Voice, pictured(p.Stage, side)
	if a == nil { // a new network waits for the next tick
		p.Map(view.MapView{Draw: view.CrowdBySpeed})
		return
	}
	if links := v.Density * float64(len(v.Voices)); links > 0 {
		late := percent(float64(a.Late) / links)
		p.Note("now: "+late+" of streams late, "+human.Count(a.Uploads, "upload"), late+" late now", late+" late")
	} else {
		p.Note("nobody hears anybody")
	}
	p.Map(view.MapView{
		Draw: func(m *render.Map) []render.Key {
			layers := voicemap.Layers{Links: p.On(linksOverlay), Handovers: p.On(handoversOverlay), Silent: p.On(silentOverlay)}
			return picture(p.Stage, a).DrawWorld(m, layers)
		},
		Pickable: func(avatar int) bool {
			_, voiced := v.VoiceOf(avatar)
			return voiced
		},
	})
}

func networkPanel(p *view.Pane, side int) {
	a := pictured(p.Stage, side)
	if a == nil {
		p.Title("Network")
		p.Message("No assignment has been made yet.")
		return
	}
	p.RivalTitle(a.Info, "Network")
	picture := picture(p.Stage, a)
	p.Note(networkNotes(picture, p.Bare)...)
	if len(picture.Streams) > 0 {
		const share, narrowest, widest = 0.36, 120, 260
		picture.DrawStreams(p.Canvas, p.Body.CutRight(min(max(share*p.Body.W, narrowest), widest)))
		p.Body.CutRight(theme.Gap)
	}
	p.UI.Clipped(p.Body, func() { picture.DrawNetwork(p.Canvas, p.Body) })
}

// answerPanel lists the first side's sites and places.
func answerPanel(p *view.Pane) {
	a := pictured(p.Stage, 0)
	if a == nil || len(a.Answer.Sites) == 0 {
		p.Title("Sites")
		p.Message("No site is in use.")
		return
	}
	p.RivalTitle(a.Info, "Sites")
	if p.Now.Scenario.Voice.Priced() {
		cost := human.Number(p.Now.Latest[sim.Voice].Row(a.Name).Get(voice.Cost))
		p.Note(a.Short+" · cost "+cost, "cost "+cost, cost)
	} else {
		p.Note(a.Short)
	}
	picture(p.Stage, a).DrawAnswer(p.Canvas, p.Body.Inset(theme.Tight, 0))
}

func networkNotes(p *voicemap.Picture, bare bool) []string {
	topology := p.Snapshot.Topology
	if p.Listener < 0 {
		inUse := fmt.Sprintf("%d of %s in use", p.SitesInUse(), human.Count(len(topology.Sites), "site"))
		if bare {
			return []string{"where the players really are · " + inUse, inUse}
		}
		return []string{inUse + " · click a voice to follow its streams", inUse, human.Count(p.SitesInUse(), "site")}
	}
	site := topology.SiteName(int(p.Assignment.Site[p.Listener]))
	if len(p.Streams) == 0 {
		return []string{site + " · hears nobody", "hears nobody"}
	}
	worst := fmt.Sprintf("%.0f ms, limit %.0f", p.Streams[0].DelayMs, p.Streams[0].ThresholdMs)
	return []string{site + " · worst stream " + worst, "worst stream " + worst, worst}
}
