package rules_test

import (
	"testing"

	"github.com/hashicorp/terraform-plugin-framework/attr"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema/planmodifier"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema/setplanmodifier"
	"github.com/hashicorp/terraform-plugin-framework/schema/validator"
	"github.com/hashicorp/terraform-plugin-framework/types"
	"github.com/stretchr/testify/assert"

	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/equiv"
	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/semequal"
)

var (
	byType      = semequal.ByType()
	caseless    = semequal.StringType{SemanticEqualityFunc: semequal.Func(equiv.Fold())}
	versionLike = semequal.StringType{SemanticEqualityFunc: semequal.Func(equiv.VersionPrefix())}
)

func replacingTyped(typ semequal.StringType) schema.Attribute {
	attribute := replacingText(byType).(schema.StringAttribute)
	attribute.CustomType = typ
	return attribute
}

func replacingSet(element attr.Type, list ...semequal.Rule) schema.Attribute {
	attribute := setOf(element, list...).(schema.SetAttribute)
	attribute.PlanModifiers = []planmodifier.Set{setplanmodifier.RequiresReplace()}
	return attribute
}

func TestByTypeCountsInAPlan(t *testing.T) {
	pair := types.ObjectType{AttrTypes: map[string]attr.Type{"key": caseless, "value": types.StringType}}
	d := driveWith(t, attributes{
		"one": replacingTyped(caseless), "set": replacingSet(caseless, byType), "pairs": listOf(pair, byType), "id": id,
	})
	d.expectPlans(t,
		planCase{"a respelling", `{"one":"a","id":"1"}`, `{"one":"A"}`, "", false},
		planCase{"an edit", `{"one":"a","id":"1"}`, `{"one":"b"}`, `{"one":"b","id":"?"}`, true},
		planCase{"an unknown", `{"one":"a","id":"1"}`, `{"one":"?"}`, `{"one":"?","id":"?"}`, true},
		planCase{"a removal", `{"one":"a","id":"1"}`, `{}`, `{"id":"?"}`, true},
		planCase{"elements", `{"set":["a","b"],"id":"1"}`, `{"set":["B","a"]}`, quiet, false},
		planCase{"another element", `{"set":["a","b"],"id":"1"}`, `{"set":["C","a"]}`, `{"set":["C","a"],"id":"?"}`, true},
		planCase{"in an object type", `{"pairs":[{"key":"a"}],"id":"1"}`, `{"pairs":[{"key":"A"}]}`, quiet, false},
		planCase{
			"its plain neighbour", `{"pairs":[{"value":"a"}],"id":"1"}`, `{"pairs":[{"value":"A"}]}`,
			`{"pairs":[{"value":"A"}],"id":"?"}`, false,
		},
	)
	d.same(d.object(`{"one":"a","id":"1"}`), d.imported(d.object(`{"one":"a","id":"1"}`)), "an import")
	d.expectPlans(t, planCase{"after an import", `{"one":"a","id":"1"}`, `{"one":"A"}`, "", false})
}

// State has no mark here, as after an import or an upgrade, and a one-way By would be given the benefit of the doubt.
func TestByTypeHidesNoOneWayEditInOlderState(t *testing.T) {
	d := driveWith(t, attributes{"one": replacingTyped(versionLike), "set": replacingSet(versionLike, byType)})
	d.expectPlans(t,
		planCase{"both ways", `{"one":"1.27","set":["1.27"]}`, `{"one":"v1.27","set":["v1.27"]}`, quiet + `{"one":"1.27","set":["v1.27"]}`, false},
		planCase{"shorter", `{"one":"1.27.3"}`, `{"one":"1.27"}`, `{"one":"1.27"}`, true},
		planCase{"longer", `{"one":"1.27"}`, `{"one":"1.27.3"}`, `{"one":"1.27.3"}`, true},
		planCase{"shorter in a set", `{"set":["1.27.3"]}`, `{"set":["1.27"]}`, `{"set":["1.27"]}`, true},
	)
	d.expectAnswers(t,
		answerCase{"an answer needs one way", `{"set":["1.27","1.28"]}`, `{"set":["1.28.1","1.27.3"]}`, ""},
		answerCase{"and no other", `{"set":["1.27.3"]}`, `{"set":["1.26"]}`, `{"set":["1.26"]}`},
	)
}

func TestByTypeNeedsAnEquality(t *testing.T) {
	for name, plain := range map[string]schema.Attribute{
		"string": text(byType), "list": listOf(types.StringType, byType), "dynamic": dynamic(byType),
		"float":  schema.Float64Attribute{Optional: true, Validators: []validator.Float64{byType}},
		"nested": object(attributes{"own": schema.StringAttribute{Optional: true, CustomType: caseless}}, byType),
	} {
		d := driveOne(t, plain)
		assert.Contains(t, d.validate(d.object("{}")), "needs a custom type", name)
	}
}
