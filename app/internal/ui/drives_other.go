//go:build !windows

package ui

func driveLetters() uint32 { return 0 }
