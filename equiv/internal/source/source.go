// Package source holds what the parsers of equiv share: limits on input, and
// errors that point into a text without quoting it.
package source

import (
	"fmt"
	"strings"
	"unicode/utf8"
)

// Limits on a document.
const (
	MaxSize  = 64 << 20
	MaxDepth = 1000
)

// Errors for a document past the limits.
var (
	ErrTooLarge = fmt.Errorf("larger than the limit of %d MiB", MaxSize>>20)
	ErrTooDeep  = fmt.Errorf("nested deeper than the limit of %d levels", MaxDepth)
)

// TrimBOM removes a byte-order mark from the start of s.
func TrimBOM(s string) string { return strings.TrimPrefix(s, "\uFEFF") }

// At adds a position to cause.
func At(line, column int, cause error) error {
	return fmt.Errorf("line %d, column %d: %w", line, column, cause)
}

// AtOffset adds to cause the position of the byte at offset in text.
func AtOffset(text string, offset int, cause error) error {
	before := text[:min(offset, len(text))]
	lineStart := strings.LastIndexByte(before, '\n') + 1
	return At(strings.Count(before, "\n")+1, utf8.RuneCountInString(before[lineStart:])+1, cause)
}
