package video

import (
	"math"
	"math/bits"
)

// An rgb is a colour with red in its lowest byte. Zero is no colour at all: a pixel never drawn.
type rgb uint32

const opaque rgb = 0xff << 24

// levelDistance is the distance between two greys one level apart.
const levelDistance = 9

// distance is a squared difference, weighted roughly as the eye does.
func distance(a, b rgb) int32 {
	red := int32(a&0xff) - int32(b&0xff)
	green := int32(a>>8&0xff) - int32(b>>8&0xff)
	blue := int32(a>>16&0xff) - int32(b>>16&0xff)
	return 3*red*red + 4*green*green + 2*blue*blue
}

// transparent is the index of the palette's entry that leaves a pixel as it was.
const transparent = 0

// A palette is chosen from the colours counted since the last choice. Every entry is a colour that
// really occurs, so flat areas come out exactly and need no dithering.
type palette struct {
	colours [256]rgb
	size    int

	cells  []cell
	cellOf [1 << 18]int32 // by the top six bits of each channel: one more than an index of cells, or zero
	chosen bool
}

// A cell gathers colours that are all but the same.
type cell struct {
	colour       rgb // the one in the majority, if any is
	lead, pixels int32
	weight       float32
	entry        uint8 // the nearest in the palette
	miss         int32 // its distance
}

func cellKey(c rgb) rgb { return c>>2&0x3f | c>>4&0xfc0 | c>>6&0x3f000 }

func (p *palette) count(c rgb) {
	if p.chosen {
		p.reset()
	}
	slot := &p.cellOf[cellKey(c)]
	if *slot == 0 {
		p.cells = append(p.cells, cell{})
		*slot = int32(len(p.cells))
	}
	home := &p.cells[*slot-1]
	switch home.pixels++; { // Boyer and Moore's majority vote
	case home.colour == c:
		home.lead++
	case home.lead == 0:
		home.colour, home.lead = c, 1
	default:
		home.lead--
	}
}

func (p *palette) reset() {
	for _, old := range p.cells {
		p.cellOf[cellKey(old.colour)] = 0
	}
	p.cells, p.chosen = p.cells[:0], false
}

// choose repeatedly takes the colour that the entries so far serve worst, given how common it is.
func (p *palette) choose() {
	if p.chosen {
		p.reset()
	}
	p.colours = [256]rgb{}
	p.size = transparent + 1
	p.chosen = true
	for i := range p.cells {
		p.cells[i].weight, p.cells[i].miss = float32(math.Sqrt(float64(p.cells[i].pixels))), math.MaxInt32
	}
	for worst := 0; worst >= 0 && len(p.cells) > 0 && p.size < len(p.colours); p.size++ {
		entry, need := p.cells[worst].colour, float32(0)
		p.colours[p.size], worst = entry, -1
		for i := range p.cells {
			c := &p.cells[i]
			if d := distance(c.colour, entry); d < c.miss {
				c.entry, c.miss = uint8(p.size), d
			}
			if n := c.weight * float32(c.miss); n > need {
				worst, need = i, n
			}
		}
	}
}

// nearest returns the entry for a colour that was counted.
func (p *palette) nearest(c rgb) uint8 { return p.cells[p.cellOf[cellKey(c)]-1].entry }

// bits returns the width of an index, which GIF wants to be at least 2.
func (p *palette) bits() int { return max(bits.Len(uint(p.size-1)), 2) }
