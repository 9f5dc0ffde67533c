package supply_test

import (
	"context"
	"encoding/json"
	"fmt"
	"maps"
	"strings"
	"testing"

	"github.com/hashicorp/terraform-plugin-framework/datasource"
	"github.com/hashicorp/terraform-plugin-framework/path"
	"github.com/hashicorp/terraform-plugin-framework/provider"
	providerschema "github.com/hashicorp/terraform-plugin-framework/provider/schema"
	"github.com/hashicorp/terraform-plugin-framework/resource"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema"
	"github.com/hashicorp/terraform-plugin-framework/types"
	"github.com/hashicorp/terraform-plugin-go/tfprotov6"
	"github.com/hashicorp/terraform-plugin-go/tftypes"
	"github.com/stretchr/testify/require"

	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/internal/core"
	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/internal/ptr"
	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/internal/schematree"
	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/internal/tfvalue"
	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/providerserver"
)

type (
	attributes = map[string]schema.Attribute
	// object is a value in JSON's terms. A string "?" is an unknown of any type.
	object = map[string]any
)

// settings is what the test provider's Configure makes.
type settings struct {
	Region types.String `tfsdk:"region"`
	Labels types.Map    `tfsdk:"default_labels"`
	Token  types.String `tfsdk:"token"`
	Quota  types.Object `tfsdk:"quota"`
}

// A world is a provider with one resource, the API behind it, and Terraform's part for one instance.
type world struct {
	t          *testing.T
	schema     schema.Schema
	validators []provider.ConfigValidator
	onResource []resource.ConfigValidator
	sources    []func() datasource.DataSource
	root       *schematree.Node

	settings object
	// remote is what the API holds. It knows no attribute named labels, and its id is always "id-1".
	remote object
	// quirk is what the API does to a written object. If it returns false, the write fails.
	quirk  func(object) bool
	writes int
	// readWith is the state that Read was last given.
	readWith object

	state    tftypes.Value
	private  []byte
	warnings []string
}

func newWorld(t *testing.T, own attributes, settings object) *world {
	all := attributes{"id": schema.StringAttribute{Computed: true}, "note": schema.StringAttribute{Optional: true}}
	maps.Copy(all, own)
	w := &world{t: t, schema: schema.Schema{Attributes: all}, settings: settings}
	w.root = schematree.Of(t.Context(), w.schema)
	w.state = tfvalue.Null(w.root.Raw)
	return w
}

func (*world) Metadata(_ context.Context, _ provider.MetadataRequest, resp *provider.MetadataResponse) {
	resp.TypeName = "test"
}

func (*world) Schema(_ context.Context, _ provider.SchemaRequest, resp *provider.SchemaResponse) {
	resp.Schema.Attributes = map[string]providerschema.Attribute{
		"region":         providerschema.StringAttribute{Optional: true},
		"default_labels": providerschema.MapAttribute{Optional: true, ElementType: types.StringType},
		"token":          providerschema.StringAttribute{Optional: true, Sensitive: true},
		"quota": providerschema.SingleNestedAttribute{Optional: true, Attributes: map[string]providerschema.Attribute{
			"share": providerschema.NumberAttribute{Optional: true},
		}},
	}
}

func (*world) Configure(ctx context.Context, req provider.ConfigureRequest, resp *provider.ConfigureResponse) {
	data := new(settings)
	resp.Diagnostics.Append(req.Config.Get(ctx, data)...)
	if !data.Token.IsUnknown() {
		resp.ResourceData, resp.DataSourceData = data, data
	}
}

func (w *world) ConfigValidators(context.Context) []provider.ConfigValidator { return w.validators }
func (w *world) DataSources(context.Context) []func() datasource.DataSource  { return w.sources }

func (w *world) Resources(context.Context) []func() resource.Resource {
	return []func() resource.Resource{func() resource.Resource { return thing{w} }}
}

// thing sends its plan, and builds its state from the API's answer alone.
type thing struct{ *world }

func (thing) Metadata(_ context.Context, _ resource.MetadataRequest, resp *resource.MetadataResponse) {
	resp.TypeName = "test_thing"
}

func (r thing) Schema(_ context.Context, _ resource.SchemaRequest, resp *resource.SchemaResponse) {
	resp.Schema = r.schema
}

func (r thing) ConfigValidators(context.Context) []resource.ConfigValidator { return r.onResource }

func (r thing) write(planned tftypes.Value) bool {
	sent := plain(tfvalue.WithoutUnknowns(planned), "labels").(object)
	sent["id"] = "id-1"
	if r.quirk != nil && !r.quirk(sent) {
		return false
	}
	r.remote = sent
	r.writes++
	return true
}

func (r thing) Create(_ context.Context, req resource.CreateRequest, resp *resource.CreateResponse) {
	r.write(req.Plan.Raw)
	resp.State.Raw = typed(r.root.Raw, r.remote)
}

