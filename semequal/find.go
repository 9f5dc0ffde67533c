package semequal

import (
	"errors"
	"fmt"
)

// The errors of [Find] and [FindAdded]. Test for them with [errors.Is]. Their
// text never quotes an item.
var (
	// ErrNotFound means that no item matches.
	ErrNotFound = errors.New("no item matches")
	// ErrAmbiguous means that several items match. It is no evidence that the
	// item is gone: report it, and leave the resource in state.
	ErrAmbiguous = errors.New("more than one item matches")
)

// Find returns the index of the one item that matches. Otherwise it returns -1
// and [ErrNotFound] or [ErrAmbiguous]; it never picks among candidates.
//
// It is for an item with no id, known only by fields that the API may respell.
// Compare those in match with rules from package equiv.
func Find[T any](items []T, match func(T) bool) (int, error) {
	found, count := -1, 0
	for i, item := range items {
		if match(item) {
			found = i
			count++
		}
	}
	switch count {
	case 0:
		return -1, ErrNotFound
	case 1:
		return found, nil
	}
	return -1, fmt.Errorf("%w: %d candidates", ErrAmbiguous, count)
}

// FindAdded returns the index in after of the one item that is new and
// matches. Otherwise it returns -1 and [ErrNotFound] or [ErrAmbiguous].
//
// It is for Create, when the API respells a field in a way that the provider
// cannot predict. Before and after are the API's lists on either side of the
// write, in any order. Key identifies an item in both; where after has more
// items with some key than before has, the last of them are the new ones. Match
// tests only the fields whose spelling can be predicted.
//
// An item that another writer adds in between looks as new as this one. Make
// the write conditional on before, or hold a lock across all three steps.
func FindAdded[T any, K comparable](before, after []T, key func(T) K, match func(T) bool) (int, error) {
	old := make(map[K]int, len(before))
	for _, item := range before {
		old[key(item)]++
	}
	return Find(after, func(item T) bool {
		k := key(item)
		old[k]--
		return old[k] < 0 && match(item)
	})
}
