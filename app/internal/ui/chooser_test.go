package ui_test

import (
	"os"
	"path/filepath"
	"testing"

	"github.com/throngsim/throng/app/internal/ui"
	"github.com/throngsim/throng/app/internal/ui/uitest"
)

// choose shows a chooser on a small tree. settle waits for the disk and returns the path chosen so far.
func choose(t *testing.T, save bool) (user *uitest.User, dir string, settle func() string) {
	dir = t.TempDir()
	if err := os.Mkdir(filepath.Join(dir, "plans"), 0o755); err != nil {
		t.Fatal(err)
	}
	for _, name := range []string{"notes.txt", "old.toml", "plans/Café.TOML"} {
		if err := os.WriteFile(filepath.Join(dir, name), nil, 0o644); err != nil {
			t.Fatal(err)
		}
	}
	c := &ui.Chooser{Save: save, Folder: dir, Filters: []ui.Filter{{Name: "Scenarios", Extensions: []string{".toml"}}}}
	var chosen string
	user, _ = drive(t, func(u *ui.Kit) {
		if path, done := u.Choose("file", c); done {
			chosen = path
		}
	})
	settle = func() string {
		user.Until("the disk", func() bool { return !c.Busy() })
		return chosen
	}
	settle()
	return user, dir, settle
}

func TestChooserOpens(t *testing.T) {
	user, dir, settle := choose(t, false)
	want(t, "a filtered file is listed", user.Sees("file/files/notes.txt"), false)
	user.Type("missing.toml")
	user.Press("enter")
	want(t, "a missing file", settle(), "")
	user.Click("file/files/plans")
	user.Click("file/files/plans")
	settle()
	user.Click("file/files/Café.TOML")
	user.Click("file/Open")
	want(t, "chosen", settle(), filepath.Join(dir, "plans", "Café.TOML"))
}

func TestChooserAsksBeforeReplacing(t *testing.T) {
	user, dir, settle := choose(t, true)
	user.Type("old")
	user.Press("enter")
	want(t, "before the answer", settle(), "")
	user.Press("escape")
	user.Click("file/Save")
	want(t, "after a refusal", settle(), "")
	user.Click("file/replace/Replace")
	want(t, "after consent", settle(), filepath.Join(dir, "old.toml"))
}

func TestChooserSavesOnlyIntoFoldersThatExist(t *testing.T) {
	user, dir, settle := choose(t, true)
	user.Type("nowhere/new")
	user.Press("enter")
	want(t, "in a missing folder", settle(), "")
	user.Press("ctrl+a")
	user.Type(filepath.Join(dir, "plans", "v1.2"))
	user.Press("enter")
	want(t, "typed", settle(), filepath.Join(dir, "plans", "v1.2.toml"))
}

func TestChooserGoesToAnotherDrive(t *testing.T) {
	drive := t.TempDir()
	if err := os.WriteFile(filepath.Join(drive, "far.toml"), nil, 0o644); err != nil {
		t.Fatal(err)
	}
	ui.FakeDrives(t, drive)
	user, _, settle := choose(t, false)
	user.Click("file/drives")
	user.Click("file/drives/" + drive)
	settle()
	user.Click("file/files/far.toml")
	user.Click("file/Open")
	want(t, "chosen", settle(), filepath.Join(drive, "far.toml"))
}
