package wire

import (
	"math"
	"testing"

	"gonum.org/v1/gonum/spatial/r2"

	"github.com/throngsim/throng/internal/rng"
)

func TestPacketsDecodeAndHaveTheSizeThatIsCounted(t *testing.T) {
	for seed := range uint64(40) {
		random := rng.New(seed, "test")
		precision, slots := math.Pow(10, random.Between(-4, 1)), 1+random.IntN(40)
		c := NewCoder(precision, r2.NewBox(-50, 20, 150, 90), seed%2 == 0, 1.0/30)
		truth := make([]Update, slots)
		received := map[[2]int32]*Update{}
		acked := make([]*Update, slots)
		for tick := int32(-5); tick < 60; tick++ {
			var entries []Entry
			bits := 0
			for slot := range truth {
				wander(&truth[slot], &random)
				e := Entry{Message: Message{truth[slot], int32(slot)}, Base: acked[slot]}
				e.Tick = tick
				e.Update = c.Rounded(e.Update)
				if off := e.Distance(0, truth[slot].Position); off > 0.7072*precision {
					t.Fatalf("seed %d: rounding to %v moved a position by %v", seed, precision, off)
				}
				switch random.IntN(12) {
				case 0:
					e = Entry{Message: Message{Update{Tick: tick}, e.Slot}, Despawn: true}
					bits += DespawnBits
				case 1:
					e.Spawn, e.Base = true, nil
					bits += SpawnBits
				}
				if n, _ := c.Bits(&e.Update, e.Base); !e.Despawn {
					bits += n
				}
				entries, bits = append(entries, e), bits+SlotBits(slots)
			}
			h := Header{tick, len(entries), SlotBits(slots)}
			body := c.Encode(h, entries)
			if len(body) != (bits+7)/8 {
				t.Fatalf("seed %d: %d bytes were written, and %d bits counted", seed, len(body), bits)
			}
			if random.IntN(4) == 0 {
				continue // lost
			}
			decoded, err := c.Decode(h, body, func(slot, tick int32) *Update { return received[[2]int32{slot, tick}] })
			if err != nil {
				t.Fatal(err)
			}
			for i, got := range decoded {
				want := entries[i]
				want.Base = nil
				if got != want {
					t.Fatalf("seed %d: read %+v, want %+v", seed, got, want)
				}
				received[[2]int32{got.Slot, tick}] = &got.Update
				if !got.Despawn && random.IntN(3) == 0 {
					acked[got.Slot] = &got.Update
				}
			}
		}
	}
}

// wander turns, stops and teleports an avatar, sometimes far off the plan.
func wander(u *Update, random *rng.Stream) {
	switch random.IntN(20) {
	case 0:
		u.Position = r2.Vec{X: random.Between(-1e4, 1e4), Y: random.Between(0, 100)}
		u.Jumps = (u.Jumps + 1) % (1 << JumpBits)
	case 1:
		u.DX, u.DY = 0, 0
	case 2, 3:
		u.DX, u.DY = float32(random.Between(-0.2, 0.2)), float32(random.Between(-0.2, 0.2))
	}
	u.Position = u.After(1)
}

func TestAChangeIsSmallerThanAWholeUpdateAndNeedsItsBase(t *testing.T) {
	c := NewCoder(0.01, r2.NewBox(0, 0, 100, 100), false, 1.0/30)
	base := Update{Position: r2.Vec{X: 10, Y: 10}}
	u := Update{Position: r2.Vec{X: 10.3, Y: 10}, Tick: 2}
	// 2 + 2 + 15 + 15 bits, against 1 + 2 for the age + 10 for 30 steps + 4 for none.
	whole, _ := c.Bits(&u, nil)
	change, _ := c.Bits(&u, &base)
	if whole != 34 || change != 17 {
		t.Errorf("a whole update has %d bits and a change %d", whole, change)
	}
	h := Header{Tick: 2, Count: 1}
	body := c.Encode(h, []Entry{{Message: Message{Update: u}, Base: &base}})
	if _, err := c.Decode(h, body, func(_, _ int32) *Update { return nil }); err == nil {
		t.Error("a change was read without its base")
	}
	if _, err := c.Decode(h, body[:1], func(_, _ int32) *Update { return &base }); err == nil {
		t.Error("half a packet was read")
	}
}
