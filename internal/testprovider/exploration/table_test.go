package exploration

import (
	"context"
	"encoding/json"
	"fmt"
	"strings"
	"testing"

	"github.com/hashicorp/terraform-plugin-framework/path"
	"github.com/hashicorp/terraform-plugin-framework/resource"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema/planmodifier"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema/stringplanmodifier"
	"github.com/hashicorp/terraform-plugin-framework/types"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/internal/testprovider/fakeapi"
	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/internal/testprovider/harness"
	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/internal/testprovider/provider"
	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/providertest"
)

type attributes = map[string]schema.Attribute

var (
	tabled = provider.Fake{Managed: []resource.Resource{misdirected{tabledThing()}}}
	served = harness.Provider{Name: "tabled", Serve: tabled.Serve}
)

func TestMain(m *testing.M) { harness.Main(m, served) }

// planning is a plan modifier that plans what its func makes of the configuration and the state.
type planning func(config, state types.String) types.String

func (planning) Description(context.Context) string         { return "" }
func (planning) MarkdownDescription(context.Context) string { return "" }

func (p planning) PlanModifyString(
	_ context.Context, req planmodifier.StringRequest, resp *planmodifier.StringResponse,
) {
	resp.PlanValue = p(req.ConfigValue, req.StateValue)
}

// shrinking is a plan modifier that drops all elements of a set but one.
type shrinking struct{ planning }

func (shrinking) PlanModifySet(ctx context.Context, req planmodifier.SetRequest, resp *planmodifier.SetResponse) {
	if elements := req.PlanValue.Elements(); len(elements) > 1 {
		resp.PlanValue = types.SetValueMust(req.PlanValue.ElementType(ctx), elements[:1])
	}
}

// misdirected asks for a replacement at a path that leads nowhere, if "stray" is set.
type misdirected struct{ provider.Document }

func (misdirected) ModifyPlan(ctx context.Context, req resource.ModifyPlanRequest, resp *resource.ModifyPlanResponse) {
	var stray types.String
	if req.Plan.GetAttribute(ctx, path.Root("stray"), &stray); !stray.IsNull() {
		resp.RequiresReplace.Append(path.Root("inside").AtName("lowered"))
	}
}

func modified(modifier planmodifier.String) schema.StringAttribute {
	return schema.StringAttribute{Optional: true, PlanModifiers: []planmodifier.String{modifier}}
}

func setOf(children attributes) schema.SetNestedAttribute {
	return schema.SetNestedAttribute{Optional: true, NestedObject: schema.NestedAttributeObject{Attributes: children}}
}

func tabledThing() provider.Document {
	optional, fromAPI := schema.StringAttribute{Optional: true}, schema.StringAttribute{Computed: true}
	lowered := modified(planning(func(config, _ types.String) types.String {
		if config.IsNull() {
			return config
		}
		return types.StringValue(strings.ToLower(config.ValueString()))
	}))
	shrunk := setOf(attributes{"name": optional})
	shrunk.PlanModifiers = []planmodifier.Set{shrinking{}}
	return thing(attributes{
		"shrunk": shrunk, "stray": optional,
		"lowered": lowered,
		"inside":  schema.SingleNestedAttribute{Optional: true, Attributes: attributes{"lowered": lowered}},
		"sticky": modified(planning(func(config, state types.String) types.String {
			if state.IsNull() {
				return config
			}
			return state
		})),
		"disks": setOf(attributes{"name": modified(stringplanmodifier.RequiresReplace()), "note": optional}),
		"ports": setOf(attributes{
			"at": schema.Int64Attribute{Optional: true}, "name": modified(stringplanmodifier.RequiresReplace()),
		}),
		"groups": setOf(attributes{"name": optional, "members": setOf(attributes{"name": optional, "id": fromAPI})}),
		"zones": setOf(attributes{
			"name": optional, "hosts": schema.SetAttribute{Computed: true, ElementType: types.StringType},
		}),
		"sites": setOf(attributes{
			"name": optional, "hosts": schema.ListAttribute{Computed: true, ElementType: types.StringType},
		}),
		"teams": setOf(attributes{"id": fromAPI, "members": setOf(attributes{"name": optional})}),
	})
}

// An edit has its values as JSON, which is also HCL.
type edit struct{ attribute, from, to string }

func (e edit) row(t *testing.T, plans providertest.Action) error {
	row := providertest.Edit{Attribute: e.attribute, Plans: plans}
	require.NoError(t, json.Unmarshal([]byte(e.from), &row.From))
	require.NoError(t, json.Unmarshal([]byte(e.to), &row.To))
	return providertest.Table{
		Provider: tabled, Resource: "fake_thing", Base: providertest.Values{"id": "a"}, Edits: []providertest.Edit{row},
	}.Run(t.Context())
}

