package semequal_test

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/semequal"
)

func grantsToAnn(entry string) bool { return strings.HasSuffix(entry, ":ann") }

func TestFind(t *testing.T) {
	for _, c := range []struct {
		reason, items string
		want          int
		err           error
	}{
		{"one match", "r:bob r:ann r:cy", 1, nil},
		{"no items", "", -1, semequal.ErrNotFound},
		{"no match", "r:bob r:anne", -1, semequal.ErrNotFound},
		{"two matches", "r:ann r:bob w:ann", -1, semequal.ErrAmbiguous},
		{"identical twins are still two", "r:ann r:ann", -1, semequal.ErrAmbiguous},
	} {
		got, err := semequal.Find(strings.Fields(c.items), grantsToAnn)
		assert.Equal(t, c.want, got, c.reason)
		assert.ErrorIs(t, err, c.err, c.reason)
	}
}

func TestFindAdded(t *testing.T) {
	for _, c := range []struct {
		reason, before, after string
		want                  int
		err                   error
	}{
		{"the first item", "", "w:ann", 0, nil},
		{"an old match is passed over", "r:ann", "r:ann w:ann", 1, nil},
		{"the API reordered", "r:ann r:bob", "w:ann r:bob r:ann", 0, nil},
		{"someone added an item that does not match", "", "w:bob w:ann", 1, nil},
		{"someone removed an item", "r:ann r:bob", "w:ann", 0, nil},
		{"a second copy is new", "r:ann", "r:ann r:ann", 1, nil},
		{"the write added nothing", "r:ann", "r:ann", -1, semequal.ErrNotFound},
		{"the new item does not match", "r:ann", "r:ann w:bob", -1, semequal.ErrNotFound},
		{"two writes raced", "", "r:ann w:ann", -1, semequal.ErrAmbiguous},
		{"two copies are new", "r:ann", "r:ann r:ann r:ann", -1, semequal.ErrAmbiguous},
	} {
		got, err := semequal.FindAdded(strings.Fields(c.before), strings.Fields(c.after), strings.Clone, grantsToAnn)
		assert.Equal(t, c.want, got, c.reason)
		assert.ErrorIs(t, err, c.err, c.reason)
	}
}

func TestAmbiguityGivesACountAndNoItem(t *testing.T) {
	_, err := semequal.Find([]string{"r:ann", "w:ann", "o:ann"}, grantsToAnn)
	assert.EqualError(t, err, "more than one item matches: 3 candidates")
}
