package updates

import (
	"slices"

	"github.com/throngsim/throng/internal/flat"
	"github.com/throngsim/throng/internal/par"
	"github.com/throngsim/throng/internal/sim/catalog"
	"github.com/throngsim/throng/internal/sim/figures"
)

// HostingGlossary lists the figures that this question adds to each balancer's, when clients have avatars.
var HostingGlossary figures.Glossary

// The figures of a balancer. All are under the first scheduler.
var (
	HostedError = HostingGlossary.Declare(figures.Column{Key: "drawn_error", Label: "drawn error", Unit: "length",
		Help: "The error that players see under the first scheduler, when a client whose avatar is moved gets no updates for `updates.handover_ms`"})
	HostedP99Error = HostingGlossary.Declare(figures.Column{Key: "drawn_p99_error", Label: "drawn p99", Unit: "length",
		Help: "The 99th percentile of that error"})
	BusiestBandwidth = HostingGlossary.Declare(figures.Column{Key: "busiest_kbit_per_second", Label: "most sent by a server", Unit: "kbit/s",
		Help: "The highest `kbit_per_second_N`"})
	ServerBandwidth = HostingGlossary.Declare(figures.Column{Key: "kbit_per_second_N", Unit: "kbit/s",
		Help: "What server N sends to the clients of its avatars, under the first scheduler"})

	angularHostedError, angularHostedP99Error = HostedError.In("°"), HostedP99Error.In("°")
)

// A Cluster says which server has each avatar, under each of some balancers.
type Cluster interface {
	Balancers() int
	Balancer(i int) string
	Servers() int
	// Owner is -1 for an avatar that has no server yet.
	Owner(balancer, avatar int) int
}

// mostHosted is how many clients are run again under each balancer. Beyond it they are an even sample,
// and the same for every balancer, so that each adds about a twentieth to the time of mmo-10k.
const mostHosted = 512

// hosting joins the question to a cluster. The question owns it.
type hosting struct {
	scheduler *rival // the first, which the hosts repeat
	name      string // that scheduler's
	hosts     []*host
	sample    []*client
	order     []int32
	columns   []*figures.Column // by server
}

// A host is one balancer's effect on the clients. Its handovers touch only its own rival, so adding a
// balancer changes none of the schedulers' figures.
type host struct {
	balancer string
	*rival
	failed bool
	seats  []seat // parallel to the sample
	// These are by server: of the latest tick, and summed over so many measured ticks.
	bytes, totalBytes []float64
	billedTicks       float64
}

// A seat is a client's avatar and its server, as they last were.
type seat struct{ avatar, server int }

// Host takes in where a cluster has put the avatars, or that there is none if it is nil. Call it after
// each step of the cluster's, with stepped true, and after each change of settings.
func (q *Question) Host(cluster Cluster, stepped bool) {
	h := &q.hosting
	if cluster == nil || !q.rules.Follows() || len(q.roster.Rivals) == 0 {
		*h = hosting{}
		return
	}
	if first := q.roster.Rivals[0]; first.State != h.scheduler {
		*h = hosting{scheduler: first.State, name: first.Name}
	}
	for len(h.columns) < cluster.Servers() {
		h.columns = append(h.columns, ServerBandwidth.Numbered(len(h.columns)))
	}
	h.sample = h.sample[:0]
	for i := 0; i < len(q.clients) && q.rules.displayed(); i += par.Chunks(len(q.clients), mostHosted) {
		h.sample = append(h.sample, q.clients[i])
	}
	h.order = countUp(h.order[:0], len(h.sample))
	for i := range cluster.Balancers() {
		host := h.place(i, cluster.Balancer(i))
		host.serve(h.sample, h.order)
		host.handOver(h.sample, cluster, i)
		if stepped && q.world.Tick > 0 {
			host.bill(q.clients, h.scheduler, cluster, i)
		}
	}
	h.hosts = slices.Delete(h.hosts, cluster.Balancers(), len(h.hosts))
}

// place puts a balancer's host at an index, and makes one if it is new.
func (h *hosting) place(index int, balancer string) *host {
	at := slices.IndexFunc(h.hosts, func(o *host) bool { return o.balancer == balancer })
	if at < 0 {
		at = len(h.hosts)
		h.hosts = append(h.hosts, &host{balancer: balancer, rival: newRival(h.scheduler.common, h.scheduler.build)})
	}
	h.hosts[index], h.hosts[at] = h.hosts[at], h.hosts[index]
	return h.hosts[index]
}

// handOver silences the clients whose avatars have moved to another server, from the next tick on.
func (h *host) handOver(sample []*client, cluster Cluster, balancer int) {
	for len(h.seats) < len(sample) {
		h.seats = append(h.seats, seat{-1, -1})
	}
	for i, c := range sample {
		now := seat{-1, -1}
		if c != nil && c.follows >= 0 {
			now = seat{c.follows, cluster.Owner(balancer, c.follows)}
		}
		if was := h.seats[i]; now.avatar == was.avatar && now.server != was.server && min(now.server, was.server) >= 0 {
			h.lanes[i].silentUntil = float64(h.world.Tick+1) + h.rules.ticks(h.rules.HandoverMs)
		}
		h.seats[i] = now
	}
}

// bill charges each server for what all its clients were sent in this tick.
func (h *host) bill(clients []*client, scheduler *rival, cluster Cluster, balancer int) {
	h.bytes = flat.Lengthen(h.bytes[:0], cluster.Servers())
	h.totalBytes = flat.Lengthen(h.totalBytes, cluster.Servers())
	h.billedTicks++
	for i, c := range clients {
		if c == nil || c.follows < 0 {
			continue
		}
		if server := cluster.Owner(balancer, c.follows); server >= 0 {
			h.bytes[server] += scheduler.accounts[i].bytes
			h.totalBytes[server] += scheduler.accounts[i].bytes
		}
	}
}

// stepHost steps a host with the clients as they now are. If its scheduler fails it has no more errors to give.
func (q *Question) stepHost(h *host) {
	for i, l := range h.lanes {
		if l != nil && (l.index >= len(q.clients) || q.clients[l.index] != l.client) {
			h.lanes[i] = nil
		}
	}
	if !h.failed {
		var err error
		failure := catalog.Try(q.hosting.name, func() { err = h.step() })
		h.failed = failure != nil || err != nil
	}
}

// AddHosting adds to each balancer's row its figures of the last step, or else those of the measured ticks.
func (q *Question) AddHosting(report *figures.Report, summary bool) {
	for _, h := range q.hosting.hosts {
		row := report.Row(h.balancer)
		if row == nil {
			continue
		}
		drawn, bytes, ticks := &h.tick.Drawn, h.bytes, min(h.billedTicks, 1)
		if summary {
			drawn, bytes, ticks = &h.total.Drawn, h.totalBytes, h.billedTicks
		}
		if q.rules.displayed() && !h.failed {
			meanColumn, p99Column := HostedError, HostedP99Error
			if q.rules.interest.Angular {
				meanColumn, p99Column = angularHostedError, angularHostedP99Error
			}
			row.Add(meanColumn, mean(drawn.Sum, drawn.Count))
			row.Add(p99Column, drawn.P99())
		}
		busiest := figures.None()
		for server, sent := range bytes {
			kbit := KbitPerSecond(sent/ticks, q.rules.tickSeconds)
			row.Add(q.hosting.columns[server], kbit)
			busiest = greater(busiest, kbit)
		}
		row.Add(BusiestBandwidth, busiest)
	}
}
