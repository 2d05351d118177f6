package wire

import "math/bits"

// A bitWriter appends bits to bytes, the highest first.
type bitWriter struct {
	bytes []byte
	n     int
}

func (w *bitWriter) write(value uint64, width int) {
	for i := width - 1; i >= 0; i-- {
		if w.n%8 == 0 {
			w.bytes = append(w.bytes, 0)
		}
		w.bytes[w.n/8] |= byte(value>>i&1) << (7 - w.n%8)
		w.n++
	}
}

// A bitReader reads what a bitWriter wrote. Past the end it reads ones, which end any number.
type bitReader struct {
	bytes []byte
	n     int
}

func (r *bitReader) read(width int) (value uint64) {
	for range width {
		bit := byte(1)
		if r.n/8 < len(r.bytes) {
			bit = r.bytes[r.n/8] >> (7 - r.n%8) & 1
		}
		value = value<<1 | uint64(bit)
		r.n++
	}
	return value
}

func (r *bitReader) overran() bool { return r.n > 8*len(r.bytes) }

// Numbers are in the exponential Golomb code of some order: those below 2^order take order + 1 bits,
// and each doubling beyond takes two more.

func numberBits(n uint64, order int) int { return 2*bits.Len64(n+1<<order) - order - 1 }

func (w *bitWriter) number(n uint64, order int) {
	width := bits.Len64(n + 1<<order)
	w.write(0, width-order-1)
	w.write(n+1<<order, width)
}

func (r *bitReader) number(order int) uint64 {
	width := order
	for r.read(1) == 0 {
		width++
	}
	return 1<<width + r.read(width) - 1<<order
}

// fold numbers the integers 0, -1, 1, -2 and so on, and unfold undoes that.
func fold(n int64) uint64   { return uint64(n<<1 ^ n>>63) }
func unfold(n uint64) int64 { return int64(n>>1) ^ -int64(n&1) }
