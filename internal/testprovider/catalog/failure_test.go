package catalog

import (
	"net/http"
	"testing"

	"github.com/hashicorp/terraform-exec/tfexec"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/internal/testprovider/harness"
)

// fail plans, and applies with the given requests failing.
func (s *site) fail(requests [][2]string, options ...tfexec.PlanOption) {
	s.t.Helper()
	plan := s.Plan(options...)
	for _, request := range requests {
		s.API.FailNext(request[0], request[1])
	}
	require.Len(s.t, plan.TryApply().Errors.About("injected failure"), len(requests))
}

// Each chain fails at another step, all in one apply.
func TestAFailedUpdateIsRetried(t *testing.T) {
	harness.Table(t)
	s := start(t, chain("item", "")+chain("copy", "")+chain("commit", "")+chain("flagless", "deployment"))
	failures := [][2]string{
		{http.MethodPut, "/catalog/property_set/item"},
		{http.MethodPut, "/blueprints/copy/property_set/copy"},
		{http.MethodPost, "/blueprints/commit/commit"},
		{http.MethodPost, "/blueprints/flagless/commit"},
	}
	const retry = `update property_set.item, update property_set_copy.item, update commit.item,
		update property_set_copy.copy, update commit.copy, update commit.commit, `

	s.edit("= 1", "= 2")
	s.fail(failures)
	s.converge(retry + "create deployment.flagless")

	t.Log("And so it is if no run refreshes.")
	s.edit("= 2", "= 3")
	s.fail(failures, noRefresh)
	assert.Equal(t, true, s.attribute("property_set_copy.copy", "stale"))
	s.converge(retry+"update deployment.flagless", noRefresh)
	s.RequireEmptyPlan(noRefresh)
}

func TestACopyThatAFailureSkippedIsRetriedWithoutRefresh(t *testing.T) {
	harness.Table(t)
	s := startMixed(t)
	s.edit("10.0.0.1", "10.0.0.2", "ntp {{ntp}}", "ntp server {{ntp}}")
	s.fail([][2]string{{http.MethodPut, "/blueprints/dc1/property_set/site"}})
	s.lags("stale site", "stale time")
	s.converge("update property_set_copy.site, update configlet_copy.all[time], update commit.dc1", noRefresh)
	s.RequireEmptyPlan(noRefresh)

	t.Log("An edit that fails and is taken back owes nothing.")
	s.edit("ntp server", "ntp peer")
	s.fail([][2]string{{http.MethodPut, "/catalog/configlet/time"}})
	s.edit("ntp peer", "ntp server")
	s.settled()
}

func TestAWriteThatFailsAfterItsEffect(t *testing.T) {
	harness.Table(t)
	s := start(t, chain("item", "")+chain("copy", ""))
	s.edit("= 1", "= 2")
	s.API.FailNextAfterEffect(http.MethodPut, "/catalog/property_set/item")
	s.API.FailNextAfterEffect(http.MethodPut, "/blueprints/copy/property_set/copy")
	require.Len(t, s.Plan().TryApply().Errors, 2)
	s.lags("stale item", "uncommitted copy")
	s.converge("update property_set_copy.item, update commit.item, update commit.copy")
}

func TestAFailedCreateOrDeleteIsRetried(t *testing.T) {
	s := startMixed(t)
	s.edit(`idle = "idle"`, `idle = "idle", logs = "syslog"`)
	s.fail([][2]string{{http.MethodPost, "/catalog/configlet/logs"}})
	s.fail([][2]string{{http.MethodPut, "/blueprints/dc1/configlet/logs"}}, noRefresh)
	s.fail([][2]string{{http.MethodPost, "/blueprints/dc1/commit"}}, noRefresh)
	s.converge("update commit.dc1", noRefresh)

	s.edit(`, logs = "syslog"`, "")
	s.fail([][2]string{{http.MethodDelete, "/blueprints/dc1/configlet/logs"}}, noRefresh)
	s.converge("delete configlet_copy.all[logs], delete configlet.own[logs], update commit.dc1", noRefresh)

	t.Log("A commit that fails in Create is not in state, and is created again.")
	s.hcl += chain("a", "deployment")
	s.edit()
	s.fail([][2]string{{http.MethodPost, "/blueprints/a/commit"}})
	s.converge("create deployment.a", noRefresh)
}
