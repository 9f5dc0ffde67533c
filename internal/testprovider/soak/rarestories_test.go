package soak

import (
	"fmt"
	"net/http"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/internal/testprovider/harness"
)

// These stories need several moves on one node, so the short run may miss them.
func TestRulesHoldInsideSiblingNodes(t *testing.T) {
	a := newAPI()
	tf := harness.New(t, everything, a.Server)
	converge := func(teams string) (ids []string) {
		tf.Write(fmt.Sprintf("resource \"fake_teams\" \"all\" {\n teams = {\n%s\n}\n}", teams))
		tf.Plan().Apply()
		assert.Empty(t, tf.Plan().Actions, "the plan after the apply")
		a.Do(func() { ids = keys(a.teams) })
		return ids
	}
	made := converge(`
		moved     = { name = "moved", kind = "web" }
		respelled = { name = "respelled", kind = "web" }
		reordered = { name = "reordered", kind = "web", sites = ["web", "db"] }
		emptied   = { name = "emptied", kind = "web" }`)

	assert.Equal(t, made, converge(`
		moved2     = { name = "moved", kind = "web" }
		respelled2 = { name = "respelled", kind = "WEB" }
		reordered  = { name = "reordered", kind = "web", sites = ["DB", "web"] }
		emptied    = { name = "emptied", kind = "web", sites = [] }`),
		"a new key keeps the learned default, and no edit without meaning replaces a node")

	assert.Equal(t, []string{"emptied-2", "moved-1", "reordered-2", "respelled-2"}, converge(`
		moved2     = { name = "moved", kind = "web" }
		respelled3 = { name = "respelled", kind = "WEB2" }
		reordered  = { name = "reordered", kind = "web", sites = ["DB", "web2"] }
		emptied    = { name = "emptied", kind = "web", sites = ["db"] }`),
		"a real change still does")
}

// This is the limit that the driver steers around while it is frozen.
func TestSourceChangedBackAfterALostAnswerPlansNothing(t *testing.T) {
	a, job := newAPI(), ref{"job", "b"}
	tf := harness.New(t, everything, a.Server)
	tf.Write(`resource "fake_job" "b" {
		id      = "b"
		command = "make all"
		queue   = "web"
		file    = "b.sh"
	}`)
	tf.WriteFile("b.sh", "one\n")
	tf.Plan().Apply()

	tf.WriteFile("b.sh", "two\n")
	a.FailNextAfterEffect(http.MethodPut, job.path())
	require.Contains(t, tf.Plan().TryApply().Errors.String(), injected)

	tf.WriteFile("b.sh", "one\n")
	tf.RequireEmptyPlan()
	a.Do(func() { assert.Equal(t, "two\n", a.objects[job]["script"]) })
}
