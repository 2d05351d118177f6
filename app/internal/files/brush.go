package files

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"gonum.org/v1/gonum/spatial/r2"

	"github.com/throngsim/throng/app/internal/ui"
	"github.com/throngsim/throng/floorplan/planfile"
	"github.com/throngsim/throng/internal/canvas"
	"github.com/throngsim/throng/internal/gaps"
	"github.com/throngsim/throng/internal/human"
	"github.com/throngsim/throng/render"
	"github.com/throngsim/throng/render/theme"
)

// brushes are what a click in the preview can make of a line or a layer.
var brushes = []string{"Wall", "Floor", "Nothing"}

// overrides returns the lists of names that the brushes add to.
func overrides(o *planfile.Options) []*[]string {
	return []*[]string{&o.AsWall, &o.AsFloor, &o.AsNothing}
}

// paint gives a line or a layer the brush's role, or takes that back if the user gave it before.
// A layer's lines follow it.
func (p *preview) paint(o *planfile.Options, name string) {
	lists := overrides(o)
	again := slices.Contains(*lists[p.brush], name)
	reset := map[string]bool{name: true}
	for _, line := range p.shown.Lines {
		if line.Layer == name {
			reset[line.Name] = true
		}
	}
	for _, list := range lists {
		*list = slices.DeleteFunc(slices.Clone(*list), func(other string) bool { return reset[other] })
	}
	if !again {
		*lists[p.brush] = append(*lists[p.brush], name)
	}
}

// toolbar cuts the choice of brush off the top of r, if the file has anything to paint.
func (p *preview) toolbar(u *ui.Kit, r *canvas.Rect) {
	const tabWidth = 76
	if len(p.shown.Layers) == 0 {
		return
	}
	row := r.CutTop(theme.ControlHeight)
	r.CutTop(theme.Gap)
	word := func(text string) {
		u.Label(row.CutLeft(ui.TextSize(text, theme.Body, math.Inf(1)).X+2*theme.Gap), text, theme.Body, canvas.Centre, u.Theme.Muted)
	}
	word("A click makes")
	if len(p.shown.Lines) == 0 {
		word("a layer")
	} else {
		scope := map[bool]int{true: 1}[p.byLayer]
		u.Tabs("import/scope", row.CutLeft(2*tabWidth), &scope, ui.Options("a line", "its layer"))
		p.byLayer = scope == 1
		word("into")
	}
	u.Tabs("import/brush", row.CutLeft(3*tabWidth), &p.brush, ui.Options(brushes...))
	undo := ui.Button{Text: "Reset", Icon: ui.IconUndo, Tip: "Take back every click.", Disabled: len(slices.Concat(p.options.AsWall, p.options.AsFloor, p.options.AsNothing)) == 0}
	if u.Button("import/reset", row.CutRight(undo.Width()), undo) {
		options := p.options
		for _, list := range overrides(&options) {
			*list = nil
		}
		p.adopt(options)
	}
}

// layerList shows what each layer is taken as, and paints the one that is clicked.
func (p *preview) layerList(u *ui.Kit, column *canvas.Rect, o *planfile.Options) {
	const mostListed, roleWidth = 200, 52
	if len(p.shown.Layers) == 0 {
		return
	}
	u.Heading(column, "Layers")
	for _, l := range p.shown.Layers[:min(len(p.shown.Layers), mostListed)] {
		id, row := "import/layer/"+l.Name, column.CutTop(theme.RowHeight)
		u.Tip(id+"/tip", row, fmt.Sprintf("%s: a %s of %s. A click makes it %s.", l.Name, l.Kind, human.Int(l.Count), strings.ToLower(brushes[p.brush])))
		g := u.Area(id, row)
		if g.Hovered {
			p.pointedLayer = l.Name
			u.Canvas.Box(row, theme.Radius, u.Theme.Hover)
			u.SetCursor(ui.Hand)
		}
		if g.Clicked {
			p.paint(o, l.Name)
		}
		role, colour := "–", u.Theme.Muted
		switch {
		case l.Floor:
			role, colour = "floor", u.Theme.Accent
		case !l.Wall && p.shown.walls[l.Name] > 0 && p.shown.walls[l.Name] < l.Count:
			role, colour = "in part", u.Theme.Text
		case l.Wall || p.shown.walls[l.Name] > 0:
			role, colour = "wall", u.Theme.Text
		}
		row = row.Inset(theme.Tight, 0)
		u.Label(row.CutRight(roleWidth), role, theme.Body, canvas.Right, colour)
		u.Label(row, shortName(l.Name), theme.Body, canvas.Left, colour)
	}
	if rest := len(p.shown.Layers) - mostListed; rest > 0 {
		u.Paragraph(column, human.Int(rest)+" more can be clicked on the map.", theme.Note, u.Theme.Muted)
	}
}

