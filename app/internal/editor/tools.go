package editor

import (
	"slices"

	"github.com/throngsim/throng/app/internal/ui"
)

// A Tool is what the pointer does.
type Tool int

// The tools, in the order of the toolbar.
const (
	Select Tool = iota
	Room
	Floor
	Wall
	Door
	Obstacle
	Pillar
	Erase
	Viewpoint
	Start
	Home
	Measure
	ToolCount
)

// ToolInfo describes a tool to the user.
type ToolInfo struct {
	Name string
	Key  ui.Key
	Icon ui.Icon

	hint string
	use  func(*Editor)
}

var tools = [ToolCount]ToolInfo{
	Select:    {"Select", "v", ui.IconSelect, "Click a shape, or drag a box round several. Shift adds to the selection.", (*Editor).useSelect},
	Room:      {"Room", "r", ui.IconRoom, "Drag out a room with walls, or click two opposite corners.", (*Editor).useRoom},
	Floor:     {"Floor", "g", ui.IconFloor, "Click the corners of a floor with no walls, or drag out a rectangle.", (*Editor).usePath},
	Wall:      {"Wall", "w", ui.IconWall, "Click along a wall, or drag out a straight one.", (*Editor).usePath},
	Door:      {"Door", "d", ui.IconDoor, "Click a wall to cut a door, or drag along it to choose the width.", (*Editor).useDoor},
	Obstacle:  {"Obstacle", "o", ui.IconObstacle, "Click the corners of an obstacle, or drag out a rectangle.", (*Editor).usePath},
	Pillar:    {"Pillar", "p", ui.IconPillar, "Click to stand a pillar, or drag from its middle to size it.", (*Editor).usePillar},
	Erase:     {"Erase", "e", ui.IconErase, "Click or sweep over doors, walls and obstacles. A room goes by its wall.", (*Editor).useErase},
	Viewpoint: {"Viewpoint", "i", ui.IconStar, "Click the floor where the client stands.", (*Editor).useViewpoint},
	Start:     {"Start area", "c", ui.IconCrowd, "Drag out the area where the group starts. A click clears it.", (*Editor).useStart},
	Home:      {"Home", "h", ui.IconHome, "Click a tinted region to move the crowd there.", (*Editor).useHome},
	Measure:   {"Measure", "m", ui.IconRuler, "Mark both ends of a distance. Over a picture, this sets its scale.", (*Editor).useMeasure},
}

// Info describes the tool.
func (t Tool) Info() ToolInfo { return tools[t] }

// Tool returns the tool in hand.
func (e *Editor) Tool() Tool { return e.tool }

// Use takes up a tool.
func (e *Editor) Use(t Tool) {
	e.deselect()
	e.tool = t
}

// Hint says in one line what the user can do next.
func (e *Editor) Hint() string {
	switch {
	case len(e.points) > 0 && slices.Contains([]Tool{Floor, Wall, Obstacle}, e.tool) && !e.gesture.Dragging:
		return "Double-click or Enter finishes. Backspace takes a point back; Escape cancels."
	case len(e.points) > 0 || e.draft != nil:
		return "Hold Ctrl to suspend snapping. Escape cancels."
	case e.corner != nil:
		return "Drag the corner or nudge it with the arrows. Delete removes it."
	case len(e.selected) == 1:
		return "Drag the shape or a corner. Drag a dot to add a corner; double-click a corner to remove it."
	case len(e.selected) > 1:
		return "Drag to move, or nudge with the arrows. Ctrl+D duplicates; Delete removes."
	}
	return tools[e.tool].hint
}

// Cursor returns the pointer's shape over the map.
func (e *Editor) Cursor() ui.Cursor {
	switch {
	case e.tool != Select:
		return ui.Crosshair
	case e.grip.kind > onFloor:
		return ui.Move
	}
	return ui.Arrow
}
