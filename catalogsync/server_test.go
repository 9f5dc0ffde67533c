package catalogsync_test

import (
	"context"
	"strings"

	"github.com/hashicorp/terraform-plugin-framework/datasource"
	datasourceschema "github.com/hashicorp/terraform-plugin-framework/datasource/schema"
	"github.com/hashicorp/terraform-plugin-framework/provider"
	"github.com/hashicorp/terraform-plugin-framework/resource"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema"
	"github.com/hashicorp/terraform-plugin-framework/schema/validator"
	"github.com/hashicorp/terraform-plugin-go/tfprotov6"
	"github.com/hashicorp/terraform-plugin-go/tftypes"

	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/catalogsync"
	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/providerserver"
)

type attributes = map[string]schema.Attribute

// server runs schemas on this module's protocol server, for tests.
// Objects are JSON, and a broken fixture panics.
type server struct {
	tfprotov6.ProviderServer
	schemas *tfprotov6.GetProviderSchemaResponse
}

func serve(resources map[string]attributes, onProvider ...provider.ConfigValidator) server {
	s := providerserver.NewProtocol6(stubProvider{resources: resources, validators: onProvider})()
	return server{s, must(s.GetProviderSchema(context.Background(), &tfprotov6.GetProviderSchemaRequest{}))}
}

func wire(object string) *tfprotov6.DynamicValue {
	return &tfprotov6.DynamicValue{JSON: []byte(object)}
}

func details(diags []*tfprotov6.Diagnostic) string {
	var text strings.Builder
	for _, d := range diags {
		text.WriteString(d.Detail + "\n")
	}
	return text.String()
}

func (s server) configure() {
	must(s.ConfigureProvider(context.Background(), &tfprotov6.ConfigureProviderRequest{}))
}

func (s server) validate(name string) string {
	request := &tfprotov6.ValidateResourceConfigRequest{TypeName: name, Config: wire("{}")}
	return details(must(s.ValidateResourceConfig(context.Background(), request)).Diagnostics)
}

// plan plans a step from prior to proposed, and says "update" or "no-op".
func (s server) plan(name, config, prior, proposed string) string {
	return s.verdict(&tfprotov6.PlanResourceChangeRequest{
		TypeName: name, Config: wire(config), PriorState: wire(prior), ProposedNewState: wire(proposed),
	})
}

// planAsIs plans an object that nobody has edited.
func (s server) planAsIs(name, object string, private ...byte) string {
	return s.verdict(s.asIs(name, object, private...))
}

func (s server) asIs(name, object string, private ...byte) *tfprotov6.PlanResourceChangeRequest {
	decoded := s.decode(name, wire(object))
	packed := must(tfprotov6.NewDynamicValue(decoded.Type(), decoded))
	return &tfprotov6.PlanResourceChangeRequest{
		TypeName: name, Config: &packed, PriorState: &packed, ProposedNewState: &packed, PriorPrivate: private,
	}
}

func (s server) verdict(request *tfprotov6.PlanResourceChangeRequest) string {
	resp, name := must(s.PlanResourceChange(context.Background(), request)), request.TypeName
	switch {
	case len(resp.Diagnostics) > 0:
		return details(resp.Diagnostics)
	case s.decode(name, resp.PlannedState).Equal(s.decode(name, request.PriorState)):
		return "no-op"
	}
	return "update"
}

func (s server) decode(name string, value *tfprotov6.DynamicValue) tftypes.Value {
	return must(value.Unmarshal(s.schemas.ResourceSchemas[name].ValueType()))
}

type stubProvider struct {
	provider.Provider
	resources  map[string]attributes
	validators []provider.ConfigValidator
}

func (p stubProvider) ConfigValidators(context.Context) []provider.ConfigValidator {
	return p.validators
}

func (stubProvider) Metadata(context.Context, provider.MetadataRequest, *provider.MetadataResponse) {}
func (stubProvider) Schema(context.Context, provider.SchemaRequest, *provider.SchemaResponse)       {}
func (stubProvider) Configure(context.Context, provider.ConfigureRequest, *provider.ConfigureResponse) {
}

func (p stubProvider) Resources(context.Context) (all []func() resource.Resource) {
	for name, attributes := range p.resources {
		all = append(all, func() resource.Resource { return stubResource{name: name, attributes: attributes} })
	}
	return all
}

func (stubProvider) DataSources(context.Context) []func() datasource.DataSource {
	return []func() datasource.DataSource{func() datasource.DataSource { return publishingSource{} }}
}

// stubResource reads what is in state, and fails every Update.
type stubResource struct {
	resource.Resource
	name       string
	attributes attributes
}

func (r stubResource) Metadata(_ context.Context, _ resource.MetadataRequest, resp *resource.MetadataResponse) {
	resp.TypeName = r.name
}

func (r stubResource) Schema(_ context.Context, _ resource.SchemaRequest, resp *resource.SchemaResponse) {
	resp.Schema.Attributes = r.attributes
}

func (stubResource) Read(context.Context, resource.ReadRequest, *resource.ReadResponse) {}

// Update fails, except in the resource "storing".
func (r stubResource) Update(ctx context.Context, req resource.UpdateRequest, resp *resource.UpdateResponse) {
	if resp.State.Raw = req.Plan.Raw; r.name == "storing" {
		return
	}
	resp.Diagnostics.AddError("Update failed", "The API is down.")
	resp.State.RemoveResource(ctx)
}

type publishingSource struct{ datasource.DataSource }

func (publishingSource) Metadata(_ context.Context, _ datasource.MetadataRequest, resp *datasource.MetadataResponse) {
	resp.TypeName = "source"
}

func (publishingSource) Schema(_ context.Context, _ datasource.SchemaRequest, resp *datasource.SchemaResponse) {
	resp.Schema.Attributes = map[string]datasourceschema.Attribute{
		"id": datasourceschema.StringAttribute{
			Required: true, Validators: []validator.String{catalogsync.Publishes("looked_up")},
		},
	}
}
