package balancetest_test

import (
	"strings"
	"testing"

	"github.com/throngsim/throng/balance"
	"github.com/throngsim/throng/balance/balancetest"
)

// A spoilt balancer is a sound one whose answer is tampered with.
type spoilt struct {
	balance.Balancer
	spoil func(*balance.Input, []balance.Migration) []balance.Migration
}

func (s spoilt) Balance(in *balance.Input) ([]balance.Migration, error) {
	migrations, err := s.Balancer.Balance(in)
	return s.spoil(in, migrations), err
}

func TestCheckNamesEachFault(t *testing.T) {
	type moves = []balance.Migration
	calls := 0
	for want, spoil := range map[string]func(*balance.Input, moves) moves{
		"without a live server": func(*balance.Input, moves) moves { return nil },
		"panicked: oops":        func(*balance.Input, moves) moves { panic("oops") },
		"changed its input":     func(in *balance.Input, m moves) moves { in.Entities[0].Load++; return m },
		"different migrations":  func(_ *balance.Input, m moves) moves { calls++; return m[calls%2:] },
		"no entity -1":          func(_ *balance.Input, m moves) moves { return append(m, balance.Migration{Entity: -1}) },
		"is on server":          func(_ *balance.Input, m moves) moves { return append(m, m[0]) },
		"not live": func(in *balance.Input, m moves) moves {
			if in.Servers[0].Down {
				m[0].To = 0
			}
			return m
		},
	} {
		err := balancetest.Check(func() balance.Balancer { return spoilt{balance.NewStatic(), spoil} })
		if err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want an error with %q", err, want)
		}
	}
}
