package rules_test

import (
	"testing"

	"github.com/hashicorp/terraform-plugin-framework/path"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema"
	"github.com/hashicorp/terraform-plugin-framework/schema/validator"
	"github.com/hashicorp/terraform-plugin-framework/types"

	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/semequal"
)

var (
	besideB  = path.MatchRelative().AtParent().AtName("b")
	whenFree = semequal.IgnoredWhen(besideB, types.StringValue("free"), types.StringValue("trial"))
)

func TestIgnoredWhenHoldsOnlyIfBothSidesHaveOneOfTheValues(t *testing.T) {
	d := driveWith(t, attributes{"b": text(fold), "note": text(), "v": replacingText(whenFree)})
	const free, paid = `{"b":"free","v":"1"}`, `{"b":"paid","v":"1"}`
	d.expectPlans(t, []planCase{
		{"an edit", free, `{"b":"free","v":"2"}`, quiet, false},
		{"the other's own rule", free, `{"b":"FREE","v":"2"}`, quiet + `{"b":"free","v":"2"}`, false},
		{"another of the values", free, `{"b":"trial","v":"2"}`, `{"b":"trial","v":"2"}`, false},
		{"beside an edit", free, `{"b":"free","v":"2","note":"n"}`, `{"b":"free","v":"2","note":"n"}`, false},
		{"an unknown edit", free, `{"b":"free","v":"?"}`, quiet, false},
		{"removed", free, `{"b":"free"}`, quiet, false},
		{"added", `{"b":"free"}`, free, quiet, false},
		{"it counts", paid, `{"b":"paid","v":"2"}`, `{"b":"paid","v":"2"}`, true},
		{"it begins to count", free, `{"b":"paid","v":"2"}`, `{"b":"paid","v":"2"}`, true},
		{"it has counted", paid, `{"b":"free","v":"2"}`, `{"b":"free","v":"2"}`, true},
		{"it may begin to count", free, `{"b":"?","v":"2"}`, `{"b":"?","v":"2"}`, true},
		{"null is not listed", `{"v":"1"}`, `{"v":"2"}`, `{"v":"2"}`, true},
	}...)
	d.expectAnswers(t, []answerCase{
		{"another value", free, `{"b":"FREE","v":"0"}`, ""},
		{"dropped", free, `{"b":"free"}`, ""},
		{"filled in", `{"b":"free"}`, free, ""},
		{"it counts", paid, `{"b":"paid","v":"0"}`, `{"b":"paid","v":"0"}`},
		{"the other drifts away", free, `{"b":"paid","v":"0"}`, `{"b":"paid","v":"0"}`},
		{"the other drifts there", paid, `{"b":"free","v":"0"}`, `{"b":"free","v":"0"}`},
	}...)
	d.same(d.object(free), d.apply(d.object(paid), d.object(free), d.object(`{"b":"free"}`)), "prior state has no say")
	d.same(d.object(free), d.imported(d.object(free)), "an import keeps the API's value")
}

func TestIgnoredWhenReadsAnyKindOfAttribute(t *testing.T) {
	const stored = `{"b":"free","v":"1"}`
	for _, c := range []struct {
		other schema.Attribute
		planCase
	}{
		{chosenByAPI(), planCase{"the stored value", stored, `{"v":"2"}`, quiet, false}},
		{chosenByDefault("free"), planCase{"a Default", stored, `{"v":"2"}`, quiet, false}},
		{chosenByDefault("paid"), planCase{"another Default", stored, `{"v":"2"}`, `{"b":"paid","v":"2"}`, false}},
		{chosenByModifier("paid"), planCase{"a modifier", stored, `{"v":"2"}`, `{"b":"paid","v":"2"}`, false}},
		{
			text(semequal.DefaultsTo(types.StringValue("free"))), planCase{"null is free", `{"v":"1"}`, `{"v":"2"}`,
				quiet, false},
		},
	} {
		driveWith(t, attributes{"b": c.other, "v": text(whenFree)}).expectPlans(t, c.planCase)
	}
	driveWith(t, attributes{"b": chosenByModifier("free"), "v": chosenByDefault("2", whenFree)}).expectPlans(t,
		planCase{"its own Default", stored, `{}`, quiet + `{"b":"free","v":"2"}`, false})
	driveWith(t, attributes{"b": chosenByModifier("paid"), "v": chosenByDefault("2", whenFree)}).expectPlans(t,
		planCase{"its own Default begins to count", stored, `{}`, `{"b":"paid","v":"2"}`, false})
	driveWith(t, attributes{"b": text(semequal.NotReturned()), "v": text(whenFree)}).expectAnswers(t,
		answerCase{"the other is not returned", stored, `{}`, ""},
		answerCase{"nor listed", `{"b":"paid","v":"1"}`, `{}`, `{"b":"paid"}`})

	off := semequal.IgnoredWhen(besideB, types.BoolValue(false), types.BoolNull())
	driveWith(t, attributes{"b": flag(), "v": text(off)}).expectPlans(t,
		planCase{"null is listed", `{"v":"1"}`, `{"v":"2"}`, quiet, false},
		planCase{"true is not", `{"b":true,"v":"1"}`, `{"b":true,"v":"2"}`, `{"b":true,"v":"2"}`, false})
}

