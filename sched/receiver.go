package sched

import (
	"encoding/binary"
	"errors"
	"slices"
)

const (
	usualWindow = 64
	newestBytes = 4
)

// A Receiver is the client's end of a [Connection]: it notes which packets have arrived, and writes
// the acknowledgements. The zero value is ready, and one goroutine uses it at a time.
//
// An acknowledgement is the newest sequence number, in four bytes with the lowest first, and then a
// bit for that packet and each earlier one in the window, the lowest bit first. So a lost
// acknowledgement is made good by the next.
type Receiver struct {
	// Window is how many packets an acknowledgement covers, or 0 for 64. It should be several times
	// the packets that arrive between two acknowledgements.
	Window int

	newest uint32
	ring   []uint32 // the sequence number that last arrived at each place; its length is a power of two
}

// after reports whether one sequence number is later than another, though they may wrap.
func after(a, b uint32) bool { return int32(a-b) > 0 }

func (r *Receiver) window() int {
	if r.Window <= 0 {
		return usualWindow
	}
	return r.Window
}

func (r *Receiver) place(seq uint32) *uint32 { return &r.ring[seq&uint32(len(r.ring)-1)] }

// Receive notes a packet. Packets can overtake, so the caller should drop an update if its
// packet is earlier than the last that it applied for that entity.
func (r *Receiver) Receive(seq uint32) {
	for len(r.ring) < r.window() {
		r.ring = append(r.ring, r.ring...) // each number is then at both places that it could have
		r.ring = reach(r.ring, 0)
	}
	if r.newest == 0 || after(seq, r.newest) {
		r.newest = seq
	}
	if r.newest-seq < uint32(len(r.ring)) {
		*r.place(seq) = seq
	}
}

// AppendAck appends an acknowledgement for [Connection.Acknowledge]. Send one in every tick, whether
// or not anything has arrived: that is how the server learns of a loss.
func (r *Receiver) AppendAck(message []byte) []byte {
	message = binary.LittleEndian.AppendUint32(message, r.newest)
	start, size := len(message), (r.window()+7)/8
	message = slices.Grow(message, size)[:start+size]
	clear(message[start:])
	for i := range min(r.window(), len(r.ring)) {
		if seq := r.newest - uint32(i); seq != 0 && *r.place(seq) == seq {
			message[start+i/8] |= 1 << (i % 8)
		}
	}
	return message
}

// An ack is an acknowledgement as the server reads it.
type ack struct {
	newest uint32
	bits   []byte
}

func readAck(message []byte) (ack, error) {
	if len(message) <= newestBytes {
		return ack{}, errors.New("sched: an acknowledgement is cut short")
	}
	return ack{binary.LittleEndian.Uint32(message), message[newestBytes:]}, nil
}

func (a ack) has(seq uint32) bool {
	back := a.newest - seq
	return a.newest != 0 && int(back/8) < len(a.bits) && a.bits[back/8]&(1<<(back%8)) != 0
}
