package world

import (
	"io"

	"github.com/throngsim/throng/internal/tidy"
)

// An Exporter writes a run as a trace. Replayed with the same tick and warm-up, the trace gives the
// same avatars the same positions in every tick, to the last bit. The goroutine that steps the
// world owns it.
type Exporter struct {
	out   *tidy.Writer
	ticks int // written so far
	slots int // avatars named so far
}

// NewExporter starts a trace in CSV.
func NewExporter(out io.Writer) *Exporter {
	return &Exporter{out: tidy.NewWriter(out, "id", "time_s", "x", "y", "teleport")}
}

// Write adds the world's present tick. Call it after [New] and after every step, warm-up included.
func (e *Exporter) Write(w *World) error {
	seconds := tidy.Number(float64(e.ticks) * w.TickSeconds)
	absent := func(i int) { e.out.Row(tidy.Int(i), seconds, tidy.Cell{}, tidy.Cell{}, tidy.Int(0)) }
	left, jumped := w.Left, w.Teleported
	for i, p := range w.Position {
		switch {
		case w.Present[i] && takeFirst(&jumped, i):
			e.out.Row(tidy.Int(i), seconds, tidy.Number(p.X), tidy.Number(p.Y), tidy.Int(1))
		case w.Present[i]:
			e.out.Row(tidy.Int(i), seconds, tidy.Number(p.X), tidy.Number(p.Y), tidy.Int(0))
		case takeFirst(&left, i), i >= e.slots: // naming every avatar keeps their numbers
			absent(i)
		}
	}
	if w.count == 0 && len(w.Left) == 0 { // an empty tick still needs a row, to keep the clock
		absent(0)
	}
	e.ticks, e.slots = e.ticks+1, len(w.Position)
	return e.out.Flush()
}

// takeFirst removes an avatar from the front of a list, if it is there.
func takeFirst(list *[]int32, avatar int) bool {
	if len(*list) == 0 || int((*list)[0]) != avatar {
		return false
	}
	*list = (*list)[1:]
	return true
}
