// Package balancetest checks that a balancer keeps the contract of [balance.Balancer].
package balancetest

import (
	"errors"
	"fmt"
	"reflect"
	"slices"
	"time"

	"gonum.org/v1/gonum/spatial/r2"

	"github.com/throngsim/throng/balance"
	"github.com/throngsim/throng/internal/rng"
)

// patience is how long one call may take; the clusters here need milliseconds.
const patience = time.Minute

// Check runs balancers made by newBalancer through small clusters in which entities join and leave,
// servers are lost and added, and at times every server is full. It returns the first fault:
// an error, a panic, a call that does not end, a changed input, a migration that cannot be carried
// out, an entity left without a live server, or two balancers disagreeing on the same history.
func Check(newBalancer func() balance.Balancer) error {
	for seed, c := range clusters {
		if err := c.play(newBalancer, rng.New(uint64(seed), "balancetest")); err != nil {
			return fmt.Errorf("balancetest: %s: %w", c.name, err)
		}
	}
	return nil
}

type cluster struct {
	name              string
	servers, entities int
	meanCPU, side     float64
}

var clusters = []cluster{
	{"a quiet cluster", 4, 200, 0.3, 100},
	{"a busy cluster", 9, 400, 0.85, 100},
	{"a cluster near its limit", 5, 300, 0.98, 1e6},
	{"every server full", 6, 200, 3, 100},
	{"one server", 1, 50, 1.2, 100},
	{"more servers than entities", 12, 5, 0.6, 100},
	{"all on one spot", 3, 100, 0.9, 0},
	{"no entities", 3, 0, 0.5, 100},
}

func (c cluster) play(newBalancer func() balance.Balancer, r rng.Stream) error {
	in := &balance.Input{Trigger: 0.95, Target: 0.9, MigrationCost: 0.1, Radius: c.side / 10}
	for range c.servers {
		in.Servers = append(in.Servers, c.newServer(&r))
	}
	one, twin := newBalancer(), newBalancer()
	for period := range 16 {
		c.change(in, period, &r)
		if err := compare(one, twin, in); err != nil {
			return fmt.Errorf("call %d: %w", period+1, err)
		}
	}
	return nil
}

func (c cluster) newServer(r *rng.Stream) balance.Server {
	const meanLoad, meanSize = 2, 1.5
	size := float64(1+r.IntN(2)) / meanSize
	return balance.Server{Capacity: size * meanLoad * float64(max(c.entities, 1)) / float64(c.servers) / c.meanCPU}
}

// change brings the cluster to its next period.
func (c cluster) change(in *balance.Input, period int, r *rng.Stream) {
	in.Entities = slices.DeleteFunc(in.Entities, func(balance.Entity) bool { return r.IntN(20) == 0 || period == 13 })
	for period != 13 && len(in.Entities) < c.entities {
		at := r2.Vec{X: r.Between(0, c.side), Y: r.Between(0, c.side)}
		in.Entities = slices.Insert(in.Entities, r.IntN(len(in.Entities)+1), balance.Entity{Position: at, Load: r.Between(0, 4), Server: balance.None})
	}
	for i := range in.Entities {
		e := &in.Entities[i]
		e.Position = r2.Scale(r.Between(0.85, 1.05), e.Position)
		e.Growth = e.Load * r.Between(-0.2, 0.21)
		e.Load += e.Growth
	}
	switch {
	case period == 4 && c.servers > 1:
		in.Servers[0].Down = true
	case period == 7:
		in.Servers = append(in.Servers, c.newServer(r))
	case period == 10:
		in.Servers[0].Down, in.Servers[1].Down = false, true
	}
}

func compare(one, twin balance.Balancer, in *balance.Input) error {
	migrations, err := call(one, in)
	if err != nil {
		return err
	}
	again, err := call(twin, in)
	if err != nil {
		return err
	}
	if !slices.Equal(migrations, again) {
		return errors.New("two balancers with the same history chose different migrations")
	}
	return in.Apply(migrations)
}

func call(b balance.Balancer, in *balance.Input) ([]balance.Migration, error) {
	given := *in
	given.Servers, given.Entities = slices.Clone(in.Servers), slices.Clone(in.Entities)
	var migrations []balance.Migration
	done := make(chan error, 1)
	go func() {
		defer func() {
			if value := recover(); value != nil {
				done <- fmt.Errorf("the balancer panicked: %v", value)
			}
		}()
		var err error
		migrations, err = b.Balance(&given)
		done <- err
	}()
	select {
	case err := <-done:
		if err == nil && !reflect.DeepEqual(&given, in) {
			err = errors.New("the balancer changed its input")
		}
		return slices.Clone(migrations), err
	case <-time.After(patience):
		return nil, fmt.Errorf("the balancer had not returned after %v", patience)
	}
}
