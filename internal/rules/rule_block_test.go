package rules_test

import (
	"testing"

	"github.com/hashicorp/terraform-plugin-framework/resource/schema"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema/listplanmodifier"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema/planmodifier"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema/setplanmodifier"
	"github.com/hashicorp/terraform-plugin-framework/schema/validator"
	"github.com/hashicorp/terraform-plugin-framework/types"

	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/semequal"
)

func TestOneEmptyBlockIsNone(t *testing.T) {
	element := schema.NestedBlockObject{Attributes: attributes{
		"text": text(), "list": listOf(types.StringType), "flag": flag(), "mode": chosenByAPI(),
		"off": flag(semequal.DefaultsTo(types.BoolValue(false))),
	}}
	for name, block := range map[string]schema.Block{
		"list": schema.ListNestedBlock{
			NestedObject: element, Validators: []validator.List{semequal.EmptyIsNull()},
			PlanModifiers: []planmodifier.List{listplanmodifier.RequiresReplace()},
		},
		"set": schema.SetNestedBlock{
			NestedObject: element, Validators: []validator.Set{semequal.EmptyIsNull()},
			PlanModifiers: []planmodifier.Set{setplanmodifier.RequiresReplace()},
		},
	} {
		t.Run(name, func(t *testing.T) {
			d := drive(t, schema.Schema{Attributes: attributes{"note": text()},
				Blocks: map[string]schema.Block{"v": block}})
			const none = `{"v":[]}`
			for _, empty := range []string{`{"v":[{}]}`, `{"v":[{"text":"","list":[],"off":false}]}`} {
				d.expectAnswers(t, answerCase{"added", none, empty, ""}, answerCase{"dropped", empty, none, ""})
				d.expectPlans(t, planCase{"removed", empty, none, quiet, false})
				d.same(d.object(none), d.imported(d.object(empty)), "imported")
			}
			for _, full := range []string{
				`{"v":[{"text":" "}]}`, `{"v":[{"list":[""]}]}`, `{"v":[{"flag":false}]}`, `{"v":[{"off":true}]}`,
				`{"v":[{"mode":"strict"}]}`, `{"v":[{},{"text":""}]}`,
			} {
				d.expectAnswers(t, answerCase{"added " + full, none, full, full}, answerCase{"dropped " + full, full,
					none, none})
				d.expectPlans(t, planCase{"removed " + full, full, none, none, true})
				d.same(d.object(full), d.imported(d.object(full)), "imported")
			}
			d.expectAnswers(t, answerCase{"a computed part", `{"v":[{"mode":"?"}]}`, none, `{"v":[{}]}`})
			d.expectPlans(t, []planCase{
				{"added", none, `{"v":[{}]}`, quiet, false},
				{"added beside an unknown", none, `{"note":"?","v":[{}]}`, `{"note":"?","v":[{"mode":"?"}]}`, false},
				{"an unknown argument", none, `{"v":[{"text":"?"}]}`, `{"v":[{"text":"?","mode":"?"}]}`, true},
				{"one that is Computed too", none, `{"v":[{"mode":"?"}]}`, `{"v":[{"mode":"?"}]}`, true},
			}...)
		})
	}
	driveOne(t, objectList(attributes{"text": text()}, semequal.EmptyIsNull())).expectAnswers(t,
		answerCase{"an attribute's elements all count", `{"v":[]}`, `{"v":[{}]}`, `{"v":[{}]}`})
}
