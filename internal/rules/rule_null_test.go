package rules_test

import (
	"testing"

	"github.com/hashicorp/terraform-plugin-framework/path"
	"github.com/hashicorp/terraform-plugin-framework/types"

	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/equiv"
	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/semequal"
)

func TestNullEntryIsAnAbsentOne(t *testing.T) {
	empty := semequal.EmptyIsNull()
	d := driveWith(t, attributes{
		"v": mapOf(types.StringType, empty, semequal.KeysBy(equiv.Fold())), "plain": mapOf(types.StringType, fold),
		"set":  objectSet(attributes{"m": mapOf(types.StringType, empty)}),
		"both": mapOf(types.StringType, empty, semequal.At(path.MatchRelative().AtAnyMapKey(), empty)),
	})
	d.expectAnswers(t,
		answerCase{"the API drops it", `{"v":{"a":"1","b":null}}`, `{"v":{"A":"1"}}`, ""},
		answerCase{"and the map with it", `{"v":{"b":null}}`, `{}`, ""},
		answerCase{"the API adds it", `{"v":{"a":"1"}}`, `{"v":{"a":"1","b":null}}`, ""},
		answerCase{"to none", `{}`, `{"v":{"b":null}}`, ""},
		answerCase{"beside drift", `{"v":{"a":"1","b":null}}`, `{"v":{"a":"2","c":null}}`, `{"v":{"a":"2","b":null}}`},
		answerCase{"beside an unknown", `{"v":{"a":"?","b":null}}`, `{"v":{"a":"2"}}`, `{"v":{"a":"2","b":null}}`},
		answerCase{"a value for it is drift", `{"v":{"b":null}}`, `{"v":{"B":"1"}}`, `{"v":{"b":"1"}}`},
		answerCase{"an empty entry is one", `{"v":{"b":""},"both":{"b":""}}`, `{"v":{},"both":{}}`, `{"v":{},"both":{}}`},
		answerCase{"only under the rule", `{"plain":{"b":null}}`, `{"plain":{}}`, `{"plain":{}}`},
		answerCase{"in a set", `{"set":[{"m":{"a":"1","b":null}},{"m":{"c":null}}]}`, `{"set":[{},{"m":{"a":"1"}}]}`, ""},
	)
	d.same(d.v(`{"a":"1"}`), d.imported(d.v(`{"a":"1","b":null}`)), "an import")
	d.expectPlans(t,
		planCase{"added", `{"v":{"a":"1"}}`, `{"v":{"a":"1","b":null}}`, quiet, false},
		planCase{"in older state", `{"v":{"b":null}}`, `{}`, quiet, false},
		planCase{"a removal", `{"v":{"a":"1"}}`, `{"v":{"a":null}}`, `{"v":{"a":null}}`, false},
		planCase{"an unknown", `{"v":{}}`, `{"v":{"a":"?"}}`, `{"v":{"a":"?"}}`, false},
	)
}
