package fastset_test

import (
	"context"
	"slices"
	"testing"

	"github.com/hashicorp/terraform-plugin-framework/datasource"
	"github.com/hashicorp/terraform-plugin-framework/provider"
	framework "github.com/hashicorp/terraform-plugin-framework/providerserver"
	"github.com/hashicorp/terraform-plugin-framework/resource"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema"
	"github.com/hashicorp/terraform-plugin-framework/tfsdk"
	"github.com/hashicorp/terraform-plugin-go/tfprotov6"
	"github.com/hashicorp/terraform-plugin-go/tftypes"
	"github.com/stretchr/testify/require"

	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/internal/tfvalue"
	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/providerserver"
)

// thing is a resource whose API answers what the test says.
type thing struct {
	schema schema.Schema
	answer tftypes.Value
	// saw is the state or plan of the last read or write.
	saw tfsdk.State
}

func (*thing) Metadata(_ context.Context, _ resource.MetadataRequest, resp *resource.MetadataResponse) {
	resp.TypeName = "x_thing"
}

func (r *thing) Schema(_ context.Context, _ resource.SchemaRequest, resp *resource.SchemaResponse) {
	resp.Schema = r.schema
}

func (r *thing) Create(_ context.Context, req resource.CreateRequest, resp *resource.CreateResponse) {
	r.saw, resp.State.Raw = tfsdk.State(req.Plan), r.answer
}

func (r *thing) Read(_ context.Context, req resource.ReadRequest, resp *resource.ReadResponse) {
	r.saw, resp.State.Raw = req.State, r.answer
}

func (r *thing) Update(_ context.Context, req resource.UpdateRequest, resp *resource.UpdateResponse) {
	r.saw, resp.State.Raw = tfsdk.State(req.Plan), r.answer
}

func (*thing) Delete(context.Context, resource.DeleteRequest, *resource.DeleteResponse) {}

type oneResource struct{ resource.Resource }

func (oneResource) Metadata(context.Context, provider.MetadataRequest, *provider.MetadataResponse) {}
func (oneResource) Schema(context.Context, provider.SchemaRequest, *provider.SchemaResponse)       {}
func (oneResource) Configure(context.Context, provider.ConfigureRequest, *provider.ConfigureResponse) {
}
func (oneResource) DataSources(context.Context) []func() datasource.DataSource { return nil }

func (p oneResource) Resources(context.Context) []func() resource.Resource {
	return []func() resource.Resource{func() resource.Resource { return p.Resource }}
}

// A driver calls the protocol server of a provider whose one resource is a thing.
type driver struct {
	t      testing.TB
	server tfprotov6.ProviderServer
	typ    tftypes.Type
	thing  *thing
}

func ours(t testing.TB, s schema.Schema) driver  { return drive(t, s, providerserver.NewProtocol6) }
func stock(t testing.TB, s schema.Schema) driver { return drive(t, s, framework.NewProtocol6) }

func drive(t testing.TB, s schema.Schema, serve func(provider.Provider) func() tfprotov6.ProviderServer) driver {
	r := &thing{schema: s}
	return driver{t, serve(oneResource{r})(), s.Type().TerraformType(t.Context()), r}
}

// An answer is a response, in a form that can be compared.
type answer struct {
	value tftypes.Value
	// Key stands for the value. The other two are sorted, and hold nothing twice.
	Key            string
	Replace, Diags []string
}

func (a answer) comparable() answer { return answer{Key: a.Key, Replace: a.Replace, Diags: a.Diags} }

func (d driver) answer(state *tfprotov6.DynamicValue, diags []*tfprotov6.Diagnostic) (a answer) {
	if state != nil {
		var err error
		a.value, err = state.Unmarshal(d.typ)
		require.NoError(d.t, err)
		a.Key = tfvalue.Key(a.value)
	}
	for _, found := range diags {
		a.Diags = append(a.Diags, found.Summary+": "+found.Detail+" @"+found.Attribute.String())
	}
	slices.Sort(a.Diags)
	a.Diags = slices.Compact(a.Diags)
	return a
}

func (d driver) wire(v tftypes.Value) *tfprotov6.DynamicValue {
	wire, err := tfprotov6.NewDynamicValue(d.typ, v)
	require.NoError(d.t, err)
	return &wire
}

// object parses JSON in which the string "?" is an unknown string.
func (d driver) object(text string) tftypes.Value {
	value, err := tfprotov6.RawState{JSON: []byte(text)}.Unmarshal(d.typ)
	require.NoError(d.t, err)
	return edit(value, func(v tftypes.Value) tftypes.Value {
		if tfvalue.String(v) == "?" {
			return tfvalue.Unknown(v.Type())
		}
		return v
	})
}

// edit applies change to every part of v, innermost first.
func edit(v tftypes.Value, change func(tftypes.Value) tftypes.Value) tftypes.Value {
	v, _ = tfvalue.Rewrite(v, func(_ tfvalue.Slot, part tftypes.Value) (tftypes.Value, bool) {
		return edit(part, change), true
	})
	return change(v)
}

func (d driver) validate(config tftypes.Value) answer {
	resp, err := d.server.ValidateResourceConfig(d.t.Context(),
		&tfprotov6.ValidateResourceConfigRequest{TypeName: "x_thing", Config: d.wire(config)})
	require.NoError(d.t, err)
	return d.answer(nil, resp.Diagnostics)
}

func (d driver) plan(config, prior, proposed tftypes.Value) answer {
	resp, err := d.server.PlanResourceChange(d.t.Context(), &tfprotov6.PlanResourceChangeRequest{
		TypeName: "x_thing", Config: d.wire(config), PriorState: d.wire(prior), ProposedNewState: d.wire(proposed),
	})
	require.NoError(d.t, err)
	a := d.answer(resp.PlannedState, resp.Diagnostics)
	for _, at := range resp.RequiresReplace {
		a.Replace = append(a.Replace, at.String())
	}
	slices.Sort(a.Replace)
	a.Replace = slices.Compact(a.Replace)
	return a
}

func (d driver) apply(config, prior, planned, api tftypes.Value) answer {
	d.thing.answer = api
	resp, err := d.server.ApplyResourceChange(d.t.Context(), &tfprotov6.ApplyResourceChangeRequest{
		TypeName: "x_thing", Config: d.wire(config), PriorState: d.wire(prior), PlannedState: d.wire(planned),
	})
	require.NoError(d.t, err)
	return d.answer(resp.NewState, resp.Diagnostics)
}

func (d driver) read(prior, api tftypes.Value) answer {
	d.thing.answer = api
	resp, err := d.server.ReadResource(d.t.Context(),
		&tfprotov6.ReadResourceRequest{TypeName: "x_thing", CurrentState: d.wire(prior)})
	require.NoError(d.t, err)
	return d.answer(resp.NewState, resp.Diagnostics)
}
