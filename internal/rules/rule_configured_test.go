package rules_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/hashicorp/terraform-plugin-framework/resource/schema"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema/objectplanmodifier"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema/planmodifier"
	"github.com/hashicorp/terraform-plugin-framework/schema/validator"
	"github.com/hashicorp/terraform-plugin-framework/types"
	"github.com/stretchr/testify/assert"

	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/semequal"
)

var onlyConfigured = semequal.OnlyConfigured()

func TestOnlyConfigured(t *testing.T) {
	rule := attributes{"name": text(fold), "port": number(), "id": id}
	driveWith(t, attributes{
		"one": text(onlyConfigured), "plain": text(),
		"spec": object(attributes{
			"a": text(), "b": flag(), "id": id, "zone": chosenByAPI(), "labels": mapOf(types.StringType),
			"inner": object(attributes{"c": text(), "d": text()}), "list": listOf(types.StringType),
		}, onlyConfigured),
		"rules": objectSet(rule, onlyConfigured),
	}).expectAnswers(t,
		answerCase{"itself", `{}`, `{"one":"x","spec":{"a":"x"}}`, ""},
		answerCase{"and no neighbour", `{}`, `{"one":"x","plain":"x"}`, `{"plain":"x"}`},
		answerCase{
			"at any depth", `{"spec":{"a":"x","labels":{"k":"1","n":null},"inner":{"c":"y"}}}`,
			`{"spec":{"a":"x","b":true,"list":["l"],"labels":{"k":"1","n":"2","m":"3"},"inner":{"c":"y","d":"z"}}}`, "",
		},
		answerCase{"what is configured drifts", `{"spec":{"a":"x"}}`, `{"spec":{"a":"y","b":true}}`, `{"spec":{"a":"y"}}`},
		answerCase{"or is lost", `{"spec":{"labels":{"k":"1"}}}`, `{"spec":{"labels":{"m":"1"}}}`, `{"spec":{"labels":{}}}`},
		answerCase{"an empty value is configured", `{"one":"","spec":{"list":[]}}`, `{"one":"x","spec":{"list":["l"]}}`, `{"one":"x","spec":{"list":["l"]}}`},
		answerCase{"unknowns are filled", `{"spec":{"id":"?","zone":"?"}}`, `{"spec":{"a":"x","id":"1","zone":"z"}}`, `{"spec":{"id":"1","zone":"z"}}`},
		answerCase{"computed values stay", `{"spec":{}}`, `{"spec":{"a":"x","id":"1","zone":"z"}}`, `{"spec":{"id":"1","zone":"z"}}`},
		answerCase{
			"the most particular element chooses first", `{"rules":[{"name":"A"},{"name":"A","port":2}]}`,
			`{"rules":[{"name":"a","port":2},{"name":"a","port":9}]}`, "",
		},
		answerCase{
			"a new element is shown whole", `{"rules":[{"name":"a"}]}`,
			`{"rules":[{"name":"a","port":1},{"name":"b","port":2}]}`, `{"rules":[{"name":"a"},{"name":"b","port":2}]}`,
		},
	)
}

func TestOnlyConfiguredBlocks(t *testing.T) {
	inner := schema.NestedBlockObject{Attributes: attributes{"a": text(), "b": text()}}
	drive(t, schema.Schema{Blocks: map[string]schema.Block{"outer": schema.SingleNestedBlock{
		Validators: []validator.Object{onlyConfigured},
		Blocks:     map[string]schema.Block{"many": schema.ListNestedBlock{NestedObject: inner}},
	}}}).expectAnswers(t,
		answerCase{"a single block", `{}`, `{"outer":{"many":[]}}`, ""},
		answerCase{"a list of them", `{"outer":{"many":[]}}`, `{"outer":{"many":[{"a":"x"}]}}`, ""},
		answerCase{
			"one more is drift", `{"outer":{"many":[{"a":"x"}]}}`,
			`{"outer":{"many":[{"a":"x","b":"y"},{"b":"z"}]}}`, `{"outer":{"many":[{"a":"x"},{"b":"z"}]}}`,
		},
	)
}

