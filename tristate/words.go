package tristate

import (
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"
)

// Words is the vocabulary of an API that says "on" and "off", or the like, in
// place of true and false. Words are sent as written here, and read without
// regard to letter case or surrounding white space.
//
// A table in which one word has two meanings makes every method fail.
type Words struct {
	True  string
	False string
	// Unset is the word for unset, such as "default". Leave it empty if the
	// field is to be empty or omitted. The empty string always reads as unset,
	// unless the table gives it another meaning.
	Unset string
	// Synonyms are further words that are read but never sent.
	Synonyms map[string]Bool
}

// Format returns the word for b. It fails with [ErrUnknown] if b is unknown.
func (w Words) Format(b Bool) (string, error) {
	if _, err := w.meanings(); err != nil {
		return "", err
	}
	switch {
	case b.IsUnknown():
		return "", ErrUnknown
	case b.IsNull():
		return w.Unset, nil
	case b.ValueBool():
		return w.True, nil
	default:
		return w.False, nil
	}
}

// Parse returns the meaning of word. For a word that is not in the table it
// returns an error that quotes it, so do not show that error for a secret.
func (w Words) Parse(word string) (Bool, error) {
	meanings, err := w.meanings()
	if err != nil {
		return Unset(), err
	}
	b, ok := meanings[fold(word)]
	if !ok {
		return Unset(), fmt.Errorf("%w %.80q, expected one of %q",
			errUnknownWord, word, slices.Sorted(maps.Keys(meanings)))
	}
	return b, nil
}

var errUnknownWord = errors.New("unknown word")

// meanings returns the table keyed by folded word.
func (w Words) meanings() (map[string]Bool, error) {
	type entry struct {
		word    string
		meaning Bool
	}
	entries := []entry{{w.True, True()}, {w.False, False()}, {w.Unset, Unset()}}
	for word, meaning := range w.Synonyms {
		entries = append(entries, entry{word, meaning})
	}
	meanings := make(map[string]Bool, len(entries)+1)
	for _, e := range entries {
		if e.meaning.IsUnknown() {
			return nil, fmt.Errorf("tristate.Words: %q must mean true, false or unset", e.word)
		}
		if other, taken := meanings[fold(e.word)]; taken && !other.Equal(e.meaning) {
			return nil, fmt.Errorf("tristate.Words: %q has two meanings; "+
				"True, False and Unset each need a word of their own", e.word)
		}
		meanings[fold(e.word)] = e.meaning
	}
	if _, taken := meanings[""]; !taken {
		meanings[""] = Unset()
	}
	return meanings, nil
}

func fold(word string) string { return strings.ToLower(strings.TrimSpace(word)) }
