package planmodifier_test

import (
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/hashicorp/terraform-plugin-framework/path"
	"github.com/hashicorp/terraform-plugin-framework/resource"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema"
	"github.com/hashicorp/terraform-plugin-framework/tfsdk"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/planmodifier"
)

func assertHolds(t *testing.T, got tfsdk.State, want object, why string) {
	t.Helper()
	wanted := state(t, got.Schema.(schema.Schema), want).Raw
	assert.Empty(t, cmp.Diff(wanted, got.Raw), why)
}

func TestFillDigestsDrawsANewSalt(t *testing.T) {
	s := schema.Schema{Attributes: attributes{
		"data":  schema.StringAttribute{Optional: true, WriteOnly: true},
		"inner": computed(planmodifier.UpdateTriggeredBy(data)),
		"a":     computed(planmodifier.Digest(planmodifier.Attributes(path.MatchRoot("inner")))),
	}}
	fill := func() (inner string) {
		plan := tfsdk.Plan(state(t, s, object{"inner": unknown, "a": unknown}))
		require.Empty(t, planmodifier.FillDigests(t.Context(), tfsdk.Config(state(t, s, object{"data": "hunter2"})), &plan))
		require.Empty(t, plan.GetAttribute(t.Context(), path.Root("inner"), &inner))
		assertHolds(t, tfsdk.State(plan), object{"inner": inner, "a": digestOfText(t, inner)}, "a digest of the digest, and no password")
		return inner
	}
	assert.NotEqual(t, fill(), fill())
}

func TestFillDigestsWaitsForComputedSources(t *testing.T) {
	s := schema.Schema{Attributes: attributes{"data": computed(), "digest": computed(planmodifier.Digest(data))}}
	for _, tt := range []struct{ data, digest, want string }{
		{unknown, unknown, unknown},
		{"hello", unknown, goldenPlain},
		{"hello", "as planned", "as planned"},
	} {
		got := state(t, s, object{"data": tt.data, "digest": tt.digest})
		require.Empty(t, planmodifier.FillDigests(t.Context(), tfsdk.Config(state(t, s, object{})), &got))
		assertHolds(t, got, object{"data": tt.data, "digest": tt.want}, tt.want)
	}
}

func BenchmarkSaltedDigest(b *testing.B) {
	atRealCost(b)
	s := schema.Schema{Attributes: attributes{"data": optional, "digest": computed(planmodifier.Digest(data.Secret()))}}
	for b.Loop() {
		plan := state(b, s, object{"data": "hunter2", "digest": unknown})
		require.Empty(b, planmodifier.FillDigests(b.Context(), tfsdk.Config(plan), &plan))
	}
}

var followerSchema = schema.Schema{Attributes: attributes{
	"data":    optional,
	"digest":  computed(planmodifier.Digest(data)),
	"trigger": computed(planmodifier.UpdateTriggeredBy(data)),
	"nested":  schema.SingleNestedAttribute{Optional: true, Attributes: attributes{"after": planmodifier.TriggersAttribute()}},
}}

func TestRefreshDigests(t *testing.T) {
	for why, tt := range map[string]struct{ prior, read, want object }{
		"import":        {object{}, object{"data": "hello"}, object{"data": "hello", "digest": goldenPlain}},
		"upgrade":       {object{"data": "hello"}, object{"data": "hello"}, object{"data": "hello", "digest": goldenPlain}},
		"drift":         {object{"data": "old", "digest": "v1:x"}, object{"data": "hello", "digest": "v1:x"}, object{"data": "hello", "digest": goldenPlain}},
		"later version": {object{"data": "hello", "digest": "v2:x"}, object{"data": "hello"}, object{"data": "hello", "digest": "v2:x"}},
		"gone":          {object{"data": "hello"}, nil, nil},
	} {
		resp := resource.ReadResponse{State: state(t, followerSchema, tt.read)}
		planmodifier.RefreshDigests(t.Context(), resource.ReadRequest{State: state(t, followerSchema, tt.prior)}, &resp)
		assert.Empty(t, resp.Diagnostics)
		assertHolds(t, resp.State, tt.want, why)
	}
}

func TestKeepTriggersOnError(t *testing.T) {
	of := func(data, digest, triggers string) object {
		return object{"data": data, "digest": digestOfText(t, digest), "trigger": triggers, "nested": object{"after": []string{triggers}}}
	}
	for why, tt := range map[string]struct {
		failed      bool
		saved, want object
	}{
		"success":              {false, of("new", "new", "new"), of("new", "new", "new")},
		"the data was sent":    {true, of("new", "new", "new"), of("new", "new", "old")},
		"the data was refused": {true, of("old", "new", "new"), of("old", "old", "old")},
	} {
		resp := resource.UpdateResponse{State: state(t, followerSchema, tt.saved)}
		if tt.failed {
			resp.Diagnostics.AddError("Failed", "")
		}
		planmodifier.KeepTriggersOnError(t.Context(), resource.UpdateRequest{
			Config: tfsdk.Config(state(t, followerSchema, object{"data": "new"})),
			State:  state(t, followerSchema, of("old", "old", "old")),
		}, &resp)
		assertHolds(t, resp.State, tt.want, why)
	}
}

func TestRefreshDigestsFollowsAChain(t *testing.T) {
	s := schema.Schema{Attributes: attributes{
		"data": optional, "inner": computed(planmodifier.Digest(data)),
		"a": computed(planmodifier.Digest(planmodifier.Attributes(path.MatchRoot("inner")))),
	}}
	of := func(data, digested string) object {
		inner := digestOfText(t, digested)
		return object{"data": data, "inner": inner, "a": digestOfText(t, inner)}
	}
	resp := resource.ReadResponse{State: state(t, s, of("new", "old"))}
	planmodifier.RefreshDigests(t.Context(), resource.ReadRequest{State: state(t, s, of("old", "old"))}, &resp)
	assertHolds(t, resp.State, of("new", "new"), "a digest of a digest moves in the same Read")
}
