package trimesh_test

import (
	"slices"
	"testing"

	"github.com/throngsim/throng/floorplan/internal/lattice"
	"github.com/throngsim/throng/floorplan/internal/mesher"
	"github.com/throngsim/throng/floorplan/internal/trimesh"
)

func TestValidateNoticesDamage(t *testing.T) {
	open := func(m *trimesh.Mesh) int { return slices.Index(m.Border, trimesh.Open) }
	for name, damage := range map[string]func(*trimesh.Mesh){
		"a moved point":     func(m *trimesh.Mesh) { m.Points[0].X++ },
		"a turned triangle": func(m *trimesh.Mesh) { m.At[0], m.At[1] = m.At[1], m.At[0] },
		"a one-way wall":    func(m *trimesh.Mesh) { e := open(m); m.Twin[e], m.Border[e] = -1, trimesh.Wall },
		"a split region":    func(m *trimesh.Mesh) { m.Region[0]++ },
		"an empty region":   func(m *trimesh.Mesh) { m.Regions++ },
	} {
		ring := []lattice.Point{{X: 100, Y: 100}, {X: 900, Y: 100}, {X: 900, Y: 800}, {X: 100, Y: 900}}
		m, err := mesher.Build(t.Context(), []mesher.Layer{{Rings: [][]lattice.Point{ring}}}, lattice.Grid{Scale: 1}, 0)
		if err != nil || m.Validate() != nil {
			t.Fatal("the sound mesh was refused", err)
		}
		if damage(m); m.Validate() == nil {
			t.Errorf("%s passed", name)
		}
	}
}
