// Package theme holds every colour, spacing and type size of the program. Start at [Dark] and [Light].
// It is the program's own package, and may change between releases.
package theme

import "github.com/throngsim/throng/internal/canvas"

// A Theme is a set of colours that belong together.
type Theme struct {
	Name string

	Background canvas.Colour // behind the panels
	Surface    canvas.Colour // panels, bars and the sidebar
	Raised     canvas.Colour // menus, dialogs and tooltips
	Field      canvas.Colour // text fields and lists
	Border     canvas.Colour // around panels
	Outline    canvas.Colour // around controls
	Track      canvas.Colour // the empty part of a slider, toggle or progress bar
	Knob       canvas.Colour
	Grid       canvas.Colour // a graph's grid lines
	Hover      canvas.Colour // translucent, laid over whatever is under the pointer
	Pressed    canvas.Colour // translucent
	Shadow     canvas.Colour // translucent, under pop-ups
	Scrim      canvas.Colour // translucent, behind a dialog

	Text     canvas.Colour
	Muted    canvas.Colour // values, axes and notes
	Disabled canvas.Colour
	Accent   canvas.Colour
	OnAccent canvas.Colour // text on the accent or on a categorical colour

	Good    canvas.Colour
	Warning canvas.Colour
	Bad     canvas.Colour
	Event   canvas.Colour // marks where a setting changed

	Map Map

	algorithms, servers []canvas.Colour
}

// Map holds the colours of floor plans and of what moves on them.
type Map struct {
	Void    canvas.Colour // outside the plan and inside obstacles
	Floor   canvas.Colour // where sight plays no part
	Hidden  canvas.Colour // floor that the viewpoint cannot see
	Visible canvas.Colour
	Wall    canvas.Colour
	Glass   canvas.Colour

	Viewpoint          canvas.Colour
	Slow, Medium, Fast canvas.Colour

	Unreachable canvas.Colour // translucent, over floor that the crowd cannot reach
	Mesh        canvas.Colour // translucent
	Link        canvas.Colour // translucent: routes, hearing links and network edges
	Grid        canvas.Colour // translucent: the editor's grid
	Plate       canvas.Colour // translucent, behind legends and labels
}

// Algorithm returns the colour of the algorithm at index i of its catalogue.
func (t *Theme) Algorithm(i int) canvas.Colour {
	n := len(t.algorithms)
	return t.algorithms[(i%n+n)%n]
}

// Server returns the colour of a server or a site. Those past the first [Categories] are blends, each
// different but harder to tell apart, so label servers too.
func (t *Theme) Server(i int) canvas.Colour {
	round := i / Categories
	return Blend(t.servers[i%Categories], t.servers[(i+round)%Categories], 0.4)
}

// Blend moves a colour a share of the way to another, and keeps its opacity.
func Blend(c, to canvas.Colour, share float64) canvas.Colour {
	mix := func(a, b uint8) uint8 { return uint8(float64(a) + share*(float64(b)-float64(a))) }
	return canvas.Colour{R: mix(c.R, to.R), G: mix(c.G, to.G), B: mix(c.B, to.B), A: c.A}
}

// The numbers of different colours for servers, and for algorithms.
const (
	Categories = 12
	Algorithms = 16
)

