package assign_test

import (
	"bytes"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"testing"

	"github.com/throngsim/throng/assign"
	"github.com/throngsim/throng/assign/network"
	"github.com/throngsim/throng/internal/fixture"
)

// cbcOptimumMs has CBC solve the program that WriteLP writes.
func cbcOptimumMs(tb testing.TB, p *assign.Problem, options ...string) (optimumMs float64) {
	tb.Helper()
	cbc, dir := fixture.Program(tb, "cbc"), tb.TempDir()
	program, answer := filepath.Join(dir, "voice.lp"), filepath.Join(dir, "answer.txt")
	var text bytes.Buffer
	if err := p.WriteLP(&text); err != nil {
		tb.Fatal(err)
	}
	if err := os.WriteFile(program, text.Bytes(), 0o600); err != nil {
		tb.Fatal(err)
	}
	arguments := append(append([]string{program}, options...), "solve", "solution", answer)
	log, err := exec.CommandContext(tb.Context(), cbc, arguments...).CombinedOutput()
	if err != nil {
		tb.Fatalf("%v: %s", err, log)
	}
	solution, err := os.ReadFile(answer)
	if err != nil {
		tb.Fatalf("%v: %s", err, log)
	}
	_, value, found := bytes.Cut(solution, []byte("objective value"))
	if _, err := fmt.Sscan(string(value), &optimumMs); err != nil || !found || !bytes.HasPrefix(solution, []byte("Optimal")) {
		tb.Fatalf("CBC found no optimum: %s", log)
	}
	return optimumMs
}

func TestCBCsOptimumLiesBetweenTheBoundAndTheResult(t *testing.T) {
	for seed := range uint64(8) {
		p := pose(t, waypointScene(seed, 50, 100+15*float64(seed%4), network.TransitStub(seed), 8))
		p.Budget = max(p.SmallestBudget(), p.BudgetAfterCut(0.3+0.15*float64(seed%2)))
		optimumMs := cbcOptimumMs(t, p)
		result, score := solve(t, optimised(t, "full"), p)
		t.Logf("seed %d: bound %.2f, CBC %.2f, optimised %.2f", seed, result.LowerBoundMs, optimumMs, score.DeviationMs)
		const printedMs = 1e-3
		if result.LowerBoundMs > optimumMs+printedMs || score.DeviationMs < optimumMs-printedMs || score.DeviationMs > 1.01*optimumMs {
			t.Errorf("seed %d: out of order, or more than 1%% above the optimum", seed)
		}
	}
}
