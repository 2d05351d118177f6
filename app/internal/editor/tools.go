package editor

import (
	"slices"

	"github.com/throngsim/throng/app/internal/ui"
	"github.com/throngsim/throng/floorplan"
	"github.com/throngsim/throng/internal/sim/world"
)

// A Tool is what the pointer does.
type Tool int

// The tools, in the order of the toolbar.
const (
	Select Tool = iota
	Room
	RoundRoom
	PolygonRoom
	Floor
	Wall
	Glass
	Door
	Obstacle
	Pillar
	Erase
	Viewpoint
	Start
	HotPoint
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
	Select:      {"Select", "v", ui.IconSelect, "Click a shape, or drag a box round several. Shift adds to the selection.", useSelect},
	Room:        {"Room", "r", ui.IconRoom, "Drag out a room with walls, or click two opposite corners.", useRoom},
	RoundRoom:   {"Round room", "u", ui.IconRound, "Drag out a round room from its centre. Stop at a wall to share it.", useRoundRoom},
	PolygonRoom: {"Polygon room", "a", ui.IconPolygon, "Click the corners of a room with walls.", usePath},
	Floor:       {"Floor", "g", ui.IconFloor, "Click the corners of a floor with no walls, or drag out a rectangle.", usePath},
	Wall:        {"Wall", "w", ui.IconWall, "Click along a wall, or drag out a straight one.", usePath},
	Glass:       {"Glass", "l", ui.IconGlass, "Click along a pane, or drag out a case. Glass over a wall makes a window.", usePath},
	Door:        {"Door", "d", ui.IconDoor, "Click a wall to cut a door, or drag along it to choose the width.", useDoor},
	Obstacle:    {"Obstacle", "o", ui.IconObstacle, "Click the corners of an obstacle, or drag out a rectangle.", usePath},
	Pillar:      {"Pillar", "p", ui.IconPillar, "Click to stand a pillar, or drag from its middle to size it.", usePillar},
	Erase:       {"Erase", "e", ui.IconErase, "Click or sweep over doors, walls and obstacles. A room goes by its wall.", useErase},
	Viewpoint:   {"Viewpoint", "i", ui.IconStar, "Click the floor where the client stands.", useViewpoint},
	Start:       {"Start area", "c", ui.IconCrowd, "Drag out the area where the group starts. A click clears it.", useStart},
	HotPoint:    {"Hot point", "b", ui.IconDiamond, "Click to place a point that groups can head for. Click one to remove it.", useHotPoint},
	Home:        {"Home", "h", ui.IconHome, "Click a tinted region to move the crowd there.", useHome},
	Measure:     {"Measure", "m", ui.IconRuler, "Mark both ends of a distance. Over a picture, this sets its scale.", useMeasure},
}

// Info describes the tool.
func (t Tool) Info() ToolInfo { return tools[t] }

// Tool returns the tool in hand.
func (e *Editor) Tool() Tool { return e.tool }

// Use takes up a tool. The selection lasts only into Select, so that what was just drawn can be adjusted.
func (e *Editor) Use(t Tool) {
	if t != Select {
		e.choose(nil)
	}
	e.dropPending()
	e.tool = t
}

// Hint says in one line what the user can do next.
func (e *Editor) Hint() string {
	_, isPath := pathShapes[e.tool]
	shape, lone := e.Selected()
	switch {
	case e.typed != "":
		return "Enter uses what you typed. The pointer gives the direction."
	case len(e.points) > 0 && isPath && !e.gesture.Dragging:
		return "Click on, or type a length. Enter finishes; Backspace takes a point back."
	case len(e.points) > 0 && e.tool == Room:
		return "Type a size, such as 8x5. Ctrl suspends snapping; Escape cancels."
	case len(e.points) > 0 && e.tool == RoundRoom:
		return "Type a diameter, if you like. Ctrl suspends snapping; Escape cancels."
	case e.draft != nil && e.grip.kind == onKnob && e.Snap:
		return "It turns in steps of 15°, or freely with Ctrl. Escape cancels."
	case e.draft != nil && e.grip.kind == onShape:
		return "Alt leaves a copy behind. Ctrl suspends snapping; Escape cancels."
	case len(e.points) > 0 || e.draft != nil:
		return "Hold Ctrl to suspend snapping. Escape cancels."
	case e.tool == Pillar && lone:
		return "Stand a second pillar, and Ctrl+D carries on the row."
	case e.tool == HotPoint && len(e.now.HotPoints) > 0 && !slices.ContainsFunc(e.now.Groups, world.Group.SeeksHotPoints):
		return "No group heads for hot points yet. Choose that as a group's Movement."
	case e.tool != Select:
	case e.corner != nil:
		return "Drag the corner or nudge it with the arrows. Delete removes it."
	case lone && !isRound(shape) && shape.Kind != floorplan.Door:
		return "Drag to move, resize or turn. Double-click to add or remove a corner."
	case len(e.selected) > 0:
		return "Drag to move, resize or turn. Ctrl+D duplicates, and repeats the last move."
	}
	return tools[e.tool].hint
}

// Cursor returns the pointer's shape over the map.
func (e *Editor) Cursor() ui.Cursor {
	switch {
	case e.tool != Select:
		return ui.Crosshair
	case e.grip.kind == onKnob:
		return ui.Hand
	case e.grip.kind > onFloor:
		return ui.Move
	}
	return ui.Arrow
}
