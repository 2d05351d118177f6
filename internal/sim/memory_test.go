package sim

import (
	"strings"
	"testing"
)

func TestARunThatCannotFitIsRefusedBeforeItBegins(t *testing.T) {
	const want = "9,000,100 avatars and 1,000 clients would need about"
	s := small(t, "crowd.0.count=9000000", "updates.clients=1000")
	if _, err := New(t.Context(), s); err == nil || !strings.Contains(err.Error(), want) {
		t.Errorf("at the start: %v", err)
	}
	r := start(t, small(t, "warmup_ticks=0"))
	if err := r.Change(t.Context(), changes("updates.clients=1000")...); err != nil {
		t.Fatal(err)
	}
	if err := r.Change(t.Context(), changes("crowd.0.count=9000000")...); err == nil || !strings.Contains(err.Error(), want) {
		t.Errorf("as a change: %v", err)
	}
}
