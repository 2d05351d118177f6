package studio

import (
	"context"
	"errors"
	"path/filepath"
	"strings"
	"unicode"

	"github.com/throngsim/throng/app/internal/job"
	"github.com/throngsim/throng/app/internal/ui"
	"github.com/throngsim/throng/internal/safefile"
)

// fileName makes a file's name of some words, in a form that any file system takes and no program
// mistakes for an option.
func fileName(extension string, words ...string) string {
	const longest = 40 // bytes of each, since a title may be of any length
	var parts []string
	for _, word := range words {
		word = strings.ToLower(word)
		word = strings.ToValidUTF8(word[:min(len(word), longest)], "")
		parts = append(parts, strings.FieldsFunc(word, func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsDigit(r) })...)
	}
	return strings.Join(parts, "-") + extension
}

// path names a file in the studio's folder after the scenario and some words.
func (s *Studio) path(extension string, words ...string) string {
	name := s.Desk.Player().Record().DisplayName()
	words = append([]string{"throng", strings.TrimSuffix(name, filepath.Ext(name))}, words...)
	return filepath.Join(s.Folder, fileName(extension, words...))
}

// canSave also tells the user why not.
func (s *Studio) canSave() bool {
	if s.Folder == "" {
		s.Desk.Kit.Toast(ui.Notice, "A demo saves no files.")
	}
	return s.Folder != "" && s.Desk.Stage.Now != nil
}

// An output is a file, and the share of it that has been written.
type output struct {
	path  string
	share float64
}

// writing returns the work of writing a new file. If path is taken by then, write gets a free one
// like it, so no picture or clip ever replaces a file.
func writing(path string, write func(ctx context.Context, path string, progress func(share float64)) error) job.Work[output] {
	return func(ctx context.Context, report func(output)) (output, error) {
		path := safefile.Unused(path)
		return output{path, 1}, write(ctx, path, func(share float64) { report(output{path, share}) })
	}
}

// announce tells the user of a file that has been written, or has not.
func announce(u *ui.Kit, q *job.Queue[output]) {
	switch r, ready := q.Poll(); {
	case !ready:
	case errors.Is(r.Err, context.Canceled):
		u.Toast(ui.Notice, "The clip was cancelled.")
	case r.Err != nil:
		u.Toast(ui.Failure, r.Err.Error())
	default:
		u.Toast(ui.Success, "Saved "+r.Value.path)
	}
}
