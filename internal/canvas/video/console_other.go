//go:build !windows

package video

import "syscall"

// noConsole is needed only on Windows.
var noConsole *syscall.SysProcAttr
