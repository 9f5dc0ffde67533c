package fastset_test

import (
	"context"
	"fmt"
	"testing"

	"github.com/hashicorp/terraform-plugin-framework/attr"
	"github.com/hashicorp/terraform-plugin-framework/datasource"
	dataschema "github.com/hashicorp/terraform-plugin-framework/datasource/schema"
	"github.com/hashicorp/terraform-plugin-framework/diag"
	"github.com/hashicorp/terraform-plugin-framework/path"
	"github.com/hashicorp/terraform-plugin-framework/provider"
	"github.com/hashicorp/terraform-plugin-framework/provider/metaschema"
	framework "github.com/hashicorp/terraform-plugin-framework/providerserver"
	"github.com/hashicorp/terraform-plugin-framework/resource"
	"github.com/hashicorp/terraform-plugin-framework/resource/identityschema"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema"
	"github.com/hashicorp/terraform-plugin-framework/schema/validator"
	"github.com/hashicorp/terraform-plugin-framework/tfsdk"
	"github.com/hashicorp/terraform-plugin-framework/types"
	"github.com/hashicorp/terraform-plugin-go/tfprotov6"
	"github.com/hashicorp/terraform-plugin-go/tftypes"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/internal/tfvalue"
	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/providerserver"
)

// equipped is a provider that uses every service that a second server must pass on.
// Each of its methods reports what it was given, in a warning.
type equipped struct {
	oneResource
	declaring, deferring bool
	configured           int
}

func (p *equipped) Configure(_ context.Context, _ provider.ConfigureRequest, resp *provider.ConfigureResponse) {
	p.configured++
	resp.ResourceData, resp.DataSourceData = fmt.Sprint("client ", p.configured), "reader"
	if p.deferring {
		resp.Deferred = &provider.Deferred{Reason: provider.DeferredReasonProviderConfigUnknown}
	}
}

func (*equipped) MetaSchema(_ context.Context, _ provider.MetaSchemaRequest, resp *provider.MetaSchemaResponse) {
	resp.Schema.Attributes = map[string]metaschema.Attribute{"module": metaschema.StringAttribute{Optional: true}}
}

func (p *equipped) set() schema.SetNestedAttribute {
	return setOf(attributes{"name": required}, p.declaring)
}

func (p *equipped) Resources(context.Context) []func() resource.Resource {
	definition := schema.Schema{Attributes: attributes{"s": p.set()}, DeprecationMessage: "It will go."}
	return []func() resource.Resource{func() resource.Resource { return &full{thing: thing{schema: definition}} }}
}

func (p *equipped) DataSources(context.Context) []func() datasource.DataSource {
	return []func() datasource.DataSource{func() datasource.DataSource { return &source{set: p.set()} }}
}

// witness is what a resource and a data source have in common.
type witness struct {
	validator.Describer
	data any
}

func (*witness) Description(context.Context) string { return "" }

func (w *witness) report(ctx context.Context, diags *diag.Diagnostics, method string, object, meta tfsdk.Config) {
	var set types.Set
	diags.Append(object.GetAttribute(ctx, path.Root("s"), &set)...)
	diags.AddWarning(method, fmt.Sprint(w.data, " ", set, " ", meta.Raw))
}

type full struct {
	thing
	witness
}

func (r *full) Configure(_ context.Context, req resource.ConfigureRequest, _ *resource.ConfigureResponse) {
	r.data = req.ProviderData
}

func (*full) IdentitySchema(_ context.Context, _ resource.IdentitySchemaRequest, resp *resource.IdentitySchemaResponse) {
	resp.IdentitySchema.Attributes = map[string]identityschema.Attribute{
		"id": identityschema.StringAttribute{RequiredForImport: true},
	}
}

func (r *full) ConfigValidators(context.Context) []resource.ConfigValidator {
	return []resource.ConfigValidator{r}
}

func (r *full) ValidateResource(
	ctx context.Context, req resource.ValidateConfigRequest, resp *resource.ValidateConfigResponse,
) {
	r.report(ctx, &resp.Diagnostics, "ValidateResource", req.Config, tfsdk.Config{})
}

