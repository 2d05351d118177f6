package updates

import (
	"gonum.org/v1/gonum/spatial/r2"

	"github.com/throngsim/throng/app/internal/view"
	"github.com/throngsim/throng/internal/sim"
	"github.com/throngsim/throng/internal/sim/catalog"
	"github.com/throngsim/throng/internal/sim/updates"
	"github.com/throngsim/throng/render"
)

var (
	playerOverlay = view.Overlay{Label: "As the player sees it", Ask: func(f *sim.Focus) { f.Frames = true },
		Tip: "Play each client's own frames, smooth, frozen or snapping, beside a ghost of the truth. It is always on when every avatar is a client."}
	badPlacesOverlay = view.Overlay{Label: "Colour players by error", Default: true, Ask: func(f *sim.Focus) { f.Players = true },
		Tip: "When every avatar is a client, colour each by the error that it sees under the first client panel's scheduler. A click on one shows its client."}
)

// playersView draws a client's frames if they are wanted, and otherwise returns nil. When every avatar is
// a client they are the results unasked, but for a first panel that the second would only repeat.
func playersView(p *view.Pane, m *render.Map, rival catalog.Info, side int) []render.Key {
	unasked := p.Now.Scenario.Updates.Clients == updates.AllClients && !p.Mechanism && (side == 1 || len(p.Now.Updates.Rivals) > 1)
	if !unasked && !p.On(playerOverlay) {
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

// surroundings frames a client whose interest reaches too little of the plan to be seen on the whole of it.
func surroundings(s *view.Stage) render.Camera {
	const margin, smallShare = 1.15, 0.25
	u, radius := s.Now.Updates, s.Now.Scenario.Updates.Interest.Radius
	if size := s.Now.World.Mesh.Bounds().Size(); radius == nil || *radius > smallShare*min(size.X, size.Y) {
		return render.Camera{}
	}
	half := r2.Vec{X: margin * *radius, Y: margin * *radius}
	return render.Camera{Box: r2.Box{Min: r2.Sub(u.Eye, half), Max: r2.Add(u.Eye, half)}}
}
