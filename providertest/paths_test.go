package providertest_test

import (
	"context"
	"fmt"
	"testing"

	"github.com/hashicorp/terraform-plugin-framework/resource"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema"
	"github.com/hashicorp/terraform-plugin-framework/schema/validator"
	"github.com/hashicorp/terraform-plugin-framework/types"
	"github.com/stretchr/testify/assert"

	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/equiv"
	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/providertest"
	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/semequal"
)

// alertProvider's example_user has rules deep inside.
type (
	alertProvider struct{ exampleProvider }
	alertResource struct{ userResource }
)

func (alertProvider) Resources(context.Context) []func() resource.Resource {
	return []func() resource.Resource{func() resource.Resource { return alertResource{} }}
}

func (alertResource) Schema(_ context.Context, _ resource.SchemaRequest, resp *resource.SchemaResponse) {
	number := schema.Int64Attribute{Optional: true, Validators: []validator.Int64{semequal.DefaultsTo(types.Int64Value(1))}}
	rule := map[string]schema.Attribute{"port": number, "zone": schema.StringAttribute{Optional: true}}
	resp.Schema.Attributes = map[string]schema.Attribute{
		"trigger": schema.SingleNestedAttribute{Optional: true, Attributes: map[string]schema.Attribute{
			"event": schema.SingleNestedAttribute{Optional: true, Attributes: map[string]schema.Attribute{
				"threshold": number, "kind": schema.StringAttribute{Required: true},
			}},
		}},
		"rules": schema.ListNestedAttribute{Optional: true, NestedObject: schema.NestedAttributeObject{Attributes: rule}},
		"tags": schema.MapAttribute{
			Optional: true, ElementType: types.StringType, Validators: []validator.Map{semequal.By(equiv.Fold())},
		},
	}
	resp.Schema.Blocks = map[string]schema.Block{
		"gate": schema.SetNestedBlock{NestedObject: schema.NestedBlockObject{Attributes: rule}},
	}
}

func TestNestedPaths(t *testing.T) {
	providertest.Table{
		Provider: alertProvider{},
		Resource: "example_user",
		Base:     providertest.Values{"trigger.event.kind": "error"},
		Answers: []providertest.Answer{
			{Attribute: "trigger.event.threshold", Wrote: nil, Got: 1, Kept: true},
			{Attribute: "trigger.event.threshold", Wrote: nil, Got: 2, Kept: false},
			{Attribute: "rules[*].port", Wrote: nil, Got: 1, Kept: true},
			{Attribute: "rules[*].port", Wrote: 80, Got: 1, Kept: false},
		},
	}.Test(t)
}

// Base makes two rules. The first row names one of them, and the second both.
func ExampleValues() {
	fmt.Println(providertest.Table{
		Provider: alertProvider{},
		Resource: "example_user",
		Base:     providertest.Values{"rules[0].zone": "north", "rules[1].zone": "south"},
		Answers: []providertest.Answer{
			{Attribute: "rules[1].port", Wrote: nil, Got: 1, Kept: true},
			{Wrote: providertest.Values{"rules[0].port": 80}, Got: providertest.Values{"rules[*].port": 1}, Kept: false},
		},
	}.Run(context.Background()))
	// Output: <nil>
}

func TestEachRowWithAPathHoldsAndItsOppositeFails(t *testing.T) {
	two := []values{{"zone": "a"}, {"zone": "b", "port": 80}}
	table := providertest.Table{Provider: alertProvider{}, Resource: "example_user", Base: values{"rules": two, "gate": two}}
	for _, row := range []providertest.Answer{
		{Attribute: "rules[*].port", Got: 1, Kept: true},
		{Attribute: "rules[1].port", Got: 1, Kept: true},
		{Attribute: "rules[2].port", Got: 1, Kept: true},
		{Wrote: values{"rules[0].port": nil}, Got: values{"rules[0].port": 1}, Kept: true},
		{Wrote: values{"rules[0].port": nil}, Got: values{"rules[*].port": 1}}, // The second has 80.
		{Attribute: "gate[*].port", Got: 1, Kept: true},
		{Attribute: "gate[*].port", Got: 2},
		{Attribute: "tags[*]", Wrote: "A", Got: "a", Kept: true},
		{Attribute: "tags[*]", Wrote: "A", Got: "b"},
	} {
		table.Answers = []providertest.Answer{row}
		assert.NoError(t, table.Run(t.Context()), "%+v", row)
		table.Answers[0].Kept = !row.Kept
		assert.Error(t, table.Run(t.Context()), "%+v", row)
	}
	table.Answers, table.Edits = nil, []providertest.Edit{
		{Attribute: "rules[*].port", From: nil, To: 1, Plans: providertest.QuietUpdate},
		{Attribute: "rules[1].port", From: nil, To: 2, Plans: providertest.Update},
		{Attribute: "gate[*].port", From: 2, To: 3, Plans: providertest.Update},
	}
	table.Test(t)
}

func TestFaultyPathNamesItsCause(t *testing.T) {
	for path, want := range map[string]string{
		"trigger.event.limit":     `trigger.event has no attribute "limit"`,
		"rules.port":              "write rules[*] for its elements",
		"trigger[*].event":        "trigger is no list, set or map",
		"gate[0].port":            "have no index: write gate[*]",
		"rules[1].port":           "rules has no element 1",
		`tags["a"]`:               "is no path",
		"trigger..event":          "is no path",
		"tags[*]":                 "the value of tags[*] is not a tftypes.String",
		"trigger.event.threshold": "validation failed", // It lacks the Required kind.
	} {
		answers := []providertest.Answer{{Attribute: path, Wrote: 2, Got: 3}}
		err := providertest.Table{Provider: alertProvider{}, Resource: "example_user", Answers: answers}.Run(t.Context())
		assert.ErrorContains(t, err, want, path)
	}
}
