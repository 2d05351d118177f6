package ui

import (
	"context"
	"fmt"
	"path/filepath"
	"strings"
	"time"

	"gonum.org/v1/gonum/spatial/r2"

	"github.com/throngsim/throng/app/internal/job"
	"github.com/throngsim/throng/internal/canvas"
	"github.com/throngsim/throng/render/theme"
)

// A Chooser is a dialog that picks a file to open or to save. Make one when it is wanted, and keep
// passing it to [Kit.Choose] until that is done. It belongs to the goroutine that draws, and reads
// the disk on another.
type Chooser struct {
	Title   string
	Save    bool
	Folder  string   // where it starts; the working folder if empty
	Name    string   // the text of the path field
	Filters []Filter // a saved name with none of their extensions gets the chosen filter's first

	started   bool
	filter    int
	drives    []string
	entries   []entry
	rows      []Option
	row       int
	pending   job.Latest[visit]
	accepting bool // the pending visit is to the user's answer
	problem   string
	replacing string // the file that the user is being asked about
}

// Busy reports whether the chooser is waiting for the disk.
func (c *Chooser) Busy() bool { return !c.started || c.pending.Busy() }

// Choose shows the chooser. When done, path is the chosen file, or "" if the user gave up.
func (u *Kit) Choose(id string, c *Chooser) (path string, done bool) {
	if !c.started {
		c.started = true
		c.Folder = absolute(c.Folder)
		c.row = -1
		c.visit(c.Folder, false)
		u.Focus(id + "/name")
	}
	if found, ready := c.pending.Poll(); ready {
		u.scrolls.of(id + "/files/rows").offset = 0
		u.Wake(0)
		path = c.arrive(found.Value, found.Err)
	}
	cancelled := false
	dismissed := u.Dialog(id, c.Title, r2.Vec{X: 640, Y: 460}, func(r canvas.Rect) { cancelled = c.drawBody(u, id, r) })
	if c.pending.Busy() {
		u.Wake(10 * time.Millisecond)
	}
	if c.replacing != "" {
		answer, decided := u.Ask(id+"/replace", Question{
			Title: "Replace the file?", Text: c.replacing + " already exists.", Answers: []string{"Cancel", "Replace"},
		})
		if answer == "Replace" {
			path = c.replacing
		}
		if decided {
			c.replacing = ""
		}
	}
	done = path != "" || dismissed || cancelled
	if done {
		c.pending.Cancel()
	}
	return path, done
}

func absolute(path string) string {
	if abs, err := filepath.Abs(path); err == nil {
		return abs
	}
	return path
}

func (c *Chooser) drawBody(u *Kit, id string, r canvas.Rect) (cancelled bool) {
	c.drawPlace(u, id, r.CutTop(theme.ControlHeight))
	r.CutTop(theme.Gap)
	actions := r.CutBottom(theme.ControlHeight)
	problem := r.CutBottom(theme.RowHeight)
	name := r.CutBottom(theme.ControlHeight)
	r.CutBottom(theme.Gap)

	picked := u.List(id+"/files", r, &c.row, c.rows)
	if (picked.Changed || picked.Done) && c.row >= 0 && !c.entries[c.row].folder {
		c.Name = c.entries[c.row].name
	}
	if picked.Done {
		c.visit(filepath.Join(c.Folder, c.entries[c.row].name), !c.entries[c.row].folder)
	}
	if len(c.rows) == 0 && !c.pending.Busy() {
		u.Label(r, "Nothing here matches.", theme.Body, canvas.Centre, u.Theme.Muted)
	}
	entered := u.Field(id+"/name", name, &c.Name, Field{Placeholder: "A file name or a whole path"}).Done
	u.Label(problem, c.problem, theme.Note, canvas.Left, u.Theme.Bad)
	c.drawFilter(u, id, actions.CutLeft(actions.W/2))

	verb := Button{Text: "Open", Primary: true}
	if c.Save {
		verb.Text = "Save"
	}
	pressed := u.Actions(id, &actions, Button{Text: "Cancel"}, verb)
	switch {
	case pressed == 1 && c.row >= 0 && c.entries[c.row].folder && (!c.Save || c.Name == ""):
		c.visit(filepath.Join(c.Folder, c.entries[c.row].name), false)
	case (pressed == 1 || entered) && strings.TrimSpace(c.Name) != "":
		c.visit(resolve(c.Folder, c.Name), true)
	}
	return pressed == 0
}

