package memory

import (
	"math"
	"testing"
)

func TestOnlyWhatIsKnownNotToFitIsRefused(t *testing.T) {
	if check(2e9, 2e9) != nil || check(1e15, 0) != nil {
		t.Error("refused what fits, or may")
	}
	if check(2e9+1, 2e9) == nil || check(math.Inf(1), 2e9) == nil {
		t.Error("accepted what does not fit")
	}
}
