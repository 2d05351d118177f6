package network

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"
)

// matrix holds a delay for each ordered pair of nodes, or NaN for a missing one.
type matrix struct {
	names []string // empty for a node with none
	ms    []float32
	// hosts and sites are the nodes of the rows and of the columns, where those differ.
	hosts, sites []int
	notes        []string
}

func newMatrix(nodes int) *matrix {
	return &matrix{names: make([]string, nodes), ms: slices.Repeat([]float32{float32(math.NaN())}, nodes*nodes)}
}

func (m *matrix) size() int                    { return len(m.names) }
func (m *matrix) delayMs(from, to int) float64 { return float64(m.ms[from*m.size()+to]) }
func (m *matrix) route(from, to int) []int     { return []int{from, to} }
func (m *matrix) set(from, to int, ms float64) { m.ms[from*m.size()+to] = float32(ms) }
func (m *matrix) missing(from, to int) bool    { return math.IsNaN(m.delayMs(from, to)) }

// label is a node's name, or else its row counted from 1.
func (m *matrix) label(node int) string { return cmp.Or(m.names[node], strconv.Itoa(node+1)) }

// network has a node for each name, and a host for each row.
func (m *matrix) network() *Network {
	n := &Network{paths: m}
	for node := range m.size() {
		n.Nodes, n.Hosts = append(n.Nodes, Node{Name: m.label(node)}), append(n.Hosts, node)
	}
	if m.sites != nil {
		n.Hosts, n.Candidates = m.hosts, m.sites
	}
	return n
}

// fill estimates every missing cell, and says what it did. A missing diagonal
// is zero. Other cells take the opposite direction if that was measured, and
// otherwise the quickest relay through one other node.
func (m *matrix) fill() (note string, err error) {
	if m.sites != nil {
		m.completeUneven()
	}
	var missing []string
	mirrored, unmeasured := 0, 0
	const mostNamed = 3
	for from := range m.size() {
		if m.missing(from, from) {
			m.set(from, from, 0)
		}
		for to := range m.size() {
			if !m.missing(from, to) {
				continue
			}
			if len(missing) < mostNamed {
				missing = append(missing, m.label(from)+" to "+m.label(to))
			}
			if m.missing(to, from) {
				unmeasured++
			} else {
				m.set(from, to, m.delayMs(to, from))
				mirrored++
			}
		}
	}
	cells := m.size() * (m.size() - 1)
	if mirrored+unmeasured == 0 {
		return "", nil
	}
	if 2*unmeasured > cells {
		return "", fmt.Errorf("%d of the %d pairs of nodes have no delay in either direction; at least half must have one", unmeasured/2, cells/2)
	}
	if mirrored+unmeasured > mostNamed {
		missing = append(missing, "…")
	}
	return fmt.Sprintf("%d of %d delays are missing or zero (%s): filled %d from the opposite direction and %d by relay through a third node",
		mirrored+unmeasured, cells, strings.Join(missing, ", "), mirrored, unmeasured), m.relay()
}

// relay fills the remaining gaps from known cells alone.
func (m *matrix) relay() error {
	known := &matrix{names: m.names, ms: slices.Clone(m.ms)}
	for from := range m.size() {
		var relays []int
		for to := range m.size() {
			if !known.missing(from, to) {
				continue
			}
			if relays == nil {
				relays = known.nearestFirst(from)
			}
			ms := known.quickestRelayMs(from, to, relays)
			if math.IsInf(ms, 1) {
				return fmt.Errorf("there is no delay between %s and %s, and no node has one to both", m.label(from), m.label(to))
			}
			m.set(from, to, ms)
		}
	}
	return nil
}

// nearestFirst lists the nodes with a known delay from one.
func (m *matrix) nearestFirst(from int) (nodes []int) {
	for to := range m.size() {
		if !m.missing(from, to) {
			nodes = append(nodes, to)
		}
	}
	ms := m.ms[from*m.size():]
	slices.SortFunc(nodes, func(a, b int) int { return cmp.Or(cmp.Compare(ms[a], ms[b]), a-b) })
	return nodes
}

// quickestRelayMs tries only the first few relays that reach the target, which
// keeps a large matrix with many gaps from taking cubic time.
func (m *matrix) quickestRelayMs(from, to int, relays []int) float64 {
	const mostRelays = 32
	quickestMs, tried := math.Inf(1), 0
	for _, via := range relays {
		if m.missing(via, to) {
			continue
		}
		quickestMs = min(quickestMs, m.delayMs(from, via)+m.delayMs(via, to))
		tried++
		if tried == mostRelays {
			break
		}
	}
	return quickestMs
}
