package symptom_test

import (
	"context"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"sync/atomic"
	"testing"

	"github.com/hashicorp/terraform-plugin-framework/datasource"
	"github.com/hashicorp/terraform-plugin-framework/path"
	"github.com/hashicorp/terraform-plugin-framework/provider"
	"github.com/hashicorp/terraform-plugin-framework/resource"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema"
	"github.com/hashicorp/terraform-plugin-go/tfprotov6"
	"github.com/hashicorp/terraform-plugin-go/tftypes"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/internal/core"
	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/internal/schematree"
	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/internal/symptom"
	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/providerserver"
)

type attributes = map[string]schema.Attribute

// thing is a resource whose writes store their plan, and whose Read gives what the test says.
type thing struct {
	name       string
	schema     schema.Schema
	validators []resource.ConfigValidator
	answer     tftypes.Value
	// write, if set, takes the place of Create and Update.
	write func(context.Context, resource.CreateRequest, *resource.CreateResponse)
	// afterRead, if set, ends each Read.
	afterRead func(context.Context, *resource.ReadResponse)
}

func (r *thing) Metadata(_ context.Context, _ resource.MetadataRequest, resp *resource.MetadataResponse) {
	resp.TypeName = r.name
}

func (r *thing) Schema(_ context.Context, _ resource.SchemaRequest, resp *resource.SchemaResponse) {
	resp.Schema = r.schema
}

func (r *thing) ConfigValidators(context.Context) []resource.ConfigValidator { return r.validators }

func (r *thing) Create(ctx context.Context, req resource.CreateRequest, resp *resource.CreateResponse) {
	if r.write != nil {
		r.write(ctx, req, resp)
		return
	}
	resp.State.Raw = req.Plan.Raw
}

func (r *thing) Update(ctx context.Context, req resource.UpdateRequest, resp *resource.UpdateResponse) {
	created := resource.CreateResponse{State: resp.State}
	r.Create(ctx, resource.CreateRequest{Plan: req.Plan}, &created)
	resp.State, resp.Diagnostics = created.State, created.Diagnostics
}

func (r *thing) Read(ctx context.Context, _ resource.ReadRequest, resp *resource.ReadResponse) {
	resp.State.Raw = r.answer
	if r.afterRead != nil {
		r.afterRead(ctx, resp)
	}
}

func (*thing) Delete(context.Context, resource.DeleteRequest, *resource.DeleteResponse) {}

func (*thing) ImportState(ctx context.Context, req resource.ImportStateRequest, resp *resource.ImportStateResponse) {
	resource.ImportStatePassthroughID(ctx, path.Root("id"), req, resp)
}

type oneResource struct {
	thing    *thing
	declared []provider.ConfigValidator
}

func (oneResource) Metadata(context.Context, provider.MetadataRequest, *provider.MetadataResponse) {}
func (oneResource) Schema(context.Context, provider.SchemaRequest, *provider.SchemaResponse)       {}
func (oneResource) Configure(context.Context, provider.ConfigureRequest, *provider.ConfigureResponse) {
}
func (oneResource) DataSources(context.Context) []func() datasource.DataSource    { return nil }
func (p oneResource) ConfigValidators(context.Context) []provider.ConfigValidator { return p.declared }

func (p oneResource) Resources(context.Context) []func() resource.Resource {
	return []func() resource.Resource{func() resource.Resource { return p.thing }}
}

// A driver plays Terraform's part for one resource type. Objects are given as the inside of their JSON.
type driver struct {
	testing.TB
	*thing
	root   *schematree.Node
	server tfprotov6.ProviderServer
	// summaries has those of the warnings so far, without the type's name. text has all that they and the errors say.
	summaries []string
	text      string
}

// drivers gives each its own type, since the process remembers states by type.
var drivers atomic.Int32

func drive(t testing.TB, s schema.Schema, declared ...provider.ConfigValidator) *driver {
	r := &thing{name: fmt.Sprint("x_", drivers.Add(1)), schema: s}
	return &driver{
		TB: t, thing: r, root: schematree.Of(t.Context(), s), server: providerserver.NewProtocol6(oneResource{r, declared})(),
	}
}

