package symptom_test

import (
	"cmp"
	"context"
	"strings"
	"testing"

	"github.com/hashicorp/terraform-plugin-framework/path"
	"github.com/hashicorp/terraform-plugin-framework/resource"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema"
	"github.com/hashicorp/terraform-plugin-framework/schema/validator"
	"github.com/stretchr/testify/assert"

	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/computed"
	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/internal/symptom"
)

// updating edits w in a resource whose other attribute has one value before, and one after.
func updating(d *driver, name, before, after string) {
	d.write = func(_ context.Context, _ resource.CreateRequest, resp *resource.CreateResponse) {
		resp.State.Raw = d.object(`"w":"two","` + name + `":` + after)
	}
	d.apply(`"w":"one","`+name+`":`+before, `"w":"two"`)
}

func TestSecretIsNotSaidToHoldAnotherValue(t *testing.T) {
	file := asAuthor(t)
	d := drive(t, schema.Schema{Attributes: attributes{"w": optional, "user": optional, "dsn": issued}})
	d.write = func(_ context.Context, _ resource.CreateRequest, resp *resource.CreateResponse) {
		resp.State.Raw = d.object(`"w":"two","user":"admin","dsn":"admin:hunter"`)
	}
	d.apply(`"w":"one","user":"admin","dsn":"admin:hunter"`, `"w":"two","user":"admin"`)
	assert.Contains(t, file(), "computed.Stable()")
	assert.NotContains(t, file(), "user")
}

func TestComputedValueThatComesBackUnchanged(t *testing.T) {
	const stamp = `"2030-01-01T00:00:00Z"`
	outputs := func(parts attributes) schema.Attribute {
		return schema.ListNestedAttribute{Computed: true, NestedObject: schema.NestedAttributeObject{Attributes: parts}}
	}
	declared := schema.StringAttribute{Computed: true, Validators: []validator.String{computed.ChangesWith(path.MatchRoot("w"))}}
	for why, c := range map[string]struct {
		name          string
		v             schema.Attribute
		before, after string
		stable        bool
	}{
		"an id":                      {name: "id", before: `"hunter"`, stable: true},
		"an id of ten digits":        {name: "id", before: `"1893456000"`, stable: true},
		"the time of creation":       {name: "created_at", before: stamp, stable: true},
		"a list of endpoints":        {name: "v", v: outputs(attributes{"host": assigned}), before: `[{"host":"hunter"}]`, stable: true},
		"an id that changes":         {name: "id", before: `"hunter1"`, after: `"hunter2"`},
		"a time within one second":   {name: "v", before: stamp},
		"a stamp by its name":        {name: "etag", before: `"hunter"`},
		"a hash":                     {name: "content_sha256", before: `"hunter"`},
		"a list with a status in it": {name: "v", v: outputs(attributes{"status": assigned}), before: `[{"status":"up"}]`},
		"null":                       {name: "v", before: "null"},
		"empty":                      {name: "v", before: `""`},
		"made of what was edited":    {name: "v", before: `"things/one"`},
		"with a declaration":         {name: "v", v: declared, before: `"hunter"`},
		"with a plan modifier":       {name: "v", v: with(assigned, planningUnknown), before: `"hunter"`},
	} {
		t.Run(why, func(t *testing.T) {
			d := drive(t, schema.Schema{Attributes: attributes{"w": optional, c.name: cmp.Or(c.v, schema.Attribute(assigned))}})
			t.Setenv(symptom.Variable, "")
			updating(d, c.name, c.before, cmp.Or(c.after, c.before))
			assert.Empty(t, d.summaries, "by default")

			file := asAuthor(t)
			updating(d, c.name, c.before, cmp.Or(c.after, c.before))
			if !c.stable {
				assert.Empty(t, file())
				return
			}
			updating(d, c.name, c.before, c.before)
			assert.Regexp(t, `^providerserver.Declare\("\w+", "`+c.name+`", computed.Stable\(\)\), // UseStateForUnknown .*\n$`, file())
			assert.NotContains(t, d.text+file(), "hunter")
		})
	}
}

func TestValueThatAnotherUpdateHasChangedIsNotStable(t *testing.T) {
	file, d := asAuthor(t), drive(t, schema.Schema{Attributes: attributes{"w": optional, "v": assigned}})
	updating(d, "v", `"a"`, `"b"`)
	updating(d, "v", `"b"`, `"b"`)
	assert.Empty(t, file())
}

func TestStableInsideAList(t *testing.T) {
	list := schema.ListNestedBlock{NestedObject: schema.NestedBlockObject{Attributes: member}}
	const stored = `"id":"2","v":[{"name":"web","uid":"hosts/web"}]`
	file, d := asAuthor(t), answering(t, list, stored+`,"w":"b"`, "null")
	d.apply(strings.Replace(stored, "2", "1", 1), `"v":[{"name":"web"}],"w":"b"`)
	assert.Equal(t, only("Needless Unknown of v[*].uid: computed.Stable()"), d.summaries)
	assert.NotContains(t, file(), "UseStateForUnknown", "it would take the element at the same index")
	assert.Contains(t, file(), "It holds the value of `v[*].name`: if an update can change that, use computed.ChangesWith")
}

func TestEditThatMakesAnIDUnknown(t *testing.T) {
	asAuthor(t)
	plan := func(v any, state, answer, config string) []string {
		d := drive(t, schemaOf(v))
		d.plan(d.refresh(state, cmp.Or(answer, state)), config)
		return d.summaries
	}
	assert.Equal(t, only(steadyID), plan(assigned, `"id":"1","v":"a","w":"old"`, "", `"w":"new"`), "v has yet to show that it stays")
	assert.Empty(t, plan(optional, `"id":"things/old","w":"old"`, "", `"w":"new"`), "the id is made of what is edited")
	assert.Empty(t, plan(with(optional, replace), `"id":"1","v":"old"`, "", `"v":"new"`), "a replacement")
	assert.Empty(t, plan(optional, `"id":"1","w":"old"`, `"id":"1","w":"new"`, `"w":"old"`), "drift")
}
