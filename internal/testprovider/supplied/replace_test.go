package supplied

import (
	"context"
	"fmt"
	"testing"

	"github.com/hashicorp/terraform-plugin-framework/path"
	"github.com/hashicorp/terraform-plugin-framework/resource"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema"
	"github.com/stretchr/testify/assert"

	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/internal/testprovider/fakeapi"
	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/internal/testprovider/harness"
	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/internal/testprovider/provider"
	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/planmodifier"
)

type image struct{ provider.Document }

func (image) ModifyPlan(ctx context.Context, req resource.ModifyPlanRequest, resp *resource.ModifyPlanResponse) {
	planmodifier.MarkComputedUnknown(ctx, req, resp)
}

func newImage(kind string, modifiers ...planmodifier.String) image {
	return image{document(kind, map[string]schema.Attribute{
		"source": schema.StringAttribute{Optional: true},
		"digest": schema.StringAttribute{Computed: true, PlanModifiers: modifiers},
	})}
}

// key is made from a write-only seed.
type key struct{ image }

func newKey() key {
	k := key{newImage("key", planmodifier.ReplaceTriggeredBy(planmodifier.Attributes(path.MatchRoot("seed"))))}
	k.Definition.Attributes["seed"] = schema.StringAttribute{Optional: true, WriteOnly: true}
	return k
}

func (k key) Create(ctx context.Context, req resource.CreateRequest, resp *resource.CreateResponse) {
	resp.Diagnostics.Append(planmodifier.FillDigests(ctx, req.Config, &req.Plan)...)
	k.image.Create(ctx, req, resp)
}

// triggers is on the framework's own server. fake_plain_image is the control.
var triggers = harness.Stock("replacing", provider.Fake{Managed: []resource.Resource{
	newImage("image", planmodifier.ReplaceTriggeredBy(planmodifier.File(path.MatchRoot("source")))),
	newImage("plain_image"), newKey(),
}}.New)

func TestReplaceTriggeredBy(t *testing.T) {
	t.Parallel()
	images := func(sources map[string]string) (hcl string) {
		for id, source := range sources {
			hcl += fmt.Sprintf("resource \"fake_image\" %[1]q {\n  id = %[1]q\n  source = %s\n}\n", id, source)
		}
		return hcl + "resource \"fake_plain_image\" \"control\" {\n  id = \"control\"\n  source = \"edited\"\n}\n"
	}
	w := harness.New(t, triggers, fakeapi.New())
	for _, name := range []string{"edited", "same", "copy"} {
		w.WriteFile(name, "one")
	}
	w.Converge(images(map[string]string{
		"edited": `"edited"`, "same": `"same"`, "renamed": `"same"`, "added": "null", "removed": `"same"`, "older": `"same"`,
	}))

	w.WriteFile("edited", "two")
	w.API.Drift("image", "older", func(d fakeapi.Document) { delete(d, "digest") })
	w.API.Drift("image", "imported", func(fakeapi.Document) {})
	hcl := images(map[string]string{
		"edited": `"edited"`, "same": `"same"`, "renamed": `"copy"`, "added": `"same"`, "removed": "null", "older": `"same"`,
		"imported": `"edited"`,
	})
	w.Write(hcl)
	w.Import("fake_image.imported", "imported")
	assert.Equal(t, actions{
		"fake_image.edited": "replace", "fake_image.added": "replace", "fake_image.removed": "replace",
		"fake_image.renamed": "update", "fake_image.older": "update", "fake_image.imported": "update",
	}, w.Converge(hcl).Actions)
}

func TestReplaceTriggeredByAWriteOnlyValue(t *testing.T) {
	t.Parallel()
	harness.Needs(t, harness.WriteOnly)
	keys := func(seeds map[string]string) (hcl string) {
		for id, seed := range seeds {
			hcl += fmt.Sprintf("resource \"fake_key\" %[1]q {\n  id = %[1]q\n  seed = %s\n}\n", id, seed)
		}
		return hcl
	}
	w := harness.New(t, triggers, fakeapi.New())
	w.Converge(keys(map[string]string{"rotated": `"one"`, "added": "null", "withheld": `"one"`}))
	applied := w.Converge(keys(map[string]string{"rotated": `"two"`, "added": `"one"`, "withheld": "null"}))
	assert.Equal(t, actions{"fake_key.rotated": "replace", "fake_key.added": "replace"}, applied.Actions)
}
