// Package report writes a run's results: as a table for people, as JSON, and tick by tick as CSV.
package report

import (
	"bytes"
	"encoding/json"
	"io"
	"math"
	"strconv"

	"github.com/throngsim/throng/internal/sim"
	"github.com/throngsim/throng/internal/sim/figures"
)

// WriteJSON writes the run's summary, with its keys in a fixed order.
func WriteJSON(w io.Writer, r *sim.Run) error {
	s := r.Record()
	doc := object{
		{"version", quote(sim.Version)}, {"scenario", quote(s.Name)}, {"seed", strconv.FormatUint(s.Seed, 10)},
		{"ticks", strconv.Itoa(r.Tick())}, {"digest", quote(r.Digest())}, {"unit", quote(r.Unit())}, {"avatars", strconv.Itoa(r.World.Count())},
	}
	for q, summary := range r.Summary() {
		if summary == nil {
			continue
		}
		var algorithms object
		for _, row := range summary.Rows {
			algorithm := objectOf(row)
			if sim.Question(q) == sim.Voice {
				algorithm = append(algorithm, answerMembers(r.Voice.Answer(row.Algorithm))...)
			}
			algorithms = append(algorithms, member{row.Algorithm, algorithm.String()})
		}
		section := append(objectOf(summary.Shared), member{"algorithms", algorithms.String()})
		doc = append(doc, member{sim.Question(q).String(), section.String()})
	}
	var out bytes.Buffer
	if err := json.Indent(&out, []byte(doc.String()+"\n"), "", "  "); err != nil {
		return err
	}
	_, err := out.WriteTo(w)
	return err
}

// An object is a JSON object that keeps its order.
type object []member

type member struct{ key, json string }

func (o object) String() string {
	text := []byte{'{'}
	for i, m := range o {
		if i > 0 {
			text = append(text, ',')
		}
		text = append(text, quote(m.key)+":"+m.json...)
	}
	return string(append(text, '}'))
}

func objectOf(row figures.Row) (o object) {
	for _, f := range row.Figures {
		o = append(o, member{f.Key, number(f.Value)})
	}
	return o
}

func number(value float64) string {
	if math.IsNaN(value) || math.IsInf(value, 0) {
		return "null"
	}
	text, _ := json.Marshal(value) // a finite number cannot fail
	return string(text)
}

func quote(text string) string {
	quoted, _ := json.Marshal(text) // a string cannot fail
	return string(quoted)
}
