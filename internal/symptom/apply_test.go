package symptom_test

import (
	"context"
	"testing"
	"testing/synctest"
	"time"

	"github.com/hashicorp/terraform-plugin-framework/resource"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema"
	"github.com/stretchr/testify/assert"

	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/computed"
	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/fastset"
)

const readAfterWrite = "computed.ReadAfterWrite(time.Minute)"

func TestValueLeftUnknown(t *testing.T) {
	file := asAuthor(t)
	created := drive(t, schemaOf(setOf(member)))
	created.apply("null", `"v":[{"name":"hunter"}]`)
	assert.Equal(t, only("Value Left Unknown: "+readAfterWrite), created.summaries)
	assert.Contains(t, created.text, "Create has left `id`, `v[*].uid` unknown.")
	assert.Contains(t, file(), `providerserver.Declare("`+created.name+`", "", `+readAfterWrite+"), // ")

	updated := drive(t, schemaOf(optional))
	updated.apply(`"id":"hunter","v":"a"`, `"v":"b"`)
	assert.Equal(t, only("Unknown Value of id: computed.Stable()"), updated.summaries, "Read could not find the object without its id")
	assert.NotContains(t, created.text+updated.text+file(), "hunter")
}

func TestNoStateAfterAWrite(t *testing.T) {
	for method, prior := range map[string]string{"Create": "null", "Update": `"id":"1"`} {
		d := drive(t, schemaOf(optional))
		d.write = func(ctx context.Context, _ resource.CreateRequest, resp *resource.CreateResponse) {
			resp.State.RemoveResource(ctx)
		}
		d.apply(prior, `"v":"a"`)
		assert.Equal(t, only("No State After "+method+": "+readAfterWrite), d.summaries)
		assert.Contains(t, d.text, "If it ends with a read, remove that")
	}
}

func TestModelThatCannotHoldAnUnknown(t *testing.T) {
	create := func(declared ...resource.ConfigValidator) *driver {
		d := drive(t, schemaOf(optional))
		d.validators = declared
		d.write = func(ctx context.Context, req resource.CreateRequest, resp *resource.CreateResponse) {
			var model struct {
				ID *string `tfsdk:"id"`
				V  *string `tfsdk:"v"`
				W  *string `tfsdk:"w"`
			}
			resp.Diagnostics.Append(req.Plan.Get(ctx, &model)...)
			resp.Diagnostics.Append(resp.State.Set(ctx, model)...)
		}
		d.apply("null", `"v":"a"`)
		return d
	}
	assert.Equal(t, only("Model Cannot Hold an Unknown Value: computed.UnknownAsNull()"), create().summaries)
	assert.Empty(t, create(computed.UnknownAsNull()).text)
}

func TestErrorOfTheResourceIsNotExplained(t *testing.T) {
	d := drive(t, schemaOf(optional))
	d.write = func(_ context.Context, req resource.CreateRequest, resp *resource.CreateResponse) {
		resp.State.Raw = req.Plan.Raw
		resp.Diagnostics.AddError("Quota Exceeded", "")
	}
	d.apply("null", `"v":"a"`)
	assert.Empty(t, d.summaries)
}

func TestReadAfterWriteThatTimesOut(t *testing.T) {
	rules := schema.ListNestedAttribute{Optional: true, NestedObject: schema.NestedAttributeObject{Attributes: attributes{"networks": texts}}}
	const sorted, written = `"v":[{"networks":["10.1.10.0/24","10.1.2.0/24"]}]`, `"v":[{"networks":["10.1.2.0/24","10.1.10.0/24"]}]`
	for why, c := range map[string]struct{ prior, config, answer, differs, want string }{
		"the API sorts a list": {"null", written, sorted, "v[*].networks", "Unconfirmed Value of v[*].networks: semequal.Unordered()"},
		"the edit is not sent": {`"id":"1","w":"a"`, `"w":"b"`, `"w":"a"`, "w", "Unconfirmed Value of w: Update Does Not Change It"},
	} {
		t.Run(why, func(t *testing.T) {
			synctest.Test(t, func(t *testing.T) {
				d := drive(t, schemaOf(rules))
				d.validators, d.answer = []resource.ConfigValidator{computed.ReadAfterWrite(time.Minute)}, d.object(`"id":"1",`+c.answer)
				d.apply(c.prior, c.config)
				assert.Contains(t, d.text, "still differed from the plan in: "+c.differs+".\n")
				assert.Equal(t, only(c.want), d.summaries)
				assert.NotContains(t, d.text, "10.1")
			})
		})
	}
}

func TestNewElementThatTakesADefault(t *testing.T) {
	create := func(set schema.SetNestedBlock) *driver {
		d := drive(t, schemaOf(set))
		d.write = func(_ context.Context, _ resource.CreateRequest, resp *resource.CreateResponse) {
			resp.State.Raw = d.object(`"id":"1","v":[{"via":"tcp","uid":"1"}]`)
		}
		d.apply("null", `"v":[{}]`)
		return d
	}
	assert.Equal(t, only("Unexpected Value of v: fastset.Linear()"), create(setOf(defaulting)).summaries)
	assert.Empty(t, create(setOf(defaulting, fastset.Linear())).text)
}
