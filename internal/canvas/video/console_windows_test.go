package video

import (
	"testing"

	"golang.org/x/sys/windows"
)

func TestFFmpegGetsNoConsole(t *testing.T) {
	if command(t.Context()).SysProcAttr.CreationFlags&windows.CREATE_NO_WINDOW == 0 {
		t.Error("ffmpeg would open a console")
	}
}
