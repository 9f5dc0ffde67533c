package providertest_test

import (
	"context"
	"encoding/json"
	"path/filepath"
	"testing"
	"time"

	"github.com/hashicorp/terraform-plugin-framework/attr"
	"github.com/hashicorp/terraform-plugin-framework/path"
	"github.com/hashicorp/terraform-plugin-framework/provider"
	providerschema "github.com/hashicorp/terraform-plugin-framework/provider/schema"
	"github.com/hashicorp/terraform-plugin-framework/resource"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema/int64default"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema/planmodifier"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema/stringplanmodifier"
	"github.com/hashicorp/terraform-plugin-framework/schema/validator"
	"github.com/hashicorp/terraform-plugin-framework/types"
	"github.com/stretchr/testify/assert"

	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/computed"
	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/equiv"
	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/internal/ptr"
	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/providertest"
	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/semequal"
)

func TestUserSpelling(t *testing.T) {
	providertest.Table{
		Provider: New(),
		Resource: "example_user",
		Answers: []providertest.Answer{
			{Attribute: "email", Wrote: "Jo@Example.com", Got: "jo@example.com", Kept: true},
			{Attribute: "email", Wrote: "Jo@Example.com", Got: "al@example.com", Kept: false},
		},
		Edits: []providertest.Edit{
			{Attribute: "email", From: "jo@example.com", To: "JO@example.com", Plans: providertest.Nothing},
			{Attribute: "email", From: "jo@example.com", To: "al@example.com", Plans: providertest.Update},
		},
	}.Test(t)
}

type values = providertest.Values

// wideProvider's example_user has an attribute of each shape.
type (
	wideProvider struct{ exampleProvider }
	wideResource struct {
		userResource
		client *string
	}
)

func (wideProvider) Schema(_ context.Context, _ provider.SchemaRequest, resp *provider.SchemaResponse) {
	resp.Schema.Attributes = map[string]providerschema.Attribute{"region": providerschema.StringAttribute{Optional: true}}
}

func (wideProvider) Configure(ctx context.Context, req provider.ConfigureRequest, resp *provider.ConfigureResponse) {
	var region string
	resp.Diagnostics = req.Config.GetAttribute(ctx, path.Root("region"), &region)
	resp.ResourceData = &region
}

func (wideProvider) Resources(context.Context) []func() resource.Resource {
	return []func() resource.Resource{func() resource.Resource { return &wideResource{} }}
}

func (r *wideResource) Configure(_ context.Context, req resource.ConfigureRequest, _ *resource.ConfigureResponse) {
	r.client = req.ProviderData.(*string)
}

func (*wideResource) ConfigValidators(context.Context) []resource.ConfigValidator {
	return []resource.ConfigValidator{computed.ReadAfterWrite(time.Hour)}
}

// ModifyPlan replaces a user who moves out of the provider's region.
func (r *wideResource) ModifyPlan(ctx context.Context, req resource.ModifyPlanRequest, resp *resource.ModifyPlanResponse) {
	var region *string
	if req.Plan.GetAttribute(ctx, path.Root("region"), &region); region != nil && *region != *r.client {
		resp.RequiresReplace.Append(path.Root("region"))
	}
}

