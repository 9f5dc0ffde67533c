package catalogsync_test

import (
	"fmt"
	"sync"
	"testing"

	"github.com/hashicorp/terraform-plugin-framework/path"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema/planmodifier"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema/stringplanmodifier"
	"github.com/hashicorp/terraform-plugin-framework/schema/validator"
	"github.com/stretchr/testify/assert"

	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/catalogsync"
)

const advice = "Add this item to the depends_on of that copy."

func serveOrdered() server {
	publishes, revision := catalogsync.Publishes("item"), schema.Int64Attribute{Computed: true}
	return serve(map[string]attributes{
		"item": {"id": id(publishes), "data": id()},
		"pinned": {"id": schema.StringAttribute{
			Optional: true, Validators: []validator.String{publishes},
			PlanModifiers: []planmodifier.String{stringplanmodifier.RequiresReplace()},
		}},
		"copy": {
			"item": id(follows(catalogsync.When(path.Root("on")))), "on": schema.BoolAttribute{Optional: true},
			"revision": revision,
		},
		"relay": {"id": id(publishes, follows()), "data": id(), "revision": revision},
	})
}

func TestWhichOrdersWarn(t *testing.T) {
	const on, a, edited, b = `{"item":"a","on":true}`, `{"id":"a"}`, `{"id":"a","data":"new"}`, `{"id":"b"}`
	type step struct{ name, prior, planned string }
	idle := step{"copy", on, on}
	for name, c := range map[string]struct {
		first, second step
		warns         bool
	}{
		"an edit":                     {idle, step{"item", a, edited}, true},
		"no edit":                     {idle, step{"item", a, a}, false},
		"a create":                    {idle, step{"item", "null", a}, true},
		"a create of another id":      {idle, step{"item", "null", b}, false},
		"a delete":                    {idle, step{"item", a, "null"}, false},
		"leaving the id in place":     {idle, step{"item", a, b}, true},
		"leaving it by a replacement": {idle, step{"pinned", a, b}, false},
		"taking it by a replacement":  {idle, step{"pinned", b, a}, true},
		"a new follower":              {step{"copy", "null", on}, step{"item", a, edited}, true},
		"a deleted follower":          {step{"copy", on, "null"}, step{"item", a, edited}, false},
		"a follower switched off":     {step{"copy", on, `{"item":"a"}`}, step{"item", a, edited}, false},
		"a follower that moves away":  {step{"copy", on, `{"item":"b","on":true}`}, step{"item", a, edited}, false},
		"a resource planned twice":    {step{"relay", a, edited}, step{"relay", "null", edited}, false},
		"another after such a one":    {step{"relay", a, a}, step{"item", a, edited}, true},
	} {
		s := serveOrdered()
		plan := func(each step) string { return s.plan(each.name, each.planned, each.prior, each.planned) }
		assert.NotContains(t, plan(c.first), "depends_on", name)
		if got := plan(c.second); c.warns {
			assert.Contains(t, got, "depends_on", name)
		} else {
			assert.NotContains(t, got, "depends_on", name)
		}
		assert.NotContains(t, plan(c.second), "depends_on", "%s: an id warns once", name)
	}
}

// Whichever of the two wins a race, the change is not lost in silence.
func TestAFollowerSyncsOrItsPublisherWarns(t *testing.T) {
	s := serveOrdered()
	for i := range 100 {
		var group sync.WaitGroup
		var follower, publisher string
		group.Go(func() { follower = s.planAsIs("copy", fmt.Sprintf(`{"item":"%d","on":true}`, i)) })
		group.Go(func() { publisher = s.editItem(fmt.Sprint(i), `"data":"old"`, `"data":"new"`) })
		if group.Wait(); follower != "update" {
			assert.Contains(t, publisher, advice)
		}
	}
}
