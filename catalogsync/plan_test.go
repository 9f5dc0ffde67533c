package catalogsync_test

import (
	"context"
	"testing"

	"github.com/hashicorp/terraform-plugin-framework/path"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema/booldefault"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema/planmodifier"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema/stringplanmodifier"
	"github.com/stretchr/testify/assert"

	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/catalogsync"
)

// counter counts the framework's plans, in each of which it runs once, as ModifyPlan does.
type counter struct {
	planmodifier.String
	plans int
}

func (c *counter) PlanModifyString(context.Context, planmodifier.StringRequest, *planmodifier.StringResponse) {
	c.plans++
}

// These are the numbers in the manual.
func TestHowOftenTheFrameworkPlans(t *testing.T) {
	count := &counter{String: stringplanmodifier.UseStateForUnknown()}
	s := serve(map[string]attributes{
		"item": {"id": id(catalogsync.Publishes("item")), "data": id()},
		"copy": {
			"item":  id(follows(catalogsync.StaleWhen(path.Root("stale")))),
			"stale": schema.BoolAttribute{Computed: true, Default: booldefault.StaticBool(false)},
			"note":  schema.StringAttribute{Optional: true, PlanModifiers: []planmodifier.String{count}},
		},
	})
	s.editItem("changing", `"data":"old"`, `"data":"new"`)
	const idle, stale = `{"item":"idle","stale":false}`, `{"item":"idle","stale":true}`
	for name, c := range map[string]struct {
		config, prior, proposed string
		plans                   int
	}{
		"a create":            {`{"item":"changing"}`, "null", `{"item":"changing"}`, 1},
		"no sync":             {`{"item":"idle"}`, idle, idle, 1},
		"an edit, not synced": {`{}`, idle, `{"stale":false}`, 1},
		"an edit":             {`{"item":"other"}`, idle, `{"item":"other","stale":false}`, 2},
		"a sync": {
			`{"item":"changing"}`, `{"item":"changing","stale":false}`, `{"item":"changing","stale":false}`, 2,
		},
		"a held flag":            {`{}`, `{"stale":true}`, `{"stale":true}`, 2},
		"a held flag and a sync": {`{"item":"idle"}`, stale, stale, 3},
	} {
		count.plans = 0
		s.plan("copy", c.config, c.prior, c.proposed)
		assert.Equal(t, c.plans, count.plans, name)
	}
}
