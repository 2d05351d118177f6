package scenario

import (
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"

	"github.com/throngsim/throng/internal/pngtext"
	"github.com/throngsim/throng/internal/safefile"
)

// A Moment is the instant of a run that a screenshot shows.
type Moment struct {
	Tick int `json:"tick"`
	// Early is how many of the next tick's events had been made, as they are while the run is paused.
	Early int `json:"early,omitempty"`
	// Look is the window's own account of the view, the camera and so on.
	Look json.RawMessage `json:"look,omitempty"`
}

// momentPrefix begins a screenshot's text. It makes the moment a comment, so the text is also a scenario file.
const momentPrefix = "# moment "

// Payload returns the text for a screenshot of the moment to carry, if it is to be kept in dir.
func (s *Scenario) Payload(dir string, m Moment) (string, error) {
	titled := *s
	titled.Title = s.DisplayName()
	line, err := json.Marshal(m)
	return momentPrefix + string(line) + "\n" + titled.Text(dir), err
}

// payloadOf returns [pngtext.ErrNone] for anything but a screenshot.
func payloadOf(path string) (string, error) {
	if !safefile.IsStored(path) || !strings.EqualFold(filepath.Ext(path), ".png") {
		return "", pngtext.ErrNone
	}
	file, err := os.Open(path)
	if err != nil {
		return "", pngtext.ErrNone // the plan's reader says why
	}
	defer file.Close()
	return pngtext.Read(file)
}

func isScreenshot(path string) bool {
	_, err := payloadOf(path)
	return !errors.Is(err, pngtext.ErrNone)
}

func readScreenshot(c Catalog, path string) (*Scenario, error) {
	text, err := payloadOf(path)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	first, _, _ := strings.Cut(text, "\n")
	line, ok := strings.CutPrefix(first, momentPrefix)
	var m Moment
	if !ok || json.Unmarshal([]byte(line), &m) != nil || m.Tick < 1 || m.Tick > 1e9 || len(text) > MaxFileBytes {
		return nil, fmt.Errorf("%s: the scenario in the picture is damaged or too long", path)
	}
	s, err := Parse(c, path, filepath.Dir(path), text)
	if err != nil {
		return nil, err
	}
	s.Moment = &m
	return s, nil
}
