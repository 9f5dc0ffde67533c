package providertest

import (
	"strings"
	"testing"
	"time"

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
		"2030-01-01T00:00:00Z":                equiv.Time(equiv.TruncateTo(time.Second)),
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
			for _, s := range format.respell(text) {
				assert.True(t, rule.Equal(text, s.text), "%q as %s is %q", text, s.name, s.text)
				if s.text != text {
					differing++
				}
			}
		}
		assert.Positive(t, differing, text)
	}
	for _, format := range formats {
		assert.Empty(t, format.respell("plain words"))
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
		"rules[*].port an integer above 2^53; tags more digits; rules[*].port left out; tags empty; "+
		"rules[*].port left out in an update; tags empty in an update", strings.Join(names, "; "))
}

func TestNumbersInsideJSON(t *testing.T) {
	for text, want := range map[string][]string{
		`{"a1": "2", "b": [3, 4]}`: {`{"a1": "2", "b": [3.0, 4]}`, `{"a1": "2", "b": [9007199254740993, 4]}`},
		`[-1.5e3]`:                 {`[-1.50e3]`, `[9007199254740993]`},
		`{"a": "1"}`:               nil,
		`{"a": 1`:                  nil,
	} {
		var got []string
		for _, s := range spellings(text) {
			if strings.HasSuffix(s.name, " in JSON") {
				got = append(got, s.text)
			}
		}
		assert.Equal(t, want, got, text)
	}
}

func TestANumberIsVariedAsFarAsItsTypeHolds(t *testing.T) {
	root := schematree.Of(t.Context(), schema.Schema{Attributes: map[string]schema.Attribute{
		"float": schema.Float64Attribute{Required: true}, "int32": schema.Int32Attribute{Required: true},
		"int64": schema.Int64Attribute{Required: true}, "number": schema.NumberAttribute{Required: true},
	}})
	config, err := converter{}.object(root, Values{"float": 1, "int32": 1, "int64": 1, "number": 1})
	require.NoError(t, err)
	var written []string
	for _, v := range variantsOf(root, config, nil) {
		written = append(written, strings.TrimSpace(argument(v.node, v.value)))
	}
	assert.Equal(t, []string{
		"float = 1.000123456789012", "int64 = 9007199254740993", "number = 1.000123456789012", "number = 9007199254740993",
	}, written)
}
