package siblings_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/hashicorp/terraform-plugin-framework/resource"
	"github.com/hashicorp/terraform-plugin-framework/tfsdk"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/siblings"
)

func modifyPlan(t *testing.T, r siblings.Resource[role], state, config, plan string) resource.ModifyPlanResponse {
	req := resource.ModifyPlanRequest{
		State:  values(t, state),
		Config: tfsdk.Config(values(t, config)),
		Plan:   tfsdk.Plan(values(t, plan)),
	}
	resp := resource.ModifyPlanResponse{Plan: req.Plan}
	r.ModifyPlan(t.Context(), req, &resp)
	require.Empty(t, resp.Diagnostics.Errors())
	return resp
}

func TestOmittedNestedAttribute(t *testing.T) {
	resp := modifyPlan(t, roles(nil),
		`{"roles": {"a": {"id": "1", "limits": {"used": "3"}}, "b": {"id": "2", "limits": {"used": "3", "max": "5"}}}}`,
		`{"roles": {"a": {}, "b": {}}}`,
		`{"roles": {"a": {"id": "?", "limits": {"max": "??"}}, "b": {"id": "?", "limits": {"max": "??"}}}}`)
	// Only b had a limit that was configured, so only b is changing.
	assertValues(t, `{"roles": {"a": {"id": "1", "limits": {"used": "3"}}, "b": {"id": "2", "limits": {"max": "??"}}}}`,
		resp.Plan.Raw)
}

func TestSetWithComputedAttributes(t *testing.T) {
	const state = `{"roles": {"a": {"id": "1", "grants": [{"id": "7", "to": "x"}, {"id": "8", "to": "y"}]}}}`
	r := roles(nil)
	r.Replace = []string{"grants"}
	for grants, same := range map[string]bool{
		"x y": true, "y x": true, "x z": false, "x": false, "x y z": false, "x ?": false,
	} {
		var elements []string
		for to := range strings.FieldsSeq(grants) {
			elements = append(elements, fmt.Sprintf(`{"id": "?", "to": %q}`, to))
		}
		node := `{"roles": {"a": {%s"grants": [` + strings.Join(elements, ",") + `]}}}`
		plan := fmt.Sprintf(node, `"id": "?", "limits": {"max": "??"}, `)
		resp := modifyPlan(t, r, state, strings.ReplaceAll(fmt.Sprintf(node, ""), `"id": "?",`, ""), plan)
		assertValues(t, map[bool]string{true: state, false: plan}[same], resp.Plan.Raw)
		assert.Equal(t, same, len(resp.Diagnostics) == 0, grants)
	}
}

func TestReplacementSpreadsAlongFixedReferences(t *testing.T) {
	const (
		state = `{"roles": {"b": {"id": "2", "parent": "a"}, "c": {"id": "3", "parent": "b"},
			"d": {"id": "4", "includes": ["c"]}}}`
		// The ids are as a plan modifier leaves them.
		plan = `{"roles": {"a": {}, "b": {"id": "2", "parent": "a"}, "c": {"id": "3", "parent": "b"},
			"d": {"id": "4", "includes": ["c"]}}}`
		config = `{"roles": {"a": {}, "b": {"parent": "a"}, "c": {"parent": "b"}, "d": {"includes": ["c"]}}}`
		anew   = `"id": "?", "limits": {"max": "??"}`
	)
	r := roles(nil)
	r.Replace = []string{"parent"}
	resp := modifyPlan(t, r, state, config, plan)
	assertValues(t, `{"roles": {"a": {`+anew+`}, "b": {`+anew+`, "parent": "a"}, "c": {`+anew+`, "parent": "b"},
		"d": {"id": "4", "includes": ["c"]}}}`, resp.Plan.Raw)
	require.Len(t, resp.Diagnostics, 1)
	assert.Contains(t, resp.Diagnostics[0].Detail(), `"b", "c".`)
}
