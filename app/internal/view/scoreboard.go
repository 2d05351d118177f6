package view

import (
	"cmp"
	"math"
	"slices"
	"strconv"

	"gonum.org/v1/gonum/spatial/r2"

	"github.com/throngsim/throng/app/internal/ui"
	"github.com/throngsim/throng/internal/canvas"
	"github.com/throngsim/throng/internal/human"
	"github.com/throngsim/throng/internal/sim"
	"github.com/throngsim/throng/internal/sim/catalog"
	"github.com/throngsim/throng/internal/sim/figures"
	"github.com/throngsim/throng/render"
	"github.com/throngsim/throng/render/theme"
)

// BannerHeight is that of a view's question and its scoreboard.
const BannerHeight = 64

// A Scoreboard ranks a question's running algorithms.
type Scoreboard struct {
	// About says what is scored, and over what time. The first wording that fits is used.
	About []string
	// Scores are in order, the best first.
	Scores []Score
}

// A Score is one algorithm's standing. Less is better.
type Score struct {
	catalog.Info
	Value float64
	// Text is the value with its unit. Note, if left out, compares it with the best.
	Text, Note string
	// Trouble says that the algorithm has broken the question's rule, as its Note explains.
	Trouble bool
	// Warning says the same of one that keeps its place in the ranking.
	Warning bool
}

// Rank puts the best first, and last those in trouble or with no value.
func Rank(scores []Score) []Score {
	class := func(s Score) int {
		if s.Trouble || math.IsNaN(s.Value) {
			return 1
		}
		return 0
	}
	slices.SortStableFunc(scores, func(a, b Score) int { return cmp.Or(class(a)-class(b), cmp.Compare(a.Value, b.Value)) })
	return scores
}

// recentTicks is how many of the ticks up to one a score is the mean of.
func (s *Stage) recentTicks(upTo int) int {
	const seconds, fewest = 10, 20 // enough to steady the figures
	return min(max(int(math.Round(seconds/s.Now.Scenario.TickSeconds)), fewest), upTo)
}

// Seconds words the length of so many ticks.
func (s *Stage) Seconds(ticks int) string {
	return human.WithUnit(human.Number(float64(ticks)*s.Now.Scenario.TickSeconds), "s")
}

// Recently words the time that [Stage.RecentScores] covers at the tick on show.
func (s *Stage) Recently() string { return "last " + s.Seconds(s.recentTicks(s.Now.Tick)) }

// RecentScores scores each running algorithm by a figure's mean over the ticks that lead up to one.
func (s *Stage) RecentScores(q sim.Question, figure *figures.Column, upTo int) (scores []Score) {
	for _, rival := range s.Running(q) {
		first, values := s.History.Series(q, rival.Name, figure)
		end := min(max(upTo-first+1, 0), len(values))
		sum, count := 0.0, 0.0
		for _, v := range values[max(end-s.recentTicks(upTo), 0):end] {
			if !math.IsNaN(v) {
				sum += v
				count++
			}
		}
		scores = append(scores, Score{Info: rival, Value: sum / count, Text: render.Quantity(sum/count, figure.Unit, s.Now.Unit)})
	}
	return scores
}

// Sides returns the places, among the running algorithms, of the leader and of the baseline, which is
// the other one that comes first in the catalogue. The leader is judged only now and then, so that
// a close race does not make the panels flicker.
func (s *Stage) Sides(q sim.Question, scoresAt func(tick int) []Score) (places [2]int) {
	every, judged := s.recentTicks(s.Now.Tick), 1
	for 2*judged <= s.Now.Tick {
		judged *= 2
	}
	ranked, running := Rank(scoresAt(max(judged, s.Now.Tick/every*every))), s.Running(q)
	if len(ranked) == 0 {
		return places
	}
	places[0] = slices.Index(running, ranked[0].Info)
	for _, a := range q.Algorithms(s.Now.Scenario.Catalog) {
		if i := slices.Index(running, a); i >= 0 && i != places[0] {
			places[1] = i
			break
		}
	}
	return places
}

