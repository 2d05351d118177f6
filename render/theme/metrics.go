package theme

import "github.com/throngsim/throng/internal/canvas"

// Spacing and sizes in logical pixels. They are the same in every theme.
const (
	Tight = 4  // between the parts of one control
	Gap   = 8  // between controls
	Pad   = 12 // between panels, and inside their edges
	Wide  = 18 // inside the sidebar and dialogs

	Radius      = 6 // of controls
	PanelRadius = 8

	ControlHeight = 30 // buttons, fields and drop-downs
	RowHeight     = 28 // toggles, check boxes and list rows
	SliderHeight  = 46 // a label above a track
	TitleHeight   = 38 // a panel's title strip
	BarHeight     = 50 // the top and bottom bars
	SidebarWidth  = 248
	IconSize      = 16

	Hairline  = 1.0
	WallWidth = 1.5
	LineWidth = 2.0 // a graph's lines
)

// The type styles.
var (
	Brand    = canvas.Font{Size: 18, Bold: true}
	Question = canvas.Font{Size: 20, Bold: true} // what a view asks
	Score    = canvas.Font{Size: 17, Bold: true}
	Lesson   = canvas.Font{Size: 16}             // the words of a lesson
	Title    = canvas.Font{Size: 14, Bold: true} // panels, tabs and dialogs
	Body     = canvas.Font{Size: 13}
	Strong   = canvas.Font{Size: 13, Bold: true}
	Note     = canvas.Font{Size: 12}             // hints and tooltips
	Small    = canvas.Font{Size: 11}             // axes and legends
	Heading  = canvas.Font{Size: 11, Bold: true} // sidebar groups, in capitals
	Caption  = canvas.Font{Size: 22, Bold: true} // demo captions
)

// LineHeight is the distance between the lines of a paragraph set in f.
func LineHeight(f canvas.Font) float64 { return float64(int(f.Size*1.4 + 0.5)) }
