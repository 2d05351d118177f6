package files

import (
	"cmp"
	"math"
	"slices"
	"strconv"
	"strings"

	"gonum.org/v1/gonum/spatial/r2"

	"github.com/throngsim/throng/app/internal/ui"
	"github.com/throngsim/throng/internal/canvas"
	"github.com/throngsim/throng/internal/human"
	"github.com/throngsim/throng/internal/param"
	"github.com/throngsim/throng/internal/sim/world/trace"
	"github.com/throngsim/throng/render"
	"github.com/throngsim/throng/render/theme"
)

// askRate cuts the one question that a file of frames leaves open off the top of r.
func (r *replay) askRate(u *ui.Kit, body *canvas.Rect) {
	const question, buttonWidth = "How many frames make a second?", 52
	if !r.shown.needsRate {
		return
	}
	row := body.CutTop(theme.ControlHeight)
	body.CutTop(theme.Gap)
	u.Label(row.CutLeft(ui.TextSize(question, theme.Strong, math.Inf(1)).X+theme.Pad), question, theme.Strong, canvas.Left, u.Theme.Accent)
	for _, usual := range []struct {
		rate int
		tip  string
	}{{16, ""}, {20, "Quake 3, Minecraft"}, {25, ""}, {30, "Dota 2"}, {60, ""}, {64, "Counter-Strike 2"}, {128, "Counter-Strike: Global Offensive in tournaments"}} {
		text := strconv.Itoa(usual.rate)
		if row.W >= buttonWidth && u.Button("trace/rate/"+text, row.CutLeft(buttonWidth).Inset(theme.Tight/2, 0), ui.Button{Text: text, Tip: usual.tip}) {
			next := r.settings
			next.FramesPerSecond = float64(usual.rate)
			r.adopt(next)
		}
	}
}

// controls draws the settings that apply to the file.
func (r *replay) controls(u *ui.Kit, column *canvas.Rect) {
	next := r.settings
	set := func(key string, value param.Value) {
		if err := (param.Schema{}).Set(&next, key, value); err != nil {
			u.Toast(ui.Failure, err.Error())
		}
	}
	fields := map[string]param.Field{}
	for _, f := range param.Fields(&r.settings) {
		fields[f.Key] = f
	}
	control := func(key string) {
		f := fields[key]
		if len(f.Choices) == 0 {
			if value, changed := optionControl(u, column, f); changed {
				set(key, value)
			}
			return
		}
		chosen := slices.Index(f.Choices, f.Value().Plain())
		if u.Dropdown("import/"+key, labelled(u, column, f.Label), &chosen, ui.Dropdown{Options: ui.Options(f.Choices...), Tip: f.Help}) {
			set(key, param.Of(f.Choices[chosen]))
		}
	}
	columns := r.shown.Layout.Columns
	if columns["time"] != "" {
		control("time_unit")
	} else {
		control("frames_per_second")
	}
	r.unitControl(u, column, &next)
	control("scale")
	control("flip_y")
	offset := labelled(u, column, "Offset")
	u.Number("trace/offset/x", offset.CutLeft(offset.W/2-theme.Tight/2), &next.Offset.X, ui.Number{Tip: "Added to x."})
	offset.CutLeft(theme.Tight)
	u.Number("trace/offset/y", offset, &next.Offset.Y, ui.Number{Tip: "Added to y."})
	if next.Restarts || r.err != nil && strings.Contains(r.err.Error(), "trace.restarts") {
		control("restarts")
	}
	u.Heading(column, "Columns")
	for _, role := range trace.Roles() {
		if name, changed := r.columnControl(u, column, role); changed {
			next = next.WithColumn(role, name)
		}
	}
	if columns["yaw"] != "" {
		control("yaw_from")
	}
	r.adopt(next)
}

// unitControl is a quicker way to the usual scales, where the world is in metres.
func (r *replay) unitControl(u *ui.Kit, column *canvas.Rect, next *trace.Settings) {
	if cmp.Or(r.shown.ground.Unit, "m") != "m" {
		return
	}
	scales := []float64{1, 0.01, 0.001, 0.0254, 0.3048}
	units := ui.Options("metres", "centimetres", "millimetres", "inches", "feet")
	chosen := slices.Index(scales, cmp.Or(next.Scale, r.shown.Scale, 1))
	if u.Dropdown("trace/unit", labelled(u, column, "Unit"), &chosen, ui.Dropdown{Options: units, Text: "other", Tip: "The unit of the file's positions. Source and Quake count in inches, and Unreal in centimetres."}) {
		next.Scale = scales[chosen]
	}
}

func (r *replay) columnControl(u *ui.Kit, column *canvas.Rect, role string) (name string, changed bool) {
	layout := r.shown.Layout
	names := layout.Names
	if trace.IsOptional(role) {
		names = append(slices.Clip(names), "none")
	}
	chosen := slices.Index(names, layout.Columns[role])
	label := strings.ToUpper(role[:1]) + role[1:]
	if !u.Dropdown("trace/column/"+role, labelled(u, column, label), &chosen, ui.Dropdown{Options: ui.Options(names...), Text: "–", Disabled: len(layout.Names) == 0}) {
		return "", false
	}
	return names[chosen], true
}