// edited applies one side of the edits, and plans the other.
func edited(t *testing.T, edits []edit) *harness.Plan {
	var from, to string
	for i, e := range edits {
		const format = "resource \"fake_thing\" \"t%d\" {\n id = \"%[1]d\"\n %s = %s\n}\n"
		from, to = from+fmt.Sprintf(format, i, e.attribute, e.from), to+fmt.Sprintf(format, i, e.attribute, e.to)
	}
	w := harness.New(t, served, fakeapi.New())
	w.Write(from)
	require.Empty(t, w.TryApply().Errors)
	w.Write(to)
	return w.TryPlan()
}

func TestATablePlansWhatTerraformPlans(t *testing.T) {
	const a, b = `{"name":"a"}`, `{"name":"b"}`
	edits := []edit{
		{"lowered", `"jo"`, `"JO"`},
		{"lowered", `"jo"`, `"al"`},
		{"sticky", `"jo"`, `"al"`},
		{"shrunk", "[" + a + "]", "[" + b + "]"},
		{"disks", "[" + a + "," + b + "]", "[" + b + "]"},
		{"disks", "[" + a + "," + b + "]", "[" + a + "]"},
		{"disks", "[" + b + "," + a + "]", "[" + a + "]"},
		{"disks", "[" + a + "," + b + "]", "[" + b + "," + a + "]"},
		{"disks", "[" + a + "," + b + "]", "[" + a + "," + b + "," + a + "]"},
		{"disks", "[" + a + "," + b + "]", "[" + b + `,{"name":"a","note":"n"}]`},
		{"disks", "[{}," + a + "]", "[" + a + "]"},
		{"ports", `[{"at":9,"name":"a"},{"at":10,"name":"b"}]`, `[{"at":9,"name":"a"}]`},
		{"ports", `[{"at":9,"name":"a"},{"at":10,"name":"b"}]`, `[{"at":10,"name":"b"}]`},
	}
	plan := edited(t, edits)
	require.Empty(t, plan.Errors)
	actions := map[string]providertest.Action{
		"": providertest.Nothing, "update": providertest.Update, "replace": providertest.Replace,
	}
	for i, e := range edits {
		assert.NoError(t, e.row(t, actions[plan.Actions[fmt.Sprint("fake_thing.t", i)]]), "%v", e)
	}
}

func TestATableRefusesThePlansThatTerraformRefuses(t *testing.T) {
	edits := []edit{
		{"lowered", `"jo"`, `"Al"`},
		{"inside", `null`, `{"lowered":"Al"}`},
		{"sticky", `"jo"`, `null`},
		{"shrunk", `null`, `[{"name":"a"},{"name":"b"}]`},
		{"stray", `null`, `"a"`},
	}
	plan := edited(t, edits)
	for i, e := range edits {
		assert.Contains(t, plan.Errors.About(fmt.Sprint("fake_thing.t", i)).String(), "produced invalid plan", e)
		for _, plans := range []providertest.Action{providertest.Nothing, providertest.Update} {
			assert.ErrorContains(t, e.row(t, plans), "is invalid to Terraform")
		}
	}
}

// Here from is what is written, and to what the API answers.
func TestATablePairsTheElementsThatTerraformPairs(t *testing.T) {
	api := fakeapi.New()
	rows := []edit{
		{"groups", `[{"name":"g","members":[{"name":"a"}]}]`, `[{"name":"g","members":[{"name":"a","id":"1"}]}]`},
		{"sites", `[{"name":"s"}]`, `[{"name":"s","hosts":["h"]}]`},
		{"teams", `[{"members":[{"name":"a"}]}]`, `[{"id":"1","members":[{"name":"a"}]}]`},
	}
	if harness.Supports(t, "1.4") { // Earlier versions pair this one.
		rows = append(rows, edit{"zones", `[{"name":"z"}]`, `[{"name":"z","hosts":["h"]}]`})
	}
	var hcl strings.Builder
	for _, e := range rows {
		fmt.Fprintf(&hcl, "resource \"fake_thing\" %q {\n id = %[1]q\n %[1]s = %s\n}\n", e.attribute, e.from)
	}
	api.Respell("thing", func(d fakeapi.Document) {
		for _, e := range rows {
			if d[e.attribute] != nil {
				d[e.attribute] = json.RawMessage(e.to)
			}
		}
	})
	w := harness.New(t, served, api)
	w.Write(hcl.String())
	require.Empty(t, w.TryApply().Errors)
	plan := w.Plan()
	for _, e := range rows {
		row := providertest.Answer{Attribute: e.attribute, Kept: plan.Actions["fake_thing."+e.attribute] == ""}
		require.NoError(t, json.Unmarshal([]byte(e.from), &row.Wrote))
		require.NoError(t, json.Unmarshal([]byte(e.to), &row.Got))
		assert.NoError(t, providertest.Table{
			Provider: tabled, Resource: "fake_thing", Base: providertest.Values{"id": "a"},
			Answers: []providertest.Answer{row},
		}.Run(t.Context()))
	}
}
