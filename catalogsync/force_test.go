package catalogsync_test

import (
	"context"
	"testing"

	"github.com/hashicorp/terraform-plugin-framework/attr"
	"github.com/hashicorp/terraform-plugin-framework/diag"
	"github.com/hashicorp/terraform-plugin-framework/path"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema/planmodifier"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema/stringplanmodifier"
	"github.com/hashicorp/terraform-plugin-framework/schema/validator"
	"github.com/hashicorp/terraform-plugin-go/tfprotov6"
	"github.com/stretchr/testify/assert"

	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/catalogsync"
	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/computed"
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

func TestAForcedSyncLeavesASuppliedValueKnown(t *testing.T) {
	copied := computed.From(func(_ context.Context, sources []attr.Value) (attr.Value, diag.Diagnostics) {
		return sources[0], nil
	}, path.MatchRoot("item"))
	s := serve(map[string]attributes{
		"item": {"id": id(catalogsync.Publishes("item"))},
		"commit": {
			"item":  id(follows()),
			"id":    schema.StringAttribute{Computed: true, Validators: []validator.String{computed.Stable()}},
			"alias": schema.StringAttribute{Computed: true, Validators: []validator.String{copied}},
		},
	})
	state := wire(`{"item":"a","id":"1","alias":"a"}`)
	plan := must(s.PlanResourceChange(t.Context(), &tfprotov6.PlanResourceChangeRequest{
		TypeName: "commit", Config: wire(`{"item":"a"}`), PriorState: state, ProposedNewState: state, PriorPrivate: []byte(owed),
	}))
	assert.Empty(t, plan.Diagnostics)
	for name, value := range tfvalue.Entries(s.decode("commit", plan.PlannedState)) {
		assert.Equal(t, name != "id", value.IsKnown(), name)
	}
}
