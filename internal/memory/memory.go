// Package memory refuses work that cannot fit in this machine, which the system would otherwise
// end without a word of explanation.
package memory

import (
	"fmt"
	"os"
	"runtime/debug"
	"sync"
)

// available is how many bytes the process may take, or 0 if that is not known.
var available = sync.OnceValue(systemLimit)

// Check returns an error, to follow the name of the work, if about that many bytes are too many.
func Check(bytes float64) error { return check(bytes, available()) }

func check(bytes float64, available int64) error {
	if available == 0 || bytes <= float64(available) {
		return nil
	}
	return fmt.Errorf("would need about %.1f GB of memory, and there is only %.1f GB", bytes/1e9, float64(available)/1e9)
}

// PaceCollector makes garbage be collected sooner as memory runs short, unless GOMEMLIMIT is set.
func PaceCollector() {
	if limit := available(); limit > 0 && os.Getenv("GOMEMLIMIT") == "" {
		debug.SetMemoryLimit(limit / 4 * 3)
	}
}

// KeepNear has garbage collected once it is a third of the memory in use, unless GOGC is set. It suits a
// window, whose memory is mostly snapshots that hold no pointers, and so cost a collection little.
func KeepNear() {
	if os.Getenv("GOGC") == "" {
		debug.SetGCPercent(33)
	}
}
