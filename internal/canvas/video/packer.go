package video

import "slices"

const (
	maxCodeBits = 12
	maxCodes    = 1 << maxCodeBits
	// unseen is a difference too small to be worth drawing a pixel again for.
	unseen = 2 * levelDistance
)

// A packer is GIF's LZW compression, made lossy: it lengthens a known string with any palette entry
// that is close enough to the next pixel, where exact LZW would have to start a new one. With
// compress/lzw, which is exact, a clip is twice as large (BenchmarkGIFSize). It belongs to one gif.
type packer struct {
	palette *palette
	nodes   [maxCodes]node
	next    uint16 // the first unused code
	current uint16 // the string matched so far
	matched bool

	bytes       []byte
	pending     uint32
	pendingBits int
	codeBits    int
}

// A node is a string: a shorter one and one more entry. Links are codes; zero is none.
type node struct {
	entry          uint8
	child, sibling uint16
}

// A wanted pixel should get a colour, or one no more than slack further off than the best on offer.
type wanted struct {
	colour, shown rgb
	slack         int32
}

func (p *packer) clearCode() uint16 { return 1 << p.palette.bits() }

func (p *packer) start(colours *palette) {
	p.palette = colours
	p.bytes = p.bytes[:0]
	p.matched = false
	p.pending = 0
	p.pendingBits = 0
	p.codeBits = colours.bits() + 1
	p.restart()
}

func (p *packer) restart() {
	p.emit(p.clearCode())
	clear(p.nodes[:p.clearCode()])
	p.next, p.codeBits = p.clearCode()+2, p.palette.bits()+1
}

// add packs the next pixel, and returns the colour that a viewer will show there.
func (p *packer) add(w wanted) rgb {
	entry, miss := p.best(w)
	if p.matched {
		if longer := p.lengthen(w, entry, miss+w.slack); longer != 0 {
			p.current = longer
			return p.result(w, p.nodes[longer].entry)
		}
		p.emit(p.current)
		p.learn(entry)
	}
	p.current, p.matched = uint16(entry), true
	return p.result(w, entry)
}

// best returns the entry to use if the choice is free, and how far off it is.
func (p *packer) best(w wanted) (entry uint8, miss int32) {
	if w.colour == w.shown {
		return transparent, 0
	}
	entry = p.palette.nearest(w.colour)
	miss = distance(w.colour, p.palette.colours[entry])
	if left := distance(w.colour, w.shown); w.shown != 0 && left <= miss+unseen {
		return transparent, left
	}
	return entry, miss
}

func (p *packer) result(w wanted, entry uint8) rgb {
	if entry == transparent {
		return w.shown
	}
	return p.palette.colours[entry]
}

// lengthen returns the known string, one longer than the current one, that best shows the pixel within a limit.
func (p *packer) lengthen(w wanted, best uint8, limit int32) (found uint16) {
	for code := p.nodes[p.current].child; code != 0; code = p.nodes[code].sibling {
		entry := p.nodes[code].entry
		if entry == best {
			return code
		}
		if colour := p.result(w, entry); colour != 0 {
			if miss := distance(w.colour, colour); miss <= limit {
				found, limit = code, miss
			}
		}
	}
	return found
}

// learn gives a code to the current string and one more entry, as the viewer will.
func (p *packer) learn(entry uint8) {
	if p.next == maxCodes-1 {
		p.restart()
		return
	}
	p.nodes[p.next] = node{entry: entry, sibling: p.nodes[p.current].child}
	p.nodes[p.current].child = p.next
	if p.next == 1<<p.codeBits {
		p.codeBits++
	}
	p.next++
}

func (p *packer) emit(code uint16) {
	p.pending |= uint32(code) << p.pendingBits
	for p.pendingBits += p.codeBits; p.pendingBits >= 8; p.pendingBits -= 8 {
		p.bytes = append(p.bytes, byte(p.pending))
		p.pending >>= 8
	}
}

// finish appends the image's data to a file, in GIF's blocks.
func (p *packer) finish(file []byte) []byte {
	p.emit(p.current)
	p.learn(transparent) // the viewer does so too, which may widen the last code
	p.emit(p.clearCode() + 1)
	if p.pendingBits > 0 {
		p.bytes = append(p.bytes, byte(p.pending))
	}
	file = append(file, byte(p.palette.bits()))
	for block := range slices.Chunk(p.bytes, 0xff) {
		file = append(append(file, byte(len(block))), block...)
	}
	return append(file, 0)
}
