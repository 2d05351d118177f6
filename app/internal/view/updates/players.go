package updates

import (
	"github.com/throngsim/throng/app/internal/view"
	"github.com/throngsim/throng/internal/sim"
	"github.com/throngsim/throng/internal/sim/catalog"
	"github.com/throngsim/throng/internal/sim/updates"
	"github.com/throngsim/throng/render"
)

var (
	playerOverlay = view.Overlay{Label: "As the player sees it", Ask: func(f *sim.Focus) { f.Frames = true },
		Tip: "Play each client's own frames, smooth, frozen or snapping, beside a ghost of the truth. Zoom in to see."}
	badPlacesOverlay = view.Overlay{Label: "Colour players by error", Default: true, Ask: func(f *sim.Focus) { f.Players = true },
		Tip: "When every avatar is a client, colour each by the error that it sees under the first client panel's scheduler. A click on one shows its client."}
)

// playersView draws a client's frames if they are wanted, and otherwise returns nil.
func playersView(p *view.Pane, m *render.Map, rival catalog.Info) []render.Key {
	if !p.On(playerOverlay) {
		return nil
	}
	return m.PlayersView(rival.Name, p.Colour(rival))
}

// colouringScheduler returns the one by whose errors the server panel colours the players, if it does.
func colouringScheduler(s *view.Stage) (scheduler catalog.Info, ok bool) {
	running := s.Running(sim.Updates)
	if !s.On(badPlacesOverlay) || s.Now.Scenario.Updates.Clients != updates.AllClients || len(running) == 0 {
		return scheduler, false
	}
	scheduler = running[min(sides(s)[0], len(running)-1)]
	rival := s.Now.Updates.Rival(scheduler.Name)
	return scheduler, rival != nil && rival.PlayerErrors != nil
}
