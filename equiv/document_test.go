package equiv_test

import (
	"testing"

	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/equiv"
)

func TestDocumentOptions(t *testing.T) { run(t, documentSuites) }

var documentSuites = declare(
	suite{
		name: "NullIsAbsent", rule: equiv.JSON(equiv.NullIsAbsent()),
		equal: [][]string{{`{"a":[{"b":null}]}`, `{"a":[{}],"c":null}`, `{"a":[{"b":"null"}]}`, `{"a":[{},null]}`, `{"a":[{"b":[]}]}`}},
	},
	suite{
		name: "EmptyIsAbsent", rule: equiv.JSON(equiv.EmptyIsAbsent("/a/**")),
		equal: [][]string{{`{"a":{"b":[],"c":{"d":""}}}`, `{}`, `{"z":""}`, `{"a":{"b":[""]}}`, `{"a":0}`, `{"a":false}`, `{"a":null}`}},
	},
	suite{
		name: "DefaultAt", rule: equiv.JSON(equiv.DefaultAt("/q/*/limit", "1e3"), equiv.DefaultAt("/q/*/by", `["b","a"]`), equiv.UnorderedArrays("/q/*/by")),
		equal: [][]string{{`{"q":[{}]}`, `{"q":[{"limit":1000,"by":["a","b"]}]}`, `{"q":[{"limit":1001}]}`, `{"q":[{}],"limit":1000}`, `{"q":[]}`}},
	},
	suite{
		name: "DefaultAt that holds itself", rule: equiv.JSON(equiv.DefaultAt("/**", `{"a":false}`)),
		equal: [][]string{{`{"x":{"a":false}}`, `{}`, `{"x":{"a":true}}`}},
	},
	suite{
		name: "UnorderedArrays", rule: equiv.JSON(equiv.UnorderedArrays("/a", "/a/*/b")),
		equal: [][]string{{`{"a":[{"b":[2,1]},1,1],"c":[1,2]}`, `{"a":[1,{"b":[1,2]},1],"c":[1,2]}`, `{"a":[{"b":[2,1]},1],"c":[1,2]}`, `{"a":[{"b":[2,1]},1,1],"c":[2,1]}`}},
	},
	suite{name: "ArraysAsSets", rule: equiv.JSON(equiv.ArraysAsSets()), equal: [][]string{{`[1,[2,2],1.0]`, `[[2],1]`, `[1,2]`}}},
	suite{
		name: "ListOfOne", rule: equiv.JSON(equiv.ListOfOne("/a/**")),
		equal:  [][]string{{`{"a":{"b":1},"c":2}`, `{"a":[{"b":[1]}],"c":2}`, `{"a":{"b":1},"c":[2]}`, `{"a":{"b":[1,1]},"c":2}`, `{"a":{"b":[[1]]},"c":2}`}},
		differ: [][]string{{`{"a":null}`, `{"a":[null]}`, `{"a":[]}`}},
	},
	suite{
		name: "ScalarsAsStrings", rule: equiv.JSON(equiv.ScalarsAsStrings()),
		equal: [][]string{{`[true,1.50,null]`, `["true","1.5",null]`, `["True",1.5,null]`, `[true,"1.500",null]`, `[true,1.5,"null"]`}},
		oneWay: [][]string{
			{`{"a":"100.0"}`, `{"a":100.0}`, `{"a":100}`, `{"a":"100"}`, `{"a":100.00}`},
			{`[true,1.50,null]`, `[true,"1.50",null]`, `[true,"01.50",null]`},
		},
	},
	suite{
		name: "ScalarsAsStrings in an unordered array", rule: equiv.JSON(equiv.ScalarsAsStrings(), equiv.UnorderedArrays()),
		oneWay: [][]string{{`["1.0","2.50","x"]`, `["x",2.50,1.0]`, `["x",2.5,1.0]`}},
	},
	suite{
		name: "Float32At", rule: equiv.JSON(equiv.Float32At()),
		equal:  [][]string{{`[0.95,16777217]`, `[0.949999988079071,16777217]`, `[0.9500000476837158,16777217]`, `[0.95,16777216]`}},
		differ: [][]string{{`"0.95"`, `"0.949999988079071"`}},
	},
	suite{name: "Float64At", rule: equiv.JSON(equiv.Float64At("/0")), equal: [][]string{{`[0.1,0.1]`, `[0.10000000000000001,0.1]`, `[0.1,0.10000000000000001]`}}},
	suite{
		name: "RuleAt", rule: equiv.JSON(equiv.RuleAt("/*", equiv.Fold()), equiv.RuleAt("/ttl", equiv.Duration()), equiv.RuleAt("/body", equiv.JSON())),
		equal: [][]string{
			{`{"ttl":"60s","a":"X"}`, `{"ttl":"1m","a":"x"}`, `{"ttl":"61s","a":"x"}`}, {`{"ttl":"never"}`, `{ "ttl":"never"}`, `{"ttl":"NEVER"}`},
			{`{"body":"{\"a\": 1}"}`, `{"body":"{\"a\":1.0}"}`, `{"body":{"a":1}}`},
		},
	},
	suite{name: "RuleAt keeps unparsed text apart from keys", rule: equiv.JSON(equiv.RuleAt("", equiv.Base64())), differ: [][]string{{`"IQ=="`, `"!"`}}},
	suite{
		name: "RuleAt one-way", rule: equiv.JSON(equiv.RuleAt("/pw", equiv.Chain(equiv.Masked(), equiv.Base64()))),
		oneWay: [][]string{{`{"pw":"YWJj","u":1}`, `{"pw":"Y***","u":1}`, `{"pw":"***","u":2}`, `{"u":1}`, `{"pw":"a***","u":1}`}},
	},
	suite{
		name: "KeysAt", rule: equiv.JSON(equiv.KeysAt("/h", equiv.Fold())),
		equal:   [][]string{{`{"h":{"B":"x","a":1}}`, `{"h":{"A":1,"b":"x"}}`, `{"h":{"b":"X","a":1}}`, `{"H":{"B":"x","a":1}}`}},
		invalid: map[string]string{`{"h":{"a":1,"A":2}}`: "two of them the same"},
	},
	suite{
		name: "DottedKeys", rule: equiv.JSON(equiv.DottedKeys()),
		equal: [][]string{
			{`{"a.b.c":1,"a":{"b.d":2},"a-":3}`, `{"a":{"b":{"c":1,"d":2}},"a-":3}`, `{"a.b.c":2,"a.b.d":1,"a-":3}`},
			{`[{"a.b":[{"c.d":"e.f"}]}]`, `[{"a":{"b":[{"c":{"d":"e.f"}}]}}]`, `[{"a.b.c.d":"e.f"}]`},
		},
		differ:  [][]string{{`{"a.":1}`, `{"a":{"":1}}`, `{".a":1}`, `{"a":1}`}, {`{"a.0":1}`, `{"a":[1]}`}},
		invalid: map[string]string{`{"a.b":1,"a":{"b":1}}`: "another key", `{"a":1,"a.b":2}`: "another key"},
	},
	suite{
		name: "DottedKeys at a path",
		rule: equiv.YAML(equiv.DottedKeys("/s"), equiv.DefaultAt("/s/i/n", "1"), equiv.DefaultAt("/s/j", `{"k.l":1}`)),
		equal: [][]string{
			{"s: {i.n: 1, i: {m.o: 2}, j.k.l: 1}\nt.u: 3", "s: {i.m.o: 2}\nt.u: 3", "s: {i.m.o: 2}\nt: {u: 3}"},
		},
	},
	suite{
		name: "escapes in paths", rule: equiv.JSON(equiv.NullIsAbsent("/a~1b~0", "/~2")),
		equal: [][]string{{`{"a/b~":null,"*":null}`, `{}`, `{"x":null}`}},
	},
	suite{
		name: "IgnorePaths", rule: equiv.JSON(equiv.IgnorePaths("/id", "/p/*/uid", "/meta/etag"), equiv.EmptyIsAbsent("/meta")),
		oneWay: [][]string{
			{`{"id":1,"a":1}`, `{"id":[2],"a":1}`, `{"id":1,"a":2}`}, {`{"id":1,"a":1}`, `{"a":1}`, `{"id":1}`},
			{`{"p":[{}]}`, `{"p":[{"uid":1}],"id":1}`, `{"p":[{"id":1}]}`, `{"p":[{},{}]}`},
			{`{}`, `{"meta":{"etag":1}}`, `{"meta":{"name":1}}`}, {`{"meta":{"etag":1}}`, `{}`, `{"meta":1}`},
		},
	},
	suite{
		name: "ServerAddsKeys", rule: equiv.JSON(equiv.ServerAddsKeys(), equiv.DefaultAt("/limit", "10"), equiv.NullIsAbsent(), equiv.EmptyIsAbsent()),
		oneWay: [][]string{
			{`{"a":[{"b":1}]}`, `{"a":[{"b":1,"c":2}],"d":3}`, `{"a":[{"c":2}]}`, `{"a":[{"b":1},{}]}`, `{"a":[{"b":1}],"limit":11}`},
			{`{"a":null,"b":[],"c":{}}`, `{"c":{"d":1}}`, `{"a":1}`, `{"b":[1]}`},
		},
	},
	suite{
		name: "a default inside an added key", rule: equiv.JSON(equiv.ServerAddsKeys(), equiv.DefaultAt("/a/*/limit", "10")),
		oneWay: [][]string{{`{}`, `{"a":[{"limit":10,"b":1}]}`, `{"a":[{"limit":11,"b":1}]}`}},
	},
	suite{
		name: "ServerAddsKeys at a path", rule: equiv.JSON(equiv.ServerAddsKeys("/labels/*")),
		oneWay: [][]string{{`{"labels":{"a":1}}`, `{"labels":{"a":1,"b":2}}`, `{"labels":{"a":1},"b":2}`, `{"labels":{"b":2}}`}},
	},
	suite{
		name: "one-way options in unordered arrays", rule: equiv.JSON(equiv.UnorderedArrays(), equiv.ServerAddsKeys()),
		oneWay: [][]string{
			{`[{"n":1},{"n":2}]`, `[{"id":1,"n":2},{"id":2,"n":1}]`, `[{"id":1,"n":1},{"id":2,"n":1}]`},
			{`[{"a":1},{"a":1,"b":1}]`, `[{"a":1,"b":1},{"a":1,"c":1}]`, `[{"a":1,"b":1},{"b":1}]`},
			{`[{"t":[{"a":1},{"b":1}]},{"t":[{"a":2}]}]`, `[{"t":[{"a":2,"b":5}]},{"t":[{"a":3,"b":1},{"a":1}]}]`, `[{"t":[{"a":1}]},{"t":[{"a":2},{"b":1}]}]`},
		},
	},
)
