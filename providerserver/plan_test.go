package providerserver

import (
	"context"
	"fmt"
	"slices"
	"strconv"
	"testing"

	"github.com/hashicorp/terraform-plugin-framework/path"
	"github.com/hashicorp/terraform-plugin-framework/provider"
	framework "github.com/hashicorp/terraform-plugin-framework/providerserver"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema/booldefault"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema/planmodifier"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema/stringdefault"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema/stringplanmodifier"
	"github.com/hashicorp/terraform-plugin-framework/schema/validator"
	"github.com/hashicorp/terraform-plugin-go/tfprotov6"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/catalogsync"
	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/equiv"
	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/internal/hook"
	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/semequal"
)

// counting stands in front of the framework, and keeps the plan requests that reach it.
type counting struct {
	tfprotov6.ProviderServer
	asked []string
}

func (c *counting) PlanResourceChange(
	ctx context.Context, req *tfprotov6.PlanResourceChangeRequest,
) (*tfprotov6.PlanResourceChangeResponse, error) {
	c.asked = append(c.asked, fmt.Sprint(req.Config, req.PriorState, req.ProposedNewState))
	return c.ProviderServer.PlanResourceChange(ctx, req)
}

func planCounted(t *testing.T, p provider.Provider, req *tfprotov6.PlanResourceChangeRequest) (*tfprotov6.PlanResourceChangeResponse, []string) {
	stock := &counting{ProviderServer: framework.NewProtocol6(p)()}
	resp, err := newServer6(stock, newEngine(p)).PlanResourceChange(t.Context(), req)
	require.NoError(t, err)
	return resp, stock.asked
}

// asking returns a feature that proposes next() in every round.
func asking(next func() string) validator.String {
	plugin := &testPlugin{hooks: hook.Hooks{Plan: func(_ context.Context, call *hook.Call) (steps hook.PlanSteps) {
		for round := range steps.Rounds {
			steps.Rounds[round].Ask = func() bool {
				call.Planned.Set(object(next()))
				return true
			}
		}
		return steps
	}}}
	return plugin.declare(0)
}

func TestEachRoundTakesOnePlanForAllFeatures(t *testing.T) {
	n := 0
	fresh := func() string { n++; return strconv.Itoa(n) }
	p := &testProvider{resources: []*testResource{{name: "a", validators: []validator.String{asking(fresh), asking(fresh), asking(fresh)}}}}
	resp, asked := planCounted(t, p, &tfprotov6.PlanResourceChangeRequest{
		TypeName: "x_a", Config: wire(t, "a"), PriorState: wire(t, "a"), ProposedNewState: wire(t, "a"),
	})
	assert.Len(t, asked, 4)
	assert.Equal(t, wire(t, "9"), resp.PlannedState)
}

func TestFrameworkIsNeverAskedTheSameTwice(t *testing.T) {
	n := 0
	backAndForth := func() string { n++; return []string{"a", "b"}[n%2] }
	p := &testProvider{resources: []*testResource{{name: "a", validators: []validator.String{asking(backAndForth)}}}}
	resp, asked := planCounted(t, p, &tfprotov6.PlanResourceChangeRequest{
		TypeName: "x_a", Config: wire(t, "a"), PriorState: wire(t, "a"), ProposedNewState: wire(t, "a"),
	})
	assert.Len(t, asked, 2)
	assert.Equal(t, wire(t, "b"), resp.PlannedState)
}

// There are two defaults to take back, and a sync. That "" stands for null costs no plan.
func TestRulesAndCatalogSyncTogetherTakeThreePlans(t *testing.T) {
	follower := &testResource{name: "a", more: map[string]schema.Attribute{
		"id": schema.StringAttribute{Required: true, Validators: []validator.String{
			catalogsync.Publishes("item"), catalogsync.Follows("item", catalogsync.StaleWhen(path.Root("stale"))),
		}},
		"stale": schema.BoolAttribute{Computed: true, Default: booldefault.StaticBool(false)},
		"mode": schema.StringAttribute{
			Optional: true, Computed: true, Default: stringdefault.StaticString("auto"),
			Validators: []validator.String{semequal.By(equiv.Fold())},
		},
		"zone": schema.StringAttribute{
			Optional: true, Validators: []validator.String{semequal.EmptyIsNull()},
			PlanModifiers: []planmodifier.String{stringplanmodifier.RequiresReplace()},
		},
	}}
	json := func(text string) *tfprotov6.DynamicValue { return &tfprotov6.DynamicValue{JSON: []byte(text)} }
	resp, asked := planCounted(t, &testProvider{resources: []*testResource{follower}}, &tfprotov6.PlanResourceChangeRequest{
		TypeName: "x_a", Config: json(`{"id":"1","zone":""}`), PriorState: json(`{"id":"1","stale":true,"mode":"AUTO"}`),
		ProposedNewState: json(`{"id":"1","stale":true,"mode":"AUTO","zone":""}`),
	})
	assert.Empty(t, messages(resp.Diagnostics))
	assert.Empty(t, resp.RequiresReplace)
	assert.Len(t, asked, 3)
	assert.Len(t, slices.Compact(slices.Sorted(slices.Values(asked))), 3)
}
