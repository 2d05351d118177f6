package desk

import (
	"path/filepath"

	"github.com/throngsim/throng/app/internal/files"
	"github.com/throngsim/throng/app/internal/planview"
	"github.com/throngsim/throng/internal/sim/scenario"
)

// UseLibrary keeps recent files and unsaved work in a folder, and offers back any work found there.
func (d *Desk) UseLibrary(folder string) {
	if d.files.UseLibrary(folder); folder != "" {
		d.crashLog = filepath.Join(folder, "crashes.txt")
	}
}

// Plan returns the Plan view, which is the last.
func (d *Desk) Plan() *planview.View { return d.views[len(d.views)-1].(*planview.View) }

// Busy reports whether a file is being read or written.
func (d *Desk) Busy() bool { return d.opening != nil || d.files.Busy() || d.Plan().Busy() }

// Title is the text for the window's title bar.
func (d *Desk) Title() string { return d.files.Title() }

// AskToClose says that the user wants to close the window. Unsaved work is asked about first.
func (d *Desk) AskToClose() {
	d.stopDemo()
	d.files.AskToQuit()
}

// Quitting reports whether the window should close. It stays until the last clip is saved.
func (d *Desk) Quitting() bool { return d.files.Quitting() && d.studio.take == nil && !d.studio.busy() }

func (d *Desk) handleFiles() {
	var run files.Run
	if d.stage.Player != nil {
		run = d.stage.Player
	}
	d.files.Unfinished = d.Plan().Unfinished()
	next, ok := d.files.Frame(&d.Kit, run)
	if !ok {
		return
	}
	d.load(next.Scenario.DisplayName(), func() (*scenario.Scenario, error) { return next.Scenario, nil }, func() {
		d.lookAfresh()
		if d.files.Adopt(next); next.Draw {
			d.shown = len(d.views) - 1
		}
	})
}
