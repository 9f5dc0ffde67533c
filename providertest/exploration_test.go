package providertest_test

import (
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/providertest"
)

func TestExplorationRefusesBeforeItRunsAnything(t *testing.T) {
	t.Setenv("TF_ACC_TERRAFORM_PATH", "no-such-program")
	right := providertest.Exploration{Provider: New(), Address: "example_user.test"}
	t.Setenv("TF_ACC", "")
	_, err := right.Run(t.Context())
	assert.ErrorIs(t, err, providertest.ErrNoAcceptance)

	t.Setenv("TF_ACC", "1")
	for want, change := range map[string]func(*providertest.Exploration){
		"there is no program no-such-program": func(*providertest.Exploration) {},
		"the Provider is nil":                 func(e *providertest.Exploration) { e.Provider = nil },
		"is not a type and a name":            func(e *providertest.Exploration) { e.Address += "[0]" },
		"no resource type":                    func(e *providertest.Exploration) { e.Address = "example_group.test" },
		"MaxRuns is negative":                 func(e *providertest.Exploration) { e.MaxRuns = -1 },
		"MaxLag is negative":                  func(e *providertest.Exploration) { e.MaxLag = -1 },
		`no attribute "mail" to Skip`:         func(e *providertest.Exploration) { e.Skip = []string{"email", "mail"} },
		"no attribute for {name}":             func(e *providertest.Exploration) { e.ImportID = "{email}/{name}" },
		"has an import block":                 func(e *providertest.Exploration) { e.Config = "\ufeffimport {\r\n}" },
		"or prevent_destroy":                  func(e *providertest.Exploration) { e.Config = "prevent_destroy = true" },
	} {
		e := right
		change(&e)
		_, err := e.Run(t.Context())
		assert.ErrorContains(t, err, want)
	}
}
