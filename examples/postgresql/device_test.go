//go:build unix

package main

import (
	"fmt"
	"strings"
	"testing"

	"github.com/hashicorp/terraform-plugin-testing/helper/resource"
)

type spelling struct{ column, wrote, same, nearMiss string }

// PostgreSQL's own = holds for some of the near misses. It still stores them
// differently, and they behave differently.
var spellings = []spelling{
	{"labels", `{"b":"it's $1","aa":["\u00e9"]}`, "{\r\n \"aa\": [\"é\"], \"b\": \"it's $1\"}\r\n", `{"b":"it's $1","aa":["e"]}`},
	{"labels", `[9007199254740993]`, `[9.007199254740993e15]`, `[9007199254740992]`},
	{"labels", `{"n":1e2}`, `{"n":100}`, `{"n":100.0}`},
	{"address", "192.0.2.1", "192.0.2.1/32", "192.0.2.1/24"},
	{"address", "2001:DB8:0::1/64", "2001:db8::0001/64", "2001:db8::/64"},
	{"lease", "P1D", "1 day", "24 hours"},
	{"lease", "1 month", "P1M", "30 days"},
	{"lease", "90", "1m30s", "1:30"},
	{"lease", "-90 minutes", "-1 hour -30 min", "-1 hour +30 min"},
	{"expires_at", "2030-01-01T00:00:00Z", "2029-12-31 16:00-08", "2030-01-01T00:00:00+05:30"},
	{"expires_at", "2030-01-01T00:00:00.1234564Z", "2030-01-01T00:00:00.123456Z", "2030-01-01T00:00:00.1234566Z"},
	{"expires_at", "2030-01-01T00:00:00.0000005Z", "2030-01-01T01:00:00.0000005+01:00", "2030-01-01T00:00:00.000001Z"},
}

// devices declares a device with an awkward name for each spelling.
func devices(value func(spelling) string) string {
	var config strings.Builder
	for i, s := range spellings {
		fmt.Fprintf(&config, "resource \"postgresql_device\" \"d%d\" {\n name = %q\n %s = %q\n}\n", i, deviceName(i), s.column, value(s))
	}
	return config.String()
}

func deviceName(i int) string { return fmt.Sprintf(`O'Brien's "%d"; -- \ é`, i) }

func TestDevice(t *testing.T) {
	t.Parallel()
	db := startServer(t)
	wrote := devices(func(s spelling) string { return s.wrote })
	same := devices(func(s spelling) string { return s.same })
	nearMiss := devices(func(s spelling) string { return s.nearMiss })
	all := changes(len(spellings))

	db.run(resource.TestStep{
		Config: wrote,
		Check: resource.ComposeTestCheckFunc(
			resource.TestCheckResourceAttr("postgresql_device.d0", "labels", spellings[0].wrote),
			db.holds(`SELECT name FROM devices WHERE labels->>'b' = 'it''s $1'`, deviceName(0)),
		),
	}, resource.TestStep{
		Config:   same,
		PlanOnly: true,
	}, resource.TestStep{
		// The state that an import leaves is in PostgreSQL's spelling.
		PreConfig:          func() { db.exec(`INSERT INTO devices VALUES ('old', '{"a":1}', '192.0.2.9', '2 days', '2030-01-01Z')`) },
		Config:             same + imported,
		ResourceName:       "postgresql_device.old",
		ImportState:        true,
		ImportStateId:      "old",
		ImportStatePersist: true,
	}, resource.TestStep{
		Config:           nearMiss + imported,
		ConfigPlanChecks: plans(all),
	}, resource.TestStep{
		// Drift, from each near miss back to the first value.
		PreConfig: func() {
			for i, s := range spellings {
				_, err := db.conn.Exec(t.Context(), "UPDATE devices SET "+s.column+" = $1 WHERE name = $2", s.wrote, deviceName(i))
				must(t, err)
			}
		},
		Config:           nearMiss + imported,
		ConfigPlanChecks: plans(all),
	})
}

const imported = `resource "postgresql_device" "old" {
  name       = "old"
  labels     = jsonencode({ a = 1 })
  address    = "192.0.2.9"
  lease      = "P2D"
  expires_at = "2030-01-01T00:00:00Z"
}`

// PostgreSQL takes all of these, and answers with what no rule can trace to them.
func TestUnreadableValuesAreRefused(t *testing.T) {
	t.Parallel()
	refused := func(resourceType, body string, reason ...string) resource.TestStep {
		return resource.TestStep{Config: fmt.Sprintf("resource %q \"a\" {\n%s\n}", resourceType, body), ExpectError: message(reason...)}
	}
	device := func(line string, reason ...string) resource.TestStep {
		return refused("postgresql_device", "name = \"a\"\n"+line, reason...)
	}
	startServer(t).run(
		device(`labels = "{\"a\": 1, \"a\": 2}"`, `"labels"`, "same key twice"),
		device(`address = "010.0.0.1"`, `"address"`, "leading zeros"),
		device(`lease = "-1h30m"`, `"lease"`, "minus sign"),
		device(`expires_at = "2030-01-01 00:00:00"`, `"expires_at"`, "with a zone"),
		refused("postgresql_roles", `roles = { a = { name = "a", work_mem = "0.1GB" } }`, "whole number"),
		refused("postgresql_roles", `roles = { a = { name = "`+strings.Repeat("é", 32)+`" } }`, "between 1 and 63"),
	)
}
