package semequal_test

import (
	"fmt"

	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/equiv"
	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/semequal"
)

func ExampleFind() {
	type entry struct{ Role, Member string }
	roles := equiv.Aliases(map[string]string{"roles/bigquery.dataOwner": "OWNER"})
	emails := equiv.Fold()

	access := []entry{{"READER", "ann@example.com"}, {"OWNER", "ann@example.com"}}
	for _, member := range []string{"Ann@Example.com", "Bob@Example.com"} {
		fmt.Println(semequal.Find(access, func(e entry) bool {
			return roles.Accepts("roles/bigquery.dataOwner", e.Role) && emails.Accepts(member, e.Member)
		}))
	}
	// Output:
	// 1 <nil>
	// -1 no item matches
}

func ExampleFindAdded() {
	type entry struct{ Role, Member string }

	// The provider granted "roles/bigquery.dataAuditor", an alias that it does not know.
	before := []entry{{"OWNER", "ann@example.com"}}
	after := []entry{{"AUDITOR", "ann@example.com"}, {"OWNER", "ann@example.com"}}

	i, err := semequal.FindAdded(before, after,
		func(e entry) entry { return e },
		func(e entry) bool { return equiv.Fold().Accepts("Ann@Example.com", e.Member) })
	fmt.Println(after[i].Role, err)
	// Output: AUDITOR <nil>
}
