package planmodifier_test

import (
	"encoding/json"
	"maps"
	"os"
	"path/filepath"
	"testing"

	"github.com/hashicorp/terraform-plugin-framework/diag"
	"github.com/hashicorp/terraform-plugin-framework/path"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema"
	"github.com/hashicorp/terraform-plugin-framework/tfsdk"
	"github.com/hashicorp/terraform-plugin-framework/types"
	"github.com/hashicorp/terraform-plugin-go/tfprotov6"
	"github.com/hashicorp/terraform-plugin-go/tftypes"
	"github.com/stretchr/testify/require"

	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/planmodifier"
)

type (
	attributes = map[string]schema.Attribute
	object     = map[string]any
)

// unknown stands for an unknown string in an object.
const unknown = "?"

var (
	optional = schema.StringAttribute{Optional: true}
	data     = planmodifier.Attributes(path.MatchRoot("data"))
	sibling  = path.MatchRelative().AtParent().AtName
)

func computed(modifiers ...planmodifier.String) schema.StringAttribute {
	return schema.StringAttribute{Computed: true, PlanModifiers: modifiers}
}

// state returns value under the schema s. What value leaves out is null.
func state(t testing.TB, s schema.Schema, value object) tfsdk.State {
	t.Helper()
	text, err := json.Marshal(value)
	require.NoError(t, err)
	raw, err := tfprotov6.RawState{JSON: text}.Unmarshal(s.Type().TerraformType(t.Context()))
	require.NoError(t, err)
	raw, err = tftypes.Transform(raw, func(_ *tftypes.AttributePath, v tftypes.Value) (tftypes.Value, error) {
		if v.Type().Is(tftypes.String) && v.Equal(tftypes.NewValue(tftypes.String, unknown)) {
			return tftypes.NewValue(tftypes.String, tftypes.UnknownValue), nil
		}
		return v, nil
	})
	require.NoError(t, err)
	return tfsdk.State{Schema: s, Raw: raw}
}

// A change is what the framework hands to plan modifiers. A nil prior is a create.
type change struct{ config, plan, prior object }

// planDigest runs modifier for the attribute "digest" of a schema that also has others.
func planDigest(t testing.TB, modifier planmodifier.String, others attributes, c change) (types.String, diag.Diagnostics) {
	t.Helper()
	s := schema.Schema{Attributes: attributes{"digest": computed(modifier)}}
	maps.Copy(s.Attributes, others)
	return planAt(t, modifier, s, path.Root("digest"), c)
}

func planAt(t testing.TB, modifier planmodifier.String, s schema.Schema, at path.Path, c change) (types.String, diag.Diagnostics) {
	t.Helper()
	if c.plan == nil {
		c.plan = c.config
	}
	req := planmodifier.StringRequest{
		Path: at, PathExpression: at.Expression(),
		Config: tfsdk.Config(state(t, s, c.config)), Plan: tfsdk.Plan(state(t, s, c.plan)), State: state(t, s, c.prior),
	}
	require.Empty(t, req.Plan.GetAttribute(t.Context(), at, &req.PlanValue))
	resp := planmodifier.StringResponse{PlanValue: req.PlanValue}
	modifier.PlanModifyString(t.Context(), req, &resp)
	return resp.PlanValue, resp.Diagnostics
}

func digestOf(t testing.TB, sources ...planmodifier.Source) string {
	t.Helper()
	digest, diags := planmodifier.DigestOf(t.Context(), sources...)
	require.Empty(t, diags)
	return digest.ValueString()
}

func digestOfText(t testing.TB, text string) string {
	t.Helper()
	return digestOf(t, planmodifier.Values(types.StringValue(text)))
}

func writeFile(t testing.TB, content string) string {
	t.Helper()
	name := filepath.Join(t.TempDir(), "private-name")
	require.NoError(t, os.WriteFile(name, []byte(content), 0o600))
	return name
}

// onlyError returns the detail of the one diagnostic, which must be an error.
func onlyError(t testing.TB, diags diag.Diagnostics) string {
	t.Helper()
	require.Len(t, diags, 1)
	require.True(t, diags.HasError())
	return diags[0].Detail()
}