func (r thing) Update(_ context.Context, req resource.UpdateRequest, resp *resource.UpdateResponse) {
	if !r.write(req.Plan.Raw) {
		resp.Diagnostics.AddError("The API failed", "")
		return
	}
	resp.State.Raw = typed(r.root.Raw, r.remote)
}

func (r thing) Read(_ context.Context, req resource.ReadRequest, resp *resource.ReadResponse) {
	r.readWith = plain(req.State.Raw, "").(object)
	resp.State.Raw = typed(r.root.Raw, r.remote)
}

func (thing) Delete(context.Context, resource.DeleteRequest, *resource.DeleteResponse) {}

func (thing) ImportState(ctx context.Context, req resource.ImportStateRequest, resp *resource.ImportStateResponse) {
	resource.ImportStatePassthroughID(ctx, path.Root("id"), req, resp)
}

func typed(typ tftypes.Type, v any) tftypes.Value {
	switch v {
	case nil:
		return tfvalue.Null(typ)
	case "?":
		return tfvalue.Unknown(typ)
	}
	slot := func(slot tfvalue.Slot) tftypes.Type { return tfvalue.Part(tfvalue.Null(typ), slot).Type() }
	switch v := v.(type) {
	case object:
		parts := map[string]tftypes.Value{}
		if typ, ok := typ.(tftypes.Object); ok {
			for name, own := range typ.AttributeTypes {
				parts[name] = tfvalue.Null(own)
			}
		}
		for name, part := range v {
			parts[name] = typed(slot(tfvalue.Named(name)), part)
		}
		return tftypes.NewValue(typ, parts)
	case []any:
		parts := make([]tftypes.Value, len(v))
		for i, part := range v {
			parts[i] = typed(slot(tfvalue.Nth(i)), part)
		}
		return tftypes.NewValue(typ, parts)
	case json.Number:
		return must(tfprotov6.RawState{JSON: []byte(v)}.Unmarshal(typ))
	}
	return tftypes.NewValue(typ, v)
}

// plain is the inverse of typed. It leaves out null attributes, and those with the name without.
func plain(v tftypes.Value, without string) any {
	switch {
	case v.IsNull():
		return nil
	case !v.IsKnown():
		return "?"
	case v.Type().Is(tftypes.String):
		return tfvalue.String(v)
	case v.Type().Is(tftypes.Number):
		return json.Number(tfvalue.Number(v).Text('f', -1))
	case v.Type().Is(tftypes.Object{}), v.Type().Is(tftypes.Map{}):
		parts := object{}
		for name, part := range tfvalue.Entries(v) {
			if name != without && (!part.IsNull() || v.Type().Is(tftypes.Map{})) {
				parts[name] = plain(part, without)
			}
		}
		return parts
	}
	parts := []any{}
	for _, part := range tfvalue.Elements(v) {
		parts = append(parts, plain(part, without))
	}
	return parts
}

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func wire(v tftypes.Value) *tfprotov6.DynamicValue {
	return ptr.To(must(tfprotov6.NewDynamicValue(v.Type(), core.Sorted(v))))
}

func (w *world) decode(v *tfprotov6.DynamicValue) tftypes.Value {
	return core.Sorted(must(v.Unmarshal(w.root.Raw)))
}

// errorsIn returns the text of the errors, and keeps the warnings.
func (w *world) errorsIn(diags []*tfprotov6.Diagnostic) string {
	var text strings.Builder
	for _, d := range diags {
		if d.Severity == tfprotov6.DiagnosticSeverityError {
			fmt.Fprintf(&text, "%s: %s\n", d.Summary, d.Detail)
		} else {
			w.warnings = append(w.warnings, d.Summary)
		}
	}
	return text.String()
}

// server starts a new provider, as each run of Terraform does.
func (w *world) server(settings object) tfprotov6.ProviderServer {
	w.t.Helper()
	var own provider.SchemaResponse
	w.Schema(w.t.Context(), provider.SchemaRequest{}, &own)
	server := providerserver.NewProtocol6(w)()
	config := wire(typed(own.Schema.Type().TerraformType(w.t.Context()), settings))
	resp := must(server.ConfigureProvider(w.t.Context(), &tfprotov6.ConfigureProviderRequest{Config: config}))
	require.Empty(w.t, w.errorsIn(resp.Diagnostics))
	return server
}

// The actions of a plan.
const (
	nothing = "nothing"
	quiet   = "quiet update"
	update  = "update"
	replace = "replace"
	create  = "create"
)

type plan struct {
	action, errors         string
	config, prior, planned tftypes.Value
	private                []byte
}

func (p plan) values() object { return plain(p.planned, "").(object) }

