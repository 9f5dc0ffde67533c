package siblings_test

import (
	"context"
	"strings"
	"testing"

	"github.com/hashicorp/terraform-plugin-framework/attr"
	"github.com/hashicorp/terraform-plugin-framework/resource"
	"github.com/hashicorp/terraform-plugin-framework/tfsdk"
	"github.com/hashicorp/terraform-plugin-framework/types"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/siblings"
)

func update(t *testing.T, r siblings.Resource[role], state, config, plan string) resource.UpdateResponse {
	req := resource.UpdateRequest{
		State:  values(t, state),
		Config: tfsdk.Config(values(t, config)),
		Plan:   tfsdk.Plan(values(t, plan)),
	}
	resp := resource.UpdateResponse{State: req.State}
	r.Update(t.Context(), req, &resp)
	return resp
}

func TestUpdateKeepsAnIDThatThePlanLacks(t *testing.T) {
	const config = `{"roles": {"a": {}, "b": {"parent": "a"}}}`
	for name, api := range map[string]roleAPI{
		"returned": func(_ context.Context, _ string, r role) (role, error) { return r, nil },
		"recorded": func(ctx context.Context, _ string, r role) (role, error) {
			siblings.Record(ctx, r)
			return r, errInjected
		},
	} {
		t.Run(name, func(t *testing.T) {
			resp := update(t, roles(api), `{"roles": {"a": {"id": "1"}, "b": {"id": "2"}}}`, config,
				`{"roles": {"a": {"id": "?"}, "b": {"id": "?", "parent": "a"}}}`)
			assertValues(t, `{"roles": {"a": {"id": "1"}, "b": {"id": "2", "parent": "a"}}}`, resp.State.Raw)
		})
	}
}

func TestFailureLeavesWrittenNodesInTheirPlannedSpelling(t *testing.T) {
	const (
		config = `{"roles": {"a": {"limits": {"max": "1K"}}, "b": {"limits": {"max": "1K"}}}}`
		plan   = `{"roles": {"a": {"id": "?", "limits": {"max": "1K", "used": "?"}},
			"b": {"id": "?", "limits": {"max": "1K", "used": "?"}}}}`
	)
	failOn := func(failed string) siblings.Resource[role] {
		return roles(func(ctx context.Context, key string, r role) (role, error) {
			r.ID = types.StringValue(key)
			r.Limits = types.ObjectValueMust(r.Limits.AttributeTypes(ctx),
				map[string]attr.Value{"max": types.StringValue("1000"), "used": types.StringValue("0")})
			siblings.Record(ctx, r)
			return r, failing(failed)(key)
		})
	}
	const answered = `"b": {"id": "b", "limits": {"max": "1000", "used": "0"}}}}`

	// b's write failed, so only the API can say what it holds.
	assertValues(t, `{"roles": {"a": {"id": "a", "limits": {"max": "1K", "used": "0"}}, `+answered,
		create(t, failOn("b"), config, plan).State.Raw)
	// With no failure, the framework and Terraform judge the answer.
	assertValues(t, `{"roles": {"a": {"id": "a", "limits": {"max": "1000", "used": "0"}}, `+answered,
		create(t, failOn("none"), config, plan).State.Raw)
}

func TestFailedCreateNamesUntaintOnlyIfItTaints(t *testing.T) {
	const config = `{"roles": {"a": {}, "b": {"parent": "a"}}}`
	for failed, taints := range map[string]bool{"a": false, "b": true} {
		resp := create(t, roles(func(_ context.Context, key string, r role) (role, error) {
			r.ID = types.StringValue(key)
			return r, failing(failed)(key)
		}), config, config)
		require.Len(t, resp.Diagnostics, 1)
		assert.Equal(t, taints, !resp.State.Raw.IsNull())
		assert.Equal(t, taints, strings.Contains(resp.Diagnostics[0].Detail(), "terraform untaint"))
	}
}
