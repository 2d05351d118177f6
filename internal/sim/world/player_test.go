package world

import (
	"math"
	"reflect"
	"slices"
	"testing"

	"gonum.org/v1/gonum/spatial/r2"
	"gonum.org/v1/gonum/stat"

	"github.com/throngsim/throng/floorplan"
	"github.com/throngsim/throng/internal/fixture"
)

// gaitFigures are those by which players are compared with a match, over samples 1/8 s apart.
type gaitFigures struct {
	StillShare, MeanSpeed, MedianSpeed, FastSpeed, MeanTurn, MedianTurn float64
}

func measureGait(t *testing.T, w *World, ticks int) gaitFigures {
	var speeds, turns []float64
	still := 0.0
	steps := map[int]r2.Vec{}
	for range ticks {
		before, life := slices.Clone(w.Position), slices.Clone(w.life)
		run(t, w, 1)
		for i := range before {
			step, last := r2.Sub(w.Position[i], before[i]), steps[i]
			delete(steps, i)
			switch {
			case !w.Present[i] || w.life[i] != life[i]:
			case step == r2.Vec{}:
				still++
			default:
				steps[i] = step
				speeds = append(speeds, length(step)/w.TickSeconds)
				if last != (r2.Vec{}) {
					turns = append(turns, math.Abs(math.Atan2(r2.Cross(last, step), r2.Dot(last, step)))*180/math.Pi/w.TickSeconds)
				}
			}
		}
	}
	slices.Sort(speeds)
	slices.Sort(turns)
	return gaitFigures{
		still / (still + float64(len(speeds))), stat.Mean(speeds, nil), speeds[len(speeds)/2], speeds[len(speeds)*9/10],
		stat.Mean(turns, nil), turns[len(turns)/2],
	}
}

// roundFigures are those of the living in games/cs2-round-01.csv.
var roundFigures = gaitFigures{0.316, 2.70, 2.66, 5.87, 250, 52.5}

func wantGait(t *testing.T, got gaitFigures, within float64) {
	t.Helper()
	t.Logf("%+v", got)
	for i := range reflect.TypeOf(got).NumField() {
		if ratio := reflect.ValueOf(got).Field(i).Float() / reflect.ValueOf(roundFigures).Field(i).Float(); math.Abs(ratio-1) > within {
			t.Errorf("%s is %.2f of the round's", reflect.TypeOf(got).Field(i).Name, ratio)
		}
	}
}

func TestTheRoundHasTheFiguresThatPlayersAreFittedTo(t *testing.T) {
	s := DefaultTrace()
	s.Source = fixture.Path(t, "games/cs2-round-01.csv")
	wantGait(t, measureGait(t, play(t, &s, Config{TickSeconds: 0.125}), 984), 0.01)
}

func playersOn(t *testing.T, tickSeconds float64, change func(*Group)) (*World, Settings) {
	g := DefaultGroup()
	g.Count, g.Pattern = 100, PatternPlayer
	change(&g)
	s := Settings{Crowd: []Group{g}}
	ground := groundOf(t, rectangle(floorplan.Room, 0, 0, 80, 50), rectangle(floorplan.Obstacle, 10, 10, 30, 30), wall(50, 0, 50, 40), wall(60, 20, 80, 20))
	w, err := New(t.Context(), Config{Seed: 1, TickSeconds: tickSeconds, Ground: ground, Settings: s})
	must(t, err)
	return w, s
}

func TestPlayersMoveLikeTheRound(t *testing.T) {
	w, _ := playersOn(t, 0.125, func(*Group) {})
	wantGait(t, measureGait(t, w, 2000), 0.2)
}

func TestPlayersDieRespawnAndKeepToTheFloor(t *testing.T) {
	w, s := playersOn(t, 0.1, func(g *Group) {
		g.LifeSeconds, g.RespawnSeconds = 10, 2
		g.Area = []r2.Vec{{}, {X: 5, Y: 5}}
	})
	deaths := 0
	diedAt := map[int32]int{}
	for range 600 {
		must(t, w.Configure(t.Context(), s)) // which must not raise the dead
		run(t, w, 1)
		for _, i := range w.Left {
			deaths++
			diedAt[i] = w.Tick
		}
		for _, i := range w.Joined {
			if away := w.Tick - diedAt[i]; away < 20 || away > 21 || length(w.Position[i]) > 8 {
				t.Fatalf("player %d is back after %d ticks, at %v", i, away, w.Position[i])
			}
		}
		for i, present := range w.Present {
			if _, ok := w.Mesh.LocateFrom(w.Position[i], int(w.Triangle[i])); present && (!ok || length(w.Velocity[i]) > 1.000001*w.Speed[i]) {
				t.Fatalf("player %d is at %v with velocity %v and speed %g", i, w.Position[i], w.Velocity[i], w.Speed[i])
			}
		}
	}
	if want := 100 * 60 / 12; deaths < want*85/100 || deaths > want*115/100 || len(w.Warnings()) > 0 {
		t.Errorf("%d deaths, want about %d", deaths, want)
	}
}

func TestGroupsGiveTeamsAndClasses(t *testing.T) {
	a, b, c := groupOf(1, 1, 1), groupOf(1, 1, 1), groupOf(1, 1, 1)
	a.Team, c.Team = "red", "Red"
	b.Name, b.Priority = "boss", 3
	w := start(t, Open(100), 1, a, b, c)
	if w.Team(0) != w.Team(2) || w.Team(0) < 0 || w.Team(1) != -1 || w.Classes()[w.Class(1)] != (Class{Name: "boss", Priority: 3}) {
		t.Errorf("teams %d, %d and %d; classes %v", w.Team(0), w.Team(1), w.Team(2), w.Classes())
	}
	if v := w.Velocity[0]; math.Abs(math.Cos(w.Facing(0))-v.X)+math.Abs(math.Sin(w.Facing(0))-v.Y) > 1e-9 {
		t.Errorf("it faces %g and moves by %v", w.Facing(0), v)
	}
}
