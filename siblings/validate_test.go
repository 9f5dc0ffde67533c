package siblings_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/hashicorp/terraform-plugin-framework/diag"
	"github.com/hashicorp/terraform-plugin-framework/path"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/siblings"
)

func TestValidate(t *testing.T) {
	w := newWorld()
	for graph, want := range map[string]string{
		"a>a":             `"a" refers to itself. Name another key, or remove the reference.`,
		"a>b b>c c>d d>b": `These references form a cycle: "b" -> "c" -> "d" -> "b". Remove one of them.`,
		"platform web>pltaform": `"web" refers to "pltaform", which is not a key of this map. ` +
			`Did you mean "platform"?`,
		"one two three>nonsense": `"three" refers to "nonsense", which is not a key of this map. ` +
			`Add it, or name one of "one", "two".`,
		"web>wbe": `"web" refers to "wbe", which is not a key of this map. ` +
			`Add it, or remove the reference.`,
		"%s>%d": `"%s" refers to "%d", which is not a key of this map. ` +
			`Add it, or remove the reference.`,
		"a=n b=n": `"b" has the same name as "a". Give each a name of its own.`,
	} {
		require.EqualError(t, w.full().Validate(parse(graph)), want)
		state, err := w.full().Apply(t.Context(), nil, parse(graph))
		require.EqualError(t, err, want)
		assert.Empty(t, state)
	}
	assert.Empty(t, w.take())
	require.NoError(t, w.full().Validate(parse("a b>a c>a d>b,c,b")), "a diamond is no cycle")
	require.NoError(t, w.full().Validate(items{"a": {Refs: []string{""}}}), "the empty string names nothing")
}

func TestSuggestion(t *testing.T) {
	for ref, want := range map[string]string{
		"PLATFORM": "platform", "platform\r\n": "platform", "\ufeffplatform": "platform", "platforn": "platform",
		"platforms-e": "platforms-eu", "latform": "platform", "équipe": "équipes", "pxxxform": "",
	} {
		err := newWorld().basic().
			Validate(edit(parse("platform platforms-eu équipes z"), "z", func(it *item) { it.Refs = []string{ref} }))
		_, got, _ := strings.Cut(err.Error(), `Did you mean "`)
		assert.Equal(t, want, strings.TrimSuffix(got, `"?`), "%q", ref)
	}
}

func TestMessagesStayShort(t *testing.T) {
	g := newWorld().basic()
	ring := edit(shaped(100_000, chainParent), nodeKey(0), func(it *item) { it.Refs = []string{nodeKey(99_999)} })
	require.EqualError(
		t,
		g.Validate(ring),
		`These references form a cycle: "node-000000" -> "node-099999" -> "node-099998" -> `+
			`"node-099997" -> "node-099996" -> "node-099995" -> (99991 more) -> `+
			`"node-000003" -> "node-000002" -> "node-000001" -> `+
			`"node-000000". Remove one of them.`,
	)

	lines := strings.Split(g.Validate(shaped(5_000, func(i int) int { return i + 5_000 })).Error(), "\n")
	require.Len(t, lines, 11)
	assert.Contains(t, lines[10], "4989 more not shown")

	assert.Less(t, len(g.Validate(parse("a>"+strings.Repeat("x", 1<<20))).Error()), 300)
}

func TestDiagnostics(t *testing.T) {
	root := path.Root("items")
	assert.Empty(t, siblings.Diagnostics(root, nil))

	w := newWorld()
	assert.Equal(t, diag.Diagnostics{
		diag.NewAttributeErrorDiagnostic(root.AtMapKey("a"), "Self-reference",
			`"a" refers to itself. Name another key, or remove the reference.`),
		diag.NewAttributeErrorDiagnostic(root.AtMapKey("b"), "Reference cycle",
			`These references form a cycle: "b" -> "c" -> "b". Remove one of them.`),
	}, siblings.Diagnostics(root, w.basic().Validate(parse("a>a b>c c>b"))))

	w.fault = func(string) error { return errInjected }
	roots := items{}
	for i := range 25 {
		roots[fmt.Sprint(i)] = item{}
	}
	_, err := w.basic().Apply(t.Context(), nil, roots)
	diags := siblings.Diagnostics(root, err)
	require.Len(t, diags, 21)
	assert.Contains(t, diags[20].Detail(), "5 more not shown")
}
