package nametemplate

import (
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestParts(t *testing.T) {
	template, err := Parse("projects/{/project}/networks/{}")
	require.NoError(t, err)
	assert.Empty(t, cmp.Diff([]string{"/project"}, template.Placeholders))
	assert.Equal(t, "projects/p/networks/n", template.Fill([]string{"p", "n"}))
	for _, c := range []struct {
		name, link string
		parts      []string
	}{
		{"n", "", []string{"", "n"}},
		{"networks/n", "", []string{"", "n"}},
		{"projects/p/networks/n", "", []string{"p", "n"}},
		{"HTTPS://Host/V1/projects/p/networks/n", "https://host/V1", []string{"p", "n"}},
		{"subnets/n", "", nil},
		{"projects/p/networks/", "", nil},
	} {
		assert.Empty(t, cmp.Diff(c.parts, template.Parts(c.name)), c.name)
		assert.Equal(t, c.link, template.Link(c.name), c.name)
	}
}

func TestParseRefuses(t *testing.T) {
	for _, text := range []string{"", "{}", "a/{}/b", "a/{}/{}", "a/{b/{}"} {
		_, err := Parse(text)
		assert.Error(t, err, text)
	}
}
