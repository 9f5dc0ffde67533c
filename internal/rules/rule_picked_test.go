package rules_test

import (
	"context"
	"testing"

	"github.com/hashicorp/terraform-plugin-framework/attr"
	"github.com/hashicorp/terraform-plugin-framework/path"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema"
	"github.com/hashicorp/terraform-plugin-framework/types"
	"github.com/stretchr/testify/assert"

	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/equiv"
	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/semequal"
)

var byFormat = semequal.ByFunc(func(_ context.Context, around semequal.Surroundings) equiv.Rule {
	// As an interface, so that a nil for an unknown sibling would panic.
	return map[string]equiv.Rule{
		`"json"`: equiv.JSON(), `"yaml"`: equiv.YAML(), `"version"`: equiv.VersionPrefix(),
	}[semequal.Sibling[attr.Value](around, "f").String()]
})

func TestByFuncNeedsTheRulesOfBothSides(t *testing.T) {
	d := driveWith(t, attributes{"f": text(), "v": replacingText(byFormat), "set": setOf(types.StringType, byFormat)})
	const stored, version = `{"f":"json","v":"[1]"}`, `{"f":"version","set":["1.2"]}`
	d.expectPlans(t, []planCase{
		{"respelled", stored, `{"f":"json","v":"[ 1 ]"}`, quiet, false},
		{"edited", stored, `{"f":"json","v":"[2]"}`, `{"f":"json","v":"[2]"}`, true},
		{"the zero rule", `{"v":"[1]"}`, `{"v":"[ 1 ]"}`, `{"v":"[ 1 ]"}`, true},
		{"the new rule objects", stored, `{"v":"[ 1 ]"}`, `{"v":"[ 1 ]"}`, true},
		{"the old rule objects", `{"v":"[ 1 ]"}`, stored, stored, true},
		{"the new rule may read it otherwise", stored, `{"f":"yaml","v":"[ 1 ]"}`, `{"f":"yaml","v":"[ 1 ]"}`, true},
		{"a new format needs no warning", `{"f":"yaml","v":"- 1"}`, stored, stored, true},
		{"an unknown format", stored, `{"f":"?","v":"[ 1 ]"}`, `{"f":"?","v":"[ 1 ]"}`, true},
		{"a one-way rule", `{"f":"version","set":["1.2.3"]}`, version, version, false},
		{"a set", `{"f":"json","set":["[1]","[2]"]}`, `{"f":"json","set":["[ 2 ]","[ 1 ]"]}`, quiet, false},
		{
			"an edited set", `{"f":"json","set":["[1]"]}`, `{"f":"json","set":["[ 2 ]"]}`,
			`{"f":"json","set":["[ 2 ]"]}`, false,
		},
	}...)
	d.expectAnswers(t, []answerCase{
		{"respelled", stored, `{"f":"json","v":"[ 1 ]"}`, ""},
		{"drift", stored, `{"f":"json","v":"[2]"}`, `{"f":"json","v":"[2]"}`},
		{"the format drifts", stored, `{"v":"[ 1 ]"}`, `{"v":"[ 1 ]"}`},
		{"a one-way rule", `{"f":"version","v":"1.2"}`, `{"f":"version","v":"1.2.3"}`, ""},
	}...)
	driveOne(t, objectSet(attributes{"f": text(), "v": text(byFormat)})).expectAnswers(t, answerCase{
		"each element has its own", `{"v":[{"f":"json","v":"[1]"},{"v":"[1]"}]}`,
		`{"v":[{"v":"[ 1 ]"},{"f":"json","v":"[ 1 ]"}]}`, `{"v":[{"f":"json","v":"[1]"},{"v":"[ 1 ]"}]}`,
	})
}

