package catalog

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"
	"testing"

	"github.com/hashicorp/terraform-exec/tfexec"
	"github.com/stretchr/testify/require"

	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/internal/testprovider/harness"
	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/internal/testprovider/provider"
)

func TestMain(m *testing.M) { harness.Main(m, apstra, apstraOnProtocol5, shapes, shapesOnStock) }

// apstraOnProtocol5 lacks the designs, which have nested attributes.
var apstraOnProtocol5 = harness.OursOn5("catalog-5", func() apstraProvider { return apstraProvider{provider.Fake{Managed: resources()}} })

var noRefresh = tfexec.Refresh(false)

// site is a workspace whose configuration a test edits step by step.
type site struct {
	*harness.Workspace
	t   *testing.T
	api *api
	hcl string
}

func open(t *testing.T, served harness.Provider) *site {
	a := newAPI()
	return &site{Workspace: harness.New(t, served, a.Server), t: t, api: a}
}

func start(t *testing.T, hcl string) *site {
	t.Helper()
	return open(t, apstra).create(hcl)
}

func (s *site) create(hcl string) *site {
	s.t.Helper()
	s.hcl = hcl
	s.Write(hcl)
	s.Plan().Apply()
	s.API.TakeRequests()
	return s
}

// edit replaces text in the configuration, given pairs of old and new.
func (s *site) edit(pairs ...string) {
	s.t.Helper()
	for pair := range slices.Chunk(pairs, 2) {
		require.Contains(s.t, s.hcl, pair[0])
		s.hcl = strings.ReplaceAll(s.hcl, pair[0], pair[1])
	}
	s.Write(s.hcl)
}

// plan saves a plan that must have exactly these actions, written as in
// "update commit.dc1", with commas between them.
func (s *site) plan(want string, options ...tfexec.PlanOption) *harness.Plan {
	s.t.Helper()
	plan := s.Plan(options...)
	require.ElementsMatch(s.t, list(want), actions(plan))
	return plan
}

func actions(plan *harness.Plan) (found []string) {
	for _, address := range slices.Sorted(maps.Keys(plan.Actions)) {
		found = append(found, plan.Actions[address]+" "+strings.NewReplacer("fake_", "", `"`, "").Replace(address))
	}
	return found
}

func list(text string) (items []string) {
	for item := range strings.SplitSeq(text, ",") {
		if item = strings.TrimSpace(item); item != "" {
			items = append(items, item)
		}
	}
	return items
}

// converge holds a change to the promise: this plan, one apply, an empty plan,
// no warning of a wrong order, and nothing that lags in the API.
func (s *site) converge(want string, options ...tfexec.PlanOption) {
	s.t.Helper()
	plan := s.plan(want, options...)
	require.Empty(s.t, append(plan.Warnings, plan.Apply().Warnings...).About("Does Not Wait"))
	s.settled()
}

func (s *site) settled(lagging ...string) {
	s.t.Helper()
	s.RequireEmptyPlan()
	s.lags(lagging...)
}

func (s *site) lags(want ...string) {
	s.t.Helper()
	require.Equal(s.t, want, s.api.lagging())
}

// writes returns the writes since the last call, in order.
func (s *site) writes() (found []string) {
	for _, write := range s.API.TakeWrites() {
		found = append(found, write.Method+" "+write.Path)
	}
	return found
}

func (s *site) attribute(address, name string) any {
	s.t.Helper()
	return s.State()["fake_"+address].Attributes[name]
}

// chain returns a property set, a copy of it and a commit, each called name, in
// the blueprint of that name. The set's one property is name = 1.
func chain(name, commit string) string {
	return fmt.Sprintf(`
resource "fake_property_set" "%[1]s" {
  name = "%[1]s"
  data = jsonencode({ %[1]s = 1 })
}
resource "fake_property_set_copy" "%[1]s" {
  blueprint_id      = "%[1]s"
  catalog_id        = fake_property_set.%[1]s.id
  sync_with_catalog = true
}
resource "fake_%[2]s" "%[1]s" {
  blueprint_id = "%[1]s"
  depends_on   = [fake_property_set_copy.%[1]s]
}`, name, cmp.Or(commit, "commit"))
}

// wholeChain is the plan for an edit to the content of chain("a", "").
const wholeChain = "update property_set.a, update property_set_copy.a, update commit.a"
