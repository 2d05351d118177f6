package view

import "github.com/throngsim/throng/internal/sim"

// An Overlay is a switch in the sidebar that shows some of the workings on the maps.
type Overlay struct {
	Label, Tip string
	Default    bool
	// Ask, if set, has snapshots hold what the overlay draws.
	Ask func(*sim.Focus)
}

var (
	meshOverlay    = Overlay{Label: "Mesh", Tip: "The triangles into which the floor is cut."}
	regionsOverlay = Overlay{Label: "Regions", Tip: "A colour for each part of the floor that is cut off from the others."}
	namesOverlay   = Overlay{Label: "Room names", Tip: "The names that the plan gives its rooms, where they fit."}
	routesOverlay  = Overlay{Label: "Routes", Tip: "Where a few hundred of the avatars are going.", Ask: func(f *sim.Focus) { f.Routes = true }}
)

// CommonOverlays are those that every question's view has.
var CommonOverlays = []Overlay{meshOverlay, routesOverlay, regionsOverlay, namesOverlay}