func TestOnlyConfiguredDynamicValue(t *testing.T) {
	typed := func(typ, value string) string { return fmt.Sprintf(`{"v":{"type":%s,"value":%s}}`, typ, value) }
	const (
		few  = `["object",{"l":["tuple",[["object",{"a":"string"}]]]}]`
		many = `["object",{"l":["list",["map","string"]],"x":"bool"}]`
	)
	driveOne(t, dynamic(onlyConfigured)).expectAnswers(t,
		answerCase{"keys", typed(few, `{"l":[{"a":"1"}]}`), typed(many, `{"l":[{"a":"1","b":"2"}],"x":true}`), ""},
		answerCase{"all", `{}`, typed(many, `{"l":[],"x":true}`), ""},
		answerCase{
			"drift", typed(few, `{"l":[{"a":"1"}]}`), typed(many, `{"l":[{"a":"9","b":"2"}],"x":true}`), typed(few, `{"l":[{"a":"9"}]}`),
		},
	)
}

func TestOnlyConfiguredInAPlan(t *testing.T) {
	spec := object(attributes{"a": text(), "b": text(), "labels": mapOf(types.StringType)}, onlyConfigured).(schema.SingleNestedAttribute)
	driveOne(t, spec).expectPlans(t,
		planCase{"a removal is sent", `{"v":{"a":"x","b":"y"}}`, `{"v":{"a":"x"}}`, `{"v":{"a":"x"}}`, false},
		planCase{"so is an addition", `{"v":{"a":"x"}}`, `{"v":{"a":"x","b":"y"}}`, `{"v":{"a":"x","b":"y"}}`, false},
	)
	spec.PlanModifiers = []planmodifier.Object{objectplanmodifier.RequiresReplace()}
	own := attributes{"v": spec}
	expectDoubt(t, own, `{"v":{"a":"x","b":"y","labels":{"k":"1","m":"2"}}}`, `{"v":{"a":"x","labels":{"k":"1"}}}`, `{"v":{"a":"z"}}`)
	driveWith(t, own).expectPlans(t, planCase{"an unknown", `{"v":{"a":"x","b":"y"}}`, `{"v":{"a":"?"}}`, `{"v":{"a":"?"}}`, true})
}

func TestRemovalUnderOnlyConfiguredReplacesAfterADrift(t *testing.T) {
	d := driveOne(t, replacingText(onlyConfigured))
	state := d.read(d.apply(d.none(), d.v(`"x"`), d.v(`"x"`)), d.v(`"y"`))
	_, replace := d.plan(state, d.object("{}"))
	assert.NotEmpty(t, replace)
}

// Comparing each element with each would use up the budget, and warn.
func TestOnlyConfiguredPairsManyElementsByWhatIsWritten(t *testing.T) {
	var wrote, got []string
	for i := range 3000 {
		wrote, got = append(wrote, fmt.Sprintf(`{"name":"n%d"}`, i)), append(got, fmt.Sprintf(`{"name":"n%d","port":1}`, i))
	}
	slices.Reverse(got)
	d := driveOne(t, objectList(attributes{"name": text(), "port": number()}, onlyConfigured, semequal.Unordered()))
	state := d.v("[" + strings.Join(wrote, ",") + "]")
	d.same(state, d.read(state, d.v("["+strings.Join(got, ",")+"]")), "a read")
	assert.Empty(t, d.diags)
}

func TestOnlyConfiguredNeedsSomethingToLeaveOut(t *testing.T) {
	for _, attribute := range []schema.StringAttribute{{Required: true}, {Computed: true}, {Optional: true, Computed: true}} {
		attribute.Validators = []validator.String{onlyConfigured}
		d := driveOne(t, attribute)
		assert.Contains(t, d.validate(d.v(`"x"`)), "semequal.OnlyConfigured on v needs a value")
	}
}
