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

// Users' state holds this key and format, so neither may change.
const importedKey, goldenImported = "semequal.imported.v1", `["key","users[*].key"]`

func TestGoldenMarkOfAnImport(t *testing.T) {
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

	d := open(".import_before_read", "true")
	d.read(d.object(`{}`), d.object(found))
	assert.Equal(t, goldenImported, string(d.private.Get(importedKey)), "what an import writes")

	for stored, replaces := range map[string]bool{goldenImported: false, `["key"]`: true, `{"key":1}`: true} {
		d := open(importedKey, stored)
		d.read(d.object(found), d.object(found))
		_, paths := d.plan(d.object(found), d.object(given))
		assert.Equal(t, replaces, len(paths) > 0, stored)
		assert.NotContains(t, d.messages(), "ERROR")
	}

	d = open(importedKey, goldenImported)
	partly := d.object(`{"key":"k","returned":"r","users":[{"name":"a"}]}`)
	d.apply(d.object(found), partly, d.object(found))
	assert.Equal(t, `["users[*].key"]`, string(d.private.Get(importedKey)), "an update keeps what is still not given")
	d.apply(d.none(), partly, d.object(found))
	assert.Nil(t, d.private.Get(importedKey), "a create drops it")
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