func (*wideResource) Schema(_ context.Context, _ resource.SchemaRequest, resp *resource.SchemaResponse) {
	fold := []validator.String{semequal.By(equiv.Fold())}
	member := map[string]schema.Attribute{
		"id":   schema.StringAttribute{Computed: true},
		"name": schema.StringAttribute{Required: true, Validators: fold},
	}
	resp.Schema.Attributes = map[string]schema.Attribute{
		"id": schema.StringAttribute{Computed: true},
		"name": schema.StringAttribute{
			Required: true, Validators: fold, PlanModifiers: []planmodifier.String{stringplanmodifier.RequiresReplace()},
		},
		"region":   schema.StringAttribute{Optional: true},
		"password": schema.StringAttribute{Optional: true, Sensitive: true},
		"token":    schema.StringAttribute{Optional: true, WriteOnly: true},
		"address":  schema.StringAttribute{Optional: true, Validators: []validator.String{semequal.Parses(equiv.IP())}},
		"wrapped": schema.StringAttribute{
			Optional: true, CustomType: semequal.StringType{SemanticEqualityFunc: semequal.Func(equiv.Fold())},
		},
		"port":   schema.Int64Attribute{Optional: true, Computed: true, Default: int64default.StaticInt64(443)},
		"weight": schema.Float64Attribute{Optional: true, Validators: []validator.Float64{semequal.Float32Precision()}},
		"tags": schema.ListAttribute{
			Optional: true, ElementType: types.StringType, Validators: []validator.List{semequal.Unordered()},
		},
		"pair": schema.ObjectAttribute{Optional: true, AttributeTypes: map[string]attr.Type{
			"both": types.TupleType{ElemTypes: []attr.Type{types.BoolType, types.StringType}},
		}},
		"listeners": schema.ListNestedAttribute{Optional: true, NestedObject: schema.NestedAttributeObject{
			Attributes: map[string]schema.Attribute{
				"name": member["name"],
				"port": schema.Int64Attribute{Optional: true, Computed: true, Default: int64default.StaticInt64(443)},
			},
		}},
		"extra":   schema.DynamicAttribute{Optional: true},
		"members": schema.SetNestedAttribute{Optional: true, NestedObject: schema.NestedAttributeObject{Attributes: member}},
		"owner":   schema.SingleNestedAttribute{Optional: true, Computed: true, Attributes: member},
	}
	resp.Schema.Blocks = map[string]schema.Block{
		"rule": schema.ListNestedBlock{NestedObject: schema.NestedBlockObject{Attributes: member}},
	}
}

func wide() providertest.Table {
	return providertest.Table{Provider: wideProvider{}, Resource: "example_user", Base: values{"name": "jo"}}
}

func TestEachRowHoldsAndItsOppositeFails(t *testing.T) {
	for _, row := range []providertest.Answer{
		{Attribute: "name", Wrote: "Jo", Got: "jo", Kept: true},
		{Attribute: "name", Wrote: "Jo", Got: "al"},
		{Attribute: "wrapped", Wrote: "Jo", Got: "jo", Kept: true},
		{Attribute: "password", Wrote: "e\u0301", Got: "\u00e9", Kept: true},
		{Attribute: "password", Wrote: "Secret", Got: "secret"},
		{Attribute: "token", Wrote: "t", Got: nil, Kept: true},
		{Attribute: "port", Wrote: nil, Got: 443, Kept: true},
		{Attribute: "port", Wrote: nil, Got: 80},
		{Attribute: "weight", Wrote: 0.1, Got: float64(float32(0.1)), Kept: true},
		{Attribute: "weight", Wrote: 0.1, Got: 0.11},
		{Attribute: "tags", Wrote: []string{"b", "a"}, Got: []string{"a", "b"}, Kept: true},
		{Attribute: "tags", Wrote: []string{}, Got: nil},
		{Attribute: "pair", Wrote: values{"both": []any{true, "a"}}, Got: values{"both": []any{true, "A"}}},
		{Attribute: "extra", Wrote: values{"a": []int{1}}, Got: values{"a": []int{1}}, Kept: true},
		{Attribute: "extra", Wrote: values{"a": []int{1}}, Got: values{"a": []string{"1"}}},
		{Attribute: "extra", Wrote: values{"a": nil, "b": []any{}}, Got: values{"a": nil, "b": []any{}}, Kept: true},
		{
			Attribute: "members", Wrote: []values{{"name": "A"}, {"name": "B"}},
			Got: []values{{"name": "b", "id": "2"}, {"name": "a", "id": "1"}}, Kept: true,
		},
		{Attribute: "members", Wrote: []values{{"name": "A"}}, Got: []values{{"name": "c", "id": "1"}}},
		{Attribute: "rule", Wrote: []values{{"name": "A"}}, Got: []values{{"name": "a", "id": "1"}}, Kept: true},
		{Attribute: "listeners", Wrote: []values{{"name": "A"}}, Got: []values{{"name": "a", "port": 443}}, Kept: true},
		{Attribute: "listeners", Wrote: []values{{"name": "A"}}, Got: []values{{"name": "a", "port": nil}}},
		{Attribute: "listeners", Wrote: []values{{"name": "A"}}, Got: []values{{"name": "b"}}},
		{Attribute: "owner", Wrote: nil, Got: values{"id": "1"}, Kept: true},
		// Terraform takes a stored name for one that the user has since removed.
		{Attribute: "owner", Wrote: nil, Got: values{"id": "1", "name": "a"}},
		{Wrote: values{"name": "Jo"}, Got: values{"name": "JO", "id": "7"}, Kept: true},
	} {
		table := wide()
		table.Answers = []providertest.Answer{row}
		assert.NoError(t, table.Run(t.Context()), "%+v", row)
		table.Answers[0].Kept = !row.Kept
		assert.Error(t, table.Run(t.Context()), "%+v", row)
	}
	for _, row := range []providertest.Edit{
		{Attribute: "name", From: "jo", To: "JO", Plans: providertest.Nothing},
		{Attribute: "name", From: "jo", To: "al", Plans: providertest.Replace},
		{Attribute: "wrapped", From: "jo", To: "JO", Plans: providertest.Update},
		{Attribute: "token", From: "a", To: "b", Plans: providertest.Nothing},
		{Attribute: "port", From: 443, To: nil, Plans: providertest.Nothing},
		{Attribute: "port", From: 80, To: nil, Plans: providertest.Update},
		{Attribute: "tags", From: []string{"a", "b"}, To: []string{"b", "a"}, Plans: providertest.QuietUpdate},
		{Attribute: "tags", From: []string{"a", "b"}, To: []string{"b", "c"}, Plans: providertest.Update},
		{Attribute: "rule", From: []values{{"name": "a"}}, To: []values{{"name": "A"}}, Plans: providertest.Nothing},
		{Attribute: "rule", From: []values{{"name": "a"}}, To: nil, Plans: providertest.Update},
		{Attribute: "region", From: nil, To: "north", Plans: providertest.Update},
		{Attribute: "region", From: "north", To: "south", Plans: providertest.Replace},
		{From: values{"region": "south"}, To: values{"region": "south", "port": 1}, Plans: providertest.Update},
	} {
		for _, action := range []providertest.Action{
			providertest.Nothing, providertest.QuietUpdate, providertest.Update, providertest.Replace,
		} {
			table := wide()
			table.ProviderConfig, table.Edits = values{"region": "north"}, []providertest.Edit{row}
			table.Edits[0].Plans = action
			err := table.Run(t.Context())
			assert.Equal(t, action == row.Plans, err == nil, "%+v as %s: %v", row, action, err)
		}
	}
}

