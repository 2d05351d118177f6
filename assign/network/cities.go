package network

import (
	"fmt"
	"math"

	"gonum.org/v1/gonum/spatial/r2"
)

// The model of delay between cities.
const (
	earthRadiusKm = 6371
	fibreKmPerMs  = 200 // light in glass
	detour        = 1.5 // cables are this much longer than the great circle
	accessMs      = 2   // between a player and the city's exchange
)

// Cities returns large cities on every inhabited continent. Their delays are
// modelled from great-circle distance, not measured.
func Cities() *Network {
	m := newMatrix(len(cities))
	for a, from := range cities {
		m.names[a] = from.name
		for b, to := range cities {
			m.set(a, b, accessMs+detour*from.distanceKm(to)/fibreKmPerMs)
		}
	}
	n := m.network()
	n.Geographic = true
	n.Description = fmt.Sprintf("%d cities, delays modelled from distance", len(cities))
	for i, c := range cities {
		n.Nodes[i].At = r2.Vec{X: c.east, Y: -c.north}
	}
	return n
}

type city struct {
	name        string
	north, east float64 // degrees
}

func (c city) distanceKm(to city) float64 {
	const radians = math.Pi / 180
	haversine := func(degrees float64) float64 { return (1 - math.Cos(degrees*radians)) / 2 }
	h := haversine(to.north-c.north) + math.Cos(c.north*radians)*math.Cos(to.north*radians)*haversine(to.east-c.east)
	return 2 * earthRadiusKm * math.Asin(math.Sqrt(min(1, h)))
}

var cities = []city{
	{"Vancouver", 49.3, -123.1}, {"Seattle", 47.6, -122.3}, {"San Francisco", 37.8, -122.4},
	{"Los Angeles", 34.1, -118.2}, {"Denver", 39.7, -105.0}, {"Dallas", 32.8, -96.8},
	{"Chicago", 41.9, -87.6}, {"Toronto", 43.7, -79.4}, {"New York", 40.7, -74.0},
	{"Atlanta", 33.7, -84.4}, {"Miami", 25.8, -80.2}, {"Mexico City", 19.4, -99.1},

	{"Bogotá", 4.7, -74.1}, {"Lima", -12.0, -77.0}, {"Santiago", -33.4, -70.7},
	{"Buenos Aires", -34.6, -58.4}, {"São Paulo", -23.6, -46.6}, {"Fortaleza", -3.7, -38.5},

	{"Dublin", 53.3, -6.3}, {"London", 51.5, -0.1}, {"Madrid", 40.4, -3.7},
	{"Paris", 48.9, 2.4}, {"Amsterdam", 52.4, 4.9}, {"Frankfurt", 50.1, 8.7},
	{"Milan", 45.5, 9.2}, {"Vienna", 48.2, 16.4}, {"Stockholm", 59.3, 18.1},
	{"Warsaw", 52.2, 21.0}, {"Istanbul", 41.0, 29.0}, {"Moscow", 55.8, 37.6},

	{"Casablanca", 33.6, -7.6}, {"Lagos", 6.5, 3.4}, {"Cairo", 30.0, 31.2},
	{"Nairobi", -1.3, 36.8}, {"Johannesburg", -26.2, 28.0}, {"Cape Town", -33.9, 18.4},

	{"Dubai", 25.2, 55.3}, {"Karachi", 24.9, 67.0}, {"Mumbai", 19.1, 72.9},
	{"Delhi", 28.6, 77.2}, {"Chennai", 13.1, 80.3}, {"Bangkok", 13.8, 100.5},
	{"Singapore", 1.4, 103.8}, {"Jakarta", -6.2, 106.8}, {"Hong Kong", 22.3, 114.2},
	{"Manila", 14.6, 121.0}, {"Taipei", 25.0, 121.6}, {"Shanghai", 31.2, 121.5},
	{"Beijing", 39.9, 116.4}, {"Seoul", 37.6, 127.0}, {"Tokyo", 35.7, 139.7},

	{"Perth", -32.0, 115.9}, {"Melbourne", -37.8, 145.0}, {"Sydney", -33.9, 151.2},
	{"Auckland", -36.8, 174.8},
}
