package ui

import (
	"io/fs"
	"os"
	"runtime"
)

// listDrives returns the top folder of each drive. Tests replace it.
var listDrives = func() []string {
	if runtime.GOOS == "windows" {
		return letteredDrives(driveLetters())
	}
	return mountedDrives(os.DirFS("/"), os.Getenv("USER"))
}

// letteredDrives names the drives of Windows, which has a bit for each letter from A upwards.
func letteredDrives(letters uint32) (drives []string) {
	for letter := 'A'; letter <= 'Z'; letter++ {
		if letters&(1<<(letter-'A')) != 0 {
			drives = append(drives, string(letter)+`:\`)
		}
	}
	return drives
}

// mountedDrives lists the places where macOS and Linux put disks and shares.
func mountedDrives(root fs.FS, user string) (drives []string) {
	for _, folder := range []string{"Volumes", "media/" + user, "run/media/" + user, "mnt"} {
		entries, _ := fs.ReadDir(root, folder) // most of these folders are absent
		for _, e := range entries {
			if e.IsDir() && e.Name()[0] != '.' {
				drives = append(drives, "/"+folder+"/"+e.Name())
			}
		}
	}
	return drives
}
