package supplied

import (
	"fmt"
	"maps"
	"strings"
	"testing"

	"github.com/hashicorp/terraform-plugin-framework/resource/schema"
	"github.com/stretchr/testify/assert"

	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/internal/testprovider/fakeapi"
	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/internal/testprovider/harness"
)

var protocol5 = served(5, bucket(), seed(), document("plain_tier", map[string]schema.Attribute{"tier": settable()}))

func TestMain(m *testing.M) { harness.Main(m, protocol6, protocol5, triggers) }

type (
	actions = map[string]string
	labels  = fakeapi.Document
)

// The first half of the scenario is the control.
func TestScenario(t *testing.T) {
	t.Parallel()
	var out strings.Builder
	Scenarios()[0].Play(t, &out)
	assert.Contains(t, out.String(), `The API still holds env = "prod".`)
	assert.Contains(t, out.String(), `The API holds env = "dev", in the region NORTH.`)
}

func labelsOf(w *harness.Workspace, id string) labels {
	all := maps.Clone(w.API.Document("bucket", id)["labels_all"].(labels))
	delete(all, "sys:owner")
	return all
}

// story has one bucket for each case. The alias late has settings that are unknown while the seed changes.
const story = `
provider "fake" {
  region         = %[1]q
  default_labels = { env = %[2]q, empty = "" }
}
provider "fake" {
  alias  = "west"
  region = "west"
}
provider "fake" {
  alias          = "late"
  region         = "late"
  default_labels = { seed = fake_seed.s.out }
}
resource "fake_seed" "s" {
  provider = fake.west
  id       = "s"
  note     = %[2]q
}
resource "fake_bucket" "plain" {
  id = "plain"
  mirror { name = "a" }
  mirror {
    name   = "b"
    region = "own"
    labels = { env = "own" }
  }
}
resource "fake_bucket" "written" {
  id     = "written"
  region = "own"
  labels = { env = "prod", blank = "" }
}
resource "fake_bucket" "ignoring" {
  id     = "ignoring"
  region = "own"
  labels = { a = "1" }
  lifecycle { ignore_changes = [labels] }
}
resource "fake_bucket" "ignoring_all" {
  id     = "ignoring_all"
  region = "own"
  lifecycle { ignore_changes = all }
}
resource "fake_bucket" "west" {
  provider = fake.west
  id       = "west"
  labels   = %[3]s
}
resource "fake_bucket" "reset" {
  provider = fake.west
  id       = "reset"
  tier     = %[2]q == "prod" ? "cold" : null
}
resource "fake_plain_tier" "control" {
  id   = "control"
  tier = %[2]q == "prod" ? "cold" : null
}
resource "fake_bucket" "unknown_label" {
  provider = fake.west
  id       = "unknown_label"
  labels   = { seed = fake_seed.s.out, gone = fake_seed.s.out == "dev" ? null : "1" }
}
resource "fake_bucket" "unknown_map" {
  provider = fake.west
  id       = "unknown_map"
  labels   = { (fake_seed.s.out) = "1" }
}
resource "fake_bucket" "unknown_default" {
  provider = fake.late
  id       = "unknown_default"
}
`

func TestSettingsReachEveryResourceInOneApply(t *testing.T) {
	for _, served := range []harness.Provider{protocol5, protocol6} {
		t.Run(served.Name, func(t *testing.T) {
			t.Parallel()
			w := harness.New(t, served, newAPI())
			w.Write(fmt.Sprintf(story, "north", "prod", "null"))
			plan := w.Plan()
			for address, region := range map[string]string{"plain": "north", "written": "own", "west": "west"} {
				after := plan.Change("fake_bucket." + address).After.(map[string]any)
				assert.Equal(t, region, after["region"])
				assert.Equal(t, address+".example.com", after["host"])
			}
			plan.Apply()
			w.RequireEmptyPlan()

			// The defaults change, the region is respelled, and labels drift.
			w.API.Drift("bucket", "ignoring", func(d fakeapi.Document) { d["labels_all"].(labels)["b"] = "2" })
			w.API.Drift("bucket", "written", func(d fakeapi.Document) { d["labels_all"] = labels{"env": "x", "new": "1"} })
			w.API.TakeWrites()
			w.Write(fmt.Sprintf(story, "North", "dev", "{}"))
			applied := w.Plan().ApplyElsewhere()
			w.RequireEmptyPlan()
			assert.NotContains(t, fmt.Sprint(applied.Actions), "replace")
			assert.Len(t, w.API.TakeWrites(), len(applied.Actions)-1, "null to empty is a quiet update")
			for id, want := range map[string]labels{
				"plain":           {"env": "dev", "empty": ""},
				"written":         {"env": "prod", "empty": "", "blank": ""},
				"ignoring":        {"env": "dev", "empty": "", "a": "1", "b": "2"},
				"ignoring_all":    {"env": "dev", "empty": ""},
				"west":            {},
				"unknown_label":   {"seed": "dev"},
				"unknown_map":     {"dev": "1"},
				"unknown_default": {"seed": "dev"},
			} {
				assert.Equal(t, want, labelsOf(w, id), id)
			}
			assert.Equal(t, "standard", w.API.Document("bucket", "reset")["tier"])
			assert.Equal(t, "cold", w.API.Document("plain_tier", "control")["tier"])
			assert.ElementsMatch(t, []any{
				labels{"name": "a", "region": "North", "labels_all": labels{"env": "dev", "empty": ""}},
				labels{"name": "b", "region": "own", "labels_all": labels{"env": "own", "empty": ""}},
			}, w.API.Document("bucket", "plain")["mirror"])

			assert.Equal(t, actions{"fake_bucket.plain": "replace"}, w.Converge(fmt.Sprintf(story, "south", "dev", "{}")).Actions)
		})
	}
}

func TestImportThenAnUnknownRegion(t *testing.T) {
	t.Parallel()
	const hcl = `
provider "fake" {
  region         = %s
  default_labels = { env = "prod" }
}
provider "fake" { alias = "seeds" }
resource "fake_bucket" "a" {
  id     = "a"
  labels = { team = "web" }
}
`
	w := harness.New(t, protocol6, newAPI())
	w.API.Drift("bucket", "a", func(d fakeapi.Document) {
		d["region"], d["host"], d["tier"] = "NORTH", "a.example.com", "cold"
		d["labels_all"] = labels{"env": "prod", "team": "web", "sys:owner": "api"}
	})
	w.Write(fmt.Sprintf(hcl, `"north"`))
	w.Import("fake_bucket.a", "a")
	w.RequireEmptyPlan()

	applied := w.Converge(fmt.Sprintf(hcl, "fake_seed.s.out") + `
resource "fake_seed" "s" {
  provider = fake.seeds
  id       = "s"
  note     = "south"
}`)
	assert.Equal(t, "replace", applied.Actions["fake_bucket.a"])
	assert.Equal(t, "SOUTH", w.API.Document("bucket", "a")["region"])
}
