package memory

import (
	"fmt"
	"io/fs"
	"math"
	"os"
	"path"
	"strings"
	"syscall"
)

// systemLimit is the least of the machine's memory, the container's, and what ulimit allows.
func systemLimit() int64 {
	root := os.DirFS("/")
	var mapped, data, other int64 // pages
	scan(root, "proc/self/statm", &mapped, &other, &other, &other, &other, &data)
	page := int64(os.Getpagesize())
	limit := min(installed(), groupLimit(root), ulimit(syscall.RLIMIT_AS)-mapped*page, ulimit(syscall.RLIMIT_DATA)-data*page)
	return max(limit, 1)
}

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

// groupLimit is the tightest limit on the process's control group and on those above it.
func groupLimit(root fs.FS) int64 {
	groups, _ := fs.ReadFile(root, "proc/self/cgroup") // with none, only the top is looked at
	_, group, _ := strings.Cut("\n"+string(groups), "\n0::")
	group, _, _ = strings.Cut(group, "\n")
	limit := int64(math.MaxInt64)
	scan(root, "sys/fs/cgroup/memory/memory.limit_in_bytes", &limit) // a container under version 1
	for group = path.Join("/", group); ; group = path.Dir(group) {
		own := limit
		scan(root, path.Join("sys/fs/cgroup", group, "memory.max"), &own)
		if limit = min(limit, own); group == "/" {
			return limit
		}
	}
}

// scan reads the numbers that a file begins with, and leaves alone those that it lacks.
func scan(root fs.FS, name string, numbers ...any) {
	text, _ := fs.ReadFile(root, name)
	_, _ = fmt.Sscan(string(text), numbers...)
}
