package rules_test

import (
	"cmp"
	"context"
	"strings"
	"testing"

	"github.com/hashicorp/terraform-plugin-framework/diag"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema/listplanmodifier"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema/planmodifier"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema/stringplanmodifier"
	"github.com/hashicorp/terraform-plugin-framework/schema/validator"
	"github.com/hashicorp/terraform-plugin-framework/types"
	"github.com/stretchr/testify/assert"

	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/equiv"
	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/semequal"
)

func TestPlan(t *testing.T) {
	anyOrder := []semequal.Rule{semequal.Unordered("name")}
	rule := attributes{"name": text(fold), "value": text(fold), "id": id}
	extends := semequal.EqualWhen(func(_ context.Context, prior, proposed types.String) (bool, diag.Diagnostics) {
		return strings.HasPrefix(proposed.ValueString(), prior.ValueString()), nil
	})
	keysBy := semequal.KeysBy(equiv.Fold())
	const asConfigured, asBefore = "", "prior"
	for name, c := range map[string]struct {
		attribute           schema.Attribute
		prior, config, want string
	}{
		"a respelling":          {text(fold), `"a"`, `"A"`, asBefore},
		"a shorter prefix":      {text(prefix), `"1.2.3"`, `"1.2"`, asConfigured},
		"a longer prefix":       {text(prefix), `"1.2"`, `"1.2.3"`, asConfigured},
		"a one-way func":        {text(extends), `"ab"`, `"a"`, asConfigured},
		"the same, reversed":    {text(extends), `"a"`, `"ab"`, asConfigured},
		"a symmetric func":      {listOf(types.StringType, semequal.EqualWhen(samePorts)), `["1-2"]`, `["2","1"]`, asConfigured},
		"a removed entry":       {mapOf(types.StringType, semequal.ServerAddsKeys()), `{"a":"1","b":"2"}`, `{"a":"1"}`, asConfigured},
		"a custom type":         {listOf(foldType, semequal.Unordered()), `["a"]`, `["A"]`, asConfigured},
		"empty for null":        {text(semequal.EmptyIsNull()), `null`, `""`, asConfigured},
		"null for empty":        {text(semequal.EmptyIsNull()), `""`, `null`, asConfigured},
		"all or nothing":        {listOf(types.StringType, fold), `["a","b"]`, `["A","c"]`, asConfigured},
		"an unknown element":    {listOf(types.StringType, fold), `["a","b"]`, `["a","?"]`, asConfigured},
		"a new order":           {listOf(types.StringType, semequal.Unordered()), `["a","b"]`, `["b","a"]`, asConfigured},
		"a respelled key":       {mapOf(types.StringType, keysBy), `{"a":"1"}`, `{"A":"1"}`, asConfigured},
		"a sensitive map's key": {schema.MapAttribute{Optional: true, Sensitive: true, ElementType: types.StringType, Validators: []validator.Map{keysBy}}, `{"a":"1"}`, `{"A":"1"}`, asConfigured},
		"nested, beside an edit": {
			object(rule), `{"name":"a","value":"x","id":"1"}`, `{"name":"A","value":"y"}`, `{"name":"a","value":"y","id":"?"}`,
		},
		"a set with ids": {
			objectSet(rule), `[{"name":"a","id":"1"},{"name":"b","id":"2"}]`, `[{"name":"B"},{"name":"A"}]`,
			`[{"name":"B","id":"2"},{"name":"A","id":"1"}]`,
		},
		"two elements that mean the same": {
			objectSet(rule), `[{"name":"a","id":"1"}]`, `[{"name":"A"},{"name":"a"}]`, `[{"name":"A","id":"?"},{"name":"a","id":"?"}]`,
		},
		"ids follow a new order": {
			objectList(rule, anyOrder...), `[{"name":"a","id":"1"},{"name":"b","id":"2"}]`, `[{"name":"B"},{"name":"A"}]`,
			`[{"name":"B","id":"2"},{"name":"A","id":"1"}]`,
		},
		"nulls that do not line up": {
			objectList(rule, anyOrder...), `[{"name":"a","value":"x","id":"1"},{"name":"b","id":"2"}]`, `[{"name":"b"},{"name":"a","value":"x"}]`,
			`[{"name":"b","id":"2"},{"name":"a","value":"x","id":"1"}]`,
		},
		"a stored spelling is found by index alone": {
			objectList(attributes{"name": text(), "value": text(fold)}, anyOrder...), `[{"name":"a","value":"x"}]`, `[{"name":"b","value":"X"},{"name":"a","value":"x"}]`,
			`[{"name":"b","value":"x"},{"name":"a","value":"x"}]`,
		},
	} {
		t.Run(name, func(t *testing.T) {
			d := driveOne(t, c.attribute)
			if c.want == asBefore {
				c.want = c.prior
			}
			planned, _ := d.plan(d.v(c.prior), d.v(c.config))
			d.same(d.v(cmp.Or(c.want, c.config)), planned, "planned")
			assert.Empty(t, d.diags)
		})
	}
}

func TestEditThatMeansNothingNeverReplaces(t *testing.T) {
	fixed := schema.StringAttribute{
		Optional: true, Validators: []validator.String{fold, semequal.EmptyIsNull()},
		PlanModifiers: []planmodifier.String{stringplanmodifier.RequiresReplace()},
	}
	fixedList := schema.ListAttribute{
		Optional: true, ElementType: types.StringType, Validators: []validator.List{semequal.Unordered()},
		PlanModifiers: []planmodifier.List{listplanmodifier.RequiresReplace()},
	}
	for name, c := range map[string]struct {
		attribute             schema.Attribute
		prior, cosmetic, edit string
	}{
		"a respelling":   {fixed, `"a"`, `"A"`, `"b"`},
		"empty for null": {fixed, `null`, `""`, `"?"`},
		"a new order":    {fixedList, `["a","b"]`, `["b","a"]`, `["b","?"]`},
		"a new order of objects": {
			objectList(attributes{"name": fixed, "id": id}, semequal.Unordered("name")),
			`[{"name":"a","id":"1"},{"name":"b","id":"2"}]`, `[{"name":"b"},{"name":"a"}]`, `[{"name":"b"},{"name":"c"}]`,
		},
	} {
		t.Run(name, func(t *testing.T) {
			d := driveOne(t, c.attribute)
			_, replace := d.plan(d.v(c.prior), d.v(c.cosmetic))
			assert.Empty(t, replace)
			_, replace = d.plan(d.v(c.prior), d.v(c.edit))
			assert.NotEmpty(t, replace)
		})
	}
}

func TestListInsideASetKeepsItsComputedValues(t *testing.T) {
	inner := objectList(attributes{"name": text(), "value": text(), "id": id}, semequal.Unordered("name"))
	d := driveOne(t, objectSet(attributes{"name": text(fold), "list": inner}))
	planned, _ := d.plan(
		d.v(`[{"name":"n","list":[{"name":"a","value":"x","id":"1"},{"name":"b","id":"2"}]}]`),
		d.v(`[{"name":"N","list":[{"name":"b"},{"name":"a","value":"x"}]}]`))
	d.same(d.v(`[{"name":"N","list":[{"name":"b","id":"2"},{"name":"a","value":"x","id":"1"}]}]`), planned, "planned")
}
