package ui_test

import (
	"flag"
	"image/png"
	"io"
	"path/filepath"
	"testing"
	"time"

	"github.com/throngsim/throng/app/internal/ui"
	"github.com/throngsim/throng/internal/canvas"
	"github.com/throngsim/throng/internal/canvas/raster"
	"github.com/throngsim/throng/internal/safefile"
	"github.com/throngsim/throng/render/theme"
)

var galleryFolder = flag.String("gallery", "", "write pictures of the widgets to this folder")

func gallery(u *ui.Kit) {
	r, t := canvas.Bounds(u.Canvas), u.Theme
	u.Canvas.Box(r, 0, t.Surface)
	top := r.CutTop(theme.BarHeight).Inset(theme.Wide, 10)
	u.Tabs("views", top.CutLeft(360), new(0), ui.Options("Updates", "Servers", "Voice", "Plan"))
	for _, b := range []ui.Button{
		{Text: "Open"}, {Text: "Record", Icon: ui.IconDot, IconColour: t.Bad}, {Icon: ui.IconPause, Primary: true},
		{Text: "Save", Primary: true}, {Text: "Disabled", Disabled: true}, {Icon: ui.IconSelect, Selected: true},
	} {
		top.CutLeft(theme.Gap)
		u.Button("button "+b.Text, top.CutLeft(b.Width()), b)
	}
	u.Scroll("side", r.CutLeft(theme.SidebarWidth), func(column *canvas.Rect) {
		*column = column.Inset(theme.Wide, 0)
		u.Heading(column, "Schedulers")
		for i, name := range []string{"Round-robin", "Priority round-robin", "Timing wheel", "Accumulator"} {
			u.Check(name, column.CutTop(theme.RowHeight), new(i < 3), ui.Check{Label: name, Note: "O(k)", Colour: t.Algorithm(i)})
		}
		u.Heading(column, "Budget")
		u.Slider("a", column.CutTop(theme.SliderHeight), new(1000.0), ui.Slider{Label: "Updates a tick", Min: 10, Max: 1e4, Log: true})
		u.Slider("b", column.CutTop(theme.SliderHeight), new(0.05), ui.Slider{Label: "Packet loss", Max: 1, Percent: true})
		u.Slider("c", column.CutTop(theme.SliderHeight), new(40.0), ui.Slider{Label: "Latency", Unit: "ms", Max: 99, Disabled: true})
		u.Toggle("d", column.CutTop(theme.RowHeight), new(true), ui.Toggle{Label: "Visibility culling", Tip: "Send only what the client can see."})
		u.Toggle("e", column.CutTop(theme.RowHeight), new(false), ui.Toggle{Label: "Dead reckoning"})
		u.Heading(column, "More")
		u.Field("f", column.CutTop(theme.ControlHeight), new("Main hall"), ui.Field{})
		u.Progress(column.CutTop(theme.RowHeight), 0.4)
		u.List("g", column.CutTop(92), new(1), ui.Options("One", "Two", "Three", "Four", "Five"))
	})
	u.Canvas.Box(r, 0, t.Background)
	r = r.Inset(theme.Pad, theme.Pad)
	u.Panel(r)
	r = r.Inset(theme.Pad, theme.Gap)
	options := []ui.Option{{Text: "round-robin", Colour: t.Algorithm(0), Note: "O(k)"}, {Text: "priority round-robin", Colour: t.Algorithm(1)}}
	title := r.CutTop(theme.ControlHeight)
	u.Dropdown("boxed", title.CutRight(240), new(0), ui.Dropdown{Options: options})
	u.Dropdown("bare", title, new(1), ui.Dropdown{Options: options, Prefix: "Client: ", Bare: true})
	icons := r.CutBottom(40)
	for i, icon := range []ui.Icon{
		ui.IconPlay, ui.IconStep, ui.IconRestart, ui.IconCamera, ui.IconFit, ui.IconTheme, ui.IconUndo, ui.IconRedo, ui.IconHome,
		ui.IconRoom, ui.IconFloor, ui.IconWall, ui.IconDoor, ui.IconObstacle, ui.IconPillar, ui.IconErase, ui.IconStar,
		ui.IconCrowd, ui.IconRuler, ui.IconPicture,
	} {
		icon.Draw(u.Canvas, icons.CutLeft(32).Centre(), t.Algorithm(i))
	}
}

func TestGalleryIsLegible(t *testing.T) {
	_, c := drive(t, gallery)
	if cut, overlaps := c.CutOff(), c.Overlaps(); len(cut)+len(overlaps) > 0 {
		t.Errorf("cut off: %v; overlapping: %v", cut, overlaps)
	}
	if *galleryFolder != "" {
		writeGallery(t, theme.Dark())
		writeGallery(t, theme.Light())
	}
}

func writeGallery(t *testing.T, th *theme.Theme) {
	user, _ := drive(t, gallery)
	c := raster.New(1280, 800, 1.25)
	var chooser *ui.Chooser
	user.Frame = func(in ui.Input) {
		user.Kit.Begin(in, c, th)
		if gallery(user.Kit); chooser != nil {
			user.Kit.Choose("file", chooser)
		}
		user.Kit.End()
	}
	write := func(name string) {
		path := filepath.Join(*galleryFolder, th.Name+"-"+name+".png")
		if err := safefile.Write(path, func(w io.Writer) error { return png.Encode(w, c.Image()) }); err != nil {
			t.Fatal(err)
		}
	}
	user.Click("Accumulator")
	user.Press("tab")
	user.Kit.Focus("d")
	user.Kit.Toast(ui.Success, "Saved the picture as throng-updates.png")
	user.Send()
	user.Wait(time.Second)
	write("controls")
	user.Click("boxed")
	write("menu")
	user.Press("escape")
	chooser = &ui.Chooser{Title: "Save the scenario", Save: true, Name: "hall.toml", Filters: []ui.Filter{{Name: "All files"}}}
	user.Until("the folder", func() bool { return !chooser.Busy() })
	write("chooser")
}
