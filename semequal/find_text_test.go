package semequal_test

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/internal/ptr"
	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/semequal"
)

const composedName, decomposedName = "Jos\u00e9", "Jose\u0301"

func TestFindComposesText(t *testing.T) {
	type member struct {
		Name    *string
		Aliases []string
		Labels  map[string]any
		Group   *member
		id      int
	}
	item := &member{
		ptr.To(decomposedName),
		[]string{decomposedName},
		map[string]any{decomposedName: decomposedName},
		nil,
		7,
	}
	item.Group = item
	match := func(m *member) bool {
		return m != nil && m.id == 7 &&
			*m.Name == composedName && m.Aliases[0] == composedName && m.Labels[composedName] == composedName
	}
	i, err := semequal.Find([]*member{nil, {}, item}, match)
	require.NoError(t, err)
	assert.Equal(t, 2, i)
	assert.Equal(t, decomposedName, *item.Name, "the caller's item is left alone")

	item.Name = ptr.To("Jose\u0300")
	_, err = semequal.Find([]*member{item}, match)
	assert.ErrorIs(t, err, semequal.ErrNotFound)
}

func TestFindPrefersAnItemThatMatchesAsItIs(t *testing.T) {
	i, err := semequal.Find([]any{nil, decomposedName, composedName}, func(s any) bool { return s == composedName })
	require.NoError(t, err)
	assert.Equal(t, 2, i)
}

func TestFindAddedComposesOnlyNewItems(t *testing.T) {
	key, match := func(s string) string { return s }, func(s string) bool { return s == composedName }
	after := []string{"a", decomposedName}
	i, err := semequal.FindAdded([]string{"a"}, after, key, match)
	require.NoError(t, err)
	assert.Equal(t, 1, i)
	_, err = semequal.FindAdded([]string{decomposedName}, after, key, match)
	assert.ErrorIs(t, err, semequal.ErrNotFound)
}
