package network_test

import (
	"fmt"

	"github.com/throngsim/throng/assign/network"
)

func ExampleNetwork_Access() {
	world := network.Cities()
	player, _ := world.Find("Madrid")
	frankfurt, _ := world.Find("Frankfurt")
	sydney, _ := world.Find("Sydney")
	upMs, _ := world.Access(player, []int{frankfurt, sydney})
	fmt.Printf("%s: %.0f\n", world.Description, upMs)
	// Output: 55 cities, delays modelled from distance: [13 135]
}
