// Package dxf reads the model space of a DXF drawing in text form as a plan. Start at [Read].
package dxf

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/throngsim/throng/floorplan/planfile/internal/drawing"
)

// maxPoints bounds the points of all layers, before and after blocks are placed.
const maxPoints = 4_000_000

var errTooManyPoints = fmt.Errorf("the drawing has more than the limit of %d points", maxPoints)

// Settings say which layers are walls and which are floor.
type Settings struct {
	// Scale is what the caller will multiply lengths by, or 0.
	Scale         float64
	Walls, Floors []string
	Overrides     drawing.Overrides
}

// metresIn gives the length of each unit by its number in $INSUNITS.
var metresIn = map[int]float64{1: 0.0254, 2: 0.3048, 3: 1609.344, 4: 0.001, 5: 0.01, 6: 1, 7: 1000, 10: 0.9144, 14: 0.1, 21: 1200.0 / 3937}

// A part is one entity, as it lies in the plan.
type part struct {
	lines          []drawing.Line
	layerName      string
	filled         bool
	dashed, hidden bool
	inDoor         bool // it belongs to a block that is named as a door
	role           drawing.Role
	use            use
	pickedAlone    bool
}

// A use is what a layer's name says that it holds.
type use uint8

const (
	unknown use = iota
	annotation
	walls
	solids // closed outlines that are not walked in
	floors
	windows
	openings // doors, or doors and windows together
)

func anyWord(words string) *regexp.Regexp { return regexp.MustCompile(" (" + words + ") ") }

var (
	doorName = anyWord("doors?|tür(en)?|tuer(en)?|portes?|puertas?")
	// layerNames is in order of precedence.
	layerNames = []struct {
		use  use
		name *regexp.Regexp
	}{
		{annotation, anyWord("notes?|anno|annotations?|(ann)?texts?|dims?|dimensions?|defpoints|iden|labels?|grids?|axes|axis|title|stem|footer|footings?|fndn|foundations?|demo|above|below|ceiling|roof|furn|furniture|jps (exits|distributions|parameters|waypoints)")},
		{windows, anyWord("windows?|glaz|glazing|glass|fenster")},
		{openings, doorName},
		{openings, anyWord("openings?")},
		{solids, anyWord("obstacles?|cols|columns?|pillars?")},
		{walls, anyWord("walls?|partitions?|wand|wände|waende|murs?|muros?|paredes")},
		{floors, regexp.MustCompile(" walkable(areas?)? |^ floors? $")},
	}
)

// ownName leaves out the prefix that a bound or attached drawing gives its names.
func ownName(name string) string { return name[strings.LastIndexAny(name, "$|")+1:] }

func useOf(layer string) use {
	words := drawing.Words(ownName(layer))
	for _, named := range layerNames {
		if named.name.MatchString(words) {
			return named.use
		}
	}
	return unknown
}

// A reader holds what one call of [Read] has learnt of a drawing.
type reader struct {
	drawing.Drawing
	drawing.Work
	Settings
	parts []part
	// metres is the length of the drawing's unit, or 0 if it states none.
	metres float64
}

// Read reads a drawing in metres, with y up.
func Read(ctx context.Context, data []byte, s Settings) (drawing.Drawing, error) {
	r := reader{Work: drawing.Work{Ctx: ctx}, Settings: s}
	r.Unit, r.Plan.YUp = "m", true
	err := r.read(data)
	// It is read at its final size, so that hollows and their walls are rounded alike when they are meshed.
	back := 1 / cmp.Or(s.Scale, 1)
	r.Plan = r.Plan.Scaled(back)
	for _, part := range r.Parts {
		for _, path := range part.Paths {
			drawing.Scaling(back, back).Move(path)
		}
	}
	return r.Drawing, err
}

