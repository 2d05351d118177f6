package desk

import (
	"cmp"
	"context"
	"math"
	"path/filepath"
	"strconv"
	"strings"

	"gonum.org/v1/gonum/spatial/r2"

	"github.com/throngsim/throng/app/internal/capture"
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

// A pictureForm is the dialog for a picture of any size.
type pictureForm struct {
	panel  string
	format int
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

func (d *Desk) screenshotMenu(bar *canvas.Rect, wordy bool) {
	b, commands := ui.Button{Text: "Screenshot", Icon: ui.IconCamera, Tip: "Save a picture of the window (S)"}, pictureCommands()
	commands[0].Note = "S"
	r := barRoom(bar, &b, wordy)
	if i, picked := d.Kit.MenuButton("screenshot", r, b, commands); picked {
		d.takePicture(i, view.Panel{})
	}
}

// panelMenu is a panel's own Screenshot menu.
func (d *Desk) panelMenu(p view.Panel, strip *canvas.Rect) {
	const side = theme.IconSize + theme.Gap
	if d.presenting {
		return
	}
	commands := pictureCommands()
	if p.Chart != nil {
		commands = append(commands, ui.Option{Text: "Data as CSV"})
	}
	strip.W += theme.Tight
	r := strip.CutRight(side).Inset(0, (strip.H-side)/2)
	strip.CutRight(theme.Tight)
	b := ui.Button{Icon: ui.IconMore, IconColour: d.theme.Muted, Bare: true, Tip: "Save this panel"}
	if i, picked := d.Kit.MenuButton(p.ID+"/save", r, b, commands); picked {
		d.takePicture(i, p)
	}
}

// takePicture carries out a menu's command on a panel, or on the window for the zero Panel.
func (d *Desk) takePicture(command int, p view.Panel) {
	if !d.canCapture() {
		return
	}
	c, size := d.Kit.Canvas, d.Kit.Canvas.Size()
	if p.ID != "" {
		size = r2.Vec{X: p.Rect.W, Y: p.Rect.H}
	}
	page := export.Page{Width: int(math.Round(size.X * c.Scale())), Height: int(math.Round(size.Y * c.Scale())), Scale: c.Scale()}
	if p.ID == "" {
		page.Scale /= d.lens.By
	}
	switch command {
	case otherSize:
		d.studio.picture = &pictureForm{panel: p.ID, size: [2]int{2 * page.Width, 2 * page.Height}}
	case chartData:
		d.saveData(p)
	default:
		d.savePicture(p.ID, pictureFormats[command], page)
	}
}

func (d *Desk) picturePath(panel, extension string) string {
	return d.capturePath(extension, cmp.Or(panel, d.views[d.shown].Name()), strconv.Itoa(d.stage.Now.Tick))
}

// savePicture lays the picture out at once, and leaves the painting and encoding to the background.
func (d *Desk) savePicture(panel, format string, page export.Page) {
	path, payload := d.picturePath(panel, "."+strings.ToLower(format)), d.Payload()
	draw, err := d.Picture(panel)
	if err = cmp.Or(err, export.Check(path, page)); err != nil {
		d.Kit.Toast(ui.Failure, err.Error())
		return
	}
	marks := tape.New(page.Canvas(path))
	draw(marks)
	d.studio.pictures.Add(capture.Job{Path: path, Write: func(_ context.Context, path string, _ func(float64)) (err error) {
		if page.Payload, err = payload(filepath.Dir(path)); err != nil {
			return err
		}
		return export.Write(path, page, marks.Play)
	}})
}

func (d *Desk) saveData(p view.Panel) {
	chart := p.Chart()
	d.studio.pictures.Add(capture.Job{Path: d.picturePath(p.ID, ".csv"), Write: func(_ context.Context, path string, _ func(float64)) error {
		return safefile.Write(path, chart.WriteCSV)
	}})
}

func (d *Desk) pictureDialog() {
	f, pressed := d.studio.picture, -1
	dismissed := d.Kit.Dialog("picture", "Save a picture of "+cmp.Or(f.panel, "the window"), r2.Vec{X: formWidth, Y: 4*formRow + theme.Gap}, func(body canvas.Rect) {
		d.Kit.Tabs("picture/format", d.formLine(&body, "Format"), &f.format, ui.Options(pictureFormats...))
		d.pairFields([2]string{"picture/width", "picture/height"}, d.formLine(&body, "Pixels"), &f.size, "×", export.MaxSide)
		d.folderField("picture/folder", &body)
		pressed = d.Kit.Actions("picture", &body, ui.Button{Text: "Cancel"}, ui.Button{Text: "Save", Primary: true})
	})
	if pressed == 1 {
		d.savePicture(f.panel, pictureFormats[f.format], Page(f.size[0], f.size[1], f.panel != ""))
	}
	if dismissed || pressed >= 0 {
		d.studio.picture = nil
	}
}
