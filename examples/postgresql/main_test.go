//go:build unix

package main

import (
	"context"
	"fmt"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"
	"github.com/hashicorp/terraform-plugin-go/tfprotov6"
	"github.com/hashicorp/terraform-plugin-testing/helper/resource"
	"github.com/hashicorp/terraform-plugin-testing/plancheck"
	"github.com/hashicorp/terraform-plugin-testing/terraform"
	"github.com/jackc/pgx/v5"

	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/providerserver"
)

func TestMainTF(t *testing.T) {
	t.Parallel()
	db := startServer(t)
	mainTF := readFile(t, "main.tf")
	db.run(resource.TestStep{
		Config: mainTF,
		Check: db.holds(`SELECT concat_ws(' | ', labels, address::text, extract(epoch FROM lease), extract(epoch FROM expires_at)) FROM devices`,
			`{"id": 1, "area": "east", "floor": 2} | 2001:db8::7/128 | 91800.000000 | 1893456000.123457`),
	}, resource.TestStep{
		// The server now prints times in another zone, which is no drift.
		PreConfig: func() { db.exec(`ALTER DATABASE postgres SET timezone = 'America/St_Johns'`) },
		Config:    mainTF,
		PlanOnly:  true,
	})
}

// run applies each step, after which terraform-plugin-testing requires an empty plan.
func (s server) run(steps ...resource.TestStep) {
	s.runOn(providerserver.NewProtocol6WithError(postgresProvider{}), steps...)
}

func (s server) runOn(factory func() (tfprotov6.ProviderServer, error), steps ...resource.TestStep) {
	for i := range steps {
		if steps[i].Config != "" {
			steps[i].Config += fmt.Sprintf("\nprovider \"postgresql\" { url = %q }", s.url)
		}
	}
	resource.UnitTest(s.t, resource.TestCase{
		ProtoV6ProviderFactories: map[string]func() (tfprotov6.ProviderServer, error){"postgresql": factory},
		Steps:                    steps,
		CheckDestroy:             s.holds(everything),
	})
}

// everything selects the names of all that the provider can create.
const everything = `SELECT name FROM devices UNION SELECT rolname FROM pg_roles WHERE rolname !~ '^(pg_|postgres$)'`

// holds checks the rows of a query that has one column, in any order.
func (s server) holds(query string, want ...string) resource.TestCheckFunc {
	return func(*terraform.State) error {
		rows, _ := s.conn.Query(s.t.Context(), query)
		got, err := pgx.CollectRows(rows, pgx.RowTo[string])
		slices.Sort(got)
		slices.Sort(want)
		if diff := cmp.Diff(want, got, cmpopts.EquateEmpty()); err == nil && diff != "" {
			err = fmt.Errorf("what PostgreSQL holds (-want +got):\n%s", diff)
		}
		return err
	}
}

// changes checks that the plan changes that many resources.
type changes int

func (want changes) CheckPlan(_ context.Context, req plancheck.CheckPlanRequest, resp *plancheck.CheckPlanResponse) {
	var changed []string
	for _, change := range req.Plan.ResourceChanges {
		if !change.Change.Actions.NoOp() {
			changed = append(changed, change.Address)
		}
	}
	if len(changed) != int(want) {
		resp.Error = fmt.Errorf("the plan changes %q, want %d resources", changed, want)
	}
}

func plans(checks ...plancheck.PlanCheck) resource.ConfigPlanChecks {
	return resource.ConfigPlanChecks{PreApply: checks}
}

// message matches parts of an error, wherever the CLI has wrapped its lines.
func message(parts ...string) *regexp.Regexp {
	for i, part := range parts {
		parts[i] = strings.ReplaceAll(regexp.QuoteMeta(part), " ", `\s+`)
	}
	return regexp.MustCompile("(?s)" + strings.Join(parts, ".*"))
}
