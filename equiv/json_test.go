package equiv_test

import (
	"testing"

	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/equiv"
)

func TestJSON(t *testing.T) { run(t, jsonSuites) }

var jsonSuites = declare(
	suite{
		name: "JSON", rule: equiv.JSON(),
		equal: [][]string{
			{`{"a":1,"b":[true,null]}`, "\uFEFF{\r\n \"b\": [true, null],\r\n \"a\": 1.0\r\n}\r\n", `{"a":1,"b":[null,true]}`, `{"a":"1","b":[true,null]}`, `{"A":1,"b":[true,null]}`, `{"a":1,"b":[true,null],"c":null}`},
			{`{"\u0061":"\u003c\/\ud83d\ude00\n"}`, `{"a":"</😀\u000A"}`, `{"a":"</😀\\n"}`},
			{`9007199254740993`, `9007199254740993.0`, `9007199254740992`}, {`[-0,1e2]`, `[0,100]`, `[0,100.00000000000000000001]`},
			{`[[],{}]`, `[ [ ] , { } ]`, `[{},[]]`, `[[{}]]`}, {`["a\\","b"]`, `["a\\", "b"]`, `["a\\\",\"b"]`},
		},
		differ: [][]string{{`{"a":1,"a":2}`, `{"a":2}`, `{"a":1}`}, {`{} {"a":1}`, `{} {"a":2}`, `{}`, ``}, {`"\ud800"`, `"\ud801"`, `"\ufffd"`}},
		invalid: map[string]string{
			`{"a":1,"\u0061":1}`: "same key twice", "{}\n {}": "line 2, column 2: more text", "{\n \"é\": x}": "line 2, column 7: unexpected", `[1,`: "ends before",
			``: "no value", `[1e2000000000]`: "column 2: a number's exponent", "\"\xff\"": "unexpected", `[1,]`: "no comma may follow",
			"[1, // one\n2]": "no comments", `[NaN]`: "finite", `{'a':1}`: "double quotes", `"\q"`: "bad escape", `{"a":1,}`: "no comma may follow",
		},
	},
)
