package lookup

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/hashicorp/terraform-exec/tfexec"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/internal/testprovider/harness"
)

func TestMain(m *testing.M) { harness.Main(m, served) }

func start(t *testing.T) (*api, *harness.Workspace) {
	a := newAPI()
	return a, harness.New(t, served, a.Server)
}

// entries returns the access list as "member role" lines.
func (a *api) entries() (lines []string) {
	a.Do(func() {
		for _, e := range a.dataset.Access {
			lines = append(lines, e.Member+" "+e.Role)
		}
	})
	return lines
}

func (a *api) drift(edit func([]entry) []entry) {
	a.Do(func() { a.store(edit(a.dataset.Access)) })
}

// grants declares one instance for each "member role".
func grants(resourceType string, pairs ...string) string {
	return fmt.Sprintf(`resource %q "g" {
	  for_each = toset(["%s"])
	  dataset  = "sales"
	  member   = split(" ", each.key)[0]
	  role     = split(" ", each.key)[1]
	}`, resourceType, strings.Join(pairs, `", "`))
}

func address(pair string) string { return fmt.Sprintf("fake_dataset_access.g[%q]", pair) }

const (
	annOwner   = "Ann@Example.com roles/bigquery.dataOwner"
	annAuditor = "Ann@Example.com roles/bigquery.dataAuditor"    // an alias that the provider lacks
	annLister  = "Ann@Example.com roles/bigquery.metadataViewer" // and another
	bobAuditor = "bob@example.com roles/bigquery.dataAuditor"
	bobReader  = "BOB@example.com READER"
	cyCustom   = "cy@example.com roles/custom"
)

func TestControlLosesRespelledGrantsAndGrantsAgain(t *testing.T) {
	a, w := start(t)
	w.Write(grants("fake_exact_dataset_access", annOwner, bobReader, cyCustom))
	assert.Len(t, w.Plan().TryApply().Errors.About("no resource state after having no errors"), 2)
	assert.Len(t, a.entries(), 3, "all three were granted")
	assert.Len(t, w.State(), 1, "only the one that kept its spelling is tracked")
	assert.Len(t, w.Plan().Actions, 2)
}

func TestParallelGrantsConvergeAndFollowChangeAndDrift(t *testing.T) {
	a, w := start(t)
	a.drift(func([]entry) []entry { return []entry{{"WRITER", "ann@example.com"}} })
	a.Do(func() {
		a.beforeWrite = func() { a.store(append(a.dataset.Access, entry{"OUTSIDER", "ann@example.com"})) }
	})

	applied := w.Converge(
		grants("fake_dataset_access", annOwner, annAuditor, annLister, bobAuditor, bobReader, cyCustom))
	assert.Len(t, applied.Warnings, 3)
	state := w.State()
	for pair, stored := range map[string]string{
		annOwner: "OWNER", annAuditor: "AUDITOR", annLister: "LISTER",
		bobAuditor: "AUDITOR", bobReader: "READER", cyCustom: "roles/custom",
	} {
		got := state[address(pair)].Attributes
		assert.Equal(t, pair, fmt.Sprint(got["member"], " ", got["role"]), "state keeps the user's spelling")
		assert.Equal(t, stored, got["api_role"], pair)
	}
	assert.Contains(t, applied.Warnings.About(address(annLister)).String(),
		`stored "roles/bigquery.metadataViewer" as "LISTER"`)

	// Ann's other entries are no stand-ins for the two that are deleted.
	a.drift(func(list []entry) []entry {
		return slices.DeleteFunc(list, func(e entry) bool {
			return e.Member == "ann@example.com" && slices.Contains([]string{"OWNER", "AUDITOR"}, e.Role)
		})
	})
	const bobWriter = "BOB@example.com WRITER"
	applied = w.Converge(
		grants("fake_dataset_access", annOwner, annAuditor, annLister, bobAuditor, bobWriter, cyCustom))
	assert.Equal(t, map[string]string{
		address(annOwner):   "create",
		address(annAuditor): "create",
		address(bobReader):  "delete",
		address(bobWriter):  "create",
	}, applied.Actions)

	w.Destroy()
	assert.Equal(t, []string{"ann@example.com OUTSIDER", "ann@example.com WRITER"}, a.entries(),
		"only what Terraform granted is revoked")
}

func TestReadAndDeleteRefuseToChoose(t *testing.T) {
	a, w := start(t)
	w.Converge(grants("fake_dataset_access", annAuditor))
	destroy := w.Plan(tfexec.Destroy(true))
	a.drift(func(list []entry) []entry { return append(list, entry{"AUDITOR", "ANN@example.com"}) })
	a.TakeWrites()

	assert.Contains(t, w.TryPlan().Errors.String(), "more than one item matches: 2 candidates")
	assert.Contains(t, destroy.TryApply().Errors.String(), "more than one item matches: 2 candidates")
	assert.Empty(t, a.TakeWrites())
	assert.Contains(t, w.State(), address(annAuditor))

	a.drift(func([]entry) []entry { return nil })
	w.Plan(tfexec.Destroy(true), tfexec.Refresh(false)).Apply()
	assert.Empty(t, w.State(), "deleting an entry that is gone succeeds")
}

func TestCreateClaimsOnlyTheOneEntryThatItAdded(t *testing.T) {
	a, w := start(t)
	w.Write(grants("fake_dataset_access",
		annOwner, "ann@example.com OWNER", // one entry, through a known alias
		bobAuditor, "Bob@example.com AUDITOR", // one entry, through an unknown alias
		"cy@example.com roles/bigquery.dataSteward", // two entries
	))
	errs := w.Plan().TryApply().Errors
	require.Len(t, errs, 3)
	assert.Len(t, errs.About("Access already granted"), 2)
	assert.Contains(t, errs.About("dataSteward").String(), "2 candidates")
	assert.Equal(t, []string{"ann@example.com OWNER", "bob@example.com AUDITOR"}, a.entries())
	assert.Len(t, w.State(), 2, "each entry has one owner")

	w.Destroy()
	assert.Empty(t, a.entries())
}

func TestMemberInDecomposedUnicode(t *testing.T) {
	a, w := start(t)
	w.Converge(grants("fake_dataset_access", "Jos\u00e9@example.com READER"))
	assert.Equal(t, []string{"jose\u0301@example.com READER"}, a.entries())

	a.drift(func([]entry) []entry { return []entry{{"READER", "jose\u0300@example.com"}} })
	assert.Len(t, w.Plan().Actions, 1, "another accent is another member")
}
