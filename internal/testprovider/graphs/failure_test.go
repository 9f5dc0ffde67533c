package graphs

import (
	"net/http"
	"testing"

	"github.com/hashicorp/terraform-exec/tfexec"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/internal/testprovider/harness"
)

func (s site) failNext(method, name string) {
	for _, kind := range kinds {
		id := name
		if method != http.MethodPost && name != "*" {
			id = s.remote(kind)[name].ID
		}
		s.API.FailNext(method, "/"+kind+"/"+id)
	}
}

// fail applies a plan in which each resource must fail once, with want.
func (s site) fail(want string, options ...tfexec.PlanOption) {
	s.t.Helper()
	errs := s.Plan(options...).TryApply().Errors
	require.Len(s.t, errs, len(kinds), errs.String())
	require.Len(s.t, errs.About(want), len(kinds), errs.String())
	assert.NotContains(s.t, errs.String(), "a secret")
	s.requireStateIsRemote()
}

func TestFailures(t *testing.T) {
	s := newSite(t)

	t.Log("Create makes b and fails to set its note; untaint resumes")
	s.configure("a b:note>a c>b")
	s.failNext(http.MethodPut, "*")
	s.fail(`Cannot create "b"`)
	s.requireShape("a b>a")
	made := s.remote("teams")["b"].ID
	for _, kind := range kinds {
		require.Equal(t, "tainted", s.State()["fake_"+kind+".all"].Status)
		require.NoError(t, s.Exec.Untaint(t.Context(), "fake_"+kind+".all"))
	}
	s.Plan().Apply()
	s.requireShape("a b:note>a c>b")
	assert.Equal(t, made, s.remote("teams")["b"].ID)

	t.Log("a panic after d is made, in an Update")
	s.configure("a b:note>a c>d d:panic>b")
	s.fail(`Cannot create "d": panic (string) at client.go`)
	s.requireShape("a b:note>a c>b d>b")

	t.Log("a is made again, and b cannot be moved to it")
	s.configure("a b:note>a c>d d>b")
	s.lose("a")
	s.failNext(http.MethodPut, "b")
	s.fail(`Cannot update "b"`)
	assert.Equal(t, "a (gone)", nodesOf(t, s.State()["fake_teams.all"].Attributes, "teams")["b"]["parent"])
	s.Plan(tfexec.Refresh(false)).Apply()
	assert.Equal(t, "a b:note>a c>d d>b", s.shape("teams"))
	assert.Equal(t, "a b:note> c>d d>b", s.shape("rules"), "a Graph without Relink needs the refresh")
	s.Plan().Apply()
	s.requireShape("a b:note>a c>d d>b")
	s.RequireEmptyPlan()

	t.Log("a destroy stops half way")
	s.failNext(http.MethodDelete, "b")
	s.fail(`Cannot delete "b"`, tfexec.Destroy(true))
	s.requireShape("a b:note>a")
	s.Destroy()
	s.requireShape("")
}

func TestTaint(t *testing.T) {
	harness.Table(t)
	s := newSite(t)
	s.Write(allTeams)
	s.API.FailNext(http.MethodPost, "/teams/eng")
	require.Len(t, s.Plan().TryApply().Errors, 1)
	assert.Empty(t, s.State(), "nothing was made, so there is nothing to taint")

	s.API.FailNext(http.MethodPost, "/teams/oncall")
	require.Len(t, s.Plan().TryApply().Errors.About("terraform untaint"), 1)
	assert.Equal(t, "replace", s.Plan().Apply().Actions["fake_teams.all"])
	assert.Equal(t, "eng oncall>platform platform>eng", s.shape("teams"))
}

// The framework skips semantic equality when an apply fails.
func TestOneFailureDoesNotReplaceARespelledNode(t *testing.T) {
	harness.Table(t)
	s := newSite(t)
	s.Write(queues(""))
	s.Plan().Apply()
	s.Write(queues(`
    a = { name = "a", region = "EU" }
    b = { name = "b", dead_letter = "a" }`))
	s.API.FailNext(http.MethodPost, "/queues/b")
	require.Len(t, s.Plan().TryApply().Errors, 1)

	a := s.remote("queues")["a"]
	require.Equal(t, "eu", a.Region)
	assert.Equal(t, "b", s.unknown(s.Plan(), "queues", "revision"))

	a.Region = "us"
	s.api.Do(func() { s.api.objects["queues"][a.ID] = a })
	assert.Equal(t, "a b", s.unknown(s.Plan(), "queues", "id"), "real drift")
}
