package rules_test

import (
	"context"
	"strings"
	"testing"

	"github.com/hashicorp/terraform-plugin-framework/datasource"
	"github.com/hashicorp/terraform-plugin-framework/provider"
	"github.com/hashicorp/terraform-plugin-framework/resource"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema"
	"github.com/hashicorp/terraform-plugin-framework/schema/validator"
	"github.com/hashicorp/terraform-plugin-go/tfprotov6"
	"github.com/hashicorp/terraform-plugin-go/tftypes"
	"github.com/stretchr/testify/require"

	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/internal/hook"
	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/internal/tfvalue"
	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/providerserver"
	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/semequal"
)

// driver calls the protocol server of a provider with one resource, whose API
// answers whatever the test says.
type driver struct {
	t       require.TestingT
	ctx     context.Context
	server  tfprotov6.ProviderServer
	typ     tftypes.Type
	thing   *thing
	private hook.Private
	// quiet says that the last plan is not to reach Update.
	quiet bool
	// diags has "summary: detail" for each diagnostic of the last call.
	diags []string
}

func drive(t require.TestingT, s schema.Schema) *driver {
	return driveOn(t, s, providerserver.NewProtocol6)
}

func driveOn(t require.TestingT, s schema.Schema, serve func(provider.Provider) func() tfprotov6.ProviderServer) *driver {
	d := &driver{t: t, ctx: context.Background(), thing: &thing{schema: s}}
	d.typ, d.server = s.Type().TerraformType(d.ctx), serve(oneResource{d.thing})()
	return d
}

// driveOne drives a resource whose only attribute is "v".
func driveOne(t *testing.T, attribute schema.Attribute) *driver {
	return drive(t, schema.Schema{Attributes: map[string]schema.Attribute{"v": attribute}})
}

// object parses JSON in which the string "?" is an unknown string.
func (d *driver) object(text string) tftypes.Value {
	value, err := tfprotov6.RawState{JSON: []byte(text)}.Unmarshal(d.typ)
	require.NoError(d.t, err)
	value, err = tftypes.Transform(value, func(_ *tftypes.AttributePath, v tftypes.Value) (tftypes.Value, error) {
		if tfvalue.String(v) == "?" {
			return tfvalue.Unknown(v.Type()), nil
		}
		return v, nil
	})
	require.NoError(d.t, err)
	return value
}

// v is the object whose attribute "v" has the given JSON.
func (d *driver) v(text string) tftypes.Value { return d.object(`{"v":` + text + "}") }

func (d *driver) none() tftypes.Value { return tfvalue.Null(d.typ) }

func (d *driver) wire(v tftypes.Value) *tfprotov6.DynamicValue {
	wire, err := tfprotov6.NewDynamicValue(d.typ, v)
	require.NoError(d.t, err)
	return &wire
}

func (d *driver) result(wire *tfprotov6.DynamicValue, diags []*tfprotov6.Diagnostic) tftypes.Value {
	d.diags = nil
	for _, diagnostic := range diags {
		if strings.Contains(diagnostic.Detail, "is meant for the provider's developers") {
			continue // The server explains each answer that no rule accepts. These tests are about the rules' own messages.
		}
		d.diags = append(d.diags, diagnostic.Severity.String()+" "+diagnostic.Summary+": "+diagnostic.Detail)
	}
	if wire == nil {
		return d.none()
	}
	value, err := wire.Unmarshal(d.typ)
	require.NoError(d.t, err)
	return value
}

func (d *driver) messages() string { return strings.Join(d.diags, "\n") }

func (d *driver) validate(config tftypes.Value) string {
	resp, err := d.server.ValidateResourceConfig(d.ctx, &tfprotov6.ValidateResourceConfigRequest{TypeName: "x_thing", Config: d.wire(config)})
	require.NoError(d.t, err)
	d.result(nil, resp.Diagnostics)
	return d.messages()
}

