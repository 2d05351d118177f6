package window

import (
	"strings"

	"golang.org/x/sys/windows"
)

func alert(text string) {
	body := windows.StringToUTF16Ptr(strings.ReplaceAll(text, "\x00", " "))
	title := windows.StringToUTF16Ptr("Throng")
	_, _ = windows.MessageBox(0, body, title, windows.MB_ICONERROR|windows.MB_SETFOREGROUND) // there is nowhere else to report to
}
