package studio

import (
	"cmp"
	"context"
	"math"
	"path/filepath"
	"strconv"
	"strings"

	"gonum.org/v1/gonum/spatial/r2"

	"github.com/throngsim/throng/app/internal/job"
	"github.com/throngsim/throng/app/internal/ui"
	"github.com/throngsim/throng/app/internal/view"
	"github.com/throngsim/throng/internal/canvas"
	"github.com/throngsim/throng/internal/canvas/export"
	"github.com/throngsim/throng/internal/canvas/tape"
	"github.com/throngsim/throng/internal/safefile"
	"github.com/throngsim/throng/render/theme"
)

var pictureFormats = []string{"PNG", "SVG", "PDF"}

// The commands of the Screenshot menu and a panel's, after one for each format.
const (
	otherSize = iota + 3
	chartData
)

// screenshots is the window's state for saving pictures.
type screenshots struct {
	studio *Studio
	form   *pictureForm // nil while its dialog is closed
	saving job.Queue[output]
}

// A pictureForm is the dialog for a picture of any size.
type pictureForm struct {
	panel  string
	format int
	dark   int // 1 for a panel in the dark theme
	size   [2]int
}

func pictureCommands() []ui.Option {
	return []ui.Option{
		{Text: "PNG", Tip: "As it is on the screen. Opening it in Throng restores this moment."},
		{Text: "SVG", Tip: "Vectors and real text, for the web or a drawing program."},
		{Text: "PDF", Tip: "Vectors and real text, for a paper."},
		{Text: "Other size or folder"},
	}
}

func (s *screenshots) menu(bar *canvas.Rect, wordy bool) {
	d := s.studio.Desk
	b, commands := ui.Button{Text: "Screenshot", Icon: ui.IconCamera, Tip: "Save a picture of the window (S)"}, pictureCommands()
	commands[0].Note = "S"
	r := barRoom(bar, &b, wordy)
	if i, picked := d.Kit.MenuButton("screenshot", r, b, commands); picked {
		s.take(i, view.Panel{})
	}
}

// panelMenu is a panel's own Screenshot menu.
func (s *screenshots) panelMenu(p view.Panel, strip *canvas.Rect) {
	d := s.studio.Desk
	const side = theme.IconSize + theme.Gap
	if d.Stage.Presenting {
		return
	}
	commands := pictureCommands()
	if p.Chart != nil {
		commands = append(commands, ui.Option{Text: "Data as CSV"})
	}
	strip.W += theme.Tight
	r := strip.CutRight(side).Inset(0, (strip.H-side)/2)
	strip.CutRight(theme.Tight)
	b := ui.Button{Icon: ui.IconMore, IconColour: d.Theme().Muted, Bare: true, Tip: "Save this panel"}
	if i, picked := d.Kit.MenuButton(p.ID+"/save", r, b, commands); picked {
		s.take(i, p)
	}
}

// take carries out a menu's command on a panel, or on the window for the zero Panel.
func (s *screenshots) take(command int, p view.Panel) {
	d := s.studio.Desk
	if !s.studio.canSave() {
		return
	}
	c, size := d.Kit.Canvas, d.Kit.Canvas.Size()
	if p.ID != "" {
		size = r2.Vec{X: p.Rect.W, Y: p.Rect.H}
	}
	page := export.Page{Width: int(math.Round(size.X * c.Scale())), Height: int(math.Round(size.Y * c.Scale())), Scale: c.Scale()}
	if p.ID == "" {
		page.Scale /= d.Magnification()
	}
	switch command {
	case otherSize:
		s.form = &pictureForm{panel: p.ID, size: [2]int{2 * page.Width, 2 * page.Height}}
	case chartData:
		s.saveData(p)
	default:
		s.save(p.ID, FigureTheme, pictureFormats[command], page)
	}
}

func (s *screenshots) path(panel, extension string) string {
	d := s.studio.Desk
	return s.studio.path(extension, cmp.Or(panel, d.View().Name()), strconv.Itoa(d.Stage.Now.Tick))
}

// save lays the picture out at once, and leaves the painting and encoding to the background.
func (s *screenshots) save(panel, themeName, format string, page export.Page) {
	d := s.studio.Desk
	path, payload := s.path(panel, "."+strings.ToLower(format)), Payload(d)
	draw, err := Picture(d, panel, themeName)
	if err = cmp.Or(err, export.Check(path, page)); err != nil {
		d.Kit.Toast(ui.Failure, err.Error())
		return
	}
	marks := tape.New(page.Canvas(path))
	draw(marks)
	s.saving.Add(writing(path, func(_ context.Context, path string, _ func(float64)) (err error) {
		if page.Payload, err = payload(filepath.Dir(path)); err != nil {
			return err
		}
		return export.Write(path, page, marks.Play)
	}))
}

func (s *screenshots) saveData(p view.Panel) {
	chart := p.Chart(&s.studio.Desk.Stage)
	s.saving.Add(writing(s.path(p.ID, ".csv"), func(_ context.Context, path string, _ func(float64)) error {
		return safefile.Write(path, chart.WriteCSV)
	}))
}

func (s *screenshots) update() {
	d := s.studio.Desk
	announce(&d.Kit, &s.saving)
	if s.form == nil {
		return
	}
	f, pressed := s.form, -1
	rows := 4.0
	if f.panel != "" {
		rows++
	}
	dismissed := d.Kit.Dialog("picture", "Save a picture of "+cmp.Or(f.panel, "the window"), r2.Vec{X: formWidth, Y: rows*formRow + theme.Gap}, func(body canvas.Rect) {
		d.Kit.Tabs("picture/format", formLine(&d.Kit, &body, "Format"), &f.format, ui.Options(pictureFormats...))
		pairFields(&d.Kit, [2]string{"picture/width", "picture/height"}, formLine(&d.Kit, &body, "Pixels"), &f.size, "×", export.MaxSide)
		if f.panel != "" {
			d.Kit.Tabs("picture/theme", formLine(&d.Kit, &body, "Colours"), &f.dark, ui.Options("Light", "Dark"))
		}
		s.studio.folderField("picture/folder", &body)
		pressed = d.Kit.Actions("picture", &body, ui.Button{Text: "Cancel"}, ui.Button{Text: "Save", Primary: true})
	})
	if pressed == 1 {
		s.save(f.panel, []string{FigureTheme, "dark"}[f.dark], pictureFormats[f.format], Page(f.size[0], f.size[1], f.panel != ""))
	}
	if dismissed || pressed >= 0 {
		s.form = nil
	}
}