func TestByFuncThatFailsWarnsWithoutValues(t *testing.T) {
	for want, read := range map[string]func(semequal.Surroundings) equiv.Rule{
		`names "g", which is no attribute beside it. Choose from: f, v`: func(s semequal.Surroundings) equiv.Rule {
			semequal.Sibling[types.String](s, "g")
			return equiv.Fold()
		},
		`reads "f" as basetypes.BoolValue, but it is basetypes.StringValue`: func(s semequal.Surroundings) equiv.Rule {
			semequal.Sibling[types.Bool](s, "f")
			return equiv.Fold()
		},
		`names "f", which is no attribute of the provider`: func(s semequal.Surroundings) equiv.Rule {
			semequal.ProviderAttribute[types.String](s, "f")
			return equiv.Fold()
		},
		"returns a rule that is not valid": func(s semequal.Surroundings) equiv.Rule {
			return equiv.JSON(equiv.IgnorePaths(semequal.Sibling[types.String](s, "f").ValueString()))
		},
		"panicked": func(s semequal.Surroundings) equiv.Rule { panic(semequal.Sibling[types.String](s, "f")) },
	} {
		pick := func(_ context.Context, s semequal.Surroundings) equiv.Rule { return read(s) }
		d := driveWith(t, attributes{"f": text(), "v": text(semequal.ByFunc(pick))})
		got := d.object(`{"f":"hunter2","v":"HUNTER2"}`)
		d.same(got, d.apply(d.none(), d.object(`{"f":"hunter2","v":"hunter2"}`), got), want)
		assert.Regexp(t, "^WARNING .* of v ", d.messages())
		assert.Contains(t, d.messages(), want)
		assert.NotRegexp(t, "(?i)hunter2", d.messages())
	}
}

func TestMisusedContextRulesFailValidation(t *testing.T) {
	free := types.StringValue("free")
	when := func(other path.Expression, values ...attr.Value) schema.Attribute {
		return text(semequal.IgnoredWhen(other, values...))
	}
	for _, c := range []struct {
		attribute schema.Attribute
		want      string
	}{
		{text(semequal.Qualified("ps/{b}/ns/")), `ends in "/{}"`},
		{text(semequal.Qualified("{}/ns/{}")), `ends in "/{}"`},
		{text(semequal.Qualified("ps/{b/ns/{}")), `ends in "/{}"`},
		{text(semequal.Qualified("ps/{p}/ns/{}")), `names "p", which is no attribute beside it. Choose from: b, list,`},
		{object(attributes{"n": text(semequal.Qualified("{b}/{}"))}), "no attribute beside it. Choose from: n"},
		{text(semequal.Qualified("{list}/{}")), "neither a string nor a number"},
		{text(semequal.Qualified("{v}/{}")), "the attribute itself"},
		{text(semequal.Qualified("{secret}/{}")), "write-only"},
		{text(semequal.Qualified("a/{}"), semequal.Qualified("b/{}")), "second rule"},
		{number(semequal.Qualified("a/{}")), "needs a string"},
		{dynamic(semequal.Qualified("a/{}")), "needs a string"},
		{text(semequal.ByFunc(nil)), "not nil"},
		{text(byFormat, byFormat), "second rule"},
		{flag(byFormat), "needs a string"},
		{when(besideB), "names no value"},
		{when(besideB, nil), "needs a known value"},
		{when(besideB, types.StringUnknown()), "needs a known value"},
		{when(besideB, types.BoolValue(true)), "needs a known value of type basetypes.StringType"},
		{when(path.MatchRoot("missing"), free), "missing"},
		{when(path.MatchRoot("v"), free), "the attribute itself"},
		{when(path.MatchRoot("secret"), free), "write-only"},
		{when(path.MatchRoot("list").AtAnyListIndex(), free), "runs over a collection"},
		{when(path.MatchRelative().AtParent().AtParent(), free), "has the path"},
		{object(attributes{"n": text()}, semequal.IgnoredWhen(path.MatchRelative().AtName("n"), free)), "lies inside"},
		{schema.StringAttribute{Computed: true, Validators: chosenByAPI(whenFree).Validators}, "can be configured"},
	} {
		d := driveWith(t, attributes{
			"v": c.attribute, "b": text(), "list": listOf(types.StringType),
			"secret": schema.StringAttribute{Optional: true, WriteOnly: true},
		})
		message := d.validate(d.object("{}"))
		assert.Regexp(t, `^ERROR .*semequal\.(Qualified|ByFunc|IgnoredWhen)`, message, c.want)
		assert.Contains(t, message, c.want)
	}
}
