package siblings

import (
	"strings"
	"unicode"
)

// nearest returns the first of the keys that are fewest edits from ref, if
// that is few enough to be a slip: one edit for every three characters, and
// three at most. Letter case and invisible characters at the ends are free.
func nearest(ref string, keys []string) (best string, found bool) {
	want := bare(ref)
	limit := min(3, max(1, len(want)/3))
	for _, key := range keys {
		have := bare(key)
		for limit >= 0 && within(want, have, limit) {
			best, found = key, true
			limit--
		}
	}
	return best, found
}

func bare(s string) []rune {
	invisible := func(r rune) bool { return unicode.IsSpace(r) || !unicode.IsGraphic(r) }
	return []rune(strings.ToLower(strings.TrimFunc(s, invisible)))
}

// within reports whether at most edits insertions, deletions, substitutions
// and swaps of neighbours turn a into b. With edits small it is linear in
// their length, which a full table of distances is not.
func within(a, b []rune, edits int) bool {
	if max(len(a)-len(b), len(b)-len(a)) > edits {
		return false
	}
	for len(a) > 0 && len(b) > 0 && a[0] == b[0] {
		a, b = a[1:], b[1:]
	}
	if len(a) == 0 || len(b) == 0 {
		return true
	}
	if edits == 0 {
		return false
	}
	swapped := len(a) > 1 && len(b) > 1 && a[0] == b[1] && a[1] == b[0]
	return within(a[1:], b[1:], edits-1) || within(a[1:], b, edits-1) || within(a, b[1:], edits-1) ||
		swapped && within(a[2:], b[2:], edits-1)
}
