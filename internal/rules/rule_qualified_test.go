package rules_test

import (
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/semequal"
)

func TestQualifiedByATopLevelAttribute(t *testing.T) {
	// The sibling of the same name must not be mistaken for it.
	peer := attributes{"region": text(), "name": replacingText(semequal.Qualified("{/region}/{}"))}
	d := driveWith(t, attributes{"region": text(fold), "list": objectList(peer), "set": objectSet(peer)})
	d.expectAnswers(t,
		answerCase{"in a list", `{"region":"EU","list":[{"name":"a"}]}`, `{"region":"eu","list":[{"name":"eu/a"}]}`, ""},
		answerCase{"in a set", `{"region":"eu","set":[{"name":"a"},{"name":"b"}]}`, `{"region":"eu","set":[{"name":"eu/b"},{"name":"eu/a"}]}`, ""},
		answerCase{"from the API's region", `{"region":"?","list":[{"name":"a"}]}`, `{"region":"eu","list":[{"name":"eu/a"}]}`, `{"region":"eu","list":[{"name":"a"}]}`},
		answerCase{
			"another region", `{"region":"eu","list":[{"name":"a","region":"us"}]}`,
			`{"region":"eu","list":[{"name":"us/a","region":"us"}]}`, `{"region":"eu","list":[{"name":"us/a","region":"us"}]}`,
		},
	)
	const whole, moved = `{"region":"eu","set":[{"name":"eu/a"}]}`, `{"region":"us","set":[{"name":"a"}]}`
	d.same(d.object(whole), d.imported(d.object(whole)), "an import")
	d.expectPlans(t,
		planCase{"after it, as in older state", whole, `{"region":"eu","set":[{"name":"a"}]}`, quiet, false},
		planCase{"in another region", whole, moved, moved, true},
		planCase{"it comes to count", `{"region":"eu","set":[{"name":"a"}]}`, moved, moved, true},
		planCase{"an unknown region", whole, `{"region":"?","set":[{"name":"a"}]}`, `{"region":"?","set":[{"name":"a"}]}`, true},
	)

	d = driveOne(t, object(attributes{"zone": text(), "name": text(semequal.Qualified("{/zone}/{}"))}))
	assert.Contains(t, d.validate(d.object("{}")), `names "zone", which is no top-level attribute. Choose from: v`)
}