// None of these may pass as "not kept".
func TestFaultyRowNamesItsCause(t *testing.T) {
	for want, row := range map[string]providertest.Answer{
		`the schema has no attribute "nick"`:        {Attribute: "nick", Wrote: "a", Got: "b"},
		`members[*] has no attribute "nick"`:        {Attribute: "members", Got: []values{{"nick": "a"}}},
		"the value of port is not a tftypes.Number": {Attribute: "port", Wrote: "1", Got: 2},
		"the value of name is not a tftypes.String": {Attribute: "name", Wrote: types.StringValue("a"), Got: "b"},
		"not plain Go values":                       {Attribute: "name", Wrote: func() {}},
		"name an Attribute":                         {Wrote: "a", Got: "b"},
		"validation failed: Invalid Attribute":      {Attribute: "address", Wrote: "a", Got: "b"},
		"validation failed: Missing Configuration":  {Attribute: "name", Wrote: nil, Got: "b"},
		"but for the Default of listeners[*].port": {
			Attribute: "listeners", Wrote: []values{{"name": "A"}}, Got: []values{{"name": "a"}},
		},
		"set ProviderConfig": {Attribute: "region", Wrote: "a", Got: "b"},
	} {
		table := wide()
		table.Answers = []providertest.Answer{row}
		assert.ErrorContains(t, table.Run(t.Context()), want)
	}
	table := wide()
	assert.ErrorContains(t, table.Run(t.Context()), "no Answers")
	table.Edits = []providertest.Edit{{Attribute: "name", From: "a", To: "A"}}
	assert.ErrorContains(t, table.Run(t.Context()), "set Plans")
	table.Resource = "user"
	assert.ErrorContains(t, table.Run(t.Context()), `no resource type "user"`)
}

