package providerserver

import (
	"context"
	"fmt"
	"sync/atomic"
	"testing"

	"github.com/hashicorp/terraform-plugin-framework/datasource"
	"github.com/hashicorp/terraform-plugin-framework/diag"
	"github.com/hashicorp/terraform-plugin-framework/provider"
	providerschema "github.com/hashicorp/terraform-plugin-framework/provider/schema"
	"github.com/hashicorp/terraform-plugin-framework/resource"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema"
	"github.com/hashicorp/terraform-plugin-framework/schema/validator"
	"github.com/hashicorp/terraform-plugin-go/tfprotov6"
	"github.com/hashicorp/terraform-plugin-go/tftypes"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/internal/hook"
)

type testProvider struct {
	resources  []*testResource
	validators []validator.String
}

func (*testProvider) Metadata(_ context.Context, _ provider.MetadataRequest, resp *provider.MetadataResponse) {
	resp.TypeName = "x"
}

func (p *testProvider) Schema(_ context.Context, _ provider.SchemaRequest, resp *provider.SchemaResponse) {
	resp.Schema.Attributes = map[string]providerschema.Attribute{"v": providerschema.StringAttribute{Optional: true, Validators: p.validators}}
}

func (*testProvider) Configure(context.Context, provider.ConfigureRequest, *provider.ConfigureResponse) {
}

func (*testProvider) DataSources(context.Context) []func() datasource.DataSource { return nil }

func (p *testProvider) Resources(context.Context) (factories []func() resource.Resource) {
	for _, r := range p.resources {
		factories = append(factories, func() resource.Resource { return r })
	}
	return factories
}

// testResource has one string, "v".
type testResource struct {
	resource.Resource
	name        string
	validators  []validator.String
	schemaCalls atomic.Int32
}

func (r *testResource) Metadata(_ context.Context, req resource.MetadataRequest, resp *resource.MetadataResponse) {
	resp.TypeName = req.ProviderTypeName + "_" + r.name
}

func (r *testResource) Schema(_ context.Context, _ resource.SchemaRequest, resp *resource.SchemaResponse) {
	r.schemaCalls.Add(1)
	resp.Schema.Attributes = map[string]schema.Attribute{"v": schema.StringAttribute{Optional: true, Validators: r.validators}}
}

func (*testResource) Create(_ context.Context, req resource.CreateRequest, resp *resource.CreateResponse) {
	resp.State.Raw = req.Plan.Raw
}

var objectType = tftypes.Object{AttributeTypes: map[string]tftypes.Type{"v": tftypes.String}}

func wire(t *testing.T, v string) *tfprotov6.DynamicValue {
	value, err := tfprotov6.NewDynamicValue(objectType, object(v))
	require.NoError(t, err)
	return &value
}

func object(v string) tftypes.Value {
	return tftypes.NewValue(objectType, map[string]tftypes.Value{"v": tftypes.NewValue(tftypes.String, v)})
}

func messages(diags []*tfprotov6.Diagnostic) (text string) {
	for _, d := range diags {
		text += fmt.Sprintln(d.Severity, d.Attribute, d.Summary+":", d.Detail)
	}
	return text
}

// testPlugin is a feature that the server has never heard of.
type testPlugin struct {
	hooks  hook.Hooks
	resets atomic.Int32
}

func (p *testPlugin) Bind(context.Context, hook.Schema) (hook.Hooks, diag.Diagnostics) {
	return p.hooks, nil
}
func (p *testPlugin) Reset() { p.resets.Add(1) }

func (p *testPlugin) declare(rank hook.Rank) validator.String {
	feature := &hook.Feature{Rank: rank, Start: func(hook.Provider) hook.Plugin { return p }}
	return hook.Declare(hook.Declaration{Feature: feature, Name: "test.Rule"})
}

func serve(validators ...validator.String) tfprotov6.ProviderServer {
	return NewProtocol6(&testProvider{resources: []*testResource{{name: "a", validators: validators}}})()
}

// echo stands in for the framework, and shows which requests reach it.
type echo struct {
	stock6
	plan *tfprotov6.PlanResourceChangeRequest
}

func (e *echo) PlanResourceChange(_ context.Context, req *tfprotov6.PlanResourceChangeRequest) (*tfprotov6.PlanResourceChangeResponse, error) {
	e.plan = req
	return &tfprotov6.PlanResourceChangeResponse{PlannedState: req.ProposedNewState}, nil
}

func TestResourceThatDeclaresNothingPassesThroughAndOthersAreNotCompiled(t *testing.T) {
	used, unused := &testResource{name: "used"}, &testResource{name: "unused", validators: []validator.String{new(testPlugin).declare(0)}}
	stock := &echo{}
	server := &server6{stock, newEngine(&testProvider{resources: []*testResource{used, unused}})}
	for _, typeName := range []string{"x_used", "x_used", "x_missing"} {
		req := &tfprotov6.PlanResourceChangeRequest{TypeName: typeName, ProposedNewState: &tfprotov6.DynamicValue{MsgPack: []byte("not a value")}}
		resp, err := server.PlanResourceChange(t.Context(), req)
		require.NoError(t, err)
		assert.Same(t, req, stock.plan)
		assert.Same(t, req.ProposedNewState, resp.PlannedState)
	}
	assert.EqualValues(t, 1, used.schemaCalls.Load())
	assert.Zero(t, unused.schemaCalls.Load())
}

func TestFeaturesRunByRankAndLeaveTheCallersRequestAlone(t *testing.T) {
	var observed tftypes.Value
	respeller := &testPlugin{hooks: hook.Hooks{hook.BeforePlan: func(_ context.Context, call *hook.Call) { call.Planned.Set(object("respelled")) }}}
	observer := &testPlugin{hooks: hook.Hooks{hook.BeforePlan: func(_ context.Context, call *hook.Call) { observed = call.Planned.Get() }}}
	server := serve(observer.declare(hook.Observes), respeller.declare(hook.Respells))

	req := &tfprotov6.PlanResourceChangeRequest{TypeName: "x_a", Config: wire(t, "a"), PriorState: wire(t, "a"), ProposedNewState: wire(t, "a")}
	resp, err := server.PlanResourceChange(t.Context(), req)
	require.NoError(t, err)
	assert.Equal(t, wire(t, "respelled"), resp.PlannedState)
	assert.True(t, observed.Equal(object("respelled")))
	assert.Equal(t, wire(t, "a"), req.ProposedNewState)

	_, err = server.ConfigureProvider(t.Context(), &tfprotov6.ConfigureProviderRequest{})
	require.NoError(t, err)
	assert.EqualValues(t, 1, observer.resets.Load())
}

func TestPanicAfterCreateKeepsTheObject(t *testing.T) {
	plugin := &testPlugin{hooks: hook.Hooks{hook.AfterApply: func(context.Context, *hook.Call) { panic("secret") }}}
	resp, err := serve(plugin.declare(0)).ApplyResourceChange(t.Context(), &tfprotov6.ApplyResourceChangeRequest{
		TypeName: "x_a", Config: wire(t, "a"), PlannedState: wire(t, "a"),
	})
	require.NoError(t, err)
	assert.Equal(t, wire(t, "a"), resp.NewState)
	assert.Regexp(t, `^WARNING .*panicked in .*engine_test.go`, messages(resp.Diagnostics))
	assert.NotContains(t, messages(resp.Diagnostics), "secret")
}
