package view

import (
	"math"

	"github.com/throngsim/throng/internal/canvas"
	"github.com/throngsim/throng/render/theme"
)

// Halves cuts r in two, side by side, with a gap between.
func Halves(r canvas.Rect) (left, right canvas.Rect) {
	both := Columns(r, 2)
	return both[0], both[1]
}

// Columns cuts r into equal parts, side by side, with gaps between.
func Columns(r canvas.Rect, n int) []canvas.Rect { return columns(r, n, theme.Pad) }

func columns(r canvas.Rect, n int, gap float64) (parts []canvas.Rect) {
	for ; n > 1; n-- {
		parts = append(parts, r.CutLeft(math.Floor((r.W+gap)/float64(n)-gap)))
		r.CutLeft(gap)
	}
	return append(parts, r)
}

// Stack cuts r in two, the upper taking a share of the height, with a gap between.
func Stack(r canvas.Rect, share float64) (top, bottom canvas.Rect) {
	top = r.CutTop(math.Floor((r.H - theme.Pad) * share))
	r.CutTop(theme.Pad)
	return top, r
}

// Quarters cuts r in four, in reading order.
func Quarters(r canvas.Rect) (quarters [4]canvas.Rect) {
	top, bottom := Stack(r, 0.5)
	quarters[0], quarters[1] = Halves(top)
	quarters[2], quarters[3] = Halves(bottom)
	return quarters
}

// Arrange lays any panels out for a slide: banners on top, then the maps side by side and as large
// as can be, and the rest in a row beneath, or beside a lone map.
func Arrange(panels []Panel, area canvas.Rect) {
	const graphsShare, lowestGraph = 0.32, 150 // the least height at which a graph keeps both its titles
	var banners, maps, graphs []*Panel
	for i := range panels {
		switch p := &panels[i]; p.Kind {
		case BannerPanel:
			banners = append(banners, p)
		case MapPanel:
			maps = append(maps, p)
		default:
			graphs = append(graphs, p)
		}
	}
	if len(maps) == 3 && len(graphs) == 1 { // three maps are larger in quarters than in a row
		bottom := area.CutBottom(math.Floor((area.H - theme.Gap) / 2))
		area.CutBottom(theme.Gap)
		top := columns(area, 2, theme.Gap)
		area, maps[0].Rect = top[0], top[1]
		fill(maps[1:], bottom)
		maps = nil
	}
	for _, p := range banners {
		p.Rect = area.CutTop(BannerHeight)
		area.CutTop(theme.Gap)
	}
	if len(maps) == 1 && len(graphs) == 1 && graphs[0].Kind == GraphPanel {
		fill(append(maps, graphs...), area)
		return
	}
	under := area
	if len(maps) > 0 && len(graphs) > 0 {
		under = area.CutBottom(math.Floor(max(graphsShare*area.H, min(lowestGraph, 0.4*area.H))))
		area.CutBottom(theme.Gap)
	}
	fill(maps, area)
	fill(graphs, under)
}

// fill shares r among panels, in as few rows as leave each a readable width.
func fill(panels []*Panel, r canvas.Rect) {
	const narrowest = 180
	most := max(int(r.W/narrowest), 1)
	for rows := (len(panels) + most - 1) / most; rows > 0; rows-- {
		row := r.CutTop(math.Floor((r.H+theme.Gap)/float64(rows) - theme.Gap))
		r.CutTop(theme.Gap)
		for _, part := range columns(row, (len(panels)+rows-1)/rows, theme.Gap) {
			panels[0].Rect = part
			panels = panels[1:]
		}
	}
}

// Placed gives each panel its place, and none to those that places leaves out.
func Placed(panels []Panel, places map[string]canvas.Rect) []Panel {
	for i := range panels {
		panels[i].Rect = places[panels[i].ID]
	}
	return panels
}
