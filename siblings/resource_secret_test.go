package siblings_test

import (
	"context"
	"maps"
	"slices"
	"testing"

	"github.com/hashicorp/terraform-plugin-framework/diag"
	"github.com/hashicorp/terraform-plugin-framework/resource"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema"
	"github.com/hashicorp/terraform-plugin-framework/tfsdk"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

// withSensitive returns s under a schema in which the map, or else an attribute of its nodes, is Sensitive.
func withSensitive(s tfsdk.State, wholeMap bool) tfsdk.State {
	attributes := maps.Clone(roleSchema.Attributes)
	nodes := attributes["roles"].(schema.MapNestedAttribute)
	nodes.Sensitive = wholeMap
	nodes.NestedObject.Attributes = maps.Clone(nodes.NestedObject.Attributes)
	nodes.NestedObject.Attributes["parent"] = schema.StringAttribute{Optional: true, Sensitive: !wholeMap}
	attributes["roles"] = nodes
	return tfsdk.State{Schema: schema.Schema{Attributes: attributes}, Raw: s.Raw}
}

func TestErrorsHaveNoPathIntoAMapThatHoldsASecret(t *testing.T) {
	given := withSensitive(values(t, `{"roles": {"a": {"includes": [""]}, "b": {"includes": ["nobody"]}}}`), false)
	var validated resource.ValidateConfigResponse
	roles(nil).ValidateConfig(t.Context(), resource.ValidateConfigRequest{Config: tfsdk.Config(given)}, &validated)

	given = withSensitive(values(t, `{"roles": {"a": {"id": "1"}, "b": {"id": "2"}}}`), false)
	created := resource.CreateResponse{State: values(t, "null")}
	roles(func(_ context.Context, key string, r role) (role, error) { return r, failing("b")(key) }).
		Create(t.Context(), resource.CreateRequest{Config: tfsdk.Config(given), Plan: tfsdk.Plan(given)}, &created)

	diags := slices.Concat(validated.Diagnostics, created.Diagnostics)
	require.Len(t, diags.Errors(), 3)
	for _, d := range diags {
		assert.NotImplements(t, (*diag.DiagnosticWithPath)(nil), d)
		assert.Contains(t, d.Detail(), "Attribute: roles[*]")
	}
	assert.Contains(t, diags[2].Detail(), "untaint")
}

func TestReplacementWarningCountsSensitiveKeys(t *testing.T) {
	r := roles(nil)
	r.Replace = []string{"includes"}
	planned := withSensitive(values(t, `{"roles": {"hunter2": {"id": "1", "includes": []}}}`), true)
	resp := resource.ModifyPlanResponse{Plan: tfsdk.Plan(planned)}
	r.ModifyPlan(t.Context(), resource.ModifyPlanRequest{
		State: values(t, `{"roles": {"hunter2": {"id": "1"}}}`), Config: tfsdk.Config(planned), Plan: resp.Plan,
	}, &resp)
	require.Len(t, resp.Diagnostics.Warnings(), 1)
	assert.Contains(t, resp.Diagnostics[0].Detail(), "1 in all")
	assert.NotContains(t, resp.Diagnostics[0].Detail(), "hunter2")
}
