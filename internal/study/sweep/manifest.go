package sweep

import (
	"context"
	"crypto/sha256"
	"encoding/hex"
	"encoding/json"
	"fmt"
	"io"
	"os"
	"reflect"
	"slices"
	"sync"

	"github.com/throngsim/throng/internal/safefile"
	"github.com/throngsim/throng/internal/sim"
)

// A manifest is everything that decides a sweep's results. Where its files lie is no part of it.
type manifest struct {
	Version   string `json:"version"`
	Scenario  string `json:"scenario"`
	FirstSeed uint64 `json:"first_seed"`
	Seeds     int    `json:"seeds"`
	Vary      []Axis `json:"vary"`
	// These are hashes. Program catches an algorithm that was edited between two attempts.
	Program  string `json:"program"`
	Settings string `json:"settings"`
	Inputs   string `json:"inputs"`
}

// manifest reads the scenario of every point, and so finds any bad key or value.
func (s *Sweep) manifest(ctx context.Context) (manifest, error) {
	settings, inputs := make([]string, s.points), make([]string, s.points)
	var files sync.Map // path to hash
	err := onAllCores(ctx, s.points, func(point int) error {
		at, err := s.scenario(point)
		if err != nil {
			return s.blame(point, err)
		}
		settings[point] = hash(at.Content(func(path string) string {
			sum, known := files.Load(path)
			if !known {
				sum, _ = files.LoadOrStore(path, hashFile(path))
			}
			inputs[point] += sum.(string)
			return "file"
		}))
		if point == 0 || s.base == nil { // a plan file may draw on others, so what was read from it counts too
			ground, err := at.Ground()
			inputs[point] += hash(ground.Plan)
			return s.blame(point, at.Explain(err))
		}
		return nil
	})
	return manifest{
		Version: sim.Version, Scenario: s.name, FirstSeed: s.firstSeed, Seeds: s.spec.Seeds, Vary: append([]Axis{}, s.spec.Axes...),
		Program: program(), Settings: hash(settings), Inputs: hash(inputs),
	}, err
}

// difference says how m differs from the manifest that is wanted, or is empty.
func (m manifest) difference(wanted manifest) string {
	switch {
	case m.Version != wanted.Version:
		return "it was run by version " + m.Version
	case m.Scenario != wanted.Scenario:
		return "its scenario is " + m.Scenario
	case m.FirstSeed != wanted.FirstSeed || m.Seeds != wanted.Seeds:
		return "it has " + m.seeds()
	case !slices.EqualFunc(m.Vary, wanted.Vary, func(a, b Axis) bool { return reflect.DeepEqual(a, b) }):
		return "it varies other keys or values"
	case m.Settings != wanted.Settings:
		return "its scenario has other settings"
	case m.Inputs != wanted.Inputs:
		return "a file that the scenario reads has changed"
	case m.Program != wanted.Program:
		return "it was run by another build of this program"
	}
	return ""
}

func (m manifest) seeds() string {
	if m.Seeds == 1 {
		return fmt.Sprintf("seed %d", m.FirstSeed)
	}
	return fmt.Sprintf("seeds %d to %d", m.FirstSeed, m.FirstSeed+uint64(m.Seeds-1))
}

var program = sync.OnceValue(func() string {
	path, _ := os.Executable() // where it cannot be found or read, the version must do
	return hashFile(path)
})

const hashBytes = 16

func hash[T any](v T) string {
	text, _ := json.Marshal(v) // what is hashed here is plain, checked data
	sum := sha256.Sum256(text)
	return hex.EncodeToString(sum[:hashBytes])
}

// hashFile returns "" for anything but a readable file, which whoever needs it will report.
func hashFile(path string) string {
	if !safefile.IsStored(path) {
		return ""
	}
	f, err := os.Open(path)
	if err != nil {
		return ""
	}
	defer f.Close()
	sum := sha256.New()
	if _, err := io.Copy(sum, f); err != nil {
		return ""
	}
	return hex.EncodeToString(sum.Sum(nil)[:hashBytes])
}
