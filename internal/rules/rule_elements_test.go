package rules_test

import (
	"strings"
	"testing"

	"github.com/hashicorp/terraform-plugin-framework/resource/schema"
	"github.com/hashicorp/terraform-plugin-framework/types"
	"github.com/stretchr/testify/assert"

	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/semequal"
)

var (
	addsSys = semequal.ServerAddsElements(func(e types.String) bool {
		return e.ValueString() == "" || strings.HasPrefix(e.ValueString(), "sys")
	})
	addsStock = semequal.ServerAddsElements(func(e types.Object) bool {
		return e.Attributes()["mode"].Equal(types.StringValue("stock"))
	})
)

func TestServerAddsElements(t *testing.T) {
	rule := attributes{"name": text(fold), "mode": text(), "id": id}
	driveWith(t, attributes{
		"list": listOf(types.StringType, addsSys, fold), "set": objectSet(rule, addsStock),
		"any": objectList(rule, addsStock, semequal.Unordered("name")),
	}).expectAnswers(t,
		answerCase{"anywhere in a list", `{"list":["A","b"]}`, `{"list":["sys1","a","sys2","b","",null]}`, ""},
		answerCase{"to none", `{}`, `{"list":["sys1"]}`, ""},
		answerCase{"to an empty list", `{"list":[]}`, `{"list":["sys1"]}`, ""},
		answerCase{"the user's own stays in its place", `{"list":["a","sys"]}`, `{"list":["sys","a","sys"]}`, ""},
		answerCase{"another is drift", `{"list":["A"]}`, `{"list":["sys1","a","b"]}`, `{"list":["A","b"]}`},
		answerCase{"also from none", `{}`, `{"list":["sys1","b"]}`, `{"list":["b"]}`},
		answerCase{"so is an order", `{"list":["a","sys"]}`, `{"list":["sys","a","sys1"]}`, `{"list":["sys","a"]}`},
		answerCase{"and a loss", `{"list":["sys"]}`, `{"list":["sys1"]}`, `{"list":[]}`},
		answerCase{
			"beside an unknown", `{"set":[{"name":"A","id":"?"}]}`,
			`{"set":[{"name":"s","mode":"stock","id":"1"},{"name":"a","id":"2"}]}`, `{"set":[{"name":"A","id":"2"}]}`,
		},
		answerCase{
			"an element that its key names is the user's", `{"any":[{"name":"a"}]}`,
			`{"any":[{"name":"s","mode":"stock"},{"name":"a","mode":"stock"}]}`, `{"any":[{"name":"a","mode":"stock"}]}`,
		},
	)
}

// expectDoubt holds that an edit of state which we did not write is spared its replacement, and one of ours is not.
func expectDoubt(t *testing.T, own attributes, full, less, other string) {
	t.Helper()
	for _, imported := range []bool{true, false} {
		d := driveWith(t, own)
		if imported {
			d.same(d.object(full), d.imported(d.object(full)), "an import drops nothing")
		}
		planned, replace := d.plan(d.object(full), d.object(less))
		d.same(d.object(less), planned, "the plan")
		assert.Empty(t, replace)
		assert.Contains(t, d.messages(), "Update Planned Instead of a Replacement")
		_, replace = d.plan(d.object(full), d.object(other))
		assert.NotEmpty(t, replace, "a real edit beside it")
	}
	d := driveWith(t, own)
	d.apply(d.none(), d.object(full), d.object(full))
	_, replace := d.plan(d.object(full), d.object(less))
	assert.NotEmpty(t, replace, "the user wrote it, and removes it")
}

func TestServerAddsElementsInAPlan(t *testing.T) {
	own := attributes{"v": replacingSet(types.StringType, addsSys)}
	expectDoubt(t, own, `{"v":["a","sys"]}`, `{"v":["a"]}`, `{"v":["b"]}`)
	inside := attributes{"v": objectList(attributes{"name": replacingText(), "mode": text()}, addsStock)}
	expectDoubt(t, inside, `{"v":[{"name":"s","mode":"stock"},{"name":"a"}]}`, `{"v":[{"name":"a"}]}`, `{"v":[{"name":"b"}]}`)

	driveOne(t, listOf(types.StringType, addsSys)).expectPlans(t,
		planCase{"a removal is sent", `{"v":["a","sys"]}`, `{"v":["a"]}`, `{"v":["a"]}`, false},
		planCase{"so is an addition", `{"v":["a"]}`, `{"v":["a","sys"]}`, `{"v":["a","sys"]}`, false},
	)
	driveWith(t, own).expectPlans(t, planCase{"an unknown", `{"v":["a","sys"]}`, `{"v":["?"]}`, `{"v":["?"]}`, true})
}

func TestServerAddsElementsGoneWrong(t *testing.T) {
	for want, attribute := range map[string]schema.Attribute{
		"needs a list or a set":  mapOf(types.StringType, addsSys),
		"Change the func's type": listOf(types.StringType, addsStock),
		"not nil":                listOf(types.StringType, semequal.ServerAddsElements[types.String](nil)),
	} {
		d := driveOne(t, attribute)
		assert.Contains(t, d.validate(d.object("{}")), want)
	}
	d := driveOne(t, listOf(types.StringType, semequal.ServerAddsElements(func(types.String) bool { panic("secret") })))
	d.same(d.v(`["a","b"]`), d.read(d.v(`["a"]`), d.v(`["a","b"]`)), "after a panic the element is drift")
	assert.Contains(t, d.messages(), "panicked")
	assert.NotContains(t, d.messages(), "secret")
}
