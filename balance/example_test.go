package balance_test

import (
	"fmt"
	"log"

	"gonum.org/v1/gonum/spatial/r2"

	"github.com/throngsim/throng/balance"
)

// A cluster manager calls its balancer once a period with what it has measured.
func Example() {
	balancer, err := balance.NewLean(balance.DefaultLean())
	if err != nil {
		log.Fatal(err)
	}
	cluster := &balance.Input{
		Servers: []balance.Server{{Capacity: 100}, {Capacity: 200}},
		Entities: []balance.Entity{
			{Position: r2.Vec{X: 0}, Load: 35, Server: 0},
			{Position: r2.Vec{X: 5}, Load: 35, Server: 0},
			{Position: r2.Vec{X: 60}, Load: 35, Server: 0},
			{Position: r2.Vec{X: 65}, Load: 50, Server: 1},
			{Position: r2.Vec{X: 70}, Load: 10, Server: balance.None}, // has just joined
		},
		Radius:        20,
		MigrationCost: 1,
		AgePeriods:    new(0.0), // the loads were measured just now
	}
	migrations, err := balancer.Balance(cluster)
	if err != nil {
		log.Fatal(err)
	}
	for _, m := range migrations {
		fmt.Printf("entity %d goes to server %d: %v\n", m.Entity, m.To, m.Cause)
	}
	// Output:
	// entity 4 goes to server 1: it had no live server
	// entity 2 goes to server 1: its server was too busy
}
