package memory

import (
	"fmt"
	"math"
	"os"
	"syscall"

	"github.com/KimMachineGun/automemlimit/memlimit"
)

// systemLimit is the least of the machine's memory, the container's, and what ulimit still allows.
func systemLimit() int64 {
	var mapped, data, other int64 // pages, which stay 0 if they cannot be read
	statm, _ := os.ReadFile("/proc/self/statm")
	_, _ = fmt.Sscan(string(statm), &mapped, &other, &other, &other, &other, &data)
	page := int64(os.Getpagesize())
	limit := min(installed(), containerLimit(), ulimit(syscall.RLIMIT_AS)-mapped*page, ulimit(syscall.RLIMIT_DATA)-data*page)
	return max(limit, 1)
}

// installed counts swap too, which memlimit does not.
func installed() int64 {
	var info syscall.Sysinfo_t
	if syscall.Sysinfo(&info) != nil {
		return math.MaxInt64
	}
	return (int64(info.Totalram) + int64(info.Totalswap)) * int64(info.Unit)
}

func ulimit(resource int) int64 {
	var limit syscall.Rlimit
	if syscall.Getrlimit(resource, &limit) != nil {
		return math.MaxInt64
	}
	return int64(min(limit.Cur, math.MaxInt64))
}

// containerLimit is the tightest limit on the process's control group and on those above it.
func containerLimit() int64 {
	limit, err := memlimit.FromCgroup()
	if err != nil {
		return math.MaxInt64
	}
	return int64(min(limit, math.MaxInt64))
}
