package ros

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"go.yaml.in/yaml/v3"

	"github.com/throngsim/throng/floorplan/planfile/internal/drawing"
)

type metadata struct {
	image, mode           string
	resolution, x, y, yaw float64
	free, occupied        float64
	negate                bool
}

// document holds numbers as text, because map savers write some that YAML does not know, such as -nan.
type document struct {
	Image, Mode, Resolution, Negate string
	Origin                          []string
	Free                            string               `yaml:"free_thresh"`
	Occupied                        string               `yaml:"occupied_thresh"`
	Others                          map[string]yaml.Node `yaml:",inline"`
}

func parseMetadata(text string, d *drawing.Drawing) (metadata, error) {
	var doc document
	if err := yaml.Unmarshal([]byte(text), &doc); err != nil {
		cause, _, _ := strings.Cut(strings.TrimPrefix(strings.TrimPrefix(err.Error(), "yaml: "), "unmarshal errors:\n  "), "\n")
		if place, _, found := strings.Cut(cause, ": cannot unmarshal"); found {
			cause = place + ": expected keys such as image, resolution and origin: [x, y, yaw]"
		}
		return metadata{}, fmt.Errorf("this is not a ROS map: %s", cause)
	}
	if doc.Image == "" || doc.Resolution == "" {
		return metadata{}, errors.New("this is not a ROS map: it needs the keys image and resolution")
	}
	var others []string
	for key := range doc.Others {
		others = append(others, key)
	}
	if slices.Sort(others); len(others) > 0 {
		d.Warn("skipped keys that a ROS map does not have: %.200s", strings.Join(others, ", "))
	}

	m := metadata{image: doc.Image, mode: cmp.Or(strings.ToLower(doc.Mode), "trinary")}
	if !slices.Contains([]string{"trinary", "scale", "raw"}, m.mode) {
		return m, fmt.Errorf("mode is %.30q, but must be trinary, scale or raw", doc.Mode)
	}
	switch strings.ToLower(doc.Negate) {
	case "", "0", "0.0", "false", "no":
	case "1", "1.0", "true", "yes":
		m.negate = true
	default:
		return m, fmt.Errorf("negate is %.30q, but must be 0 or 1", doc.Negate)
	}
	err := cmp.Or(
		setNumber(&m.resolution, "resolution", doc.Resolution, 1e-6, 1e6),
		setNumber(&m.free, "free_thresh", orDefault(d, "free_thresh", doc.Free, fmt.Sprint(FreeThreshold)), 0, 1),
		setNumber(&m.occupied, "occupied_thresh", orDefault(d, "occupied_thresh", doc.Occupied, "0.65"), 0, 1),
		m.setOrigin(doc.Origin, d),
	)
	return m, err
}

func orDefault(d *drawing.Drawing, key, value, usual string) string {
	if value == "" {
		d.Warn("there is no %s, so it is taken as %s", key, usual)
	}
	return cmp.Or(value, usual)
}

func (m *metadata) setOrigin(origin []string, d *drawing.Drawing) error {
	if origin == nil {
		d.Warn("there is no origin, so it is taken as [0, 0, 0]")
		return nil
	}
	if len(origin) != 3 {
		return fmt.Errorf("origin has %d numbers in place of x, y and yaw", len(origin))
	}
	if strings.EqualFold(strings.TrimLeft(origin[2], "+-."), "nan") {
		d.Warn("the origin's yaw is %s, so the map is not rotated", origin[2])
		origin[2] = "0"
	}
	const far = 1e9
	return cmp.Or(
		setNumber(&m.x, "the origin's x", origin[0], -far, far),
		setNumber(&m.y, "the origin's y", origin[1], -far, far),
		setNumber(&m.yaw, "the origin's yaw", origin[2], -far, far),
	)
}

func setNumber(to *float64, name, text string, least, most float64) error {
	v, err := strconv.ParseFloat(text, 64)
	if err != nil || math.IsNaN(v) || v < least || v > most {
		return fmt.Errorf("%s is %.30q, but must be a number from %g to %g", name, text, least, most)
	}
	*to = v
	return nil
}
