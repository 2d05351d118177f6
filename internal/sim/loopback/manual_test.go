package loopback

import (
	"encoding/binary"
	"io"
	"iter"
	"time"

	"gonum.org/v1/gonum/spatial/r2"

	"github.com/throngsim/throng/sched"
)

// The manual shows the rest of this file.

type game struct{ position, step map[int]r2.Vec } // a step is the movement in one tick

func (g *game) Describe(id int) r2.Vec { return g.position[id] }

func (g *game) Compare(id int, assumed *r2.Vec) sched.State {
	return sched.State{Error: r2.Norm(r2.Sub(g.position[id], *assumed)), EPU: r2.Norm(g.step[id])}
}

type tick struct {
	now                time.Duration
	acks               [][]byte // what the client has sent since the last tick
	spawned, despawned []int
	events             iter.Seq2[int, sched.Event]
}

func serve(socket io.Writer, g *game, ticks iter.Seq[tick]) error {
	c := sched.NewConnection(sched.NewWheel(), g)
	budget := sched.Budget{Bytes: 84, Packing: sched.Packing{UpdateBytes: 13, HeaderBytes: 32, MTU: 1200}}
	for t := range ticks {
		for _, id := range t.despawned {
			c.Despawn(id)
		}
		for _, id := range t.spawned {
			if err := c.Spawn(id, g.position[id]); err != nil {
				return err
			}
		}
		for id, what := range t.events {
			c.Notify(id, what)
		}
		for _, ack := range t.acks {
			_ = c.Acknowledge(ack, t.now) // a false one changes nothing
		}
		out, err := c.Send(budget, t.now)
		if err != nil {
			return err
		}
		for _, p := range out.Packets {
			message := binary.LittleEndian.AppendUint32(nil, p.Seq)
			for _, u := range p.Updates {
				message = binary.LittleEndian.AppendUint32(append(message, byte(u.Kind)), uint32(u.ID))
				message, _ = binary.Append(message, binary.LittleEndian, []float32{float32(u.State.X), float32(u.State.Y)})
			}
			if _, err := socket.Write(message); err != nil {
				return err
			}
		}
	}
	return nil
}