func TestAnyOneConditionIsEnough(t *testing.T) {
	whenOff := semequal.IgnoredWhen(path.MatchRoot("on"), types.BoolValue(false))
	const counts = `{"b":"paid","on":true,"v":"2"}`
	driveWith(t, attributes{"b": text(), "on": flag(), "v": text(whenFree, whenOff)}).expectPlans(t, []planCase{
		{"the first", `{"b":"free","on":true,"v":"1"}`, `{"b":"free","on":true,"v":"2"}`, quiet, false},
		{"the second", `{"b":"paid","on":false,"v":"1"}`, `{"b":"paid","on":false,"v":"2"}`, quiet, false},
		{"neither", `{"b":"paid","on":true,"v":"1"}`, counts, counts, false},
	}...)
}

func TestTwoConditionsCannotRestOnEachOther(t *testing.T) {
	whenOne := semequal.IgnoredWhen(path.MatchRoot("v"), types.StringValue("1"))
	d := driveWith(t, attributes{"b": text(whenOne), "v": text(whenFree)})
	const stored, changed = `{"b":"free","v":"1"}`, `{"b":"paid","v":"2"}`
	d.expectPlans(t, planCase{"both edited", stored, changed, changed, false})
	d.expectAnswers(t, answerCase{"both drift", stored, changed, changed})
}

func TestIgnoredWhenInEachElement(t *testing.T) {
	element := attributes{"name": text(), "b": text(), "v": text(whenFree)}
	pair := func(free, paid string) string {
		return `{"v":[{"name":"x","b":"free","v":"` + free + `"},{"name":"y","b":"paid","v":"` + paid + `"}]}`
	}
	for name, attribute := range map[string]schema.Attribute{
		"list": objectList(element), "set": objectSet(element), "unordered": objectList(element,
			semequal.Unordered("name")),
	} {
		d := driveOne(t, attribute)
		d.expectPlans(t,
			planCase{name, pair("1", "1"), pair("2", "1"), quiet, false},
			planCase{name + ", both", pair("1", "1"), pair("2", "2"), pair("2", "2"), false})
		d.expectAnswers(t,
			answerCase{name, pair("1", "1"), pair("0", "1"), ""},
			answerCase{name + ", both", pair("1", "1"), pair("0", "0"), pair("1", "0")})
	}
}

func TestIgnoredWhenOnAValueWithComputedParts(t *testing.T) {
	limits := attributes{"max": text(), "id": id}
	d := driveWith(t, attributes{"b": text(), "note": text(), "v": object(limits, whenFree), "set": objectSet(limits,
		whenFree)})
	const stored = `{"b":"free","v":{"max":"1"}}`
	d.expectPlans(t, []planCase{
		{
			"ignored", stored, `{"b":"free","note":"n","v":{"max":"2"}}`, `{"b":"free","note":"n","v":{"max":"2","id":"?"}}`,
			false,
		},
		{
			"the API may now set the id", stored, `{"b":"paid","v":{"max":"1"}}`,
			`{"b":"paid","v":{"max":"1","id":"?"}}`, false,
		},
	}...)
	const planned = `{"b":"free","set":[{"max":"1","id":"?"}]}`
	d.expectAnswers(t, []answerCase{
		{"an object is dropped", `{"b":"free","v":{"max":"1","id":"?"}}`, `{"b":"free"}`, stored},
		{"a set is dropped", planned, `{"b":"free"}`, `{"b":"free","set":[{"max":"1"}]}`},
		{"a set is changed", planned, `{"b":"free","set":[{"max":"0","id":"7"}]}`, `{"b":"free","set":[{"max":"1"}]}`},
		{
			"a set is kept", planned, `{"b":"free","set":[{"max":"1","id":"7"}]}`,
			`{"b":"free","set":[{"max":"1","id":"7"}]}`,
		},
	}...)
}

func TestIgnoredWhenOnBlocks(t *testing.T) {
	d := drive(t, schema.Schema{Attributes: attributes{"b": text()}, Blocks: map[string]schema.Block{
		"v": schema.ListNestedBlock{
			Validators:   []validator.List{whenFree},
			NestedObject: schema.NestedBlockObject{Attributes: attributes{"max": replacingText(), "id": id}},
		},
	}})
	const one, none = `{"b":"free","v":[{"max":"1"}]}`, `{"b":"free","v":[]}`
	d.expectPlans(t, []planCase{
		{"an edit", one, `{"b":"free","v":[{"max":"2"}]}`, quiet, false},
		{"a new block, which is not sent", none, one, quiet, false},
		{
			"one that counts", `{"b":"paid","v":[]}`, `{"b":"paid","v":[{"max":"1"}]}`,
			`{"b":"paid","v":[{"max":"1","id":"?"}]}`, true,
		},
	}...)
	d.expectAnswers(t, []answerCase{
		{"changed", one, `{"b":"free","v":[{"max":"0","id":"7"}]}`, `{"b":"free","v":[{"max":"1","id":"7"}]}`},
		{"dropped", `{"b":"free","v":[{"max":"1","id":"?"}]}`, none, one},
		{"still dropped", one, none, ""},
		{"added", none, one, ""},
		{"dropped, and it counts", `{"b":"paid","v":[{"max":"1"}]}`, `{"b":"paid","v":[]}`, `{"b":"paid","v":[]}`},
	}...)
}
