package ui

import "golang.org/x/sys/windows"

func driveLetters() uint32 {
	letters, _ := windows.GetLogicalDrives() // none if it fails
	return letters
}
