package placeholder_test

import (
	"context"
	"maps"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/hashicorp/terraform-plugin-framework/datasource"
	"github.com/hashicorp/terraform-plugin-framework/provider"
	"github.com/hashicorp/terraform-plugin-framework/resource"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema"
	"github.com/hashicorp/terraform-plugin-framework/types"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/equiv"
	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/internal/placeholder"
	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/providerserver"
	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/semequal"
)

// A use is a proposal with one argument left open, and a right value for that.
type use struct {
	make   func(string) semequal.Rule
	filled string
}

func by(rule func(string) equiv.Rule, filled string) use {
	return use{func(s string) semequal.Rule { return semequal.By(rule(s)) }, filled}
}

func inJSON(option func(...string) equiv.DocumentOption) use {
	return by(func(s string) equiv.Rule { return equiv.JSON(option(s)) }, "/a")
}

// uses has each func that a proposal gives a placeholder in a string, by its name and that placeholder.
var uses = map[string]use{
	"ServerAddsKeys <key pattern>": {func(s string) semequal.Rule { return semequal.ServerAddsKeys("a", s) }, "<key>"},

	"OptionalPrefix <prefix>":     by(equiv.OptionalPrefix, "<key>"),
	"OptionalSuffix <suffix>":     by(func(s string) equiv.Rule { return equiv.Chain(equiv.Trim(), equiv.OptionalSuffix(s)) }, "<suffix>s"),
	"InZone <zone>":               by(func(s string) equiv.Rule { return equiv.DNSName(equiv.InZone(s)) }, "a.test"),
	"MaskChars <mask>":            by(func(s string) equiv.Rule { return equiv.Masked(equiv.MaskChars(s)) }, "x"),
	"Placeholder <mask>":          by(func(s string) equiv.Rule { return equiv.Masked(equiv.Placeholder(s)) }, "<default>"),
	"HiddenValues <key>":          by(func(s string) equiv.Rule { return equiv.Pairs(";", "=", equiv.HiddenValues(s)) }, "pwd"),
	"FoldSegments <segment>":      by(func(s string) equiv.Rule { return equiv.Path(equiv.FoldSegments(s)) }, "a"),
	"NumberFor <collection>":      by(func(s string) equiv.Rule { return equiv.ResourceName(equiv.NumberFor(s)) }, "a"),
	"UnorderedChildren <element>": by(func(s string) equiv.Rule { return equiv.XML(equiv.UnorderedChildren(s)) }, "a"),

	"Aliases <written>": by(func(s string) equiv.Rule { return equiv.Aliases(map[string]string{s: "a"}) }, "<default>"),
	"Aliases <answered>": by(func(s string) equiv.Rule {
		return equiv.Chain(equiv.Fold(), equiv.Aliases(map[string]string{"a": s}))
	}, "<default>"),

	"DefaultAt <default>": by(func(s string) equiv.Rule { return equiv.JSON(equiv.DefaultAt("/a", s)) }, `"<default>"`),
	"DefaultAt <path>":    by(func(s string) equiv.Rule { return equiv.JSON(equiv.DefaultAt(s, "1")) }, "/a"),
	"RuleAt <path>":       by(func(s string) equiv.Rule { return equiv.YAML(equiv.RuleAt(s, equiv.Fold())) }, "/<path>"),
	"KeysAt <path>":       by(func(s string) equiv.Rule { return equiv.JSON(equiv.KeysAt(s, equiv.Fold())) }, "/a"),

	"DottedKeys <path>": inJSON(equiv.DottedKeys), "NullIsAbsent <path>": inJSON(equiv.NullIsAbsent),
	"EmptyIsAbsent <path>": inJSON(equiv.EmptyIsAbsent), "ScalarsAsStrings <path>": inJSON(equiv.ScalarsAsStrings),
	"ListOfOne <path>": inJSON(equiv.ListOfOne), "UnorderedArrays <path>": inJSON(equiv.UnorderedArrays),
	"ArraysAsSets <path>": inJSON(equiv.ArraysAsSets), "IgnorePaths <path>": inJSON(equiv.IgnorePaths),
	"Float64At <path>": inJSON(equiv.Float64At), "Float32At <path>": inJSON(equiv.Float32At),
	"ServerAddsKeys <path>": inJSON(equiv.ServerAddsKeys),
}

func TestUnfilledPlaceholderFailsValidation(t *testing.T) {
	for name, u := range uses {
		_, text, _ := strings.Cut(name, " ")
		// A pattern passes over an attribute that a declaration does not fit, and must not pass over this.
		for _, typeName := range []string{"x_y", "*"} {
			check := func(argument string) (details string) {
				for _, d := range providerserver.Check(t.Context(), declaring{line: providerserver.Declare(typeName, "v", u.make(argument))}) {
					details += d.Detail()
				}
				return details
			}
			assert.Contains(t, check(text), text+" is a placeholder: fill it in with ", name)
			assert.Empty(t, check(u.filled), name)
		}
	}
}

func TestEachProposedPlaceholderHasAUse(t *testing.T) {
	files, err := filepath.Glob("../explain/*.go")
	require.NoError(t, err)
	// The innermost call around one or more placeholders in strings.
	call, quoted := regexp.MustCompile(`(\w+)\(([^()\n]*"<[a-z ]+>"[^()\n]*)`), regexp.MustCompile(`"(<[a-z ]+>)"`)
	proposed := map[string]bool{}
	for _, file := range slices.DeleteFunc(files, func(name string) bool { return strings.HasSuffix(name, "_test.go") }) {
		source, err := os.ReadFile(file)
		require.NoError(t, err)
		for _, found := range call.FindAllStringSubmatch(string(source), -1) {
			for _, text := range quoted.FindAllStringSubmatch(found[2], -1) {
				proposed[found[1]+" "+text[1]] = true
				assert.Len(t, placeholder.In(text[1]), 1, text[1])
			}
		}
	}
	assert.ElementsMatch(t, slices.Collect(maps.Keys(uses)), slices.Collect(maps.Keys(proposed)))
}

// declaring is a provider with one line, and one resource that has a map of strings.
type declaring struct {
	provider.Provider
	line provider.ConfigValidator
}

func (declaring) Metadata(context.Context, provider.MetadataRequest, *provider.MetadataResponse) {}
func (declaring) Schema(context.Context, provider.SchemaRequest, *provider.SchemaResponse)       {}
func (declaring) DataSources(context.Context) []func() datasource.DataSource                     { return nil }

func (p declaring) ConfigValidators(context.Context) []provider.ConfigValidator {
	return []provider.ConfigValidator{p.line}
}

func (declaring) Resources(context.Context) []func() resource.Resource {
	return []func() resource.Resource{func() resource.Resource { return withMap{} }}
}

type withMap struct{ resource.Resource }

func (withMap) Metadata(_ context.Context, _ resource.MetadataRequest, resp *resource.MetadataResponse) {
	resp.TypeName = "x_y"
}

func (withMap) Schema(_ context.Context, _ resource.SchemaRequest, resp *resource.SchemaResponse) {
	resp.Schema.Attributes = map[string]schema.Attribute{"v": schema.MapAttribute{Optional: true, ElementType: types.StringType}}
}
