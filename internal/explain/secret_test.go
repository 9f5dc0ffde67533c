package explain

import (
	"regexp"
	"testing"

	"github.com/hashicorp/terraform-plugin-framework/resource/schema"
	"github.com/hashicorp/terraform-plugin-go/tftypes"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/internal/placeholder"
	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/internal/schematree"
)

var sensitive = schema.StringAttribute{Optional: true, Sensitive: true}

// What is said of two values must be the same, or it tells them apart.
func TestFindingDoesNotTellOneSecretFromAnother(t *testing.T) {
	flag, count := schema.BoolAttribute{Optional: true, Sensitive: true}, schema.Int64Attribute{Optional: true, Sensitive: true}
	open := schema.BoolAttribute{Optional: true}
	kept := func(prior, planned string) story {
		return story{v: flag, prior: `"v":` + prior, planned: `"v":` + planned, got: `"v":` + prior}
	}
	beside := func(data, wrote, got string) story {
		return story{v: sensitive, planned: `"data":"` + data + `","v":` + wrote, got: `"data":"` + data + `","v":` + got}
	}
	for why, two := range map[string][2]story{
		"a bool":             {respelling(flag, "false", "true"), respelling(flag, "true", "false")},
		"any bool":           {respelling(open, "false", "true"), respelling(open, "true", "false")},
		"a planned 0":        {respelling(count, "0", "7"), respelling(count, "3", "7")},
		"any answered 0":     {respelling(number, "7", "0"), respelling(number, "7", "3")},
		"a bool that stays":  {kept("true", "false"), kept("false", "true")},
		"a bool that's gone": {respelling(flag, "false", "null"), respelling(flag, "true", "null")},
		"a word that's gone": {respelling(sensitive, `"none"`, "null"), respelling(sensitive, `"hunter"`, "null")},
		"a sibling before":   {beside("admin", `"admin_hunter"`, `"hunter"`), beside("other", `"admin_hunter"`, `"hunter"`)},
		"a sibling's folder": {beside("admin", `"admin/hunter"`, `"hunter"`), beside("other", `"admin/hunter"`, `"hunter"`)},
		"a separator":        {respelling(sensitive, `"b|a"`, `"a|b"`), respelling(sensitive, `"b;a"`, `"a;b"`)},
		"a size's unit":      {respelling(sensitive, `"2"`, `"2MB"`), respelling(sensitive, `"2"`, `"2GB"`)},
		"a scheme":           {respelling(sensitive, `"a.test"`, `"http://a.test"`), respelling(sensitive, `"a.test"`, `"https://a.test"`)},
	} {
		one, other := two[0].finding(t), two[1].finding(t)
		assert.Equal(t, one.Warning("x_y", InconsistentResult), other.Warning("x_y", InconsistentResult), why)
		for i, f := range []Finding{one, other} {
			assert.True(t, len(f.Proposals) == 0 || f.Proposals[0].OnResource || accepts(t, f, two[i]), why)
		}
	}
}

func TestSecretIsNotNamedAsTheSourceOfAValue(t *testing.T) {
	root := compiled(schema.Schema{Attributes: map[string]schema.Attribute{"v": text(), "pin": sensitive}})
	for _, got := range []string{"hunter_web", "hunter/web"} {
		planned := object(t, root, `"pin":"hunter","v":"web"`)
		findings := Explain(root, Write{Config: planned, Planned: planned, Result: object(t, root, `"pin":"hunter","v":"`+got+`"`)})
		require.Len(t, findings[0].Proposals, 1)
		assert.NotContains(t, findings[0].Advice, "pin")
	}
}

func TestSecretIsNotComparedWithASetting(t *testing.T) {
	provider := compiled(schema.Schema{Attributes: map[string]schema.Attribute{"area": text()}})
	s := respelling(sensitive, "null", `"hunter"`)
	root := s.root()
	write := s.write(t, root)
	write.Settings = func() (*schematree.Node, tftypes.Value) { return provider, object(t, provider, `"area":"hunter"`) }
	assert.Equal(t, s.finding(t).Advice, Explain(root, write)[0].Advice)
}

func TestRuleForASecretHasNoStringButPlaceholders(t *testing.T) {
	literal, open := regexp.MustCompile(`"[^"]*"`), regexp.MustCompile(`<[a-z ]+>`)
	for _, r := range everyTextRule() {
		code := r.veiled().code
		for _, text := range append(literal.FindAllString(code, -1), open.FindAllString(code, -1)...) {
			assert.Len(t, placeholder.In(text), 1, code)
		}
	}
}
