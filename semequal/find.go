package semequal

import (
	"errors"
	"fmt"
	"reflect"

	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/internal/matching"
)

// The errors of [Find] and [FindAdded]. Test for them with [errors.Is]. Their
// text never quotes an item.
var (
	// ErrNotFound means that no item matches.
	ErrNotFound = matching.ErrNotFound
	// ErrAmbiguous means that several items match. It is no evidence that the
	// item is gone: report it, and leave the resource in state.
	ErrAmbiguous = errors.New("more than one item matches")
)

// Find returns the index of the one item that matches. Otherwise it returns -1 and
// [ErrNotFound] or [ErrAmbiguous]; it never picks among candidates. It takes linear
// time.
//
// It is for an item with no id, known only by fields that the API may respell.
// Compare those in match with rules from package equiv. In Read, ErrNotFound means
// that the item is gone, and in Delete it is a success. ErrAmbiguous is an error in
// both. The Read of a node of package siblings can return either as it is.
//
// Never use the looser match of [FindAdded] here. If a member has two roles and
// someone deletes this one, that match would find the other. The plan would miss
// the deletion, and Delete would later revoke the wrong grant.
//
// Terraform hands a provider text in Unicode's normalization form C, and an API may
// answer with "é" as two code points. So if nothing matches, Find tries again with
// a copy of each such item, in which the text has that form. This covers strings,
// also in exported fields, pointers, slices and maps, up to six steps deep. For an
// unexported field, call norm.NFC.String from golang.org/x/text in match.
func Find[T any](items []T, match func(T) bool) (int, error) {
	return findAmong(items, func(int) bool { return true }, match)
}

func findAmong[T any](items []T, eligible func(index int) bool, match func(T) bool) (int, error) {
	i, err := only(len(items), func(i int) bool { return eligible(i) && match(items[i]) })
	if !errors.Is(err, ErrNotFound) {
		return i, err
	}
	return only(len(items), func(i int) bool {
		composed, differs := composedItem(reflect.ValueOf(&items[i]).Elem(), itemDepth)
		return differs && eligible(i) && match(composed.Interface().(T))
	})
}

// only returns the one index below n that passes test.
func only(n int, test func(index int) bool) (int, error) {
	found, count := -1, 0
	for i := range n {
		if test(i) {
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

// FindAdded returns the index in after of the one item that is new and matches.
// Otherwise it returns -1 and [ErrNotFound] or [ErrAmbiguous]. It takes linear
// time.
//
// It is for Create, when the API respells a field in a way that the provider cannot
// predict, as BigQuery stores the role "roles/bigquery.dataOwner" as "OWNER".
// Before and after are the API's lists on either side of the write, in any order.
// Match tests only the fields whose spelling can be predicted, and sees text as in
// [Find]. The new item then shows how the API spelled the others. Keep that
// spelling in a computed attribute or in private state, so that Read can find the
// item again.
//
// Key identifies an item in both lists. Build it from the API's identifying fields,
// and leave out any that change by themselves, such as a timestamp. Where after has
// more items with some key than before has, the last of them are the new ones. So
// with an API that keeps duplicates, call Find on before and refuse to write if it
// matches: the next Read would find two candidates.
//
// Both errors should fail the Create:
//
//   - ErrNotFound means that the write added nothing. Usually the item was there
//     already, perhaps from a second resource that spells it differently. If the
//     two shared it, destroying one would remove both.
//   - ErrAmbiguous means that the write added several items, or that another write
//     came between. Say what was written. If the write was conditional, the new
//     items are all yours: remove them.
//
// With for_each, Terraform creates several items at once, and another writer's item
// looks as new as this one. So send the write with the ETag of before, start again
// on a conflict, and take after from the write's response. Or hold a lock from
// reading before to reading after, which does not keep out other processes.
func FindAdded[T any, K comparable](before, after []T, key func(T) K, match func(T) bool) (int, error) {
	old := make(map[K]int, len(before))
	for _, item := range before {
		old[key(item)]++
	}
	added := make([]bool, len(after))
	for i, item := range after {
		k := key(item)
		old[k]--
		added[i] = old[k] < 0
	}
	return findAmong(after, func(i int) bool { return added[i] }, match)
}
