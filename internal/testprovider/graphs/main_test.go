package graphs

import (
	"encoding/json"
	"fmt"
	"io"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/internal/testprovider/harness"
)

func TestMain(m *testing.M) { harness.Main(m, served, ruled) }

func TestScenarios(t *testing.T) {
	for _, scenario := range Scenarios() {
		scenario.Play(t, io.Discard)
	}
}

var kinds = []string{"queues", "roles", "rules", "teams"}

// A site is a workspace and the API behind it.
type site struct {
	*harness.Workspace
	api *store
	t   *testing.T
}

func newSite(t *testing.T) site {
	api := newStore()
	t.Cleanup(func() { assert.Empty(t, api.refused, "the API refused a request") })
	return site{harness.New(t, served, api.Server), api, t}
}

const fourResources = `
locals { nodes = yamldecode(file("nodes.yaml")) }
resource "fake_queues" "all" {
  queues = { for k, n in local.nodes : k => { name = k, note = n.note, dead_letter = try(n.refs[0], null) } }
}
resource "fake_rules" "all" {
  rules = { for k, n in local.nodes : k => { name = k, note = n.note, after = try(n.refs[0], null) } }
}
resource "fake_teams" "all" {
  teams = { for k, n in local.nodes : k => { name = k, note = n.note, parent = try(n.refs[0], null) } }
}
resource "fake_roles" "all" {
  roles = { for k, n in local.nodes : k => { name = k, note = n.note, includes = n.refs } }
}
`

// configure gives all four resources a graph such as "a b>a c:note>b,a". Only
// a role takes more than the first reference.
func (s site) configure(graph string) {
	var yaml strings.Builder
	for field := range strings.FieldsSeq(graph) {
		head, refs, _ := strings.Cut(field, ">")
		key, note, _ := strings.Cut(head, ":")
		fmt.Fprintf(&yaml, "%s:\n  note: %s\n  refs: [%s]\n", key, note, refs)
	}
	s.WriteFile("nodes.yaml", yaml.String())
	s.Write(fourResources)
}

// remote returns the API's objects of one kind by name.
func (s site) remote(kind string) map[string]object {
	byName := map[string]object{}
	s.api.Do(func() {
		for _, o := range s.api.objects[kind] {
			byName[o.Name] = o
		}
	})
	return byName
}

// shape renders the API's objects of one kind as configure reads them.
func (s site) shape(kind string) string {
	all := s.remote(kind)
	names := map[string]string{}
	for name, o := range all {
		names[o.ID] = name
	}
	var fields []string
	for name, o := range all {
		var refs []string
		for _, id := range o.Refs {
			refs = append(refs, names[id])
		}
		slices.Sort(refs)
		field := strings.TrimSuffix(name+":"+o.Note, ":")
		if len(refs) > 0 {
			field += ">" + strings.Join(refs, ",")
		}
		fields = append(fields, field)
	}
	slices.Sort(fields)
	return strings.Join(fields, " ")
}

func (s site) requireShape(graph string) {
	s.t.Helper()
	var firstOnly []string
	for field := range strings.FieldsSeq(graph) {
		field, _, _ = strings.Cut(field, ",")
		firstOnly = append(firstOnly, field)
	}
	for _, kind := range kinds {
		want := strings.Join(firstOnly, " ")
		if kind == "roles" {
			want = graph
		}
		require.Equal(s.t, want, s.shape(kind), kind)
	}
}

// requireStateIsRemote checks that state has each object, and no other.
func (s site) requireStateIsRemote() {
	s.t.Helper()
	state := s.State()
	for _, kind := range kinds {
		var saved, remote []string
		for _, node := range nodesOf(s.t, state["fake_"+kind+".all"].Attributes, kind) {
			saved = append(saved, fmt.Sprint(node["id"], " ", node["revision"]))
		}
		for _, o := range s.remote(kind) {
			remote = append(remote, fmt.Sprint(o.ID, " ", o.Revision))
		}
		require.ElementsMatch(s.t, remote, saved, kind)
	}
}

func (s site) lose(name string) {
	for _, kind := range kinds {
		id := s.remote(kind)[name].ID
		s.api.Do(func() { delete(s.api.objects[kind], id) })
	}
}

func nodesOf(t *testing.T, resource any, kind string) map[string]map[string]any {
	t.Helper()
	values, _ := resource.(map[string]any)
	text, err := json.Marshal(values[kind])
	require.NoError(t, err)
	var nodes map[string]map[string]any
	require.NoError(t, json.Unmarshal(text, &nodes))
	return nodes
}

// unknown returns the keys of the nodes whose attribute the plan does not know.
func (s site) unknown(plan *harness.Plan, kind, attribute string) string {
	var keys []string
	for key, node := range nodesOf(s.t, plan.Change("fake_"+kind+".all").AfterUnknown, kind) {
		if node[attribute] == true {
			keys = append(keys, key)
		}
	}
	slices.Sort(keys)
	return strings.Join(keys, " ")
}