func (w *world) tryPlan(settings, config object) plan {
	w.t.Helper()
	server, p := w.server(settings), plan{config: core.Sorted(typed(w.root.Raw, config)), prior: w.state, action: create}
	for {
		resp := must(server.PlanResourceChange(w.t.Context(), &tfprotov6.PlanResourceChangeRequest{
			TypeName: "test_thing", Config: wire(p.config), PriorState: wire(p.prior), PriorPrivate: w.private,
			ProposedNewState: wire(core.Proposed(w.root, p.prior, p.config)),
		}))
		if p.errors = w.errorsIn(resp.Diagnostics); p.errors != "" {
			return p
		}
		p.planned, p.private = w.decode(resp.PlannedState), resp.PlannedPrivate
		require.Nil(w.t, core.Invalid(w.root, p.prior, p.config, p.planned), "the plan is invalid: %v", p.values())
		switch {
		case p.prior.IsNull():
		case core.Replaces(w.root, p.prior, p.planned, resp.RequiresReplace):
			p.action, p.prior = replace, tfvalue.Null(w.root.Raw)
			continue
		case tfvalue.Equal(p.prior, p.planned):
			p.action = nothing
		default:
			p.action = update
		}
		return p
	}
}

func (w *world) plan(config object) plan {
	w.t.Helper()
	p := w.tryPlan(w.settings, config)
	require.Empty(w.t, p.errors)
	return p
}

func (w *world) refresh() {
	w.t.Helper()
	if w.state.IsNull() {
		return
	}
	resp := must(w.server(w.settings).ReadResource(w.t.Context(), &tfprotov6.ReadResourceRequest{
		TypeName: "test_thing", CurrentState: wire(w.state), Private: w.private,
	}))
	require.Empty(w.t, w.errorsIn(resp.Diagnostics))
	w.state, w.private = w.decode(resp.NewState), resp.Private
}

// importing imports what the API holds.
func (w *world) importing(remote object) {
	w.t.Helper()
	w.remote, remote["id"] = remote, "id-1"
	imported := must(w.server(w.settings).ImportResourceState(w.t.Context(),
		&tfprotov6.ImportResourceStateRequest{TypeName: "test_thing", ID: "id-1"})).ImportedResources[0]
	w.state, w.private = w.decode(imported.State), imported.Private
	w.refresh()
}

// tryApply carries out a plan. written is the configuration before ignore_changes, if that is another.
func (w *world) tryApply(p plan, written object) (errors string) {
	w.t.Helper()
	if written != nil {
		p.config = typed(w.root.Raw, written)
	}
	resp := must(w.server(w.settings).ApplyResourceChange(w.t.Context(), &tfprotov6.ApplyResourceChangeRequest{
		TypeName: "test_thing", Config: wire(p.config), PriorState: wire(p.prior),
		PlannedState: wire(p.planned), PlannedPrivate: p.private,
	}))
	w.state, w.private = w.decode(resp.NewState), resp.Private
	if errors = w.errorsIn(resp.Diagnostics); errors == "" {
		require.True(w.t, w.state.IsFullyKnown(), "state has an unknown: %v", w.stored())
		require.True(w.t, core.Compatible(w.root, p.planned, w.state), "planned %v, got %v", p.values(), w.stored())
	}
	return errors
}

// converge demands the action, one apply, and then an empty plan. It returns what was planned.
func (w *world) converge(want string, config object) object {
	w.t.Helper()
	w.refresh()
	p, writes := w.plan(config), w.writes
	if p.action != nothing {
		require.Empty(w.t, w.tryApply(p, nil))
	}
	if p.action == update && w.writes == writes {
		p.action = quiet
	}
	require.Equal(w.t, want, p.action, "planned %v", p.values())
	w.refresh()
	next := w.plan(config)
	require.Equal(w.t, nothing, next.action, "state %v, planned %v", w.stored(), next.values())
	return p.values()
}

// resolve plans with unknowns, and converges on what they turn out to be. It returns the first plan.
func (w *world) resolve(firstSettings, first object, want string, config object) plan {
	w.t.Helper()
	w.refresh()
	if firstSettings == nil {
		firstSettings = w.settings
	}
	p := w.tryPlan(firstSettings, first)
	require.Empty(w.t, p.errors)
	if p.action == replace {
		w.state, w.private = tfvalue.Null(w.root.Raw), nil
	}
	second := w.plan(config)
	require.NotEqual(w.t, replace, second.action, "an update has become a replacement")
	require.True(w.t, core.Compatible(w.root, p.planned, second.planned), "first %v, then %v", p.values(), second.values())
	w.converge(want, config)
	return p
}

func (w *world) stored() object { return plain(w.state, "").(object) }

// mistakes returns what validation says of the schema. Check must say the same.
func (w *world) mistakes() string {
	w.t.Helper()
	resp := must(providerserver.NewProtocol6(w)().ValidateResourceConfig(w.t.Context(),
		&tfprotov6.ValidateResourceConfigRequest{TypeName: "test_thing", Config: wire(typed(w.root.Raw, object{}))}))
	checked := fmt.Sprint(providerserver.Check(w.t.Context(), w))
	for _, d := range resp.Diagnostics {
		require.Contains(w.t, checked, d.Detail)
	}
	return w.errorsIn(resp.Diagnostics)
}