func (r *reader) read(data []byte) error {
	text, err := decode(data)
	if err != nil {
		return err
	}
	d := &document{Drawing: &r.Drawing, layers: map[string]layerStyle{}, dashed: map[string]bool{}, blocks: map[string]*block{}}
	if err := eachRecord(r.Ctx, text, d.add); err != nil {
		return err
	}
	r.metres = metresIn[d.units]
	p := placer{document: d, work: &r.Work}
	unit := cmp.Or(r.metres, 1) * cmp.Or(r.Scale, 1)
	if err := p.place(&d.model, setting{transform: drawing.Scaling(unit, unit), layer: "0"}); err != nil {
		return err
	}
	r.parts = p.parts
	if len(r.parts) == 0 {
		return errors.New("the drawing's model space has no lines")
	}
	if err := r.choose(); err != nil {
		return err
	}
	return r.paint()
}

// choose gives each part its role, by its layer.
func (r *reader) choose() error {
	layerOf := r.listLayers()
	for _, name := range slices.Concat(r.Walls, r.Floors) {
		if !slices.ContainsFunc(r.Layers, func(l drawing.Layer) bool { return isAmong([]string{name}, l.Name) }) {
			return fmt.Errorf("no layer is named %.40q; the layers are %s", name, r.LayerNames())
		}
	}
	uses := make([]use, len(r.Layers))
	for i, l := range r.Layers {
		uses[i] = useOf(l.Name)
	}
	guessing := len(r.Walls)+len(r.Floors) == 0 && !slices.ContainsFunc(uses, func(u use) bool { return u == walls || u == floors })
	if guessing && len(r.Layers) > 1 {
		r.Warn("no layer is named like walls, so all but those of notes and doors are taken; choose with walls among %s", r.LayerNames())
	}
	for i := range r.parts {
		p := &r.parts[i]
		l := &r.Layers[layerOf[i]]
		p.use = uses[layerOf[i]]
		p.role = r.roleOf(p, guessing)
		if given, ok := r.Overrides.Role(drawing.PartName(i), l.Name, ownName(l.Name)); ok {
			p.role = given
			if p.use == openings {
				p.use = unknown // so that it is not glazed
			}
		}
		_, p.pickedAlone = r.Overrides.Role(drawing.PartName(i))
		l.Wall = l.Wall || p.role == drawing.Wall && !p.pickedAlone
		l.Floor = l.Floor || p.role == drawing.Floor && !p.pickedAlone
		listed := drawing.Part{Name: drawing.PartName(i), Layer: l.Name, Role: p.role}
		for _, line := range p.lines {
			listed.Paths = append(listed.Paths, line.Path())
		}
		r.Parts = append(r.Parts, listed)
	}
	return r.Overrides.Check(&r.Drawing)
}

func isAmong(names []string, layer string) bool {
	return drawing.Named(names, layer) || drawing.Named(names, ownName(layer))
}

// listLayers returns the index of each part's layer.
func (r *reader) listLayers() (layerOf []int) {
	index := map[string]int{}
	for _, p := range r.parts {
		i, listed := index[strings.ToUpper(p.layerName)]
		if !listed {
			i = len(r.Layers)
			index[strings.ToUpper(p.layerName)] = i
			r.Layers = append(r.Layers, drawing.Layer{Name: p.layerName, Kind: "layer"})
		}
		r.Layers[i].Count++
		layerOf = append(layerOf, i)
	}
	return layerOf
}

func (r *reader) roleOf(p *part, guessing bool) drawing.Role {
	if p.inDoor && p.use != windows {
		p.use = openings
	}
	switch {
	case isAmong(r.Floors, p.layerName):
		return drawing.Floor
	case isAmong(r.Walls, p.layerName) && !p.inDoor:
		return drawing.Wall
	case p.use == floors && len(r.Floors) == 0 && !p.hidden:
		return drawing.Floor
	case len(r.Walls) > 0:
		p.use = unknown // so that its doors and windows close nothing
	case p.use != walls && p.use != solids && p.use != windows && (p.use != unknown || !guessing):
	case p.hidden:
		r.Warn("skipped layer %.40q, which is frozen or off", p.layerName)
	case p.dashed:
		r.Warn("skipped a dashed line on layer %.40q", p.layerName)
	case p.filled && p.use == unknown:
		r.Warn("skipped a hatch on layer %.40q", p.layerName)
	default:
		return drawing.Wall
	}
	return drawing.Nothing
}
