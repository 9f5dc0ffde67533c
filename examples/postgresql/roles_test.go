//go:build unix

package main

import (
	"testing"

	"github.com/hashicorp/terraform-plugin-testing/helper/resource"
	"github.com/hashicorp/terraform-plugin-testing/knownvalue"
	"github.com/hashicorp/terraform-plugin-testing/plancheck"
	"github.com/hashicorp/terraform-plugin-testing/tfjsonpath"
)

// rolesAndGrants has a row for each setting and each membership.
const rolesAndGrants = `
SELECT rolname || ': ' || unnest(rolconfig) FROM pg_roles
UNION ALL
SELECT pg_get_userbyid(member) || ' in ' || pg_get_userbyid(roleid) FROM pg_auth_members WHERE pg_get_userbyid(member) !~ '^pg_'`

func roles(entries string) string {
	return "resource \"postgresql_roles\" \"all\" {\n roles = {\n" + entries + "\n}\n}"
}

func TestRoles(t *testing.T) {
	t.Parallel()
	db := startServer(t)
	const odd = `O'Brien "x"; -- $1 \ é`
	reversed := roles(`
	  top    = { name = "Top", member_of = ["middle"], jit = false }
	  middle = { name = "select", member_of = ["bottom"], work_mem = "64" }
	  bottom = { name = "bottom", read_only = false, work_mem = "1024MB" }`)
	holdsReversed := db.holds(rolesAndGrants,
		"Top in select", "select in bottom",
		"Top: jit=off", "select: work_mem=64kB", "bottom: default_transaction_read_only=off", "bottom: work_mem=1GB")
	drift := func(sql string) resource.TestStep {
		return resource.TestStep{PreConfig: func() { db.exec(sql) }, Config: reversed, ConfigPlanChecks: plans(changes(1)), Check: holdsReversed}
	}

	db.run(resource.TestStep{
		Config: roles(`
		  top    = { name = "Top", member_of = [], jit = true }
		  middle = { name = "O'Brien \"x\"; -- $1 \\ é", member_of = ["top"], jit = false, work_mem = "65536" }
		  bottom = { name = "bottom", member_of = ["top", "middle"], work_mem = "1024MB" }`),
		Check: db.holds(rolesAndGrants,
			odd+" in Top", "bottom in Top", "bottom in "+odd,
			"Top: jit=on", odd+": jit=off", odd+": work_mem=64MB", "bottom: work_mem=1GB"),
	}, resource.TestStep{
		// Respelled on both sides, and the same.
		PreConfig: func() { db.exec(`ALTER ROLE "Top" SET jit = 'YES'; ALTER ROLE bottom SET work_mem = 1048576`) },
		Config: roles(`
		  top    = { name = "Top", member_of = [], jit = true }
		  middle = { name = "O'Brien \"x\"; -- $1 \\ é", member_of = ["top"], jit = false, work_mem = "64 MB" }
		  bottom = { name = "bottom", member_of = ["middle", "top"], work_mem = "1GB" }`),
		PlanOnly: true,
	}, resource.TestStep{
		// PostgreSQL refuses a cycle, so the memberships must turn round in order. Meanwhile a
		// role is renamed, and flags go from on to off, off to reset and reset to off.
		Config: reversed,
		ConfigPlanChecks: plans(plancheck.ExpectKnownValue(
			"postgresql_roles.all", tfjsonpath.New("roles").AtMapKey("middle").AtMapKey("oid"), knownvalue.NotNull())),
		Check: holdsReversed,
	},
		// Only a role that has drifted is written, so each of these must be seen.
		drift(`ALTER ROLE "Top" RESET jit; ALTER ROLE "select" SET work_mem = '64MB'; ALTER ROLE bottom SET jit = off`),
		drift(`DROP ROLE "select"; GRANT pg_monitor TO bottom`),
	)
}