func (r *full) ValidateConfig(ctx context.Context, req resource.ValidateConfigRequest, resp *resource.ValidateConfigResponse) {
	r.report(ctx, &resp.Diagnostics, "ValidateConfig", req.Config, tfsdk.Config{})
}

func (r *full) ModifyPlan(ctx context.Context, req resource.ModifyPlanRequest, resp *resource.ModifyPlanResponse) {
	r.report(ctx, &resp.Diagnostics, "ModifyPlan", tfsdk.Config(req.Plan), req.ProviderMeta)
	resp.Plan.SetAttribute(ctx, path.Root("s").AtSetValue(nameObject("b")), nameObject("b"))
	resp.RequiresReplace.Append(path.Root("s"))
	resp.Private.SetKey(ctx, "planned", []byte("true"))
	resp.Deferred = &resource.Deferred{Reason: resource.DeferredReasonAbsentPrereq}
}

func nameObject(name string) types.Object {
	return types.ObjectValueMust(
		map[string]attr.Type{"name": types.StringType}, map[string]attr.Value{"name": types.StringValue(name)})
}

func (r *full) Create(ctx context.Context, req resource.CreateRequest, resp *resource.CreateResponse) {
	r.report(ctx, &resp.Diagnostics, "Create", req.Config, req.ProviderMeta)
	resp.State.Raw = req.Plan.Raw
	resp.Identity.SetAttribute(ctx, path.Root("id"), "one")
	resp.Diagnostics.AddError("Half Made", "")
}

func (r *full) Read(ctx context.Context, req resource.ReadRequest, resp *resource.ReadResponse) {
	r.report(ctx, &resp.Diagnostics, "Read", tfsdk.Config(req.State), req.ProviderMeta)
	resp.Identity.SetAttribute(ctx, path.Root("id"), "one")
}

func (r *full) Update(ctx context.Context, req resource.UpdateRequest, resp *resource.UpdateResponse) {
	r.report(ctx, &resp.Diagnostics, "Update", tfsdk.Config(req.State), req.ProviderMeta)
	resp.Diagnostics.AddError("Not Changed", "")
}

func (r *full) Delete(ctx context.Context, req resource.DeleteRequest, resp *resource.DeleteResponse) {
	r.report(ctx, &resp.Diagnostics, "Delete", tfsdk.Config(req.State), req.ProviderMeta)
	resp.Diagnostics.AddError("Still There", "")
}

type source struct {
	witness
	set dataschema.Attribute
}

func (*source) Metadata(_ context.Context, _ datasource.MetadataRequest, resp *datasource.MetadataResponse) {
	resp.TypeName = "x_thing"
}

func (s *source) Schema(_ context.Context, _ datasource.SchemaRequest, resp *datasource.SchemaResponse) {
	resp.Schema.Attributes = map[string]dataschema.Attribute{"s": s.set}
}

func (s *source) Configure(_ context.Context, req datasource.ConfigureRequest, _ *datasource.ConfigureResponse) {
	s.data = req.ProviderData
}

func (s *source) ConfigValidators(context.Context) []datasource.ConfigValidator {
	return []datasource.ConfigValidator{s}
}

func (s *source) ValidateDataSource(
	ctx context.Context, req datasource.ValidateConfigRequest, resp *datasource.ValidateConfigResponse,
) {
	s.report(ctx, &resp.Diagnostics, "ValidateDataSource", req.Config, tfsdk.Config{})
}

func (s *source) ValidateConfig(
	ctx context.Context, req datasource.ValidateConfigRequest, resp *datasource.ValidateConfigResponse,
) {
	s.report(ctx, &resp.Diagnostics, "ValidateConfig", req.Config, tfsdk.Config{})
}

func (s *source) Read(ctx context.Context, req datasource.ReadRequest, resp *datasource.ReadResponse) {
	s.report(ctx, &resp.Diagnostics, "Read", req.Config, req.ProviderMeta)
}

