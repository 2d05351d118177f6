package sim

import (
	"math"
	"path/filepath"
	"testing"
)

func TestTheSampleOfFormat1OpensWholeAndRuns(t *testing.T) {
	s := open(t, filepath.Join("scenario", "testdata", "format-1.toml"))
	want := map[string]string{
		"title": "Two rooms", "seed": "7", "tick_seconds": "0.25", "hot_points": "[[5, 5], [30, 10]]", "plan.y_up": "true",
		"plan.background.opacity": "0.4", "crowd.1.area": "[[22, 6], [38, 18]]", "crowd.0.start": "clustered",
		"updates.prr.levels": "4", "updates.link.loss": "0.05", "servers.sizes": "1, 2", "voice.network.model": "cities",
	}
	for _, f := range s.Fields() {
		if f.Value().Plain() == want[f.Key] {
			delete(want, f.Key)
		}
	}
	if g, err := s.Ground(); err != nil || len(want) > 0 || math.Abs(g.Mesh.Area()-788) > 1e-9 || len(g.Mesh.Regions()) != 1 {
		t.Errorf("%v; missing %v", err, want)
	}
	r := complete(t, s)
	if r.World.Count() != 42 || r.World.Mesh.Area() != 800 || r.Settings().Servers.Capacity != nil || r.Marks()[0].Text != "a server fails" {
		t.Errorf("after the events: %d avatars on %v m², marks %v", r.World.Count(), r.World.Mesh.Area(), r.Marks())
	}
}

func TestTheSampleScreenshotOpensAtItsMoment(t *testing.T) {
	s := open(t, filepath.Join("scenario", "testdata", "format-1.png"))
	if s.Moment == nil || s.Moment.Tick != 12 || s.Title != "Two rooms" || len(s.Events) != 3 || len(s.Plan.Shapes) != 5 {
		t.Errorf("%q at %+v, with %d events", s.Title, s.Moment, len(s.Events))
	}
}