// banner asks the question, and answers it with a card for each algorithm.
func banner(p *Pane, question string, board Scoreboard) {
	const leastForWords, narrowestCard, widestCard = 262, 112, 210
	r := p.Body
	r.CutLeft(theme.Tight)
	room := r.W - max(canvas.Measure(question, theme.Question)+theme.Pad, leastForWords, 0.32*r.W)
	cards := min(len(board.Scores), int(room/(narrowestCard+theme.Gap)))
	for place := cards - 1; place >= 0; place-- {
		rank := place
		if place == cards-1 && place > 0 { // when some are left out, the last still shows how much there is to gain
			rank = len(board.Scores) - 1
		}
		scoreCard(p, r.CutRight(min(math.Floor(room/float64(cards))-theme.Gap, widestCard)), board.Scores, rank)
		r.CutRight(theme.Gap)
	}
	about, lines := "", 0.0
	for _, text := range board.About {
		about, lines = text, ui.TextSize(text, theme.Note, r.W).Y
		if lines <= 2*theme.LineHeight(theme.Note) {
			break
		}
	}
	r.CutTop((r.H - theme.LineHeight(theme.Question) - lines) / 2)
	p.UI.Label(r.CutTop(theme.LineHeight(theme.Question)), question, theme.Question, canvas.Left, p.Theme.Text)
	p.UI.Paragraph(&r, about, theme.Note, p.Theme.Muted)
}

func scoreCard(p *Pane, r canvas.Rect, scores []Score, rank int) {
	const dotRadius, margin, roomForBar = 4, 10, 124
	score, colour := scores[rank], p.Colour(scores[rank].Info)
	p.UI.Panel(r)
	p.UI.Tip(p.ID+"/"+score.Name, r, score.Title+"\n"+score.About)
	r = r.Inset(margin, theme.Radius)

	row := r.CutTop(theme.LineHeight(theme.Note))
	for rank > 0 && scores[rank-1].Value == score.Value && scores[rank-1].Note == score.Note { // a tie shares a place
		rank--
	}
	number := strconv.Itoa(rank + 1)
	p.UI.Label(row.CutLeft(canvas.Measure(number, theme.Note)+theme.Tight), number, theme.Note, canvas.Left, p.Theme.Muted)
	dot := row.CutLeft(2*dotRadius + theme.Radius)
	p.Canvas.Dots([]canvas.Circle{{Centre: r2.Vec{X: dot.X + dotRadius + 1, Y: dot.Centre().Y}, Radius: dotRadius}}, colour)
	name := score.Title
	if canvas.Measure(name, theme.Note) > row.W {
		name = score.Short
	}
	p.UI.Label(row, name, theme.Note, canvas.Left, p.Theme.Text)

	row = r.CutTop(theme.LineHeight(theme.Score) - theme.LineWidth)
	font := theme.Score
	if canvas.Measure(score.Text, font) > row.W {
		font = theme.Strong
	}
	p.UI.Label(row, score.Text, font, canvas.Left, p.Theme.Text)
	row.CutLeft(canvas.Measure(score.Text, font) + theme.Gap)
	note, ink := cmp.Or(score.Note, comparison(score, scores[0])), p.Theme.Muted
	if score.Trouble || score.Warning {
		ink = p.Theme.Bad
	}
	if r.W < roomForBar || canvas.Measure(note, theme.Small) > row.W { // it takes the bar's place
		p.UI.Label(r, note, theme.Small, canvas.Left, ink)
		return
	}
	p.UI.Label(row, note, theme.Small, canvas.Right, ink)
	most := slices.MaxFunc(scores, func(a, b Score) int { return cmp.Compare(a.Value, b.Value) }).Value
	if bar := r.Inset(0, (r.H-theme.Tight)/2); score.Value >= 0 && most > 0 {
		bar.W = max(bar.W*score.Value/most, bar.H)
		p.Canvas.Box(bar, bar.H/2, colour)
	}
}

func comparison(score, best Score) string {
	switch times := score.Value / best.Value; {
	case math.IsNaN(score.Value):
		return ""
	case score.Value == best.Value:
		return "best"
	case !(times > 1) || math.IsInf(times, 0):
		return ""
	case times < 1.5:
		return human.Significant(100*(times-1), 2) + " % more"
	default:
		return human.Significant(times, 2) + "× the best"
	}
}
