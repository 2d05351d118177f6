package capture

import (
	"strings"
	"unicode"
)

// Name makes a file's name of some words, in a form that any file system takes and no program
// mistakes for an option.
func Name(extension string, words ...string) string {
	const longest = 40 // bytes of each, since a title may be of any length
	var parts []string
	for _, word := range words {
		word = strings.ToLower(word)
		word = strings.ToValidUTF8(word[:min(len(word), longest)], "")
		parts = append(parts, strings.FieldsFunc(word, func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsDigit(r) })...)
	}
	return strings.Join(parts, "-") + extension
}
