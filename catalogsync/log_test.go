package catalogsync_test

import (
	"bytes"
	"testing"

	"github.com/hashicorp/terraform-plugin-framework/path"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema"
	"github.com/hashicorp/terraform-plugin-log/tflogtest"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/catalogsync"
)

func TestTheLogSaysWhyAndHoldsNoID(t *testing.T) {
	s := serve(map[string]attributes{
		"item": {"id": id(catalogsync.Publishes("item")), "data": id()},
		"copy": {
			"item": id(follows(catalogsync.When(path.Root("on")), catalogsync.StaleWhen(path.Root("stale")))),
			"on":   schema.BoolAttribute{Optional: true}, "stale": schema.BoolAttribute{Computed: true},
		},
	})
	s.editItem("secret", `"data":"old"`, `"data":"new"`)
	const idle = `{"item":"idle secret","on":true}`
	for _, c := range []struct{ want, prior, planned, private string }{
		{"syncs: item changes what it follows", `{"item":"secret","on":true}`, "", owed},
		{"syncs: its flag is true", `{"item":"idle secret","on":true,"stale":true}`, "", ""},
		{"syncs: a sync was planned and has not succeeded yet", idle, "", owed},
		{"syncs: it is updated anyway", `{"on":true}`, idle, ""},
		{"does not sync: its switch is off", `{"item":"secret"}`, "", ""},
		{"does not sync: it holds no id", `{"on":true}`, "", ""},
		{"does not sync: no resource planned before it changes what it follows", idle, "", ""},
	} {
		request := s.asIs("copy", c.prior, []byte(c.private)...)
		if c.planned != "" {
			request.Config, request.ProposedNewState = wire(c.planned), wire(c.planned)
		}
		var log bytes.Buffer
		must(s.PlanResourceChange(tflogtest.RootLogger(t.Context(), &log), request))
		assert.NotContains(t, log.String(), "secret")
		lines := must(tflogtest.MultilineJSONDecode(&log))
		require.Len(t, lines, 1)
		assert.Subset(t, lines[0], map[string]any{
			"@message": "Follower " + c.want, "kind": "item", "attribute": "item", "switch": "on", "flag": "stale",
		})
	}
}
