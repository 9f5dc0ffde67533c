package providertest

import (
	"strings"
	"testing"

	"github.com/hashicorp/terraform-plugin-framework/resource/schema"
	"github.com/hashicorp/terraform-plugin-framework/types"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/equiv"
	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/internal/schematree"
	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/internal/tfvalue"
)

// A variant of a format must mean what the text does, or a finding would blame a right API.
func TestSpellingsOfAFormatMeanTheSame(t *testing.T) {
	for text, rule := range map[string]equiv.Rule{
		`{"a": 9007199254740993, "b": ["<"]}`: equiv.JSON(),
		"a: 1\nb: 2\n":                        equiv.YAML(),
		"2001:db8::7":                         equiv.CIDR(),
		"192.0.2.1/32":                        equiv.CIDR(),
		"2001:db8::/64":                       equiv.CIDR(),
		"00:00:5e:00:53:01":                   equiv.MAC(),
		"2030-01-01T00:00:00Z":                equiv.Time(equiv.RoundTo(1000)),
		"90m":                                 equiv.Duration(),
		"P1DT90M":                             equiv.PostgresInterval(),
		"1 day 01:30:00":                      equiv.PostgresInterval(),
		"https://example.com/a?b=c":           equiv.URL(equiv.OptionalTrailingSlash()),
		"https://example.com/a%2Fb/":          equiv.URL(equiv.OptionalTrailingSlash()),
		"www.example.com":                     equiv.DNSName(),
		"www.example.com.":                    equiv.DNSName(),
		"64MB":                                equiv.ByteSize(1024),
		"2Gi":                                 equiv.Quantity(),
		"12":                                  equiv.Number(),
		"1.5":                                 equiv.Number(),
	} {
		differing := 0
		for _, format := range formats {
			for _, s := range format(text) {
				assert.True(t, rule.Equal(text, s.text), "%q as %s is %q", text, s.name, s.text)
				if s.text != text {
					differing++
				}
			}
		}
		assert.Positive(t, differing, text)
	}
	for _, format := range formats {
		assert.Empty(t, format("plain words"))
	}
}

func TestVariantsChangeOneAttributeAndTakeTurns(t *testing.T) {
	root := schematree.Of(t.Context(), schema.Schema{Attributes: map[string]schema.Attribute{
		"id":    schema.StringAttribute{Computed: true},
		"token": schema.StringAttribute{Optional: true, WriteOnly: true},
		"on":    schema.BoolAttribute{Optional: true},
		"tags":  schema.MapAttribute{Required: true, ElementType: types.Float64Type},
		"rules": schema.ListNestedAttribute{Optional: true, NestedObject: schema.NestedAttributeObject{
			Attributes: map[string]schema.Attribute{
				"zone": schema.StringAttribute{Required: true},
				"port": schema.Int64Attribute{Optional: true},
			},
		}},
	}})
	config, err := converter{}.object(root, Values{
		"token": "t", "tags": Values{"a": 0.5}, "rules": []Values{{"zone": "a"}, {"zone": "b", "port": 1}},
	})
	require.NoError(t, err)
	var names []string
	for _, v := range variantsOf(root, config, []*schematree.Node{root.Attribute("rules").Element.Attribute("zone")}) {
		names = append(names, v.node.String()+" "+v.name)
		assert.False(t, tfvalue.Equal(v.value, tfvalue.Child(config, v.node.Lineage()[0].Name)), v.name)
	}
	assert.Equal(t, "on false; rules reverse order; rules[*].port zero; tags keys in upper case; "+
		"rules[*].port left out; tags more digits; rules[*].port left out in an update; "+
		"tags empty; tags empty in an update", strings.Join(names, "; "))
}
