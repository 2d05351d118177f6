package trimesh

import (
	"errors"
	"fmt"

	"github.com/throngsim/throng/floorplan/internal/lattice"
)

// Validate checks the finished slices, using nothing that built them.
func (m *Mesh) Validate() error {
	if err := m.validateTiling(); err != nil {
		return err
	}
	onWall := make([]bool, len(m.Points))
	for e, twin := range m.Twin {
		if err := m.validateHalfEdge(int32(e)); err != nil {
			return fmt.Errorf("the edge from %v in triangle %d %w", m.Points[m.Corner[e]], e/3, err)
		}
		onWall[m.Corner[e]] = onWall[m.Corner[e]] || twin < 0
	}
	for v, ok := range onWall {
		if !ok {
			return fmt.Errorf("the point %v is on no wall", m.Points[v])
		}
	}
	if parts := m.countParts(); parts != m.Regions {
		return fmt.Errorf("the floor has %d parts but %d regions", parts, m.Regions)
	}
	return nil
}

// validateTiling checks that the floor and the solid triangles cover the frame
// once: all face up, all are joined edge to edge, and only four edges are bare.
func (m *Mesh) validateTiling() error {
	bare := 0
	for e := range int32(len(m.At)) {
		if m.side(e, m.At[Prev(e)]) <= 0 {
			return fmt.Errorf("triangle %d is flat or turned over", e/3)
		}
		if twin := m.across[e]; twin < 0 {
			bare++
		} else if m.across[twin] != e || m.At[twin] != m.At[Next(e)] {
			return fmt.Errorf("triangles %d and %d disagree about their edge", e/3, twin/3)
		}
	}
	if bare != 4 {
		return fmt.Errorf("%d edges have nothing beyond them, not just the frame's 4", bare)
	}
	return nil
}

func (m *Mesh) validateHalfEdge(e int32) error {
	twin := m.Twin[e]
	switch {
	case m.Points[m.Corner[e]] != m.Grid.Place(m.At[e]):
		return errors.New("is not at its lattice point")
	case (twin < 0) == (m.Border[e] == Open):
		return errors.New("both blocks and is open")
	case twin < 0:
		return nil
	case twin != m.across[e] || int(twin) >= len(m.Twin) || m.Twin[twin] != e || m.Corner[twin] != m.Corner[Next(e)]:
		return errors.New("does not match its twin")
	case m.Region[e/3] != m.Region[twin/3]:
		return errors.New("joins two regions")
	case lattice.InCircle(m.At[e], m.At[Next(e)], m.At[Prev(e)], m.At[Prev(twin)]):
		return errors.New("is open but not Delaunay")
	}
	return nil
}

// countParts counts the connected parts of the floor by union and find.
func (m *Mesh) countParts() int {
	parent := make([]int32, m.Triangles())
	for t := range parent {
		parent[t] = int32(t)
	}
	find := func(t int32) int32 {
		for ; parent[t] != t; t = parent[t] {
			parent[t] = parent[parent[t]]
		}
		return t
	}
	parts := len(parent)
	for e, twin := range m.Twin {
		if a, b := find(int32(e/3)), find(max(twin, 0)/3); twin >= 0 && a != b {
			parent[a] = b
			parts--
		}
	}
	return parts
}
