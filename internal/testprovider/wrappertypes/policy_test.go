package wrappertypes

import (
	"fmt"
	"strings"
	"testing"

	"github.com/hashicorp/terraform-plugin-framework/datasource"
	"github.com/hashicorp/terraform-plugin-framework/resource"
	"github.com/stretchr/testify/assert"

	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/internal/testprovider/fakeapi"
	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/internal/testprovider/harness"
	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/internal/testprovider/provider"
)

// library says whether a schema uses wrapper types, or is the control for one that does.
type library bool

// use returns custom if on, and else leaves the field unset.
func use[T any, B ~bool](on B, custom T) (none T) {
	if on {
		return custom
	}
	return none
}

func (on library) provider() harness.Provider {
	return harness.Stock(fmt.Sprint("library-", on), provider.Fake{
		Managed: append(
			[]resource.Resource{
				on.twelve("defaulted"),
				on.twelve("computed"),
				on.nested(),
				on.ports(),
				on.fragile(),
				on.derived(),
				on.text(),
			},
			limits...),
		Data: []datasource.DataSource{on.nestedSource()},
	}.New)
}

var wrapped, control = library(true).provider(), library(false).provider()

func TestMain(m *testing.M) { harness.Main(m, policies, wrapped, control, watched) }

const inconsistent = "inconsistent result after apply"

func TestReformattedJSON(t *testing.T) {
	harness.Table(t)
	w := harness.New(t, policies, policyAPI())
	hcl := fmt.Sprintf(policyHCL, "policy")
	updated := map[string]string{"fake_policy.logs": "update"}

	w.Write(hcl + fmt.Sprintf(policyHCL, "plain_policy"))
	errs := w.Plan().TryApply().Errors
	assert.Len(t, errs, 1)
	assert.Contains(t, errs.About("fake_plain_policy.logs").String(), inconsistent)
	assert.Equal(t, map[string]string{"fake_plain_policy.logs": "replace"}, w.Plan().Actions,
		"only the control is left with a plan")

	// The framework never asks at plan time, so the user's own respelling costs one update.
	assert.Equal(t, "update",
		w.Converge(strings.Replace(hcl, `{ "effect"`, `{"effect"`, 1)).Actions["fake_policy.logs"])

	assert.Equal(t, updated, w.Converge(strings.Replace(hcl, "allow", "deny", 1)).Actions)
	assert.Equal(t, `{"actions":["read"],"effect":"deny"}`, w.API.Document("policy", "logs")["policy"])

	w.API.Drift("policy", "logs", func(d fakeapi.Document) { d["policy"] = `{"actions":["read"],"effect":"Deny"}` })
	assert.Equal(t, updated, w.Plan().Actions)
}
