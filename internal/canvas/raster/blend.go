package raster

import (
	"encoding/binary"

	"github.com/throngsim/throng/internal/canvas"
)

// A pixel's four channels are spread over the 16-bit lanes of a uint64, so that one multiplication
// scales them all. Weights run from 0 to full.
const (
	lanes     = 0x00ff_00ff_00ff_00ff
	halfLanes = 0x0080_0080_0080_0080
	full      = 256
)

func load(pixel []byte) uint64 {
	p := uint64(binary.LittleEndian.Uint32(pixel))
	return (p | p<<24) & lanes
}

func store(pixel []byte, spread uint64) {
	binary.LittleEndian.PutUint32(pixel, uint32(spread|spread>>24))
}

// mix goes from a towards b by weight.
func mix(a, b, weight uint64) uint64 {
	return (a*(full-weight) + b*weight + halfLanes) >> 8 & lanes
}

// over lays a premultiplied pixel on another.
func over(pixel []byte, spread uint64) {
	switch alpha := spread >> 48; alpha {
	case 0:
	case 0xff:
		store(pixel, spread)
	default:
		store(pixel, spread+load(pixel)*(full-alpha)>>8&lanes)
	}
}

// An ink is an opaque colour and the weight with which it is laid on.
type ink struct{ colour, opacity uint64 }

func inkOf(c canvas.Colour) ink {
	return ink{load([]byte{c.R, c.G, c.B, 0xff}), uint64(c.A) + uint64(c.A>>7)}
}

func (k ink) premultiplied() uint64 { return mix(0, k.colour, k.opacity) }

func (k ink) weight(coverage float32) uint64 {
	return uint64(int32(coverage*float32(int32(k.opacity)) + 0.5))
}

func (k ink) blend(pixel []byte, weight uint64) { store(pixel, mix(load(pixel), k.colour, weight)) }

// span paints a run of pixels with one coverage.
func (k ink) span(row []byte, coverage float32) {
	switch weight := k.weight(coverage); weight {
	case 0:
	case full:
		set(row, k.colour)
	default:
		for ; len(row) >= 4; row = row[4:] {
			k.blend(row, weight)
		}
	}
}

// set overwrites a run of pixels.
func set(row []byte, spread uint64) {
	if len(row) == 0 {
		return
	}
	store(row, spread)
	for done := 4; done < len(row); done *= 2 {
		copy(row[done:], row[:done])
	}
}
