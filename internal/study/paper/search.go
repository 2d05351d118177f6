package paper

import (
	"encoding/csv"
	"fmt"
	"io"
	"slices"
	"strconv"
	"strings"

	"github.com/throngsim/throng/assets"
	"github.com/throngsim/throng/internal/interval"
	"github.com/throngsim/throng/internal/rng"
	"github.com/throngsim/throng/internal/tidy"
)

const (
	// firstSearchSeed keeps the search clear of the seeds on which a report is usually judged.
	firstSearchSeed = 101
	// mixedReadings is how many readings change several choices at once.
	mixedReadings = 24
)

// A Survey is what the search over one paper's readings found.
type Survey []Tried

// Tried is one reading, with its results.
type Tried struct {
	picked []int     // by choice, the index of its option
	means  []float64 // by claim
}

// readingsToTry lists the presets' reading, then each that differs from it in one choice, and then
// mixtures in which every option of a choice comes up about equally often.
func readingsToTry(choices []Choice) (picks [][]int) {
	picks = append(picks, make([]int, len(choices)))
	for i, c := range choices {
		for option := 1; option < len(c.Options); option++ {
			picked := make([]int, len(choices))
			picked[i] = option
			picks = append(picks, picked)
		}
	}
	mixed := make([][]int, mixedReadings)
	for _, c := range choices {
		for at, turn := range rng.New(0, "readings of "+c.ID).Rand().Perm(mixedReadings) {
			mixed[at] = append(mixed[at], turn%len(c.Options))
		}
	}
	for _, picked := range mixed {
		if !slices.ContainsFunc(picks, func(other []int) bool { return slices.Equal(other, picked) }) {
			picks = append(picks, picked)
		}
	}
	return picks
}

// A search is a brief experiment for each reading of one paper.
type search struct {
	picks       [][]int
	experiments []experiment
}

func newSearch(p *Paper, s setup) *search {
	h := &search{picks: readingsToTry(p.Choices)}
	s.seeds, s.firstSeed = p.SearchSeeds, firstSearchSeed
	s.brief = true
	for _, picked := range h.picks {
		s.reading.picked = picked
		h.experiments = append(h.experiments, experiments[p.Name](s))
	}
	return h
}

// survey follows the jobs. It measures a copy of the paper's claims under each reading.
func (h *search) survey(p *Paper) (s Survey) {
	for i, e := range h.experiments {
		trial := Paper{Name: p.Name}
		for _, c := range p.Claims {
			trial.Claims = append(trial.Claims, new(*c))
		}
		e.measure(&trial)
		s = append(s, Tried{h.picks[i], each(trial.Claims, func(c *Claim) float64 { return c.Ours.Mean })})
	}
	return s
}

func surveyName(paper string) string { return paper + "-readings" }

func (p *Paper) surveyColumns() (columns []string) {
	for _, c := range p.Choices {
		columns = append(columns, readingPrefix+c.ID)
	}
	for _, c := range p.Claims {
		columns = append(columns, c.ID)
	}
	return columns
}

// writeSurvey writes a row for each reading: its options, and then each claim's mean.
func (p *Paper) writeSurvey(w io.Writer) error {
	table := tidy.NewWriter(w, p.surveyColumns()...)
	for _, t := range p.Survey {
		var cells []tidy.Cell
		for i, c := range p.Choices {
			cells = append(cells, tidy.Text(c.Options[t.picked[i]].Name))
		}
		for _, mean := range t.means {
			const digits = 5
			rounded, _ := strconv.ParseFloat(strconv.FormatFloat(mean, 'g', digits, 64), 64)
			cells = append(cells, tidy.Number(rounded))
		}
		table.Row(cells...)
	}
	return table.Flush()
}

// recordedSurvey reads what writeSurvey wrote when the search was last run for a release.
func recordedSurvey(p *Paper) (s Survey, err error) {
	asset, _ := assets.Papers.Find(surveyName(p.Name))
	rows, err := csv.NewReader(strings.NewReader(asset.Text)).ReadAll()
	picks := readingsToTry(p.Choices)
	outdated := fmt.Errorf("the recorded search of %s does not match its choices and claims; run it again with --search", p.Name)
	if err != nil || len(rows) != len(picks)+1 || !slices.Equal(rows[0], p.surveyColumns()) {
		return nil, outdated
	}
	for i, row := range rows[1:] {
		for k, c := range p.Choices {
			if row[k] != c.Options[picks[i][k]].Name {
				return nil, outdated
			}
		}
		s = append(s, Tried{picks[i], each(row[len(p.Choices):], func(cell string) float64 {
			if mean, err := strconv.ParseFloat(cell, 64); err == nil {
				return mean
			}
			return none
		})})
	}
	return s, nil
}

// holdsAt reports whether a claim would hold with a mean.
func (c *Claim) holdsAt(mean float64) bool {
	trial := Claim{Paper: c.Paper, Ours: interval.Estimate{Mean: mean, N: 1}}
	return trial.Verdict() != NotReproduced
}