// object reads "?" as an unknown string.
func (d *driver) object(inside string) tftypes.Value {
	if inside == "null" {
		return tftypes.NewValue(d.root.Raw, nil)
	}
	value, err := tfprotov6.RawState{JSON: []byte("{" + inside + "}")}.Unmarshal(d.root.Raw)
	require.NoError(d, err)
	value, err = tftypes.Transform(value, func(_ *tftypes.AttributePath, v tftypes.Value) (tftypes.Value, error) {
		if v.Equal(tftypes.NewValue(tftypes.String, "?")) {
			return tftypes.NewValue(tftypes.String, tftypes.UnknownValue), nil
		}
		return v, nil
	})
	require.NoError(d, err)
	return value
}

func (d *driver) wire(v tftypes.Value) *tfprotov6.DynamicValue {
	wire, err := tfprotov6.NewDynamicValue(d.root.Raw, v)
	require.NoError(d, err)
	return &wire
}

func (d *driver) result(wire *tfprotov6.DynamicValue, diags []*tfprotov6.Diagnostic) tftypes.Value {
	for _, diagnostic := range diags {
		d.text += diagnostic.Summary + ": " + diagnostic.Detail + "\n"
		if diagnostic.Severity == tfprotov6.DiagnosticSeverityWarning {
			assert.Nil(d, diagnostic.Attribute, "Terraform would print that line of the configuration")
			d.summaries = append(d.summaries, strings.Replace(diagnostic.Summary, " in "+d.name, "", 1))
		}
	}
	if wire == nil {
		return d.object("null")
	}
	value, err := wire.Unmarshal(d.root.Raw)
	require.NoError(d, err)
	return value
}

func (d *driver) configure() {
	_, err := d.server.ConfigureProvider(d.Context(), &tfprotov6.ConfigureProviderRequest{})
	require.NoError(d, err)
}

func (d *driver) read(state *tfprotov6.DynamicValue, private []byte, answer string) tftypes.Value {
	d.answer = d.object(answer)
	resp, err := d.server.ReadResource(d.Context(), &tfprotov6.ReadResourceRequest{TypeName: d.name, CurrentState: state, Private: private})
	require.NoError(d, err)
	return d.result(resp.NewState, resp.Diagnostics)
}

func (d *driver) refresh(state, answer string) tftypes.Value {
	return d.read(d.wire(d.object(state)), nil, answer)
}

func (d *driver) importing(answer string) tftypes.Value {
	resp, err := d.server.ImportResourceState(d.Context(), &tfprotov6.ImportResourceStateRequest{TypeName: d.name, ID: "1"})
	require.NoError(d, err)
	return d.read(resp.ImportedResources[0].State, resp.ImportedResources[0].Private, answer)
}

func (d *driver) upgrade(stored, answer string) tftypes.Value {
	resp, err := d.server.UpgradeResourceState(d.Context(), &tfprotov6.UpgradeResourceStateRequest{
		TypeName: d.name, RawState: &tfprotov6.RawState{JSON: []byte("{" + stored + "}")},
	})
	require.NoError(d, err)
	return d.read(resp.UpgradedState, nil, answer)
}

func (d *driver) planRequest(prior, config tftypes.Value) *tfprotov6.PlanResourceChangeRequest {
	return &tfprotov6.PlanResourceChangeRequest{
		TypeName: d.name, PriorState: d.wire(prior), Config: d.wire(config), ProposedNewState: d.wire(core.Proposed(d.root, prior, config)),
	}
}

func (d *driver) plan(prior tftypes.Value, config string) tftypes.Value {
	resp, err := d.server.PlanResourceChange(d.Context(), d.planRequest(prior, d.object(config)))
	require.NoError(d, err)
	return d.result(resp.PlannedState, resp.Diagnostics)
}

// apply plans and applies.
func (d *driver) apply(prior, config string) {
	planned := d.plan(d.object(prior), config)
	resp, err := d.server.ApplyResourceChange(d.Context(), &tfprotov6.ApplyResourceChangeRequest{
		TypeName: d.name, PriorState: d.wire(d.object(prior)), Config: d.wire(d.object(config)), PlannedState: d.wire(planned),
	})
	require.NoError(d, err)
	d.result(resp.NewState, resp.Diagnostics)
}

// asAuthor switches on the author's mode, and returns a func that reads the file.
func asAuthor(t *testing.T) func() string {
	name := filepath.Join(t.TempDir(), "findings.txt")
	t.Setenv(symptom.Variable, name)
	return func() string {
		text, err := os.ReadFile(name)
		if !os.IsNotExist(err) {
			require.NoError(t, err)
		}
		return string(text)
	}
}
