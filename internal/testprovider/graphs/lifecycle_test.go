package graphs

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/internal/testprovider/harness"
)

func TestControlIsACycle(t *testing.T) {
	s := newSite(t)
	s.Write(oneTeamEach)
	assert.Regexp(t, `Cycle: fake_team\.each\[`, s.TryPlan().Errors.String())
}

func TestLifecycle(t *testing.T) {
	s := newSite(t)
	for _, step := range []struct {
		name, graph, lose string
		created, written  string // the nodes whose id, and whose revision, the plan cannot know
	}{
		{name: "create", graph: "a c>a d>c e>a,d", created: "a c d e", written: "a c d e"},
		{name: "insert in the middle", graph: "a b>a c>b d>c e>a,d", created: "b", written: "b c"},
		{name: "re-parent", graph: "a b>a c>b d>b e>a,d", written: "d"},
		{name: "reverse an edge", graph: "a>b b c>b d>b e>a,d", written: "a b"},
		{name: "rename", graph: "a>z c>z d>z e>a,d z", created: "z", written: "a c d z"},
		{name: "remove", graph: "c>z d>z e>c,d z", written: "e"},
		{name: "deleted out of band", graph: "c>z d>z e>c,d z", lose: "c", created: "c", written: "c e"},
	} {
		t.Log(step.name)
		s.lose(step.lose)
		before := map[string]map[string]object{}
		for _, kind := range kinds {
			before[kind] = s.remote(kind)
		}
		s.configure(step.graph)
		plan := s.Plan()
		plan.Apply()
		s.RequireEmptyPlan()
		s.requireShape(step.graph)

		for _, kind := range kinds {
			assert.Equal(t, step.created, s.unknown(plan, kind, "id"), kind)
			assert.Equal(t, step.written, s.unknown(plan, kind, "revision"), kind)
			var written []string
			for name, o := range s.remote(kind) {
				if old := before[kind][name]; o.ID != old.ID || o.Revision != old.Revision {
					written = append(written, name)
				}
			}
			slices.Sort(written)
			assert.Equal(t, step.written, strings.Join(written, " "), kind)
		}
	}

	t.Log("import")
	require.NoError(t, os.Remove(filepath.Join(s.Dir, "terraform.tfstate")))
	for _, kind := range kinds {
		s.Import("fake_"+kind+".all", "all")
	}
	s.RequireEmptyPlan()

	t.Log("drift, to a node in the map and to an object outside it")
	for _, kind := range kinds {
		all := s.remote(kind)
		c, d := all["c"], all["d"]
		c.Refs, d.Refs = []string{d.ID}, []string{"outsider"}
		s.api.Do(func() { s.api.objects[kind][c.ID], s.api.objects[kind][d.ID] = c, d })
	}
	plan := s.Plan()
	assert.Equal(t, "outsider (unmanaged)", nodesOf(t, plan.Change("fake_teams.all").Before, "teams")["d"]["parent"])
	plan.Apply()
	s.requireShape("c>z d>z e>c,d z")

	s.Destroy()
	s.requireShape("")
}

func queues(body string, args ...any) string {
	return `resource "fake_queues" "all" {` + "\n  queues = {\n" + fmt.Sprintf(body, args...) + "\n  }\n}\n"
}

func TestReplacementAndNewKeys(t *testing.T) {
	harness.Table(t)
	const chain = `
    %[1]s = { name = "first", fifo = %[2]t }
    b = { name = "second", dead_letter = "%[1]s" }
    c = { name = "third", dead_letter = "b" }`
	s := newSite(t)
	s.Write(queues(chain, "a", false))
	s.Plan().Apply()
	before := s.remote("queues")

	s.Write(queues(chain, "a", true))
	plan := s.Plan()
	assert.Contains(t, plan.Warnings.About("Items will be replaced").String(), `"a"`)
	assert.Equal(t, "a", s.unknown(plan, "queues", "id"))
	assert.Equal(t, "a", s.unknown(plan, "queues", "url"))
	assert.Equal(t, "a b", s.unknown(plan, "queues", "revision"))
	plan.Apply()
	s.RequireEmptyPlan()
	assert.NotEqual(t, before["first"].ID, s.remote("queues")["first"].ID)
	assert.Equal(t, "first second>first third>second", s.shape("queues"))

	s.API.TakeWrites()
	s.Write(queues(chain, "renamed", true))
	plan = s.Plan()
	assert.Empty(t, s.unknown(plan, "queues", "id"))
	plan.Apply()
	s.RequireEmptyPlan()
	assert.Empty(t, s.API.TakeWrites(), "a new key for the same name is the same queue")
}

func TestReplacementWarningShowsNoLineOfTheMap(t *testing.T) {
	const queue = `a = { name = "first", fifo = %t, note = sensitive("hunter2") }`
	s := newSite(t)
	s.Write(queues(queue, false))
	s.Plan().Apply()
	s.Write(queues(queue, true))
	var output strings.Builder
	_, err := s.Exec.PlanJSON(t.Context(), &output)
	require.NoError(t, err)
	assert.Contains(t, output.String(), "Items will be replaced")
	assert.NotContains(t, output.String(), "hunter2")
}
