package providerserver

import (
	"context"
	"fmt"
	"maps"
	"strings"
	"sync/atomic"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/hashicorp/terraform-plugin-framework/datasource"
	"github.com/hashicorp/terraform-plugin-framework/diag"
	"github.com/hashicorp/terraform-plugin-framework/path"
	"github.com/hashicorp/terraform-plugin-framework/provider"
	providerschema "github.com/hashicorp/terraform-plugin-framework/provider/schema"
	framework "github.com/hashicorp/terraform-plugin-framework/providerserver"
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
	declared   []provider.ConfigValidator
}

func (p *testProvider) ConfigValidators(context.Context) []provider.ConfigValidator {
	return p.declared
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

// testResource has one string, "v", and any more that it is given.
type testResource struct {
	resource.Resource
	name        string
	validators  []validator.String
	more        map[string]schema.Attribute
	declared    []resource.ConfigValidator
	schemaCalls atomic.Int32
}

func (r *testResource) ConfigValidators(context.Context) []resource.ConfigValidator {
	return r.declared
}

func (*testResource) Read(context.Context, resource.ReadRequest, *resource.ReadResponse) {}

func (*testResource) ImportState(ctx context.Context, req resource.ImportStateRequest, resp *resource.ImportStateResponse) {
	resource.ImportStatePassthroughID(ctx, path.Root("v"), req, resp)
}

func (r *testResource) Metadata(_ context.Context, req resource.MetadataRequest, resp *resource.MetadataResponse) {
	resp.TypeName = req.ProviderTypeName + "_" + r.name
}

func (r *testResource) Schema(_ context.Context, _ resource.SchemaRequest, resp *resource.SchemaResponse) {
	r.schemaCalls.Add(1)
	resp.Schema.Attributes = map[string]schema.Attribute{"v": schema.StringAttribute{Optional: true, Validators: r.validators}}
	maps.Copy(resp.Schema.Attributes, r.more)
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
	diags  diag.Diagnostics
	bound  []hook.Schema
	resets atomic.Int32
}

func (p *testPlugin) Bind(_ context.Context, schema hook.Schema) (hook.Hooks, diag.Diagnostics) {
	p.bound = append(p.bound, schema)
	return p.hooks, p.diags
}
func (p *testPlugin) Reset() { p.resets.Add(1) }

func (p *testPlugin) declaration(rank hook.Rank) hook.Declaration {
	feature := &hook.Feature{Rank: rank, Start: func(hook.Provider) hook.Plugin { return p }}
	return hook.Declaration{Feature: feature, Name: "test.Rule"}
}

func (p *testPlugin) declare(rank hook.Rank) validator.String {
	return hook.Declare(p.declaration(rank))
}

func serve(validators ...validator.String) tfprotov6.ProviderServer {
	return NewProtocol6(&testProvider{resources: []*testResource{{name: "a", validators: validators}}})()
}

// echo stands in for the framework, and shows which requests reach it.
type echo struct {
	tfprotov6.ProviderServer
	plan *tfprotov6.PlanResourceChangeRequest
}

func (e *echo) PlanResourceChange(_ context.Context, req *tfprotov6.PlanResourceChangeRequest) (*tfprotov6.PlanResourceChangeResponse, error) {
	e.plan = req
	return &tfprotov6.PlanResourceChangeResponse{PlannedState: req.ProposedNewState}, nil
}

func TestResourceThatDeclaresNothingPassesThroughAndOthersAreNotCompiled(t *testing.T) {
	used, unused := &testResource{name: "used"}, &testResource{name: "unused", validators: []validator.String{new(testPlugin).declare(0)}}
	stock := &echo{}
	server := newServer6(stock, newEngine(&testProvider{resources: []*testResource{used, unused}}))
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

func beforePlan(run func(*hook.Call)) hook.Hooks {
	return hook.Hooks{Plan: func(_ context.Context, call *hook.Call) hook.PlanSteps {
		run(call)
		return hook.PlanSteps{}
	}}
}

func TestFeaturesRunByRankAndLeaveTheCallersRequestAlone(t *testing.T) {
	var observed tftypes.Value
	respeller := &testPlugin{hooks: beforePlan(func(call *hook.Call) { call.Planned.Set(object("respelled")) })}
	observer := &testPlugin{hooks: beforePlan(func(call *hook.Call) { observed = call.Planned.Get() })}
	server := serve(observer.declare(hook.Observes), respeller.declare(hook.Respells))

	req := &tfprotov6.PlanResourceChangeRequest{TypeName: "x_a", Config: wire(t, "a"), PriorState: wire(t, "a"), ProposedNewState: wire(t, "a")}
	resp, err := server.PlanResourceChange(t.Context(), req)
	require.NoError(t, err)
	assert.Equal(t, wire(t, "respelled"), resp.PlannedState)
	assert.Empty(t, cmp.Diff(object("respelled"), observed))
	assert.Equal(t, wire(t, "a"), req.ProposedNewState)

	_, err = server.ConfigureProvider(t.Context(), &tfprotov6.ConfigureProviderRequest{})
	require.NoError(t, err)
	assert.EqualValues(t, 1, observer.resets.Load())
}

func TestPanicAfterCreateKeepsTheObject(t *testing.T) {
	plugin := &testPlugin{hooks: hook.Hooks{Apply: func(context.Context, *hook.Call) func() {
		return func() { panic("secret") }
	}}}
	resp, err := serve(plugin.declare(0)).ApplyResourceChange(t.Context(), &tfprotov6.ApplyResourceChangeRequest{
		TypeName: "x_a", Config: wire(t, "a"), PlannedState: wire(t, "a"),
	})
	require.NoError(t, err)
	assert.Equal(t, wire(t, "a"), resp.NewState)
	assert.Regexp(t, `^WARNING .*panicked in .*engine_test.go`, messages(resp.Diagnostics))
	assert.NotContains(t, messages(resp.Diagnostics), "secret")
}

func TestDeclarationsOnAResourceAndOnTheProvider(t *testing.T) {
	local, everywhere := new(testPlugin), new(testPlugin)
	p := &testProvider{
		declared: []provider.ConfigValidator{hook.DeclareOnProvider(everywhere.declaration(0))},
		resources: []*testResource{
			{name: "a", declared: []resource.ConfigValidator{hook.DeclareOnResource(local.declaration(0))}},
			{name: "plain"},
		},
	}
	validate := func(server tfprotov6.ProviderServer) (text string) {
		for _, name := range []string{"x_a", "x_plain"} {
			resp, err := server.ValidateResourceConfig(t.Context(), &tfprotov6.ValidateResourceConfigRequest{TypeName: name, Config: wire(t, "a")})
			require.NoError(t, err)
			text += messages(resp.Diagnostics)
		}
		resp, err := server.ValidateProviderConfig(t.Context(), &tfprotov6.ValidateProviderConfigRequest{Config: wire(t, "a")})
		require.NoError(t, err)
		return text + messages(resp.Diagnostics)
	}
	assert.Empty(t, validate(NewProtocol6(p)()))
	require.Len(t, local.bound, 1)
	assert.Same(t, local.bound[0].Root, local.bound[0].Sites[0].Node)
	require.Len(t, everywhere.bound, 2, "also the resource that declares nothing")
	assert.Len(t, everywhere.bound[1].Everywhere, 1)

	assert.Equal(t, 2, strings.Count(validate(framework.NewProtocol6(p)()), "has no effect on the framework's own"))
}

func TestHookCanReadAgainAfterAWrite(t *testing.T) {
	plugin := &testPlugin{hooks: hook.Hooks{Apply: func(_ context.Context, call *hook.Call) func() {
		return func() {
			answer, _ := call.Reread(object("read"))
			call.Result = answer.Result
		}
	}}}
	resp, err := serve(plugin.declare(0)).ApplyResourceChange(t.Context(), &tfprotov6.ApplyResourceChangeRequest{
		TypeName: "x_a", Config: wire(t, "a"), PlannedState: wire(t, "a"),
	})
	require.NoError(t, err)
	assert.Equal(t, wire(t, "read"), resp.NewState)
}
