package tristate_test

import (
	"testing"

	"github.com/hashicorp/terraform-plugin-framework/attr"
	"github.com/hashicorp/terraform-plugin-framework/diag"
	"github.com/hashicorp/terraform-plugin-framework/resource"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema"
	"github.com/hashicorp/terraform-plugin-framework/tfsdk"
	"github.com/hashicorp/terraform-plugin-framework/types"
	"github.com/hashicorp/terraform-plugin-go/tfprotov6"
	"github.com/hashicorp/terraform-plugin-go/tftypes"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/tristate"
)

func errorPaths(diags diag.Diagnostics) (paths []string) {
	for _, d := range diags.Errors() {
		paths = append(paths, d.(diag.DiagnosticWithPath).Path().String())
	}
	return paths
}

func TestCheckUnset(t *testing.T) {
	for reason, c := range map[string]struct {
		plan, state string
		want        []string
	}{
		"kept at the top":       {`{}`, `{"flag":false}`, []string{"flag"}},
		"unset as planned":      {`{}`, `{}`, nil},
		"set as planned":        {`{"flag":false}`, `{"flag":false}`, nil},
		"not a tristate":        {`{}`, `{"plain":true}`, nil},
		"a whole block is kept": {`{}`, `{"single":{"flag":true}}`, nil},
		"a set is out of order": {`{"set":[{},{"flag":true}]}`, `{"set":[{"flag":true},{}]}`, nil},
		"kept further down": {
			`{"single":{},"list":[{"flag":true},{}],"map":{"k":{}}}`,
			`{"single":{"flag":true},"list":[{"flag":true},{"flag":true}],"map":{"k":{"flag":false}}}`,
			[]string{"single.flag", "list[1].flag", `map["k"].flag`},
		},
	} {
		resp := &resource.UpdateResponse{State: stateFrom(t, c.state)}
		tristate.CheckUnset(t.Context(), resource.UpdateRequest{Plan: tfsdk.Plan(stateFrom(t, c.plan))}, resp)
		assert.ElementsMatch(t, c.want, errorPaths(resp.Diagnostics), reason)
	}
}

func TestCheckUnsetDoesNotBlameTheAPIForAFailedUpdate(t *testing.T) {
	resp := &resource.UpdateResponse{State: stateFrom(t, `{"flag":true}`)}
	resp.Diagnostics.AddError("timeout", "")
	tristate.CheckUnset(t.Context(), resource.UpdateRequest{Plan: tfsdk.Plan(stateFrom(t, `{}`))}, resp)
	assert.Len(t, resp.Diagnostics, 1)
}

func TestCheckUnsetReachesIntoATuple(t *testing.T) {
	s := schema.Schema{Attributes: map[string]schema.Attribute{"pairs": schema.ListAttribute{
		Optional: true, ElementType: types.TupleType{ElemTypes: []attr.Type{types.BoolType, tristate.BoolType{}}},
	}}}
	raw := func(text string) tftypes.Value {
		value, err := tfprotov6.RawState{JSON: []byte(text)}.Unmarshal(s.Type().TerraformType(t.Context()))
		require.NoError(t, err)
		return value
	}
	resp := &resource.UpdateResponse{State: tfsdk.State{Schema: s, Raw: raw(`{"pairs":[[true,true]]}`)}}
	tristate.CheckUnset(t.Context(), resource.UpdateRequest{Plan: tfsdk.Plan{Schema: s, Raw: raw(`{"pairs":[[null,null]]}`)}}, resp)
	assert.Equal(t, []string{"pairs[0][1]"}, errorPaths(resp.Diagnostics))
}
