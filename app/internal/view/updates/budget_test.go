package updates_test

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/throngsim/throng/app/internal/desk"
	"github.com/throngsim/throng/app/internal/ui"
	"github.com/throngsim/throng/app/internal/ui/uitest"
	"github.com/throngsim/throng/internal/canvas/recorder"
	"github.com/throngsim/throng/internal/sim/scenario"
	"github.com/throngsim/throng/internal/study/budget"
)

// budgetDesk is the smallest window, on a small crowd.
type budgetDesk struct {
	*desk.Desk
	uitest.User
	page *recorder.Canvas
}

func openDesk(t *testing.T, changes ...scenario.Change) *budgetDesk {
	t.Helper()
	s, err := scenario.Open(scenario.Builtin(), "office", append([]scenario.Change{
		scenario.Set("crowd.0.count", 100), scenario.Set("crowd.1.count", 50), scenario.Set("crowd.2.count", 20),
		scenario.Set("ticks", 20), scenario.Set("warmup_ticks", 10), scenario.Set("servers", "none"), scenario.Set("voice", "none"),
	}, changes...)...)
	if err != nil {
		t.Fatal(err)
	}
	b := &budgetDesk{Desk: desk.New(t.Context(), s.Catalog), page: recorder.New(1024, 640)}
	t.Cleanup(b.Close)
	b.Synchronous = true
	for _, err := range []error{b.Start(s), b.Still(5)} {
		if err != nil {
			t.Fatal(err)
		}
	}
	b.User = uitest.User{T: t, Kit: &b.Desk.Kit, Frame: func(in ui.Input) {
		b.page.Reset()
		b.Desk.Frame(in, b.page)
	}}
	b.Send()
	return b
}

func openBudgetDialog(t *testing.T, target string, changes ...scenario.Change) *budgetDesk {
	t.Helper()
	b := openDesk(t, changes...)
	b.Click("budget")
	b.Click("budget/target")
	b.Press("ctrl+a")
	b.Type(target)
	b.Click("budget/Find")
	return b
}

func (b *budgetDesk) reads(part string) bool {
	return slices.ContainsFunc(b.page.Texts, func(t recorder.Text) bool { return strings.Contains(t.Text, part) })
}

func TestAClickAppliesTheBudgetThatWasFound(t *testing.T) {
	b := openBudgetDialog(t, "0.5")
	want, err := budget.Find(t.Context(), b.Player().Record(), budget.Goal{P99Error: 0.5, MaxLagMs: 150}, nil)
	if err != nil {
		t.Fatal(err)
	}
	b.Until("the search", func() bool { return b.Sees("budget/use/prr") })
	b.Click("budget/assumptions")
	if !b.reads("The link has no latency") {
		t.Error("the assumptions are not shown")
	}
	b.Click("budget/assumptions")
	b.Click("budget/use/prr")
	if got := b.Player().Settings().Updates.DisplayMode(); got != want.Needs[1].Display {
		t.Errorf("the display is %s, want %s", got, want.Needs[1].Display)
	}
	got := b.Player().Settings().Updates.Link.KbitPerSecond
	if got == nil || *got != want.Needs[1].Best.KbitPerSecond || b.Sees("budget/graph") {
		t.Errorf("the link has %v kbit/s, want %v, and the dialog closed", got, want.Needs[1].Best.KbitPerSecond)
	}
}

func TestTheDialogSaysWhenNoBudgetWillDo(t *testing.T) {
	b := openBudgetDialog(t, "0.1", scenario.Set("updates.link.latency_ms", 300),
		scenario.Set("updates.algorithms", "rr,prr,wheel,accumulator,sqrt-accumulator,largest-error,max-weight"))
	b.Until("the search", func() bool { return b.Sees("budget/use/rr") })
	b.Click("budget/use/rr")
	if !b.reads("No budget keeps") || b.Player().Settings().Updates.Link.KbitPerSecond != nil {
		t.Error("an unmet target was not reported, or was applied")
	}
}

func TestABudgetSearchCanBeCancelled(t *testing.T) {
	b := openBudgetDialog(t, "0.5", scenario.Set("ticks", 1_000_000))
	b.Click("budget/Cancel")
	if !b.Sees("budget/Find") || b.Sees("budget/use/rr") {
		t.Error("the dialog did not go back to its start")
	}
}

func TestTheDialogSavesAPageThatCarriesItsScenario(t *testing.T) {
	b, path := openBudgetDialog(t, "0.5", scenario.Set("updates.algorithms", "rr")), filepath.Join(t.TempDir(), "answer.html")
	b.Until("the search", func() bool { return b.Sees("budget/save") })
	b.Click("budget/save")
	b.Press("ctrl+a")
	b.Type(path)
	b.Press("enter")
	b.Until("the page", func() bool { return b.reads("Saved") })
	if page, err := os.ReadFile(path); err != nil || !strings.Contains(string(page), "count = 100") {
		t.Errorf("the page lacks the scenario: %v", err)
	}
}