// legend explains the map's marks, and offers to close its near misses.
func (p *preview) legend(u *ui.Kit, row canvas.Rect) {
	row.CutTop(theme.Tight)
	if p.shown.mesh == nil {
		return
	}
	if n := len(p.shown.mesh.Regions()); n > 1 {
		legendKey(u, &row, u.Theme.Bad, human.Int(n-1)+" cut off")
	}
	if len(p.shown.Lines) > 0 {
		legendKey(u, &row, u.Theme.Disabled, "left out")
	}
	if n := len(p.shown.misses); n > 0 {
		legendKey(u, &row, u.Theme.Warning, human.Int(n)+map[bool]string{true: " near miss", false: " near misses"}[n == 1])
		widest := slices.MaxFunc(p.shown.misses, func(a, b gaps.Gap) int { return cmp.Compare(a.Width(), b.Width()) }).Width()
		step := math.Pow10(int(math.Floor(math.Log10(widest))) - 1)
		options := p.options
		options.CloseGaps = tidyNumber(math.Ceil(widest/step) * step)
		b := ui.Button{Text: "Close them", Tip: fmt.Sprintf("Join walls that come within %g %s of each other.", options.CloseGaps, p.shown.Unit)}
		if u.Button("import/Close them", row.CutLeft(b.Width()), b) {
			p.adopt(options)
		}
	}
	u.Label(row, "Wheel zooms · drag pans", theme.Note, canvas.Right, u.Theme.Muted)
}

// tidyNumber rounds away what arithmetic leaves in the last digits.
func tidyNumber(v float64) float64 {
	v, _ = strconv.ParseFloat(strconv.FormatFloat(v, 'g', 12, 64), 64)
	return v
}

func (p *preview) picture(u *ui.Kit, r canvas.Rect) {
	shown := &p.shown
	if shown.bounds.Size() == (r2.Vec{}) {
		u.Canvas.Box(r, 0, u.Theme.Map.Void)
	} else {
		lens := p.plot.camera.Project(shown.bounds, shown.YUp, r)
		g := p.plot.show(u, "import/map", &lens, true, func(c canvas.Canvas) { shown.draw(c, u.Theme, &lens) })
		u.Clipped(r, func() { p.point(u, &lens, g) })
	}
	if p.reading.Busy() {
		u.Progress(r.CutBottom(theme.Radius), ui.Unknown)
	}
}

// point lights up what a click would change, and changes it on a click.
func (p *preview) point(u *ui.Kit, lens *render.Projection, g ui.Gesture) {
	const reach = 8 // pixels
	name := p.pointedLayer
	p.pointedLayer = ""
	if g.Hovered && !g.Dragging {
		if line := p.shown.lineAt(lens.World(g.Pointer), reach/lens.Scale); line != nil {
			name = map[bool]string{true: line.Layer, false: line.Name}[p.byLayer]
			u.SetCursor(ui.Hand)
			caption(u, lens.Rect, shortName(line.Layer)+" · "+line.Name)
		}
	}
	if name == "" {
		return
	}
	var lit []canvas.Segment
	for _, line := range p.shown.Lines {
		if line.Name == name || line.Layer == name {
			lit = appendPaths(lit, lens, line.Paths)
		}
	}
	u.Canvas.Lines(lit, theme.LineWidth, u.Theme.Accent)
	if g.Clicked {
		options := p.options
		p.paint(&options, name)
		p.adopt(options)
	}
}

// lineAt returns the nearest line within reach of a point, and of two as near the one on top, or nil.
func (r *reading) lineAt(p r2.Vec, reach float64) (nearest *planfile.Line) {
	least := reach * reach
	for i := range r.Lines {
		for _, path := range r.Lines[i].Paths {
			for k := 1; k < len(path); k++ {
				if apart := r2.Norm2(r2.Sub(p, gaps.Nearest(p, path[k-1], path[k]))); apart <= least {
					nearest, least = &r.Lines[i], apart
				}
			}
		}
	}
	return nearest
}

func (r *reading) draw(c canvas.Canvas, t *theme.Theme, lens *render.Projection) {
	const missRadius = 7
	if r.mesh != nil {
		drawFloor(c, t, lens, r.mesh, true)
	}
	var faint []canvas.Segment
	for _, line := range r.Lines {
		faint = appendPaths(faint, lens, line.Paths)
	}
	c.Lines(faint, theme.Hairline, t.Disabled)
	if r.mesh != nil {
		drawWalls(c, t.Text, lens, r.mesh)
	}
	var rings []canvas.Circle
	for _, g := range r.misses {
		rings = append(rings, canvas.Circle{Centre: lens.Screen(g.Middle()), Radius: missRadius})
	}
	c.Rings(rings, theme.WallWidth, t.Warning)
}

// shortName leaves out the prefix that CAD programs give the layers of a bound drawing.
func shortName(layer string) string { return layer[strings.LastIndexAny(layer, "$|")+1:] }

// caption writes on a plate in the corner of a map.
func caption(u *ui.Kit, r canvas.Rect, text string) {
	r = r.Inset(theme.Gap, theme.Gap)
	row := r.CutTop(theme.RowHeight)
	plate := row.CutLeft(ui.TextSize(text, theme.Note, math.Inf(1)).X + 2*theme.Gap)
	u.Canvas.Box(plate, theme.Radius, u.Theme.Map.Plate)
	u.Label(plate, text, theme.Note, canvas.Centre, u.Theme.Accent)
}