func (d *driver) read(prior, got tftypes.Value) tftypes.Value {
	d.thing.answer = got
	resp, err := d.server.ReadResource(d.ctx, &tfprotov6.ReadResourceRequest{TypeName: "x_thing", CurrentState: d.wire(prior), Private: d.private})
	require.NoError(d.t, err)
	d.private = resp.Private
	return d.result(resp.NewState, resp.Diagnostics)
}

func (d *driver) apply(prior, planned, got tftypes.Value) tftypes.Value {
	d.thing.answer = got
	resp, err := d.server.ApplyResourceChange(d.ctx, &tfprotov6.ApplyResourceChangeRequest{
		TypeName: "x_thing", PriorState: d.wire(prior), PlannedState: d.wire(planned), Config: d.wire(planned), PlannedPrivate: d.private,
	})
	require.NoError(d.t, err)
	d.private = resp.Private
	return d.result(resp.NewState, resp.Diagnostics)
}

// plan proposes the configuration itself, as Terraform does where nothing is computed.
func (d *driver) plan(prior, config tftypes.Value) (planned tftypes.Value, replace []*tftypes.AttributePath) {
	resp, err := d.server.PlanResourceChange(d.ctx, &tfprotov6.PlanResourceChangeRequest{
		TypeName: "x_thing", PriorState: d.wire(prior), ProposedNewState: d.wire(config), Config: d.wire(config), PriorPrivate: d.private,
	})
	require.NoError(d.t, err)
	d.quiet = hook.Private(resp.PlannedPrivate).Get("semequal.quiet") != nil
	return d.result(resp.PlannedState, resp.Diagnostics), resp.RequiresReplace
}

func (d *driver) same(want, got tftypes.Value, reason string) {
	if helper, ok := d.t.(interface{ Helper() }); ok {
		helper.Helper()
	}
	if tfvalue.Key(want) != tfvalue.Key(got) {
		d.t.Errorf("%s:\nwant %s\n got %s\n%s", reason, want, got, d.messages())
	}
}

// rules converts rules to the validators of one attribute type.
func rules[V validator.Describer](list ...semequal.Rule) (validators []V) {
	for _, rule := range list {
		validators = append(validators, validator.Describer(rule).(V))
	}
	return validators
}

type oneResource struct{ resource resource.Resource }

func (oneResource) Metadata(_ context.Context, _ provider.MetadataRequest, resp *provider.MetadataResponse) {
	resp.TypeName = "x"
}
func (oneResource) Schema(context.Context, provider.SchemaRequest, *provider.SchemaResponse) {}
func (oneResource) Configure(context.Context, provider.ConfigureRequest, *provider.ConfigureResponse) {
}
func (oneResource) DataSources(context.Context) []func() datasource.DataSource { return nil }
func (p oneResource) Resources(context.Context) []func() resource.Resource {
	return []func() resource.Resource{func() resource.Resource { return p.resource }}
}

type thing struct {
	schema schema.Schema
	answer tftypes.Value
	fail   bool
}

func (*thing) Metadata(_ context.Context, req resource.MetadataRequest, resp *resource.MetadataResponse) {
	resp.TypeName = req.ProviderTypeName + "_thing"
}

func (r *thing) Schema(_ context.Context, _ resource.SchemaRequest, resp *resource.SchemaResponse) {
	resp.Schema = r.schema
}

func (r *thing) Create(_ context.Context, _ resource.CreateRequest, resp *resource.CreateResponse) {
	if resp.State.Raw = r.answer; r.fail {
		resp.Diagnostics.AddError("Failed", "after the object was made")
	}
}

func (r *thing) Read(_ context.Context, _ resource.ReadRequest, resp *resource.ReadResponse) {
	resp.State.Raw = r.answer
}

func (r *thing) Update(_ context.Context, _ resource.UpdateRequest, resp *resource.UpdateResponse) {
	if resp.State.Raw = r.answer; r.fail {
		resp.Diagnostics.AddError("Failed", "halfway")
	}
}

func (*thing) Delete(context.Context, resource.DeleteRequest, *resource.DeleteResponse) {}
