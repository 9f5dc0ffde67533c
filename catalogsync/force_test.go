package catalogsync_test

import (
	"testing"

	"github.com/hashicorp/terraform-plugin-framework/resource/schema"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema/planmodifier"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema/stringplanmodifier"
	"github.com/hashicorp/terraform-plugin-go/tfprotov6"
	"github.com/stretchr/testify/assert"

	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/catalogsync"
	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/internal/tfvalue"
)

func TestAForcedSyncShowsOneUnknownAndStoresNoMark(t *testing.T) {
	kept := schema.StringAttribute{
		Computed: true, PlanModifiers: []planmodifier.String{stringplanmodifier.UseStateForUnknown()},
	}
	s := serve(map[string]attributes{
		"item":   {"id": id(catalogsync.Publishes("item"))},
		"commit": {"item": id(follows()), "id": kept, "owner": kept, "zone": kept},
	})
	config, state := wire(`{"item":"a"}`), wire(`{"item":"a","id":"1","owner":"2","zone":"3"}`)
	plan := must(s.PlanResourceChange(t.Context(), &tfprotov6.PlanResourceChangeRequest{
		TypeName: "commit", Config: config, PriorState: state, ProposedNewState: state, PriorPrivate: []byte(owed),
	}))
	assert.Empty(t, plan.Diagnostics)
	for name, value := range tfvalue.Entries(s.decode("commit", plan.PlannedState)) {
		assert.Equal(t, name != "owner", value.IsKnown(), name)
	}

	failed := must(s.ApplyResourceChange(t.Context(), &tfprotov6.ApplyResourceChangeRequest{
		TypeName: "commit", Config: config, PriorState: state, PlannedState: plan.PlannedState,
		PlannedPrivate: plan.PlannedPrivate,
	}))
	assert.JSONEq(t, owed, string(failed.Private))
}
