package siblings_test

import (
	"context"
	"errors"
	"testing"

	"github.com/hashicorp/terraform-plugin-framework/diag"
	"github.com/hashicorp/terraform-plugin-framework/resource"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema"
	"github.com/hashicorp/terraform-plugin-framework/tfsdk"
	"github.com/hashicorp/terraform-plugin-framework/types"
	"github.com/hashicorp/terraform-plugin-go/tfprotov6"
	"github.com/hashicorp/terraform-plugin-go/tftypes"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/semequal"
	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/siblings"
)

type host struct {
	ID       types.String `tfsdk:"id"`
	Password types.String `tfsdk:"password"`
	Ports    types.Set    `tfsdk:"ports"`
}

var hostSchema = schema.Schema{Attributes: map[string]schema.Attribute{
	"hosts": schema.MapNestedAttribute{
		Optional: true,
		NestedObject: schema.NestedAttributeObject{Attributes: map[string]schema.Attribute{
			"id":       schema.StringAttribute{Computed: true},
			"password": schema.StringAttribute{Optional: true, WriteOnly: true},
			"ports": schema.SetNestedAttribute{
				Optional: true,
				NestedObject: schema.NestedAttributeObject{Attributes: map[string]schema.Attribute{
					"name":   schema.StringAttribute{Required: true},
					"number": schema.StringAttribute{Optional: true, Computed: true},
				}},
			},
		}},
	},
}}

// hosts reads the map from JSON, in which "?" is unknown.
func hosts(t *testing.T, text string) tfsdk.State {
	t.Helper()
	typ := hostSchema.Type().TerraformType(t.Context())
	raw, err := tfprotov6.RawState{JSON: []byte(`{"hosts":` + text + `}`)}.Unmarshal(typ)
	require.NoError(t, err)
	raw, err = tftypes.Transform(raw, func(_ *tftypes.AttributePath, v tftypes.Value) (tftypes.Value, error) {
		if tftypes.NewValue(tftypes.String, "?").Equal(v) {
			return tftypes.NewValue(v.Type(), tftypes.UnknownValue), nil
		}
		return v, nil
	})
	require.NoError(t, err)
	return tfsdk.State{Schema: hostSchema, Raw: raw}
}

// hostAPI notes the passwords that it is sent, and fails for the key "bad".
type hostAPI struct {
	siblings.API[host]
	passwords map[string]string
}

func (a hostAPI) Create(_ context.Context, key string, planned host, _ map[string]host) (host, error) {
	if key == "bad" {
		return host{}, errors.New("refused")
	}
	a.passwords[key], planned.ID = planned.Password.ValueString(), types.StringValue(key)
	return planned, nil
}

func (a hostAPI) Update(ctx context.Context, key string, _, planned host, refs map[string]host) (host, error) {
	return a.Create(ctx, key, planned, refs)
}

func TestWriteOnlyValuesReachTheAPIAndNotState(t *testing.T) {
	api := hostAPI{passwords: map[string]string{}}
	r := siblings.Resource[host]{
		Attribute: "hosts", Parallelism: 1,
		API: func(context.Context, tfsdk.State) (siblings.API[host], diag.Diagnostics) { return api, nil },
	}
	var resp resource.UpdateResponse
	r.Update(t.Context(), resource.UpdateRequest{
		State:  hosts(t, `{"old":{"id":"old"}}`),
		Config: tfsdk.Config(hosts(t, `{"old":{"password":"1","ports":[]},"new":{"password":"2"},"bad":{}}`)),
		Plan:   tfsdk.Plan(hosts(t, `{"old":{"id":"old","ports":[]},"new":{"id":"?"},"bad":{"id":"?"}}`)),
	}, &resp)
	assert.True(t, resp.Diagnostics.HasError(), "the framework does not clean the state of a failed write")
	assert.Equal(t, map[string]string{"old": "1", "new": "2"}, api.passwords)
	assert.Equal(t, hosts(t, `{"old":{"id":"old","ports":[]},"new":{"id":"new"}}`).Raw.String(), resp.State.Raw.String())
}

func TestAnOmittedValueInASetDoesNotReplaceItsNode(t *testing.T) {
	const stored = `{"a":{"id":"1","ports":[{"name":"x","number":"1"},{"name":"x","number":"2"}]}}`
	const omitted, open = `{"name":"x"}`, `{"name":"x","number":"?"}`
	const first, third = `{"name":"x","number":"1"}`, `{"name":"x","number":"3"}`
	for reason, c := range map[string]struct {
		config, plan string
		stays        bool
	}{
		"one number is left out":    {omitted + "," + first, open + "," + first, true},
		"the other number changes":  {omitted + "," + third, open + "," + third, false},
		"a name changes":            {`{"name":"y"},` + first, `{"name":"y","number":"?"},` + first, false},
		"an element goes":           {omitted, open, false},
		"a number is not yet known": {open + "," + first, open + "," + first, false},
	} {
		plan := tfsdk.Plan(hosts(t, `{"a":{"id":"?","ports":[`+c.plan+`]}}`))
		resp := resource.ModifyPlanResponse{Plan: plan}
		siblings.Resource[host]{Attribute: "hosts", Replace: []string{"ports"}}.ModifyPlan(t.Context(),
			resource.ModifyPlanRequest{
				State: hosts(t, stored), Plan: plan, Config: tfsdk.Config(hosts(t, `{"a":{"ports":[`+c.config+`]}}`)),
			}, &resp)
		assert.Equal(t, c.stays, resp.Plan.Raw.Equal(hosts(t, stored).Raw), reason)
		assert.Equal(t, c.stays, len(resp.Diagnostics) == 0, reason)
	}
}

func TestThereIsOneErrNotFound(t *testing.T) {
	assert.ErrorIs(t, siblings.ErrNotFound, semequal.ErrNotFound)
}