// Dark returns the theme for screens.
func Dark() *Theme {
	return &Theme{
		Name:       "dark",
		Background: rgb(0x0e1116), Surface: rgb(0x171b22), Raised: rgb(0x20262f), Field: rgb(0x0e1116),
		Border: rgb(0x272d37), Outline: rgb(0x343c48), Track: rgb(0x2d3440), Knob: rgb(0xe8edf4), Grid: rgb(0x272d37),
		Hover: rgba(0xffffff, 0x12), Pressed: rgba(0xffffff, 0x26), Shadow: rgba(0, 0x30), Scrim: rgba(0x05070a, 0xa8),
		Text: rgb(0xe6ebf2), Muted: rgb(0x8f99a8), Disabled: rgb(0x566070),
		Accent: rgb(0x56b4e9), OnAccent: rgb(0x0b1016),
		Good: rgb(0x2fc296), Warning: rgb(0xf0b429), Bad: rgb(0xf26464), Event: rgb(0xf0e442),
		Map: Map{
			Void: rgb(0x080a0d), Floor: rgb(0x141a22), Hidden: rgb(0x10141a), Visible: rgb(0x232d3a), Wall: rgb(0x8591a3), Glass: rgb(0x7fe0e8),
			Viewpoint: rgb(0xffffff), Slow: rgb(0x7487a3), Medium: rgb(0xc5d5ea), Fast: rgb(0xf0e442),
			Unreachable: rgba(0xf26464, 0x2c), Mesh: rgba(0x56b4e9, 0x48), Link: rgba(0x8591a3, 0x70),
			Grid: rgba(0xffffff, 0x0e), Plate: rgba(0x0e1116, 0xd8),
		},
		// The first six are close to Okabe and Ito's palette for colour-blind readers.
		algorithms: palette(0xe49e00, 0x56b4e9, 0x2ebe8f, 0xca79a9, 0xf3e745, 0xde3dba, 0x707cf0, 0xc7cece,
			0x9fdb64, 0xa67f57, 0x74e3fd, 0xffe2c6, 0x8758ff, 0x677f6c, 0x20dc84, 0xb46612),
		// Paler than the algorithms' colours, and chosen to lie far from those and from each other.
		servers: palette(0xbfa3fa, 0xf2d98a, 0x8fe0d2, 0x4b9848, 0xa8848c, 0x3f8da1,
			0x8c8b22, 0xbfcefa, 0x7dfbbb, 0x9aae7f, 0xdb9e49, 0x168be2),
	}
}

// Light returns the theme for paper and bright rooms.
func Light() *Theme {
	return &Theme{
		Name:       "light",
		Background: rgb(0xeceff3), Surface: rgb(0xffffff), Raised: rgb(0xffffff), Field: rgb(0xf5f7fa),
		Border: rgb(0xd9dee6), Outline: rgb(0xc3cad5), Track: rgb(0xd3d9e2), Knob: rgb(0xffffff), Grid: rgb(0xe4e8ee),
		Hover: rgba(0x16202e, 0x0f), Pressed: rgba(0x16202e, 0x22), Shadow: rgba(0x16202e, 0x0e), Scrim: rgba(0x16202e, 0x60),
		Text: rgb(0x1a212c), Muted: rgb(0x5c6777), Disabled: rgb(0xa5aebb),
		Accent: rgb(0x0b72b5), OnAccent: rgb(0xffffff),
		Good: rgb(0x00805c), Warning: rgb(0x9a6400), Bad: rgb(0xcc2f36), Event: rgb(0x857400),
		Map: Map{
			Void: rgb(0xcfd5de), Floor: rgb(0xfafbfd), Hidden: rgb(0xe3e7ee), Visible: rgb(0xffffff), Wall: rgb(0x465163), Glass: rgb(0x0f9aa8),
			Viewpoint: rgb(0x11161d), Slow: rgb(0x8494ab), Medium: rgb(0x33496b), Fast: rgb(0xb87400),
			Unreachable: rgba(0xcc2f36, 0x24), Mesh: rgba(0x0b72b5, 0x48), Link: rgba(0x465163, 0x60),
			Grid: rgba(0x16202e, 0x12), Plate: rgba(0xffffff, 0xdc),
		},
		// The dark theme's leading hues, deepened until they read on white.
		algorithms: palette(0xcb7900, 0x1f8ad1, 0x0b8c65, 0xc8679f, 0x8c8942, 0x6a1fb0, 0x4a4fd0, 0x1c5077,
			0x36a502, 0x704c32, 0x1d5f64, 0x2a04ff, 0x212d77, 0x784408, 0x498afb, 0x050dc5),
		servers: palette(0x9467e6, 0x9b7d63, 0x218f94, 0x028b0a, 0x79336f, 0x0a478e,
			0x444800, 0x3a4548, 0xe040c0, 0x125131, 0x2135a7, 0x0e2af6),
	}
}

func rgb(hex uint32) canvas.Colour { return rgba(hex, 0xff) }

func rgba(hex uint32, alpha uint8) canvas.Colour {
	return canvas.Colour{R: uint8(hex >> 16), G: uint8(hex >> 8), B: uint8(hex), A: alpha}
}

func palette(hexes ...uint32) []canvas.Colour {
	colours := make([]canvas.Colour, len(hexes))
	for i, hex := range hexes {
		colours[i] = rgb(hex)
	}
	return colours
}

var dark, light = Dark(), Light()

// Named returns the light theme for its name, and the dark one for any other. Do not alter it.
func Named(name string) *Theme {
	if name == light.Name {
		return light
	}
	return dark
}
