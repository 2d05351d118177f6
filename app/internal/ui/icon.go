package ui

import (
	"gonum.org/v1/gonum/spatial/r2"

	"github.com/throngsim/throng/internal/canvas"
	"github.com/throngsim/throng/render/theme"
)

// An Icon is a drawing on a grid of 16 by 16.
type Icon []figure

// A figure is a path or a circle, stroked or filled.
type figure struct {
	points []r2.Vec
	radius float64
	filled bool
}

// The icons.
var (
	IconPlay    = Icon{solid(4, 2, 14, 8, 4, 14)}
	IconPause   = Icon{solid(3, 2, 6.5, 2, 6.5, 14, 3, 14), solid(9.5, 2, 13, 2, 13, 14, 9.5, 14)}
	IconStep    = Icon{solid(3, 3, 10.5, 8, 3, 13), solid(11, 3, 13, 3, 13, 13, 11, 13)}
	IconRestart = Icon{solid(13, 3, 5.5, 8, 13, 13), solid(3, 3, 5, 3, 5, 13, 3, 13)}
	IconStop    = Icon{solid(3.5, 3.5, 12.5, 3.5, 12.5, 12.5, 3.5, 12.5)}
	IconDot     = Icon{dot(8, 8, 5)}
	IconDown    = Icon{line(4, 6, 8, 10, 12, 6)}
	IconUp      = Icon{line(3.5, 7, 8, 2.5, 12.5, 7), line(8, 2.5, 8, 14)}
	IconClose   = Icon{line(4, 4, 12, 12), line(12, 4, 4, 12)}
	IconTick    = Icon{line(4, 8.5, 7, 11.5, 12, 5)}
	IconPlus    = Icon{line(8, 3, 8, 13), line(3, 8, 13, 8)}
	IconMore    = Icon{dot(3, 8, 1.3), dot(8, 8, 1.3), dot(13, 8, 1.3)}
	IconInfo    = Icon{ring(8, 8, 6.5), dot(8, 5, 1), line(8, 7.3, 8, 11.5)}
	IconWarning = Icon{line(8, 1.5, 15, 14, 1, 14, 8, 1.5), line(8, 6, 8, 9.8), dot(8, 11.8, 0.9)}
	IconFolder  = Icon{line(1.5, 3, 6, 3, 8, 5, 14.5, 5, 14.5, 13, 1.5, 13, 1.5, 3)}
	IconFile    = Icon{line(3.5, 1.5, 9, 1.5, 12.5, 5, 12.5, 14.5, 3.5, 14.5, 3.5, 1.5), line(9, 1.5, 9, 5, 12.5, 5)}
	IconCamera  = Icon{line(1.5, 4.5, 5, 4.5, 6, 2.5, 10, 2.5, 11, 4.5, 14.5, 4.5, 14.5, 13.5, 1.5, 13.5, 1.5, 4.5), ring(8, 8.7, 2.5)}
	IconFit     = Icon{line(2, 6, 2, 2, 6, 2), line(10, 2, 14, 2, 14, 6), line(14, 10, 14, 14, 10, 14), line(6, 14, 2, 14, 2, 10)}
	IconTheme   = Icon{ring(8, 8, 6), solid(8, 2, 11, 2.8, 13.2, 5, 14, 8, 13.2, 11, 11, 13.2, 8, 14)}
	IconUndo    = Icon{line(5.5, 2.5, 2, 6, 5.5, 9.5), line(2, 6, 10, 6, 12.5, 7, 13.6, 9.5, 12.5, 12, 10, 13, 6, 13)}
	IconRedo    = Icon{line(10.5, 2.5, 14, 6, 10.5, 9.5), line(14, 6, 6, 6, 3.5, 7, 2.4, 9.5, 3.5, 12, 6, 13, 10, 13)}
	IconHome    = Icon{line(1.5, 8, 8, 2, 14.5, 8), line(3.5, 6.5, 3.5, 14, 12.5, 14, 12.5, 6.5)}
)

func line(xy ...float64) figure {
	var f figure
	for i := 0; i < len(xy); i += 2 {
		f.points = append(f.points, r2.Vec{X: xy[i] - theme.IconSize/2, Y: xy[i+1] - theme.IconSize/2})
	}
	return f
}

func solid(xy ...float64) figure       { return figure{points: line(xy...).points, filled: true} }
func ring(x, y, radius float64) figure { return figure{points: line(x, y).points, radius: radius} }
func dot(x, y, radius float64) figure  { return figure{line(x, y).points, radius, true} }

// Draw draws the icon about a centre.
func (icon Icon) Draw(c canvas.Canvas, centre r2.Vec, colour canvas.Colour) {
	for _, f := range icon {
		points := make([]r2.Vec, len(f.points))
		for i, p := range f.points {
			points[i] = r2.Add(p, centre)
		}
		switch {
		case f.radius > 0 && f.filled:
			c.Dots([]canvas.Circle{{Centre: points[0], Radius: f.radius}}, colour)
		case f.radius > 0:
			c.Rings([]canvas.Circle{{Centre: points[0], Radius: f.radius}}, theme.WallWidth, colour)
		case f.filled:
			c.Fill([][]r2.Vec{points}, colour)
		default:
			c.Polyline(points, theme.WallWidth, colour)
		}
	}
}

const iconAdvance = theme.IconSize + 6

// lead draws the icon, if there is one, at the left of r, and cuts its room off.
func (icon Icon) lead(c canvas.Canvas, r *canvas.Rect, colour canvas.Colour) {
	if icon != nil {
		box := r.CutLeft(iconAdvance)
		icon.Draw(c, r2.Vec{X: box.X + theme.IconSize/2, Y: box.Centre().Y}, colour)
	}
}
