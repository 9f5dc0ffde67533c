package equiv_test

import (
	"testing"

	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/equiv"
)

func TestYAML(t *testing.T) { run(t, yamlSuites) }

var yamlSuites = declare(
	suite{
		name: "YAML", rule: equiv.YAML(),
		equal: [][]string{
			{"\uFEFF# note\r\nb: [1, ~]\r\na: 'x'\r\n", `{"a":"x","b":[1.0,null]}`, "a: x\nb: ['1', ~]", "a: x\nb: [~, 1]"},
			{"a: |\r\n  x\r\n  y", "a: \"x\\ny\\n\"\n", "a: >\n  x\n  y\n"},
			{"a: 1\n---\nb: 2\n", "---\na: 1\n...\n---\n{b: 2}", "a: 1\n", "a: 1\n---\nb: 3\n", "b: 2\n---\na: 1\n", "- a: 1\n- b: 2\n"},
			{"x: &x {a: 1, b: 1}\nz: {b: 2, <<: [*x, {a: 3, c: 4}]}", "x: {a: 1, b: 1}\nz: {a: 1, b: 2, c: 4}", "x: {a: 1, b: 1}\nz: {a: 3, b: 2, c: 4}"},
			{"\uFEFF#cloud-config\r\n# note\r\na: 3.10\r\n", "#cloud-config\n{a: 3.10}", "#cloud-config\na: 3.11"},
			{"\uFEFFa: #@ x\r\n", "a: #@ x", "b: #@ x"},
			{"<<: {a: 1}", "a: 1", "'<<': {a: 1}"},
			{"a: !Ref x", "a: !Ref 'x'", "a: x", "a: !Sub x"}, {"!If [a]", "!If\n- a", "[a]"}, {"!!str 1", "'1'", "1"}, {"!!int '1'", "1", "!!bool 1"},
			{"9007199254740993000000", "9007199254740993.0e+6", "9007199254740993000001"},
			{"[0x1F, .5, +.INF, True]", "[31, 0.5, .inf, true]", "[31, 17, .inf, true]"}, {"!!float 1e3", "1000", "'1e3'"},
			{"a: \"x\u2028y\"", `a: "x\Ly"`, `a: "x\ny"`},
			{"1: a", "1.0: a", "'1': a"}, {"? [a]\n: b", "{[ a ]: b}", `'["a"]': b`}, {"on: push", "'on': push", "true: push"},
			{"%YAML 1.2\n---\na: 1", "a: 1", "a: 2"}, {"", "# note\n", "null", "{}"}, {"80:80", "'80:80'", "80:81"},
		},
		oneWay: [][]string{
			{"python: 3.10", "python: 3.1", "python: 3.11"}, {"#cloud-config\na: 1", "a: 1", "a: 2"},
			{"## template: jinja\n#cloud-config\na: 1", "#cloud-config\na: 1", "a: 2"}, {"a: #@ x", "a: #@ y", "a: x"},
			{"\uFEFF\uFEFFa: 1", "a: 1", "a: 2"},
			{"a: no", "a: 'no'", "a: false", "a: No"}, {"mode: 0644", "mode: 420", "mode: 644", "mode: '0644'"}, {"1_000", "1000", "'1_000'"},
			{"a: |\n  x", "a: x\n", "a: z\n"}, {"%YAML 1.2\n---\nyes", "yes", "true"},
			{"2030-01-02", "'2030-01-02'", "2030-01-03"}, {"22:22", "'22:22'", "1342"},
			{"9007199254740993e6", "9007199254740993000000", "9007199254740993000001"},
			{"[0x1F, 0o17, +.INF, True]", "[31, 15, .inf, true]", "[31, 17, .inf, true]"},
			{"1e-3", "0.001", "'0.001'"}, {"1.0e3", "1000", "'1000'"}, {"-.5", "-0.5", "0.5"}, {"1e-3", "'1e-3'", "'1E-3'"},
			{"'012345678901'", "012345678901", "12345678901"}, {"00:30.5", "'00:30.5'", "30.5"},
			{"a: =", "a: '='", "a: '=='"}, {"a: <<", "a: '<<'", "a: <"}, {"0x_", "'0x_'", "0"},
			{"\"x\u2028 y\"", "\"x\u2028y\"", "xy"}, {"a: 1\u2029b: 2", "a: 1\nb: 2", "a: 1"},
		},
		invalid: map[string]string{
			"a: 1\nb: {c: 1, 'c': 2}": "line 2, column 4: the object that starts here has the same key twice", "a: 1\n---\n[": "line", "a: *x": "no anchor",
			"&x [*x]": "holds it", "<<: 1": "<<", "{<<: {}, <<: {}}": "once", "a: 1e2000000000": "limit", "a:\n\tb: 1": "line 2, column 1: a tab", "a: b: c": "colon",
			"'a\u0085b'": "column 3: U+0085",
		},
	},
	suite{
		name: "YAML with rules", rule: equiv.YAML(equiv.RuleAt("/at", equiv.Time()), equiv.RuleAt("/day", equiv.VersionPrefix())),
		oneWay: [][]string{
			{"at: 2030-01-02T01:00:00+01:00", "at: '2030-01-02T00:00:00Z'", "at: 2030-01-02T01:00:00Z"},
			{"day: 2030-01-02", "day: 2030-01-02.1", "day: 2030-01-03"},
		},
	},
	suite{
		name: "YAML with ambiguous numbers",
		rule: equiv.YAML(
			equiv.Float32At("/f"), equiv.DefaultAt("/d", "0.001"), equiv.ScalarsAsStrings("/s"), equiv.UnorderedArrays(),
		),
		oneWay: [][]string{
			{"f: 1e-3", "f: 0.0010000000474974513", "f: 0.0011"}, {"d: 1e-3", "{}", "d: 1"}, {"{}", "d: 1e-3", "d: 2e-3"},
			{"s: 1e3", "s: '1000'", "s: '1001'"}, {"['089', '1e3', x]", "[x, 1e3, 089]", "[x, 1000, 089]"},
		},
	},
	suite{
		name: "YAML with options", rule: equiv.YAML(equiv.NullIsAbsent(), equiv.EmptyIsAbsent(), equiv.IgnorePaths("/status"), equiv.UnorderedArrays("/env")),
		equal:  [][]string{{"env: [a, b]\nc:\n---\nd: ''\n---\n", "env: [b, a]\n---\n{}", "env: [a, b]\n---\nd: !GetAZs ''"}},
		oneWay: [][]string{{"env: [yes, b]\n---\nb: 1", "env: [b, 'yes']\n---\nb: 1\nstatus: up", "env: [yes, b]\n---\nb: 2"}},
	},
)
