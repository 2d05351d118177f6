package sample

import (
	"math"
	"math/rand/v2"

	"gonum.org/v1/gonum/spatial/r2"

	"github.com/throngsim/throng/internal/canvas"
)

// A Crowd is a scene as heavy as the Updates view: a sidebar of text and three maps over a cached
// plan. One map has a dot for each avatar, and the other two have a ring or a line for each.
type Crowd struct {
	// Lines gives each avatar both a ring and a line, which makes five marks an avatar in place of three.
	Lines bool

	places, headings []r2.Vec // as shares of a map's size, and of that in a frame
	errors           []float64
	circles          []canvas.Circle
	segments         []canvas.Segment
	sight            [][]r2.Vec
	plan             canvas.Rect
	drawPlan         func(canvas.Canvas)
}

// NewCrowd scatters so many avatars.
func NewCrowd(avatars int) *Crowd {
	s := &Crowd{sight: make([][]r2.Vec, 1)}
	s.drawPlan = s.walls
	random := rand.New(rand.NewPCG(3, 4))
	for range avatars {
		s.places = append(s.places, at(random.Float64(), random.Float64()))
		s.headings = append(s.headings, at(random.NormFloat64()/2000, random.NormFloat64()/2000))
		s.errors = append(s.errors, 0.5+2.5*random.ExpFloat64())
	}
	return s
}

// Step moves the avatars on by a frame.
func (s *Crowd) Step() {
	for i, p := range s.places {
		p = r2.Add(p, s.headings[i])
		s.places[i] = at(p.X-math.Floor(p.X), p.Y-math.Floor(p.Y))
	}
}

// Draw fills the canvas with the scene.
func (s *Crowd) Draw(c canvas.Canvas) {
	area := canvas.Bounds(c)
	c.Box(area, 0, ground)
	sidebar := area.CutLeft(area.W / 6)
	c.Box(sidebar, 0, panel)
	for range 20 {
		row := sidebar.CutTop(34).Inset(16, 2)
		c.Text("Updates a tick", at(row.X, row.Y+10), canvas.Font{Size: 13}, canvas.Left, white)
		c.Text("1,000", at(row.Right(), row.Y+10), canvas.Font{Size: 13}, canvas.Right, grey)
		c.Box(row.CutBottom(4), 2, blue)
	}
	for i := range 4 {
		r := canvas.Rect{X: area.X + float64(i%2)*area.W/2, Y: float64(i/2) * area.H / 2, W: area.W / 2, H: area.H / 2}.Inset(6, 6)
		c.Box(r, 8, panel)
		c.Border(r, 8, 1, floor)
		c.Text("Client: round-robin", at(r.X+14, r.CutTop(30).Centre().Y), canvas.Font{Size: 14, Bold: true}, canvas.Left, white)
		if i != 1 {
			s.drawMap(c, r.Inset(10, 10), i)
		}
	}
}

func (s *Crowd) drawMap(c canvas.Canvas, r canvas.Rect, panel int) {
	defer c.Clip(c.Clip(r))
	s.plan = r
	c.Layer(1, r, s.drawPlan)
	s.circles, s.segments = s.circles[:0], s.segments[:0]
	for i, p := range s.places {
		ring := circle(r.X+p.X*r.W, r.Y+p.Y*r.H, s.errors[i])
		if panel == 0 {
			ring.Radius = 1.4
		} else if s.Lines || i%2 == 0 {
			s.segments = append(s.segments, canvas.Segment{From: ring.Centre, To: r2.Add(ring.Centre, at(0.6*ring.Radius, 0.8*ring.Radius))})
		}
		if panel == 0 || s.Lines || i%2 == 1 {
			s.circles = append(s.circles, ring)
		}
	}
	if panel == 0 {
		c.Dots(s.circles, canvas.Fade(white, 0.8))
		return
	}
	colour := [2]canvas.Colour{blue, orange}[panel%2]
	c.Lines(s.segments, 1, canvas.Fade(colour, 0.4))
	c.Rings(s.circles, 1, canvas.Fade(colour, 0.6))
}

func (s *Crowd) walls(c canvas.Canvas) {
	c.Box(s.plan, 0, ground)
	s.sight[0] = star(s.plan.Centre(), 12, s.plan.H/4, s.plan.W/2)
	c.Fill(s.sight, floor)
	c.Border(s.plan, 0, 2, grey)
}
