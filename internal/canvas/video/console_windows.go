package video

import (
	"syscall"

	"golang.org/x/sys/windows"
)

// noConsole keeps ffmpeg from opening a console of its own when the program has none.
var noConsole = &syscall.SysProcAttr{CreationFlags: windows.CREATE_NO_WINDOW}
