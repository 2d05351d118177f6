package memory

import (
	"math"
	"testing"
	"testing/fstest"
)

func TestTheTightestControlGroupCounts(t *testing.T) {
	root := fstest.MapFS{
		"proc/self/cgroup":                  {Data: []byte("1:cpu:/x\n0::/user/job\n")},
		"sys/fs/cgroup/memory.max":          {Data: []byte("9000\n")},
		"sys/fs/cgroup/user/memory.max":     {Data: []byte("5000\n")},
		"sys/fs/cgroup/user/job/memory.max": {Data: []byte("max\n")},
	}
	if got := groupLimit(root); got != 5000 {
		t.Errorf("the limit is %d", got)
	}
	if got := groupLimit(fstest.MapFS{}); got != math.MaxInt64 {
		t.Errorf("with no groups the limit is %d", got)
	}
}

func TestNoMachineHasAPetabyte(t *testing.T) {
	if Check(1e15) == nil || Check(1e6) != nil {
		t.Errorf("%d bytes are available", available())
	}
}
