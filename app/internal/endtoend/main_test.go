package endtoend

import (
	"os"
	"os/exec"
	"testing"

	"github.com/throngsim/throng/app"
)

// roleVariable makes this test program play another part: "throng" or "meter".
const roleVariable = "THRONG_TEST_ROLE"

func TestMain(m *testing.M) {
	switch os.Getenv(roleVariable) {
	case "throng":
		app.Main()
	case "meter":
		meterMain(os.Args[1], os.Args[2], os.Args[3])
	default:
		os.Exit(m.Run())
	}
}

// self returns a command that runs this program in a folder, and the environment that gives it a role
// and keeps it out of the user's own folders.
func self(tb testing.TB, role, dir string, args ...string) (*exec.Cmd, []string) {
	tb.Helper()
	program, err := os.Executable()
	if err != nil {
		tb.Fatal(err)
	}
	cmd := exec.Command(program, args...)
	cmd.Dir = dir
	return cmd, []string{roleVariable + "=" + role, "HOME=" + dir, "XDG_CONFIG_HOME=" + dir, "USERPROFILE=" + dir, "APPDATA=" + dir}
}
