package par

import "testing"

func TestEveryItemIsVisitedOnce(t *testing.T) {
	var l Loop
	for _, n := range []int{0, 1, 7, 64, 1000} {
		visits := make([]int, n)
		l.Run(n, 16, func(chunk, lo, hi int) {
			for i := lo; i < hi; i++ {
				visits[i] += 1 + chunk - i/16
			}
		})
		for i, v := range visits {
			if v != 1 {
				t.Fatalf("n %d: item %d has %d", n, i, v)
			}
		}
	}
}

func TestAPanicReachesTheCaller(t *testing.T) {
	defer func() {
		if got := recover(); got != "boom" {
			t.Errorf("recovered %v", got)
		}
	}()
	Each(100, func(i int) {
		if i == 63 {
			panic("boom")
		}
	})
}
