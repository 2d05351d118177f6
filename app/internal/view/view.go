// Package view holds what the window's views share: the [Stage] that they draw with, panels, maps,
// graphs, the sidebar and the inspector. Each view is a package below this one. Start at [View].
package view

import (
	"github.com/throngsim/throng/internal/canvas"
	"github.com/throngsim/throng/internal/sim"
)

// A View is one tab of the window. The desk makes a new one for each scenario that is opened, and
// calls it from the drawing goroutine only.
type View interface {
	// Name is the text of its tab.
	Name() string
	// Applies reports whether the run has anything for it to show.
	Applies(now *sim.Snapshot) bool
	// Overlays lists its own switches for what the maps show.
	Overlays() []Overlay

	// Sidebar cuts its controls off the top of a scrolling column.
	Sidebar(s *Stage, column *canvas.Rect)
	// Panels returns all its panels, and divides the area among those that are to be shown.
	Panels(s *Stage, area canvas.Rect) []Panel
	// Inspector returns what draws the notes on the selected avatar, or nil if there are none.
	Inspector(s *Stage) func(canvas.Rect)
	// Dialogs draws whatever lies over the whole window.
	Dialogs(s *Stage)

	// Busy reports whether it is reading a file that it needs for its picture.
	Busy() bool
	// Unfinished says why what it shows cannot be saved yet, or is "".
	Unfinished() string
	// Twin returns a view that draws the same panels, at any size, without disturbing this one.
	Twin() View
	// Close ends its work in the background.
	Close()
}