// everyAnswer configures a server twice, and returns its answers to one request of each kind after each time.
func everyAnswer(t *testing.T, p *equipped, server tfprotov6.ProviderServer) (answers []any) {
	d := driver{t: t, typ: schema.Schema{Attributes: attributes{"s": p.set()}}.Type().TerraformType(t.Context())}
	a, b, none := d.wire(d.set(`{"name":"a"}`)), d.wire(d.set(`{"name":"b"}`)), d.wire(tfvalue.Null(d.typ))
	ctx, name, meta := t.Context(), "x_thing", &tfprotov6.DynamicValue{JSON: []byte(`{"module":"m"}`)}
	add := func(answer any, err error) {
		require.NoError(t, err)
		answers = append(answers, answer)
	}
	add(server.GetProviderSchema(ctx, &tfprotov6.GetProviderSchemaRequest{}))
	for range 2 {
		add(server.ValidateResourceConfig(ctx, &tfprotov6.ValidateResourceConfigRequest{TypeName: name, Config: a}))
		add(server.ValidateDataResourceConfig(ctx, &tfprotov6.ValidateDataResourceConfigRequest{TypeName: name, Config: a}))
		add(server.ConfigureProvider(ctx, &tfprotov6.ConfigureProviderRequest{
			ClientCapabilities: &tfprotov6.ConfigureProviderClientCapabilities{DeferralAllowed: true},
		}))
		add(server.ReadDataSource(ctx, &tfprotov6.ReadDataSourceRequest{TypeName: name, Config: a, ProviderMeta: meta}))
		for _, state := range []*tfprotov6.DynamicValue{a, {MsgPack: []byte("garbage")}, nil} {
			add(server.ReadResource(ctx,
				&tfprotov6.ReadResourceRequest{TypeName: name, CurrentState: state, ProviderMeta: meta}))
		}
		add(server.PlanResourceChange(ctx, &tfprotov6.PlanResourceChangeRequest{
			TypeName: name, Config: a, PriorState: b, ProposedNewState: a, ProviderMeta: meta,
		}))
		for _, change := range [][2]*tfprotov6.DynamicValue{{none, a}, {b, a}, {b, none}} {
			add(server.ApplyResourceChange(ctx, &tfprotov6.ApplyResourceChangeRequest{
				TypeName: name, Config: change[1], PriorState: change[0], PlannedState: change[1], ProviderMeta: meta,
			}))
		}
	}
	return answers
}

func TestEveryServiceAnswersAsOnTheStockServer(t *testing.T) {
	for _, deferring := range []bool{false, true} {
		declared, plain := &equipped{declaring: true, deferring: deferring}, &equipped{deferring: deferring}
		got := everyAnswer(t, declared, providerserver.NewProtocol6(declared)())
		for i, want := range everyAnswer(t, plain, framework.NewProtocol6(plain)()) {
			assert.Equal(t, want, got[i], "answer %d", i)
		}
		assert.Equal(t, 2, declared.configured)
		created := got[len(got)-3].(*tfprotov6.ApplyResourceChangeResponse)
		assert.Contains(t, created.Diagnostics[0].Detail, `client 2 [{"name":"a"}]`)
	}
}

// waiting is a resource whose Read ends when it is cancelled.
type waiting struct {
	thing
	started chan struct{}
}

func (r *waiting) Read(ctx context.Context, _ resource.ReadRequest, resp *resource.ReadResponse) {
	close(r.started)
	<-ctx.Done()
	resp.Diagnostics.AddError("Stopped", "")
}

func TestStopReachesADeclaringResource(t *testing.T) {
	d, _ := both(t, attributes{"name": required})
	r := &waiting{*d.thing, make(chan struct{})}
	d.server = providerserver.NewProtocol6(oneResource{r})()
	go func() {
		<-r.started
		_, _ = d.server.StopProvider(t.Context(), &tfprotov6.StopProviderRequest{})
	}()
	assert.Contains(t, d.read(d.set(``), tftypes.Value{}).Diags[0], "Stopped")
}