func TestAConfigurationThatNeverSettlesProvesNothing(t *testing.T) {
	table := providertest.Table{Provider: restlessProvider{}, Resource: "example_user"}
	table.Answers = []providertest.Answer{{Attribute: "email", Wrote: "a", Got: "b"}}
	assert.ErrorContains(t, table.Run(t.Context()), "proves nothing")
	table.Answers = nil
	table.Edits = []providertest.Edit{{Attribute: "email", From: "a", To: "A", Plans: providertest.Update}}
	assert.ErrorContains(t, table.Run(t.Context()), "proves nothing")
}

// restlessProvider's example_user plans an update every time.
type (
	restlessProvider struct{ exampleProvider }
	restlessResource struct{ userResource }
)

func (restlessProvider) Resources(context.Context) []func() resource.Resource {
	return []func() resource.Resource{func() resource.Resource { return &restlessResource{} }}
}

func (*restlessResource) Schema(_ context.Context, _ resource.SchemaRequest, resp *resource.SchemaResponse) {
	resp.Schema.Attributes = map[string]schema.Attribute{
		"id": schema.StringAttribute{Computed: true}, "email": schema.StringAttribute{Optional: true},
	}
}

func (*restlessResource) ModifyPlan(ctx context.Context, _ resource.ModifyPlanRequest, resp *resource.ModifyPlanResponse) {
	resp.Diagnostics = resp.Plan.SetAttribute(ctx, path.Root("id"), types.StringUnknown())
}

// fickleProvider's example_user plans another id each time, and has a number.
type (
	fickleProvider struct {
		exampleProvider
		plans *int
	}
	fickleResource struct {
		userResource
		plans *int
	}
)

func (p fickleProvider) Resources(context.Context) []func() resource.Resource {
	return []func() resource.Resource{func() resource.Resource { return &fickleResource{plans: p.plans} }}
}

func (*fickleResource) Schema(_ context.Context, _ resource.SchemaRequest, resp *resource.SchemaResponse) {
	resp.Schema.Attributes = map[string]schema.Attribute{
		"id": schema.Int64Attribute{Computed: true}, "n": schema.NumberAttribute{Optional: true},
	}
}

func (r *fickleResource) ModifyPlan(ctx context.Context, _ resource.ModifyPlanRequest, resp *resource.ModifyPlanResponse) {
	if r.plans != nil {
		*r.plans++
		resp.Diagnostics = resp.Plan.SetAttribute(ctx, path.Root("id"), *r.plans)
	}
}

func TestAPlanThatTheApplyDoesNotRepeatFails(t *testing.T) {
	table := providertest.Table{Provider: fickleProvider{}, Resource: "example_user"}
	table.Edits = []providertest.Edit{{Attribute: "n", From: 1, To: 2, Plans: providertest.Update}}
	assert.NoError(t, table.Run(t.Context()))
	table.Provider = fickleProvider{plans: ptr.To(0)}
	assert.ErrorContains(t, table.Run(t.Context()), "the final plan is inconsistent")
}

func TestAFractionThatComesBackAsAFloat64IsKept(t *testing.T) {
	providertest.Table{Provider: fickleProvider{}, Resource: "example_user", Answers: []providertest.Answer{
		{Attribute: "n", Wrote: 0.1, Got: 0.1, Kept: true},
		{Attribute: "n", Wrote: json.Number("0.50000000000000000001"), Got: 0.5},
	}}.Test(t)
}

func TestFailureHoldsNoValue(t *testing.T) {
	table := wide()
	table.Answers = []providertest.Answer{{Attribute: "password", Wrote: "Hunter2", Got: "hunter2", Kept: true}}
	err := table.Run(t.Context())
	if assert.ErrorContains(t, err, "semequal.By(equiv.Fold())") {
		assert.NotContains(t, err.Error(), "unter2")
	}
}

// An author runs all tests with the variable set, and a row's answer is not the API's.
func TestARowPutsNoLineIntoTheAuthorsFile(t *testing.T) {
	file := filepath.Join(t.TempDir(), "findings")
	t.Setenv("TF_PROVIDER_EXPLAIN", file)
	table := wide()
	table.Answers = []providertest.Answer{{Attribute: "password", Wrote: "Secret", Got: "secret"}}
	table.Test(t)
	assert.NoFileExists(t, file)
}

func BenchmarkRow(b *testing.B) {
	table := wide()
	table.Answers = []providertest.Answer{{Attribute: "name", Wrote: "Jo", Got: "jo", Kept: true}}
	for b.Loop() {
		table.Test(b)
	}
}
