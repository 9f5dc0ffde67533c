package planmodifier_test

import (
	"context"
	"testing"

	"github.com/hashicorp/terraform-plugin-framework/attr"
	"github.com/hashicorp/terraform-plugin-framework/diag"
	"github.com/hashicorp/terraform-plugin-framework/path"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema/stringdefault"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema/stringplanmodifier"
	"github.com/hashicorp/terraform-plugin-framework/types"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/equiv"
	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/planmodifier"
)

func TestNoPlainHashOfASecret(t *testing.T) {
	holding := func(inner schema.Attribute) schema.Attribute {
		return schema.ListNestedAttribute{Optional: true, NestedObject: schema.NestedAttributeObject{Attributes: attributes{
			"name": optional, "auth": schema.SingleNestedAttribute{Optional: true, Attributes: attributes{"key": inner}},
		}}}
	}
	others := attributes{
		"sensitive":  holding(schema.StringAttribute{Optional: true, Sensitive: true}),
		"write_only": holding(schema.StringAttribute{Optional: true, WriteOnly: true}),
		"parent":     schema.SingleNestedAttribute{Optional: true, Sensitive: true, Attributes: attributes{"key": optional}},
		"map":        schema.MapAttribute{Optional: true, Sensitive: true, ElementType: types.StringType},
		"key_file":   schema.StringAttribute{Optional: true, Sensitive: true},
	}
	items := []object{{"name": "a", "auth": object{"key": "k"}}}
	config := object{"sensitive": items, "write_only": items, "parent": object{"key": "k"}, "map": object{"key": "k"}, "key_file": writeFile(t, "k")}
	outcome := func(modifier planmodifier.String) string {
		got, diags := planDigest(t, modifier, others, change{config: config})
		switch {
		case diags.HasError():
			assert.Contains(t, onlyError(t, diags), "would publish a plain hash")
			return "refused"
		case got.IsUnknown():
			return "salted"
		}
		return "plain"
	}
	root, of := path.MatchRoot, planmodifier.Attributes
	for _, tt := range []struct {
		why             string
		source          planmodifier.Source
		digest, trigger string
	}{
		{"sensitive, deep in the source", of(root("sensitive")), "refused", "refused"},
		{"in a sensitive parent", of(root("parent").AtName("key")), "refused", "refused"},
		{"in a sensitive map", of(root("map").AtMapKey("key")), "refused", "refused"},
		{"a file with a sensitive name", planmodifier.File(root("key_file")), "refused", "refused"},
		{"write-only, deep in the source", of(root("write_only")), "refused", "salted"},
		{"beside a secret", of(root("sensitive").AtAnyListIndex().AtName("name")), "plain", "plain"},
	} {
		assert.Equal(t, tt.digest, outcome(planmodifier.Digest(tt.source)), tt.why)
		assert.Equal(t, tt.trigger, outcome(planmodifier.UpdateTriggeredBy(tt.source)), tt.why)
		assert.Equal(t, "salted", outcome(planmodifier.Digest(tt.source.Secret())), tt.why)
	}
}

func TestFaultyDeclaration(t *testing.T) {
	directory := planmodifier.Directory(path.MatchRoot("data"))
	others := attributes{"data": optional, "count": schema.Int64Attribute{Optional: true}}
	for _, tt := range []struct {
		sources []planmodifier.Source
		want    string
	}{
		{nil, "digest of nothing"},
		{[]planmodifier.Source{data, {}}, "empty source"},
		{[]planmodifier.Source{planmodifier.Func(nil)}, "empty source"},
		{[]planmodifier.Source{planmodifier.Attributes(path.MatchRoot("date"))}, `"date", which matches nothing`},
		{[]planmodifier.Source{planmodifier.Attributes(path.MatchRoot("data").AtAnyListIndex())}, "matches nothing"},
		{[]planmodifier.Source{planmodifier.Attributes(path.MatchRelative().AtParent())}, "matches nothing"},
		{[]planmodifier.Source{planmodifier.File(path.MatchRoot("count"))}, "not a string"},
		{[]planmodifier.Source{planmodifier.File(path.MatchRoot("data")).By(equiv.JSON())}, "byte for byte"},
		{[]planmodifier.Source{data.By(equiv.New(nil))}, "faulty rule"},
		{[]planmodifier.Source{data.Excluding("*.log")}, "no Directory"},
		{[]planmodifier.Source{directory.Excluding("[")}, "pattern 1 of 1"},
		{[]planmodifier.Source{directory.ExcludingFrom(path.MatchRoot("count"))}, "not a string"},
	} {
		_, diags := planDigest(t, planmodifier.Digest(tt.sources...), others, change{config: object{}})
		assert.Contains(t, onlyError(t, diags), tt.want)
	}
}

func TestNothingElseMayPlanADigest(t *testing.T) {
	digest, keep := planmodifier.UpdateTriggeredBy(data), stringplanmodifier.UseStateForUnknown()
	defaulted := computed(digest)
	defaulted.Default = stringdefault.StaticString("")
	for _, tt := range []struct {
		attribute schema.Attribute
		want      string
	}{
		{optional, "not Computed"},
		{defaulted, "has a Default"},
		{computed(digest, keep), "another plan modifier"},
		{computed(keep, digest), "another plan modifier"},
		{computed(digest, planmodifier.UpdateTriggeredBy(constant(str("")))), "another plan modifier"},
	} {
		_, diags := planDigest(t, digest, attributes{"data": optional, "digest": tt.attribute}, change{config: object{}})
		assert.Contains(t, onlyError(t, diags), tt.want)
	}
}

func TestNoPathWhereTerraformWouldPrintASecret(t *testing.T) {
	others := attributes{
		"name": optional,
		"key":  schema.StringAttribute{Optional: true, Sensitive: true},
		"user": schema.SingleNestedAttribute{Optional: true, Attributes: attributes{
			"name": optional, "password": schema.StringAttribute{Optional: true, WriteOnly: true},
		}},
	}
	config := object{"name": "", "key": "", "user": object{"name": ""}}
	for _, at := range []path.Path{path.Root("name"), path.Root("key"), path.Root("user").AtName("name")} {
		warns := planmodifier.Func(func(context.Context, planmodifier.SourceRequest) (attr.Value, diag.Diagnostics) {
			return str(""), diag.Diagnostics{diag.NewAttributeWarningDiagnostic(at, "Careful", "")}
		})
		modifier := planmodifier.UpdateTriggeredBy(warns, planmodifier.File(at.Expression()).Secret())
		_, diags := planDigest(t, modifier, others, change{config: config})
		require.Equal(t, []int{1, 1}, []int{diags.WarningsCount(), diags.ErrorsCount()}, at)
		for _, d := range diags {
			_, hasPath := d.(diag.DiagnosticWithPath)
			assert.Equal(t, at.Equal(path.Root("name")), hasPath, "%s at %s", d.Summary(), at)
		}
	}
}
