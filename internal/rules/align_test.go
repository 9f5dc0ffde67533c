package rules_test

import (
	"testing"

	"github.com/hashicorp/terraform-plugin-framework/resource/schema"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema/planmodifier"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema/stringplanmodifier"
	"github.com/stretchr/testify/assert"

	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/equiv"
	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/semequal"
)

var keptID = schema.StringAttribute{
	Computed: true, PlanModifiers: []planmodifier.String{stringplanmodifier.UseStateForUnknown()},
}

func TestUseStateForUnknownGetsItsOwnElement(t *testing.T) {
	element := attributes{"name": text(), "id": keptID, "revision": id}
	settableID := keptID
	settableID.Optional = true
	const stored = `[{"name":"b","id":"2","revision":"1"},{"name":"a","id":"1","revision":"1"}]`
	for name, c := range map[string]struct {
		attribute           schema.Attribute
		prior, config, want string
	}{
		"another order": {
			objectList(element, semequal.Unordered("name")), stored, `[{"name":"a"},{"name":"b"}]`,
			`[{"name":"a","id":"1","revision":"1"},{"name":"b","id":"2","revision":"1"}]`,
		},
		"another order and an edit, without keys": {
			objectList(element, semequal.Unordered()), stored, `[{"name":"a"},{"name":"c"}]`,
			`[{"name":"a","id":"1","revision":"?"},{"name":"c","id":"2","revision":"?"}]`,
		},
		"another order and an unknown": {
			objectList(element, semequal.Unordered("name")), stored, `[{"name":"a"},{"name":"?"}]`,
			`[{"name":"a","id":"1","revision":"?"},{"name":"?","id":"2","revision":"?"}]`,
		},
		"another order inside an edited element": {
			objectList(attributes{"name": text(), "in": objectList(element, semequal.Unordered())}, semequal.Unordered()),
			`[{"name":"x","in":` + stored + `}]`, `[{"name":"y","in":[{"name":"a"},{"name":"b"}]}]`,
			`[{"name":"y","in":[{"name":"a","id":"1","revision":"?"},{"name":"b","id":"2","revision":"?"}]}]`,
		},
		"an edit beside an element that has moved, and configures its value": {
			objectList(attributes{"name": text(), "id": settableID}, semequal.Unordered()),
			`[{"name":"b","id":"2"},{"name":"a","id":"1"}]`, `[{"name":"a","id":"1"},{"name":"c"}]`,
			`[{"name":"a","id":"1"},{"name":"c","id":"2"}]`,
		},
		"a list whose order counts": {
			objectList(element, semequal.EmptyIsNull()), stored, `[{"name":"a"},{"name":"b"}]`,
			`[{"name":"a","id":"2","revision":"?"},{"name":"b","id":"1","revision":"?"}]`,
		},
		"another spelling of a key": {
			objectMap(element, semequal.KeysBy(equiv.Fold())), `{"X":{"name":"a","id":"1"}}`, `{"x":{"name":"a"}}`,
			`{"x":{"name":"a","id":"1"}}`,
		},
	} {
		t.Run(name, func(t *testing.T) {
			d := driveOne(t, c.attribute)
			planned, replace := d.plan(d.v(c.prior), d.v(c.config))
			d.same(d.v(c.want), planned, "the plan")
			assert.Empty(t, replace)
		})
	}
}

func TestUnknownKeysThatMaySwapKeepNoValueByIndex(t *testing.T) {
	d := driveOne(t, objectList(attributes{"name": text(), "id": keptID}, semequal.Unordered("name")))
	prior := d.v(`[{"name":"a","id":"1"},{"name":"b","id":"2"}]`)
	first, _ := d.plan(prior, d.v(`[{"name":"?"},{"name":"?"}]`))
	d.same(d.v(`[{"name":"?","id":"?"},{"name":"?","id":"?"}]`), first, "the first plan")
	second, _ := d.plan(prior, d.v(`[{"name":"b"},{"name":"a"}]`))
	d.same(d.v(`[{"name":"b","id":"2"},{"name":"a","id":"1"}]`), second, "the second plan")

	first, _ = d.plan(prior, d.v(`[{"name":"?"},{"name":"b"}]`))
	d.same(d.v(`[{"name":"?","id":"1"},{"name":"b","id":"2"}]`), first, "one unknown key can only be its neighbour's")
}
