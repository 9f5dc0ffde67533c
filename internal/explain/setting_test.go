package explain

import (
	"testing"

	"github.com/hashicorp/terraform-plugin-framework/resource/schema"
	"github.com/hashicorp/terraform-plugin-framework/schema/validator"
	"github.com/hashicorp/terraform-plugin-framework/types"
	"github.com/hashicorp/terraform-plugin-go/tftypes"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/computed"
	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/internal/schematree"
)

func TestWhatASettingOfTheProviderAccountsFor(t *testing.T) {
	labels, flag := schema.MapAttribute{Optional: true, ElementType: types.StringType}, schema.BoolAttribute{Optional: true}
	supplied := schema.MapAttribute{Computed: true, ElementType: types.StringType, Validators: []validator.Map{computed.FromProvider("labels")}}
	provider := compiled(schema.Schema{
		Attributes: map[string]schema.Attribute{
			"labels": labels, "tags": texts, "area": text(), "default_v": text(), "insecure": flag, "v_default": flag,
			"token": schema.StringAttribute{Optional: true, Sensitive: true},
			"in":    schema.SingleNestedAttribute{Optional: true, Attributes: map[string]schema.Attribute{"zone": text()}},
		},
		Blocks: map[string]schema.Block{
			"defaults": schema.ListNestedBlock{NestedObject: schema.NestedBlockObject{Attributes: map[string]schema.Attribute{"tags": labels}}},
		},
	})
	const (
		merged  = "`computed.Merged(computed.FromProvider(\"labels\"), path.MatchRoot(\"v\"))`"
		apiKeys = "declare `semequal.ServerAddsKeys("
		apiText = "declare `semequal.DefaultsTo("
		team    = `"labels":{"hunter":"hunter1"}`
	)
	for why, c := range map[string]struct {
		v                          schema.Attribute
		settings, wrote, got, want string
	}{
		"default labels":      {labels, team, `{"a":"b"}`, `{"a":"b","hunter":"hunter1"}`, merged},
		"and none of its own": {labels, team, "null", `{"hunter":"hunter1"}`, merged},
		"an edited default":   {labels, team, "{}", `{"hunter":"hunter0"}`, merged},
		"beside the API's":    {labels, team, "{}", `{"hunter":"hunter1","sys":"1"}`, merged},
		"only the API's":      {labels, team, `{"hunter":"b"}`, `{"hunter":"b","sys":"hunter1"}`, apiKeys},
		"supplied already":    {supplied, team, `{"a":"b"}`, `{"a":"b","hunter":"hunter1"}`, apiKeys},
		"in a block":          {labels, `"defaults":[{"tags":{"hunter":"1"}}]`, "{}", `{"hunter":"1"}`, "Merged(computed.FromProviderData("},
		"default tags":        {texts, `"tags":["hunter"]`, `["a"]`, `["a","hunter"]`, "computed.From makes"},
		"the API's tags":      {texts, `"tags":["hunter"]`, `["a"]`, `["a","b"]`, "declare `semequal.ServerAddsElements("},
		"a region":            {nil, `"area":"hunter"`, "null", `"hunter"`, `computed.FromProvider("area")`},
		"another region":      {nil, `"area":"hunter"`, "null", `"hunter2"`, apiText},
		"an unknown region":   {nil, `"area":"?"`, "null", `"hunter"`, apiText},
		"for an empty one":    {nil, `"area":"hunter"`, `""`, `"hunter"`, "Refuse an empty value"},
		"in an object":        {nil, `"in":{"zone":"hunter"}`, "null", `"hunter"`, `computed.FromProvider("in.zone")`},
		"the like name":       {nil, `"area":"hunter","default_v":"hunter"`, "null", `"hunter"`, `computed.FromProvider("default_v")`},
		"a secret":            {nil, `"token":"hunter"`, "null", `"hunter"`, apiText},
		"a word by chance":    {nil, `"area":"default"`, "null", `"default"`, apiText},
		"a bool by chance":    {flag, `"insecure":true`, "null", "true", apiText},
		"a bool by name":      {flag, `"v_default":true`, "null", "true", `computed.FromProvider("v_default")`},
	} {
		t.Run(why, func(t *testing.T) {
			s := respelling(c.v, c.wrote, c.got)
			root := s.root()
			write := s.write(t, root)
			write.Settings = func() (*schematree.Node, tftypes.Value) { return provider, object(t, provider, c.settings) }
			findings := Explain(root, write)
			require.Len(t, findings, 1)
			f := findings[0]
			assert.Contains(t, f.Advice, c.want)
			assert.Equal(t, len(f.Proposals) == 0, f.Supplied)
			assert.NotContains(t, f.Line("x_y")+f.Warning("x_y", InconsistentResult).Detail(), "hunter")
			if f.Supplied {
				assert.NotContains(t, f.Advice, "semequal.")
			}
		})
	}
}
