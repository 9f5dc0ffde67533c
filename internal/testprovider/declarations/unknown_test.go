package declarations

import (
	"context"
	"net/http"
	"testing"
	"time"

	"github.com/hashicorp/terraform-plugin-framework/diag"
	"github.com/hashicorp/terraform-plugin-framework/path"
	"github.com/hashicorp/terraform-plugin-framework/resource"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema"
	"github.com/hashicorp/terraform-plugin-framework/tfsdk"
	"github.com/stretchr/testify/assert"

	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/computed"
	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/internal/testprovider/harness"
	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/internal/testprovider/provider"
	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/planmodifier"
	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/semequal"
)

// pointers is a resource whose model has no room for an unknown value.
type pointers struct {
	provider.Document
	// storesPlan leaves the computed values to ReadAfterWrite.
	storesPlan bool
}

type pointerModel struct {
	ID     string  `tfsdk:"id"`
	Note   *string `tfsdk:"note"`
	Zone   *string `tfsdk:"zone"`
	Digest *string `tfsdk:"digest"`
	Status *struct {
		Phase *string `tfsdk:"phase"`
	} `tfsdk:"status"`
	Ports []struct {
		Name    string  `tfsdk:"name"`
		Address *string `tfsdk:"address"`
	} `tfsdk:"ports"`
}

func pointerResource(kind string, storesPlan bool) pointers {
	ofZone := planmodifier.Digest(planmodifier.Attributes(path.MatchRoot("zone")))
	digest := schema.StringAttribute{Computed: true, PlanModifiers: []planmodifier.String{ofZone}}
	if storesPlan {
		digest = text
	}
	return pointers{storesPlan: storesPlan, Document: document(kind, attributes{
		"note": text, "zone": schema.StringAttribute{Optional: true, Computed: true}, "digest": digest,
		"status": schema.SingleNestedAttribute{Computed: true, Attributes: attributes{"phase": fromAPI}},
		"ports": schema.ListNestedAttribute{Optional: true, NestedObject: schema.NestedAttributeObject{
			Attributes: attributes{"name": schema.StringAttribute{Required: true}, "address": fromAPI},
		}},
	})}
}

func (p pointers) write(ctx context.Context, config tfsdk.Config, plan tfsdk.Plan, state *tfsdk.State) diag.Diagnostics {
	var model pointerModel
	diags := planmodifier.FillDigests(ctx, config, &plan)
	if diags.Append(plan.Get(ctx, &model)...); diags.HasError() {
		return diags
	}
	if provider.Report(&diags, provider.Exchange(ctx, http.MethodPut, p.Kind, plan.Raw, state)); p.storesPlan {
		diags.Append(state.Set(ctx, model)...)
	}
	return append(diags, planmodifier.FillDigests(ctx, config, state)...)
}

func (p pointers) Create(ctx context.Context, req resource.CreateRequest, resp *resource.CreateResponse) {
	resp.Diagnostics = p.write(ctx, req.Config, req.Plan, &resp.State)
}

func (p pointers) Update(ctx context.Context, req resource.UpdateRequest, resp *resource.UpdateResponse) {
	resp.Diagnostics = p.write(ctx, req.Config, req.Plan, &resp.State)
}

func (p pointers) Read(ctx context.Context, req resource.ReadRequest, resp *resource.ReadResponse) {
	var digest *string
	resp.Diagnostics.Append(req.State.GetAttribute(ctx, path.Root("digest"), &digest)...)
	p.Document.Read(ctx, req, resp)
	resp.Diagnostics.Append(resp.State.SetAttribute(ctx, path.Root("digest"), digest)...)
}

var (
	machines = managing(pointerResource("machine", false), pointerResource("lagging", true))
	nulling  = serve("nulling", machines,
		declare("*", "", computed.UnknownAsNull()),
		declare("*", "**", semequal.EmptyIsNull()),
		declare("fake_lagging", "", computed.ReadAfterWrite(time.Minute)),
	)
	notNulling = serve("not nulling", machines)
	// beforePointers is a release whose model could hold unknown values.
	beforePointers = serve("before pointers", managing(pointerResource("lagging", true).Document))
)

func TestModelOfPointers(t *testing.T) {
	both := func(note string) string {
		arguments := []string{"note = " + note, `ports = [{ name = "a" }]`}
		return block("machine", "m", arguments...) + block("lagging", "l", arguments...)
	}
	w := harness.New(t, nulling.control, newAPI())
	answer := merging(`{"zone": "z1", "status": {"phase": ""}, "ports": [{"name": "a", "address": "::1"}]}`)
	w.API.Respell("machine", answer)
	w.API.Respell("lagging", answer)
	w.Write(both(`"one"`))
	assert.Contains(t, w.TryApply().Errors.String(), "Value Conversion Error", "the control")
	w.Use(notNulling.ruled)
	assert.Contains(t, w.TryApply().Warnings.String(), "declare `computed.UnknownAsNull()`")

	w.Use(nulling.ruled)
	w.Converge(both(`"one"`))
	w.API.Drift("machine", "imported", answer)
	w.Write(tick(1) + both(later("two")) + block("machine", "imported", `ports = [{ name = "a" }]`, `note = "new"`))
	w.Import("fake_machine.imported", "imported")
	plan := w.Plan()
	assert.Equal(t, true, plan.Change("fake_machine.m").AfterUnknown.(map[string]any)["status"], "the user still sees the unknown")
	plan.ApplyElsewhere()
	w.RequireEmptyPlan()
	state := w.State()
	for _, address := range []string{"fake_machine.m", "fake_lagging.l", "fake_machine.imported"} {
		stored := state[address].Attributes
		assertJSON(t, `["z1", [{"name": "a", "address": "::1"}]]`, []any{stored["zone"], stored["ports"]}, address)
	}
	assertJSON(t, `{"phase": ""}`, state["fake_machine.m"].Attributes["status"], "to the rules, the plan had no null")
	assert.NotEmpty(t, state["fake_machine.m"].Attributes["digest"])
}

func TestModelOfPointersOpensOlderState(t *testing.T) {
	noted := func(note string) string { return block("lagging", "l", `ports = [{ name = "a" }]`, "note = "+note) }
	w := harness.New(t, beforePointers.control, newAPI())
	w.API.Respell("lagging", merging(`{"zone": "z1", "status": {"phase": "up"}, "ports": [{"name": "a", "address": "::1"}]}`))
	w.Converge(noted(`"one"`))

	w.Use(nulling.ruled)
	w.RequireEmptyPlan()
	w.Converge(noted(`"two"`))
	stored := w.State()["fake_lagging.l"].Attributes
	assertJSON(t, `["two", "z1", {"phase": "up"}]`, []any{stored["note"], stored["zone"], stored["status"]})
}
