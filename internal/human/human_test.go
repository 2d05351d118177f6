package human

import (
	"math"
	"math/rand/v2"
	"strconv"
	"strings"
	"testing"
)

func TestWriting(t *testing.T) {
	for _, c := range []struct{ got, want string }{
		{Int(0), "0"},
		{Int(-1234567), "−1,234,567"},
		{Count(1, "avatar"), "1 avatar"},
		{Count(2870, "avatar"), "2,870 avatars"},
		{Number(4.1), "4.1"},
		{Number(18040.4), "18,040"},
		{Number(999.96), "1,000"},
		{Number(0.012345), "0.0123"},
		{Number(100), "100"},
		{Number(-2.5e-9), "−2.5e-9"},
		{Number(1e300), "1e300"},
		{Number(math.NaN()), Missing},
		{Number(math.Inf(-1)), "−∞"},
		{Fixed(1250.5, 2), "1,250.50"},
		{Fixed(-0.001, 1), "0.0"},
		{Short(950), "950"},
		{Short(12000), "12 k"},
		{Short(999999), "1 M"},
		{Short(math.Inf(1)), "∞"},
		{Bytes(2500000), "2.5 MB"},
		{Percent(0.186), "18.6 %"},
		{Percent(math.NaN()), Missing},
		{WithUnit("4.1", "×"), "4.1×"},
	} {
		if c.got != c.want {
			t.Errorf("got %q, want %q", c.got, c.want)
		}
	}
}

func TestNumberKeepsThreeDigitsAtAnySize(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 1))
	plain := strings.NewReplacer(",", "", minus, "-")
	for range 5000 {
		v := random.NormFloat64() * math.Pow(10, 60*random.Float64()-30)
		back, err := strconv.ParseFloat(plain.Replace(Number(v)), 64)
		if err != nil || math.Abs(back/v-1) > 0.005 {
			t.Fatalf("%g is written %q (%v)", v, Number(v), err)
		}
	}
}
