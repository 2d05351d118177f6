package loopback

import (
	"encoding/binary"
	"math"
	"net"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"gonum.org/v1/gonum/spatial/r2"

	"github.com/throngsim/throng/internal/fixture"
	"github.com/throngsim/throng/internal/rng"
	"github.com/throngsim/throng/internal/sim"
	"github.com/throngsim/throng/internal/sim/scenario"
	"github.com/throngsim/throng/internal/sim/updates"
	"github.com/throngsim/throng/internal/sim/world"
	"github.com/throngsim/throng/sched"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

// A lossyLink is one direction between two UDP sockets. It drops a tenth of what is written, and
// counts the rest, so that the reader need never guess how long to wait.
type lossyLink struct {
	from, to *net.UDPConn
	random   rng.Stream
	inFlight int
}

func (l *lossyLink) Write(message []byte) (int, error) {
	if l.random.Float64() < 0.1 {
		return len(message), nil
	}
	l.inFlight++
	return l.from.WriteTo(message, l.to.LocalAddr())
}

func (l *lossyLink) readAll() (messages [][]byte) {
	for ; l.inFlight > 0; l.inFlight-- {
		message := make([]byte, 1500)
		messages = append(messages, message[:must(l.to.Read(message))])
	}
	return messages
}

func listen(t *testing.T) *net.UDPConn {
	socket, err := net.ListenUDP("udp", &net.UDPAddr{IP: net.IPv4(127, 0, 0, 1)})
	if err != nil {
		fixture.Skip(t, "there is no loopback UDP: "+err.Error())
	}
	t.Cleanup(func() { _ = socket.Close() })
	if err := socket.SetDeadline(time.Now().Add(5 * time.Minute)); err != nil {
		t.Fatal(err)
	}
	return socket
}

type client struct {
	sched.Receiver
	held map[int]r2.Vec
}

// receive need not guard against packets that overtake, since on loopback none do.
func (c *client) receive(message []byte) {
	le := binary.LittleEndian
	c.Receive(le.Uint32(message))
	for u := message[4:]; len(u) > 0; u = u[13:] {
		if sched.Kind(u[0]) != sched.Despawn {
			c.held[int(le.Uint32(u[1:]))] = r2.Vec{X: float64(math.Float32frombits(le.Uint32(u[5:]))), Y: float64(math.Float32frombits(le.Uint32(u[9:])))}
		}
	}
}

// idOf makes the ids sparse, as a game's are.
func idOf(avatar int32) int { return 1_000_003 * int(avatar+1) }

// follow brings the game up to the world's tick. As in the testbed, an avatar that the client lacks
// is measured from where it joined.
func follow(g *game, c *client, w *world.World) tick {
	t := tick{now: time.Duration(float64(w.Tick) * w.TickSeconds * float64(time.Second))}
	for _, avatar := range w.Left {
		t.despawned = append(t.despawned, idOf(avatar))
		delete(g.position, idOf(avatar))
	}
	for avatar, present := range w.Present {
		if id := idOf(int32(avatar)); present {
			if _, known := g.position[id]; !known {
				t.spawned, c.held[id] = append(t.spawned, id), w.Position[avatar]
			}
			g.position[id], g.step[id] = w.Position[avatar], r2.Scale(w.TickSeconds, w.Velocity[avatar])
		}
	}
	t.events = func(yield func(int, sched.Event) bool) {
		for _, avatar := range w.Teleported {
			yield(idOf(avatar), sched.Teleported)
		}
		for _, avatar := range w.SpeedChanged {
			what := sched.SpeedChanged
			if w.Speed[avatar] == 0 {
				what = sched.Stopped
			}
			yield(idOf(avatar), what)
		}
	}
	return t
}

// overUDP runs the testbed and the manual's loop side by side, and returns the overall error of each.
func overUDP(t *testing.T, s *scenario.Scenario) (testbed, loop float64) {
	server, player, run := listen(t), listen(t), must(sim.New(t.Context(), s))
	down := &lossyLink{from: server, to: player, random: rng.New(s.Seed, "down")}
	up := &lossyLink{from: player, to: server, random: rng.New(s.Seed, "up")}
	g, c := &game{map[int]r2.Vec{}, map[int]r2.Vec{}}, &client{held: map[int]r2.Vec{}}
	err := serve(down, g, func(yield func(tick) bool) {
		for run.Tick() < run.LastTick() {
			if err := run.Step(t.Context()); err != nil {
				t.Fatal(err)
			}
			now := follow(g, c, run.World)
			now.acks = up.readAll()
			if !yield(now) {
				return
			}
			for _, message := range down.readAll() {
				c.receive(message)
			}
			must(up.Write(c.AppendAck(nil)))
			for id, at := range g.position {
				loop += r2.Norm(r2.Sub(at, c.held[id])) / float64(run.LastTick())
			}
		}
	})
	if err != nil {
		t.Fatal(err)
	}
	return run.Summary()[sim.Updates].Row("wheel").Get(updates.OverallError), loop
}

// recordMatch returns a trace of the match preset.
func recordMatch(t *testing.T) string {
	run := must(sim.New(t.Context(), must(scenario.Open(scenario.Builtin(), "match", scenario.Set("updates", "none")))))
	file := must(os.Create(filepath.Join(t.TempDir(), "match.csv")))
	defer file.Close()
	trace := world.NewExporter(file)
	if err := run.RunTo(t.Context(), 2500, func() error { return trace.Write(run.World) }); err != nil {
		t.Fatal(err)
	}
	return file.Name()
}

func TestTheManualsLoopHasTheTestbedsError(t *testing.T) {
	trace := recordMatch(t)
	var testbed, loop float64
	for seed := range 3 {
		s := must(scenario.Open(scenario.Builtin(), trace, scenario.Set("seed", seed), scenario.Set("tick_seconds", 1.0/32),
			scenario.Set("updates.algorithms", "wheel"), scenario.Set("updates.display.mode", "off"), scenario.Set("updates.interest.radius", 1000),
			scenario.Set("updates.link.kbit_per_second", 84*8*32/1000.0), scenario.Set("updates.link.loss", 0.1),
			scenario.Set("updates.link.update_bytes", 13), scenario.Set("updates.link.header_bytes", 32),
			scenario.Set("updates.interest.spawn_bytes", 0), scenario.Set("updates.interest.despawn_bytes", 13)))
		a, b := overUDP(t, s)
		testbed, loop = testbed+a, loop+b
	}
	t.Logf("the loop has %.3f of the testbed's error", loop/testbed)
	if !(math.Abs(loop/testbed-1) <= 0.05) {
		t.Error("want it within 5%")
	}
}

func TestTheManualShowsThatLoop(t *testing.T) {
	text := func(path string) string { return strings.ReplaceAll(string(must(os.ReadFile(path))), "\r\n", "\n") }
	_, loop, _ := strings.Cut(text("manual_test.go"), "rest of this file.\n\n")
	if loop == "" || !strings.Contains(text("../../../docs/library.md"), loop) {
		t.Error("docs/library.md does not hold the code of manual_test.go")
	}
}