func (c *Chooser) drawPlace(u *Kit, id string, r canvas.Rect) {
	parent := filepath.Dir(c.Folder)
	up := Button{Icon: IconUp, Tip: "The folder above", Disabled: parent == c.Folder}
	if u.Button(id+"/up", r.CutLeft(up.Width()), up) {
		c.visit(parent, false)
	}
	r.CutLeft(theme.Tight)
	if u.Button(id+"/home", r.CutLeft(up.Width()), Button{Icon: IconHome, Tip: "Your home folder"}) {
		c.visit(resolve(c.Folder, "~"), false)
	}
	if len(c.drives) > 0 {
		drives := Button{Text: "Drives", Icon: IconDown}
		r.CutLeft(theme.Tight)
		if i, picked := u.MenuButton(id+"/drives", r.CutLeft(drives.Width()), drives, Options(c.drives...)); picked {
			c.visit(c.drives[i], false)
		}
	}
	r.CutLeft(theme.Pad)
	u.Label(r, tail(c.Folder, r.W), theme.Body, canvas.Left, u.Theme.Muted)
}

// tail shortens a path from its start, which is the part that says least.
func tail(path string, width float64) string {
	shown := path
	for runes := []rune(path); len(runes) > 0 && canvas.Measure(shown, theme.Body) > width; runes = runes[1:] {
		shown = "…" + string(runes[1:])
	}
	return shown
}

func (c *Chooser) drawFilter(u *Kit, id string, r canvas.Rect) {
	if len(c.Filters) == 0 {
		return
	}
	options := make([]Option, len(c.Filters))
	for i, f := range c.Filters {
		options[i] = Option{Text: f.Name, Note: strings.Join(f.Extensions, " ")}
	}
	if u.Dropdown(id+"/filter", r, &c.filter, Dropdown{Options: options}) {
		c.visit(c.Folder, false)
	}
}

// visit starts looking at a path. A later visit overtakes an earlier one.
func (c *Chooser) visit(path string, accepting bool) {
	var filter Filter
	if len(c.Filters) > 0 {
		filter = c.Filters[c.filter]
	}
	whole := path
	if c.Save && accepting && !c.knownType(path) && len(filter.Extensions) > 0 {
		whole += filter.Extensions[0]
	}
	c.accepting = accepting
	c.problem = ""
	c.pending.Cancel() // so that a drive that does not answer holds nothing up
	c.pending.Start(func(ctx context.Context, _ func(visit)) (visit, error) {
		v, err := inspect(ctx, path, filter)
		if !v.folder && whole != path {
			v, err = inspect(ctx, whole, filter)
		}
		v.drives = listDrives()
		return v, err
	})
}

func (c *Chooser) knownType(path string) bool {
	for _, f := range c.Filters {
		if len(f.Extensions) > 0 && f.accepts(path) {
			return true
		}
	}
	return false
}

// arrive acts on a finished visit, and returns the path if that settles the choice.
func (c *Chooser) arrive(v visit, err error) string {
	c.drives = v.drives
	switch {
	case err != nil:
		c.problem = err.Error()
	case v.folder:
		c.Folder = v.path
		c.entries = v.entries
		c.row = -1
		c.rows = make([]Option, len(v.entries))
		for i, e := range v.entries {
			c.rows[i] = e.option()
		}
		if c.accepting {
			c.Name = ""
		}
	case !c.accepting:
		c.problem = fmt.Sprintf("There is no folder %s.", v.path)
	case c.Save && v.exists:
		c.replacing = v.path
	case !c.Save && !v.exists:
		c.problem = fmt.Sprintf("There is no file %s.", v.path)
	default:
		return v.path
	}
	return ""
}
