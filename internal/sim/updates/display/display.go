// Package display is the client's side: it receives updates, and says where each slot is shown.
package display

import (
	"github.com/throngsim/throng/internal/flat"
	"github.com/throngsim/throng/internal/sim/updates/wire"
)

// A Display is what one client holds under one scheduler. Its lane writes it from one goroutine;
// the meter then reads it from several.
type Display struct {
	// Newest is the latest update of each slot. It is for reading only.
	Newest []wire.Update
}

// Reset starts a slot afresh.
func (d *Display) Reset(slot int, first wire.Update) {
	d.Newest = flat.Lengthen(d.Newest, slot+1)
	d.Newest[slot] = first
}

// Receive takes an update, and reports whether it was news: a late one never replaces a newer.
func (d *Display) Receive(slot int, u *wire.Update) bool { return d.Newest[slot].Accept(u) }

// Halt stops every avatar where it is shown in a tick, for when dead reckoning ends.
func (d *Display) Halt(tick int32) {
	for slot := range d.Newest {
		d.Newest[slot].Halt(tick)
	}
}
