package mesher

import (
	"math/bits"
	"slices"

	"github.com/throngsim/throng/floorplan/internal/cdt"
)

// painter tours the faces between constraints, keeping track of the layers that
// cover the face it is in. Its cost does not grow with the depth of the stack.
type painter struct {
	*cdt.Triangulation
	edges  []edge
	rings  []ring
	layers []Layer

	winding  []int32 // by ring
	inside   []int32 // by layer: 1 within the outline, less 1 for each hole we are in
	covering [Line]layerSet
	panes    layerSet // the covering solids that are glass

	floor, glass, seen []bool  // by triangle
	exits              []int32 // the constraints around each face on the way here
	stack              []int32
	ending             []int32
}

// paint returns which triangles are floor and which are glass, and fills in the edges' fields.
func paint(t *cdt.Triangulation, edges []edge, rings []ring, layers []Layer) (floor, glass []bool) {
	p := painter{
		Triangulation: t, edges: edges, rings: rings, layers: layers,
		winding: make([]int32, len(rings)), inside: make([]int32, len(layers)),
		floor: make([]bool, len(t.Corner)/3), glass: make([]bool, len(t.Corner)/3), seen: make([]bool, len(t.Corner)/3),
		panes: newLayerSet(len(layers)),
	}
	for i := range p.covering {
		p.covering[i] = newLayerSet(len(layers))
	}
	p.visit(int32(slices.Index(t.Twin, -1) / 3))
	return p.floor, p.glass
}

// visit paints the face that holds a triangle, and every unseen face beyond it.
func (p *painter) visit(triangle int32) {
	all := int32(len(p.layers))
	floor := p.covering[Floor].below(all)
	solid := p.covering[Solid].below(all)
	opening := p.covering[Opening].below(all)
	walkable := floor >= 0 && max(floor, opening) > solid
	glass := solid > max(floor, opening) && p.layers[solid].Glass

	base := len(p.exits)
	p.fill(triangle, walkable, glass)
	for _, e := range p.exits[base:] {
		tag := p.Tag[e]
		if edge := &p.edges[tag/2]; walkable || glass {
			edge.floor[tag%2] = walkable
			edge.glass[tag%2] = glass
			p.findWall(edge, tag)
		}
		if beyond := p.Twin[e] / 3; !p.seen[beyond] {
			p.cross(tag)
			p.visit(beyond)
			p.cross(tag ^ 1)
		}
	}
	p.exits = p.exits[:base]
}

func (p *painter) fill(triangle int32, walkable, glass bool) {
	p.seen[triangle] = true
	for p.stack = append(p.stack, triangle); len(p.stack) > 0; {
		triangle, p.stack = p.stack[len(p.stack)-1], p.stack[:len(p.stack)-1]
		p.floor[triangle] = walkable
		p.glass[triangle] = glass
		for e := 3 * triangle; e < 3*triangle+3; e++ {
			if twin := p.Twin[e]; p.Tag[e] != cdt.Free {
				p.exits = append(p.exits, e)
			} else if twin >= 0 && !p.seen[twin/3] {
				p.seen[twin/3] = true
				p.stack = append(p.stack, twin/3)
			}
		}
	}
}

// cross steps over a tagged half-edge, from its left to its right.
func (p *painter) cross(tag int32) {
	pieces := p.edges[tag/2].pieces
	for _, piece := range pieces {
		r := p.rings[piece.Owner]
		paint := p.layers[r.layer].Paint
		if paint == Line {
			continue
		}
		before := p.winding[piece.Owner]
		if (piece.From == pieces[0].From) == (tag%2 == 0) {
			p.winding[piece.Owner]--
		} else {
			p.winding[piece.Owner]++
		}
		switch entered, left := before == 0, p.winding[piece.Owner] == 0; {
		case !entered && !left:
		case entered != r.hole:
			p.inside[r.layer]++
		default:
			p.inside[r.layer]--
		}
		p.covering[paint].put(r.layer, p.inside[r.layer] == 1)
		if paint == Solid && p.layers[r.layer].Glass {
			p.panes.put(r.layer, p.inside[r.layer] == 1)
		}
	}
}

// findWall notes whether the last wall drawn on a tagged half-edge still stands, and blocks sight.
func (p *painter) findWall(e *edge, tag int32) {
	wall := int32(-1)
	for _, piece := range e.pieces {
		if layer := p.rings[piece.Owner].layer; p.layers[layer].Walled {
			wall = max(wall, layer)
		}
	}
	e.walled = wall >= 0 && !p.spans(p.covering[Floor], tag, wall) && !p.spans(p.covering[Opening], tag, wall)
	e.opaque = e.walled && !p.layers[wall].Glass && !p.spans(p.panes, tag, wall)
}

// spans reports whether a layer of the set, later than the wall's, covers both sides of a tagged half-edge.
func (p *painter) spans(set layerSet, tag, wall int32) bool {
	top := set.below(int32(len(p.layers)))
	if top <= wall {
		return false
	}
	pieces := p.edges[tag/2].pieces
	p.cross(tag)
	p.ending = p.ending[:0]
	for _, piece := range pieces {
		if layer := p.rings[piece.Owner].layer; p.inside[layer] != 1 {
			p.ending = append(p.ending, layer)
		}
	}
	p.cross(tag ^ 1)
	slices.Sort(p.ending)
	for ; top > wall; top = set.below(top) {
		if _, ends := slices.BinarySearch(p.ending, top); !ends {
			return true
		}
	}
	return false
}

// layerSet is a bit for each layer, and a bit for each word of those that is not zero.
type layerSet struct{ words, summary []uint64 }

func newLayerSet(layers int) layerSet {
	return layerSet{make([]uint64, layers/64+1), make([]uint64, layers/64/64+1)}
}

func (s layerSet) put(layer int32, member bool) {
	w := layer / 64
	s.words[w] &^= 1 << (layer % 64)
	if member {
		s.words[w] |= 1 << (layer % 64)
	}
	s.summary[w/64] &^= 1 << (w % 64)
	if s.words[w] != 0 {
		s.summary[w/64] |= 1 << (w % 64)
	}
}

// below returns the greatest member less than layer, or -1.
func (s layerSet) below(layer int32) int32 {
	highest := func(index int32, word uint64) int32 { return 64*index + int32(bits.Len64(word)) - 1 }
	w := layer / 64
	if word := s.words[w] & (1<<(layer%64) - 1); word != 0 {
		return highest(w, word)
	}
	mask := uint64(1)<<(w%64) - 1
	for i := w / 64; i >= 0; i, mask = i-1, ^uint64(0) {
		if used := s.summary[i] & mask; used != 0 {
			w = highest(i, used)
			return highest(w, s.words[w])
		}
	}
	return -1
}
