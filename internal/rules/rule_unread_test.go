package rules_test

import (
	"strings"
	"testing"

	"github.com/hashicorp/terraform-plugin-framework/resource/schema"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema/boolplanmodifier"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema/planmodifier"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema/stringplanmodifier"
	"github.com/hashicorp/terraform-plugin-framework/schema/validator"
	"github.com/stretchr/testify/assert"

	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/internal/hook"
	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/semequal"
)

// Users' state may hold this key.
const importedKey, goldenImported = "semequal.imported.v1", `["key","users[*].key"]`

func TestValueThatStateLacksReplacesOnlyAfterAWriteWithoutIt(t *testing.T) {
	key := schema.StringAttribute{
		Optional: true, Validators: []validator.String{semequal.NotReturned()},
		PlanModifiers: []planmodifier.String{stringplanmodifier.RequiresReplace()},
	}
	open := func(name, value string) *driver {
		d := drive(t, schema.Schema{Attributes: attributes{
			"key": key, "returned": key, "users": objectList(attributes{"name": text(), "key": key}),
		}})
		d.private = hook.Private{}
		d.private.Set(name, []byte(value))
		return d
	}
	const found = `{"returned":"r","users":[{"name":"a"}]}`
	const given = `{"key":"k","returned":"r","users":[{"name":"a","key":"k"}]}`

	for name, d := range map[string]*driver{
		"an import": open(".import_before_read", "true"), "an earlier import": open(importedKey, goldenImported),
		"state that is older than the rule": open("other", "true"),
	} {
		state := d.read(d.object(found), d.object(found))
		_, paths := d.plan(state, d.object(given))
		assert.Empty(t, paths, name)
		assert.Contains(t, d.messages(), "Value Could Not Be Imported", name)

		d.apply(state, state, state)
		assert.Nil(t, d.private.Get(importedKey), name)
		_, paths = d.plan(state, d.object(given))
		assert.NotEmpty(t, paths, "%s, and then a write without the values", name)
	}
}

func TestAZeroValueThatSDKv2LeftReplacesNothing(t *testing.T) {
	unread := semequal.NotReturned()
	open := func() *driver {
		return driveWith(t, attributes{"key": replacingText(unread), "wipe": schema.BoolAttribute{
			Optional: true, Validators: []validator.Bool{unread},
			PlanModifiers: []planmodifier.Bool{boolplanmodifier.RequiresReplace()},
		}})
	}
	for stored, isZero := range map[string]bool{
		`{"key":""}`: true, `{"wipe":false}`: true, `{"key":"k"}`: false, `{"wipe":true}`: false,
	} {
		d := open()
		state, unset := d.object(stored), d.object(`{}`)
		_, paths := d.plan(d.read(state, unset), unset)
		assert.Equal(t, isZero, len(paths) == 0, stored)
		assert.Equal(t, isZero, strings.Contains(d.messages(), "Update Planned Instead of a Replacement"), stored)
		assert.NotContains(t, d.messages(), "Could Not Be Imported")

		d = open()
		_, paths = d.plan(d.read(d.apply(d.none(), state, unset), unset), unset)
		assert.NotEmpty(t, paths, "the user removes %s", stored)
	}
}

func TestStrangerHidesNoEditOfAValueThatWasLeftOut(t *testing.T) {
	own := attributes{"users": objectSet(attributes{"name": text(), "key": replacingText(semequal.NotReturned())})}
	const one, two = `{"users":[{"name":"a"}]}`, `{"users":[{"name":"a"},{"name":"x"}]}`
	const given, bothGiven = `{"users":[{"name":"a","key":"k"}]}`, `{"users":[{"name":"a","key":"k"},{"name":"x","key":"l"}]}`

	h := begin(t, own).applies(one, one).refreshes(two)
	assert.Equal(t, "replace", h.plans(`{"users":[{"name":"a","key":"k"},{"name":"x"}]}`), "the user left it out")

	h = begin(t, own).applies(given, one).refreshes(two)
	assert.Equal(t, quiet, h.plans(bothGiven), "only the stranger lacks one, and the API may have it")
}