// table cuts the file's first rows off the bottom of r. Where not all columns fit, those in use stay.
func (r *replay) table(u *ui.Kit, body *canvas.Rect) {
	const leastWidth, shownRows = 72, 3
	layout := r.shown.Layout
	if len(layout.Names) == 0 {
		return
	}
	roleOf := map[string]string{}
	for _, role := range trace.Roles() {
		roleOf[layout.Columns[role]] = role
	}
	var shown []int
	room := int(body.W/leastWidth) - len(layout.Columns)
	for i, name := range layout.Names {
		if roleOf[name] == "" {
			room--
		}
		if roleOf[name] != "" || room >= 0 {
			shown = append(shown, i)
		}
	}
	rows := layout.FirstRows[:min(len(layout.FirstRows), shownRows)]
	height := theme.LineHeight(theme.Note)
	box := body.CutBottom(float64(len(rows)+2)*height + 2*theme.Tight)
	body.CutBottom(theme.Tight)
	u.Canvas.Box(box, theme.Radius, u.Theme.Field)
	box = box.Inset(theme.Gap, theme.Tight)
	width := box.W / float64(max(len(shown), 1))
	for _, i := range shown {
		cells := box.CutLeft(width)
		cells.CutRight(theme.Gap)
		role, colour := roleOf[layout.Names[i]], u.Theme.Text
		if role == "" {
			colour = u.Theme.Disabled
		}
		u.Label(cells.CutTop(height), strings.ToUpper(role), theme.Heading, canvas.Left, u.Theme.Accent)
		u.Label(cells.CutTop(height), layout.Names[i], theme.Strong, canvas.Left, colour)
		for _, row := range rows {
			if cell := cells.CutTop(height); i < len(row) {
				u.Label(cell, row[i], theme.Note, canvas.Left, colour)
			}
		}
	}
}

// legend says how much of the trace is on the floor, and offers to put it there.
func (r *replay) legend(u *ui.Kit, row canvas.Rect) {
	const nearlyNone = 0.1
	row.CutTop(theme.Tight)
	t := r.shown
	if t.ground.Mesh == nil || t.Rows == 0 {
		return
	}
	colour := u.Theme.Good
	if t.fit.OffFloorShare >= nearlyNone {
		colour = u.Theme.Warning
	}
	legendKey(u, &row, colour, human.Percent(1-t.fit.OffFloorShare)+" on the floor")
	next := r.settings
	b := ui.Button{Text: "Centre on the plan"}
	if better := t.fit.Better; better != nil {
		next.Scale, next.FlipY = better.Scale, better.FlipY
		b = ui.Button{Text: "Fit to the plan", Tip: "Nearly all of it is on the floor in another unit, or with y flipped."}
	} else {
		next.Offset = r2.Add(t.settings.Offset, r2.Sub(t.ground.Mesh.Bounds().Center(), t.Bounds.Center()))
	}
	if t.fit.OffFloorShare >= nearlyNone && u.Button("trace/fit", row.CutLeft(b.Width()), b) {
		r.frame = r2.Box{}
		r.adopt(next)
	}
	u.Label(row, "Drag the tracks into place · wheel zooms", theme.Note, canvas.Right, u.Theme.Muted)
}

func (r *replay) picture(u *ui.Kit, rect canvas.Rect) {
	if r.frame.Empty() {
		u.Canvas.Box(rect, 0, u.Theme.Map.Void)
	} else {
		r.drawAndDrag(u, rect)
	}
	if r.reading.Busy() {
		u.Progress(rect.CutBottom(theme.Radius), ui.Unknown)
	}
}

func (r *replay) drawAndDrag(u *ui.Kit, rect canvas.Rect) {
	t := r.shown
	lens := r.plot.camera.Project(r.frame, t.ground.Plan.YUp, rect)
	shift := r2.Add(r.dragged, r2.Sub(r.settings.Offset, t.settings.Offset)) // until it has been read again
	g := r.plot.show(u, "trace/map", &lens, t.ground.Mesh == nil, func(c canvas.Canvas) {
		if t.ground.Mesh != nil {
			drawFloor(c, u.Theme, &lens, t.ground.Mesh, false)
			drawWalls(c, u.Theme.Map.Wall, &lens, t.ground.Mesh)
		}
		t.draw(c, u.Theme, &lens, shift)
	})
	if t.ground.Mesh == nil {
		return
	}
	if g.Hovered || g.Held {
		u.SetCursor(ui.Move)
	}
	if !g.Dragging || g.Button != ui.Primary {
		return
	}
	r.dragged = r2.Sub(lens.World(g.Pointer), lens.World(g.Origin))
	r.plot.version++
	if g.Released {
		step := math.Pow10(int(math.Floor(-math.Log10(lens.Scale)))) // within a pixel
		next := r.settings
		next.Offset.X = tidyNumber(next.Offset.X + math.Round(r.dragged.X/step)*step)
		next.Offset.Y = tidyNumber(next.Offset.Y + math.Round(r.dragged.Y/step)*step)
		r.dragged = r2.Vec{}
		r.adopt(next)
	}
}

// draw shows each path in a colour, with a dot where it begins.
func (t tracks) draw(c canvas.Canvas, colours *theme.Theme, lens *render.Projection, shift r2.Vec) {
	const dotRadius = 2.5
	by := r2.Sub(lens.Screen(shift), lens.Screen(r2.Vec{}))
	for colour := range theme.Categories {
		var lines []canvas.Segment
		var starts []canvas.Circle
		for i := colour; i < len(t.paths); i += theme.Categories {
			lines = appendPaths(lines, lens, t.paths[i:i+1])
			starts = append(starts, canvas.Circle{Centre: r2.Add(lens.Screen(t.paths[i][0]), by), Radius: dotRadius})
		}
		for i, l := range lines {
			lines[i] = canvas.Segment{From: r2.Add(l.From, by), To: r2.Add(l.To, by)}
		}
		c.Lines(lines, theme.WallWidth, colours.Server(colour))
		c.Dots(starts, colours.Server(colour))
	}
}
