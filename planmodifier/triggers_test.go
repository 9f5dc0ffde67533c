package planmodifier_test

import (
	"crypto/pbkdf2"
	"crypto/sha256"
	"fmt"
	"testing"

	"github.com/hashicorp/terraform-plugin-framework/path"
	"github.com/hashicorp/terraform-plugin-framework/resource"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema"
	"github.com/hashicorp/terraform-plugin-framework/tfsdk"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/planmodifier"
)

func TestSecretInTheTriggerListGetsASlowHash(t *testing.T) {
	atRealCost(t)
	const prefix = "v2:pbkdf2-sha256-fixed:"
	quick := plainDigest("[s4:4711]")
	key, err := pbkdf2.Key(sha256.New, quick, []byte(prefix), 600_000, sha256.Size)
	require.NoError(t, err)
	slow := fmt.Sprintf("%s%x", prefix, key)

	list := planmodifier.Attributes(path.MatchRoot("after"))
	others := attributes{"after": planmodifier.TriggersAttribute(), "note": optional}
	holding := func(digest any, entries ...any) object { return object{"after": entries, "digest": digest} }
	plan := func(modifier planmodifier.String, prior object, entries ...any) string {
		c := change{holding(nil, entries...), holding(unknown, entries...), prior}
		planned, diags := planDigest(t, modifier, others, c)
		require.Empty(t, diags)
		return planned.ValueString()
	}
	for _, modifier := range []planmodifier.String{planmodifier.Digest(list), planmodifier.UpdateTriggeredBy(list)} {
		assert.Equal(t, slow, plan(modifier, nil, "4711"))
		assert.Equal(t, slow, plan(modifier, holding(slow, "4711"), "4711"))
		assert.Equal(t, quick, plan(modifier, holding(quick, "4711"), "4711"), "a stored digest does not move")
		assert.NotEqual(t, slow, plan(modifier, holding(slow, "4711"), "4712"))
		assert.Contains(t, plan(modifier, nil, goldenFile, "v1:sha256:4711"), prefix)
		assert.Contains(t, plan(modifier, nil, goldenFile, goldenPlain, slow, nil), "v1:sha256:", "digests are no secret")
	}

	s := schema.Schema{Attributes: attributes{"after": others["after"], "digest": computed(planmodifier.Digest(list))}}
	filled := state(t, s, holding(unknown, "4711"))
	require.Empty(t, planmodifier.FillDigests(t.Context(), tfsdk.Config(filled), &filled))
	assertHolds(t, filled, holding(slow, "4711"), "FillDigests")
	resp := resource.ReadResponse{State: state(t, s, holding(nil, "4711"))}
	planmodifier.RefreshDigests(t.Context(), resource.ReadRequest{State: resp.State}, &resp)
	assertHolds(t, resp.State, holding(slow, "4711"), "RefreshDigests")
}

func TestFuncThatMayReadASecretGetsASlowHash(t *testing.T) {
	for prefix, password := range map[string]schema.StringAttribute{
		"v1:sha256:": optional, "v2:pbkdf2-sha256-fixed:": {Optional: true, Sensitive: true},
	} {
		planned, diags := planDigest(t, planmodifier.UpdateTriggeredBy(constant(str("4711"))),
			attributes{"password": password}, change{config: object{"password": "4711"}})
		require.Empty(t, diags)
		assert.Contains(t, planned.ValueString(), prefix)
	}
}
