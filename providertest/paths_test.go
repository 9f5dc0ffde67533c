package providertest_test

import (
	"fmt"
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/providertest"
)

func TestNestedPaths(t *testing.T) {
	providertest.Table{
		Provider: alertProvider{},
		Resource: "example_user",
		Base:     providertest.Values{"trigger.event.kind": "error"},
		Answers: []providertest.Answer{
			{Attribute: "trigger.event.threshold", Wrote: nil, Got: 1, Kept: true},
			{Attribute: "trigger.event.threshold", Wrote: nil, Got: 2, Kept: false},
			{Attribute: "rules[*].port", Wrote: nil, Got: 1, Kept: true},
			{Attribute: "rules[*].port", Wrote: 80, Got: 1, Kept: false},
		},
	}.Test(t)
}

func TestEachRowWithAPathHoldsAndItsOppositeFails(t *testing.T) {
	two := []values{{"zone": "a"}, {"zone": "b", "port": 80}}
	table := providertest.Table{Provider: alertProvider{}, Resource: "example_user", Base: values{"rules": two, "gate": two}}
	for _, row := range []providertest.Answer{
		{Attribute: "rules[*].port", Got: 1, Kept: true},
		{Attribute: "rules[1].port", Got: 1, Kept: true},
		{Attribute: "rules[2].port", Got: 1, Kept: true},
		{Wrote: values{"rules[0].port": nil}, Got: values{"rules[0].port": 1}, Kept: true},
		{Wrote: values{"rules[0].port": nil}, Got: values{"rules[*].port": 1}}, // The second has 80.
		{Attribute: "gate[*].port", Got: 1, Kept: true},
		{Attribute: "gate[*].port", Got: 2},
		{Attribute: "tags[*]", Wrote: "A", Got: "a", Kept: true},
		{Attribute: "tags[*]", Wrote: "A", Got: "b"},
	} {
		table.Answers = []providertest.Answer{row}
		assert.NoError(t, table.Run(t.Context()), "%+v", row)
		table.Answers[0].Kept = !row.Kept
		assert.Error(t, table.Run(t.Context()), "%+v", row)
	}
	table.Answers, table.Edits = nil, []providertest.Edit{
		{Attribute: "rules[*].port", From: nil, To: 1, Plans: providertest.QuietUpdate},
		{Attribute: "rules[1].port", From: nil, To: 2, Plans: providertest.Update},
		{Attribute: "gate[*].port", From: 2, To: 3, Plans: providertest.Update},
	}
	table.Test(t)
}

func TestPathsApplyWhateverTheirTextOrder(t *testing.T) {
	eleven := values{}
	for i := range 11 {
		eleven[fmt.Sprintf("rules[%d].zone", i)] = fmt.Sprint("z", i)
	}
	// A port of 1 is kept only where none was written.
	for why, c := range map[string]struct {
		base values
		got  string
		kept bool
	}{
		"an index of two digits":      {eleven, "rules[10].port", true},
		"[*] reaches a later element": {values{"rules[*].port": 80, "rules[0].zone": "a", "rules[1].zone": "b"}, "rules[1].port", false},
		"an index wins over [*]":      {values{"rules[*].port": 80, "rules[0].zone": "a", "rules[1].port": nil}, "rules[1].port", true},
		"a part wins over its parent": {values{"rules[*].port": 80, "rules[0]": values{"zone": "a"}}, "rules[0].port", false},
	} {
		answer := providertest.Answer{Wrote: values{"rules[0].zone": "a"}, Got: values{c.got: 1}, Kept: c.kept}
		table := providertest.Table{Provider: alertProvider{}, Resource: "example_user", Base: c.base, Answers: []providertest.Answer{answer}}
		assert.NoError(t, table.Run(t.Context()), why)
	}
}

func TestFaultyPathNamesItsCause(t *testing.T) {
	for path, want := range map[string]string{
		"trigger.event.limit":     `trigger.event has no attribute "limit"`,
		"rules.port":              "write rules[*] for its elements",
		"trigger[*].event":        "trigger is no list, set or map",
		"gate[0].port":            "have no index: write gate[*]",
		"rules[1].port":           "rules has no element 1",
		`tags["a"]`:               "is no path",
		"trigger..event":          "is no path",
		"tags[*]":                 "the value of tags[*] is not a tftypes.String",
		"trigger.event.threshold": "validation failed", // It lacks the Required kind.
	} {
		answers := []providertest.Answer{{Attribute: path, Wrote: 2, Got: 3}}
		err := providertest.Table{Provider: alertProvider{}, Resource: "example_user", Answers: answers}.Run(t.Context())
		assert.ErrorContains(t, err, want, path)
	}
}
