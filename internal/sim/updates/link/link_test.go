package link

import (
	"math"
	"testing"

	"github.com/throngsim/throng/internal/rng"
)

func TestBurstsKeepTheLossAndHaveTheirMeanLength(t *testing.T) {
	for _, c := range []struct{ loss, burst, want float64 }{{0.1, 0, 1 / 0.9}, {0.1, 1, 1}, {0.1, 5, 5}, {0.8, 2, 4}} {
		const packets = 200_000
		var l Link[int]
		r, random := Rules{Loss: c.loss, Burst: c.burst}, rng.New(1, "test")
		losses, runs, before := 0.0, 0.0, false
		for range packets {
			_, lost := l.Send(&r, 0, &random)
			l.Next(0)
			if lost {
				losses++
			}
			if lost && !before {
				runs++
			}
			before = lost
		}
		if math.Abs(losses/packets/c.loss-1) > 0.05 || math.Abs(losses/runs/c.want-1) > 0.05 {
			t.Errorf("%+v: %v were lost, in runs of %v", c, losses/packets, losses/runs)
		}
	}
}

func TestPacketsArriveOnceInOrderOfTimeAndCanOvertake(t *testing.T) {
	var l Link[int]
	r, random := Rules{Latency: 0.3, Jitter: 7}, rng.New(1, "test")
	arrived := map[int]bool{}
	latest, newest, overtaken := 0.0, 0, false
	for tick := range 510 {
		if tick < 500 {
			p, _ := l.Send(&r, float64(tick), &random)
			p.Messages = append(p.Messages, tick)
		}
		for p := l.Next(float64(tick)); p != nil; p = l.Next(float64(tick)) {
			sent := p.Messages[0]
			delay := p.ArrivesAt - float64(sent)
			if len(p.Messages) != 1 || arrived[sent] || p.ArrivesAt < latest || delay < 0.3 || delay > 7.3 || p.ArrivesAt <= float64(tick-1) {
				t.Fatalf("in tick %d came %+v", tick, p)
			}
			arrived[sent], latest = true, p.ArrivesAt
			overtaken, newest = overtaken || sent < newest, max(newest, sent)
		}
	}
	if len(arrived) != 500 || !overtaken || cap(l.packets) > 40 {
		t.Errorf("%d arrived, overtaken is %v, and the link has room for %d", len(arrived), overtaken, cap(l.packets))
	}
}
