package textfile

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
)

func TestDecode(t *testing.T) {
	for _, data := range []string{"é\nb", "\xef\xbb\xbfé\r\nb", "é\rb", "\xff\xfe\xe9\x00\r\x00\n\x00b\x00", "\xfe\xff\x00\xe9\x00\n\x00b"} {
		if got, err := Decode([]byte(data)); got != "é\nb" || err != nil {
			t.Errorf("%q gives %q, %v", data, got, err)
		}
	}
}

func TestErrorsNameTheFileAndCause(t *testing.T) {
	dir := t.TempDir()
	for name, data := range map[string]string{"big": "0123456789", "binary": "a\x00"} {
		if err := os.WriteFile(filepath.Join(dir, name), []byte(data), 0o600); err != nil {
			t.Fatal(err)
		}
	}
	for name, want := range map[string]string{"big": "limit", "binary": "not a text file", "gone": "does not exist", "": "folder"} {
		path := filepath.Join(dir, name)
		if _, err := Read(path, 5); err == nil || !strings.HasPrefix(err.Error(), path+": ") || !strings.Contains(err.Error(), want) {
			t.Errorf("%q: got %v, want %q", name, err, want)
		}
	}
}
