package planmodifier_test

import (
	"crypto/sha256"
	"fmt"
	"testing"

	"github.com/hashicorp/terraform-plugin-framework/path"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema"
	"github.com/hashicorp/terraform-plugin-framework/tfsdk"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/planmodifier"
)

func TestReplaceTriggeredByReplacesOnlyForAChangeThatStateShows(t *testing.T) {
	const none = "v2:none"
	file, source := writeFile(t, "one"), planmodifier.File(path.MatchRoot("source"))
	sum := func(content string) string { return fmt.Sprintf("v1:file-content:%x", sha256.Sum256([]byte(content))) }
	stored := func(source, digest any) object { return object{"source": source, "digest": digest} }
	for name, c := range map[string]struct {
		prior            object
		source, planned  any
		edited, replaces bool
		secret           bool
	}{
		"create":                      {source: file, planned: sum("one")},
		"create without a file":       {planned: none},
		"unchanged":                   {prior: stored(file, sum("one")), source: file, planned: sum("one")},
		"renamed":                     {prior: stored("old", sum("one")), source: file, planned: sum("one"), edited: true},
		"changed":                     {prior: stored(file, sum("two")), source: file, planned: sum("one"), replaces: true},
		"unknown":                     {prior: stored(file, sum("one")), source: unknown, planned: unknown, replaces: true},
		"missing":                     {prior: stored(file, sum("one")), source: file + "x", planned: unknown, replaces: true},
		"added":                       {prior: stored(nil, none), source: file, planned: sum("one"), replaces: true},
		"maybe added":                 {prior: stored(nil, none), source: unknown, planned: unknown, replaces: true},
		"removed":                     {prior: stored(file, sum("one")), planned: none, replaces: true},
		"still none":                  {prior: stored(nil, none), planned: none},
		"imported":                    {prior: stored(nil, nil), source: file, planned: sum("one"), edited: true},
		"imported, unknown":           {prior: stored(nil, nil), source: unknown, planned: unknown, edited: true},
		"imported without a file":     {prior: stored(nil, nil)},
		"the same, then updated":      {prior: stored(nil, nil), planned: none, edited: true},
		"new to the schema":           {prior: stored(file, nil), source: file, planned: sum("one")},
		"an earlier hand-made sum":    {prior: stored(file, "abc123"), source: file, planned: sum("one")},
		"a checksum and never a file": {prior: stored(nil, sum("two")), planned: none, edited: true},
		"now a secret":                {prior: stored(file, sum("one")), source: file, planned: unknown, secret: true},
		"now a secret, and changed":   {prior: stored(file, sum("two")), source: file, planned: unknown, secret: true, replaces: true},
	} {
		t.Run(name, func(t *testing.T) {
			modifier := planmodifier.ReplaceTriggeredBy(source)
			if c.secret {
				modifier = planmodifier.ReplaceTriggeredBy(source.Secret())
			}
			s := schema.Schema{Attributes: attributes{"source": optional, "digest": computed(modifier)}}
			proposed := stored(c.source, c.prior["digest"])
			if c.edited || c.prior == nil {
				proposed["digest"] = unknown
			}
			at := path.Root("digest")
			req := planmodifier.StringRequest{
				Path: at, Config: tfsdk.Config(state(t, s, stored(c.source, nil))),
				Plan: tfsdk.Plan(state(t, s, proposed)), State: state(t, s, c.prior),
			}
			require.Empty(t, req.Plan.GetAttribute(t.Context(), at, &req.PlanValue))
			resp, want := planmodifier.StringResponse{PlanValue: req.PlanValue}, req.PlanValue
			modifier.PlanModifyString(t.Context(), req, &resp)
			require.Empty(t, state(t, s, stored(nil, c.planned)).GetAttribute(t.Context(), at, &want))
			assert.Equal(t, want, resp.PlanValue)
			assert.Equal(t, c.replaces, resp.RequiresReplace)
			assert.Equal(t, name == "missing", len(resp.Diagnostics) > 0, "%v", resp.Diagnostics)
		})
	}
}
