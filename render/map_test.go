package render

import (
	"image"
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"gonum.org/v1/gonum/spatial/r2"

	"github.com/throngsim/throng/internal/canvas"
	"github.com/throngsim/throng/internal/canvas/recorder"
	"github.com/throngsim/throng/internal/sim"
	"github.com/throngsim/throng/internal/sim/updates"
	"github.com/throngsim/throng/internal/sim/world"
	"github.com/throngsim/throng/render/theme"
)

// A spy keeps what the recorder only counts.
type spy struct {
	*recorder.Canvas
	rings   []canvas.Circle
	lines   []canvas.Segment
	picture *canvas.Picture
	layer   uint64
}

func (s *spy) Rings(r []canvas.Circle, _ float64, _ canvas.Colour)    { s.rings = append(s.rings, r...) }
func (s *spy) Lines(l []canvas.Segment, _ float64, _ canvas.Colour)   { s.lines = append(s.lines, l...) }
func (s *spy) Picture(p *canvas.Picture, _ canvas.Rect, _ float64)    { s.picture = p }
func (s *spy) Layer(key uint64, _ canvas.Rect, _ func(canvas.Canvas)) { s.layer = key }

func (s *spy) says(text string) bool {
	return slices.ContainsFunc(s.Texts, func(t recorder.Text) bool { return t.Text == text })
}

// mapOf shows avatars on a square of side 256, with two pixels to a unit and the origin at the canvas's.
func mapOf(avatars ...world.Point) (*Map, *spy) {
	ground, s := world.Open(256), &spy{Canvas: recorder.New(512, 512+LegendHeight)}
	now := &sim.Snapshot{Unit: "m", World: &world.Snapshot{
		Count: len(avatars), Plan: ground.Plan, Mesh: ground.Mesh, Position: avatars, Life: slices.Repeat([]uint8{1}, len(avatars)),
	}}
	p := &Painter{Canvas: s, Theme: theme.Dark()}
	return p.Map("map", Moment{Now: now}, Camera{ground.Mesh.Bounds()}, canvas.Bounds(s)), s
}

func TestErrorCirclesReachFromBeliefToTruthWithTheLargestOnTop(t *testing.T) {
	m, s := mapOf(append([]world.Point{{X: 100, Y: 100}, {X: 9, Y: 9}, {X: 50, Y: 20}, {X: 1, Y: 1}}, make([]world.Point, len(alphabet))...)...)
	m.Now.Updates = &updates.Snapshot{VisibleCount: 3, Seen: []int32{0, 2, 3}, Rivals: []updates.Rival{
		{Name: "rr", Offset: []updates.Offset{{X: 30, Y: -40}, {X: -3}, {X: float32(math.NaN())}}},
	}}
	keys := m.Errors("rr", m.Theme.Good)
	small, large := r2.Vec{X: 94, Y: 40}, r2.Vec{X: 260, Y: 120}
	if want := []canvas.Circle{{Centre: small, Radius: 6}, {Centre: large, Radius: 100}}; !slices.Equal(s.rings, want) {
		t.Errorf("the rings are %v, want %v", s.rings, want)
	}
	if want := []canvas.Segment{{From: large, To: r2.Vec{X: 200, Y: 200}}, {From: small, To: r2.Vec{X: 100, Y: 40}}}; !slices.Equal(s.lines, want) {
		t.Errorf("the lines are %v, want %v", s.lines, want)
	}
	if m.Legend(keys...); !s.says("never sent") || s.Marks.Dots == 0 || s.says("sample of 3") {
		t.Errorf("with every avatar drawn and one never sent, the legend is %v", s.Texts)
	}
	m.Now.Updates.VisibleCount = 4
	if m.Legend(m.Errors("rr", m.Theme.Good)...); !s.says("sample of 3") {
		t.Errorf("the legend of a sample is %v", s.Texts)
	}
}

func TestDensityAgreesWithASlowCount(t *testing.T) {
	r, avatars := rand.New(rand.NewPCG(1, 0)), make([]world.Point, 2*mostDots)
	for i := range avatars {
		avatars[i] = world.Point{X: float32(r.IntN(400)-20) / 8, Y: float32(r.IntN(1+r.IntN(2200))) / 8}
	}
	m, s := mapOf(avatars...)
	m.Now.World.Life[5] = 0
	class := func(i int) int { return i%3 - 1 }
	m.Crowd([]Ink{{Colour: canvas.Colour{R: 255, A: 255}}, {Colour: canvas.Colour{B: 255, A: 255}}}, class)
	if m.Legend(); s.picture == nil || !s.says("drawn as density") {
		t.Fatalf("a large crowd has the picture %v and the legend %v", s.picture, s.Texts)
	}
	counts, total := map[image.Point][2]float64{}, 0.0
	for i := range avatars {
		at := m.Avatar(i)
		if p := image.Pt(int(math.Floor(at.X)), int(math.Floor(at.Y))); p.In(s.picture.Image.Rect) && m.Now.World.Present(i) && class(i) >= 0 {
			count := counts[p]
			count[class(i)]++
			counts[p], total = count, total+1
		}
	}
	for i := range 512 * 512 {
		p := image.Pt(i%512, i/512)
		got, n := s.picture.Image.RGBAAt(p.X, p.Y), counts[p]
		each := 255 / (n[0] + n[1] + total/float64(len(counts)))
		if max(math.Abs(float64(got.R)-n[0]*each), math.Abs(float64(got.B)-n[1]*each), math.Abs(float64(got.A)-(n[0]+n[1])*each)) > 1.01 {
			t.Fatalf("pixel %v holds %v red and blue avatars, and is %v", p, n, got)
		}
	}
}

func TestGroundIsRedrawnOnlyWhenItChanges(t *testing.T) {
	m, s := mapOf(world.Point{})
	g, keys := Ground{}, map[uint64]string{}
	look := func(c Camera, r canvas.Rect) { m.Projection = c.Project(m.Now.World.Mesh.Bounds(), false, r) }
	for name, change := range map[string]func(){
		"pan":          func() { look(m.Panned(r2.Vec{X: 1}), m.Rect) },
		"zoom":         func() { look(m.Zoomed(m.Rect.Centre(), 1.2), m.Rect) },
		"resize":       func() { look(Camera{m.Box}, m.Rect.Inset(1, 0)) },
		"theme":        func() { m.Theme = theme.Light() },
		"plan":         func() { m.Now.World.Mesh = world.Open(256).Mesh },
		"home":         func() { m.Now.World.Home++ },
		"sight":        func() { g.Sight = true },
		"visible area": func() { g.Visible = [][]r2.Vec{{{}, {X: 1}, {Y: 1}}} },
		"triangles":    func() { g.Triangles = []int32{0} },
		"mesh":         func() { g.Mesh = true },
		"regions":      func() { g.Regions = true },
		"unreachable":  func() { g.Unreachable = true },
		"labels":       func() { g.Labels = true },
	} {
		m.Ground(g)
		before := s.layer
		keys[before] = name
		m.Now.World.Position[0].X++
		if m.Ground(g); s.layer != before {
			t.Error("an avatar's step redraws the ground")
		}
		change()
		if m.Ground(g); keys[s.layer] != "" {
			t.Errorf("a change of %s shows the ground kept from before the change of %s", name, keys[s.layer])
		}
	}
}
