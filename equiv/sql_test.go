package equiv_test

import (
	"testing"

	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/equiv"
)

func TestSQL(t *testing.T) { run(t, sqlSuites) }

var sqlSuites = declare(
	suite{
		name: "SQL", rule: equiv.SQL(),
		equal: [][]string{
			{"SELECT a ,\r\n\tb\r\nFROM t ;\r\n", "SELECT a,b FROM t", "select a,b FROM t", "SELECT a,b FROMt"},
			{"f( a )=1+2 AND b IN (1)", "f(a) = 1 + 2 AND b IN(1)", "f(a) = 1 + 2 AND b IN(1);;"},
			{"a<=b", "a <= b", "a < = b"}, {"a; b;", "a;b", "a b"},
			{"x = 'a  b'", "x='a  b'", "x = 'a b'"}, {`x = "a  b"`, `x="a  b"`, `x = "a b"`},
			{"x = `a  b`", "x=`a  b`", "x = `a b`"}, {"x = [a  b]", "x=[a  b]", "x = [a b]"},
			{"AS $f$ a  'b' $f$;", "AS\n$f$ a  'b' $f$", "AS $f$ a 'b' $f$"},
			{"'it''s  x' , 1", "'it''s  x',1", "'it' 's  x',1", "'it''s x',1"},
			{"a -- it's\r\n  b", "a\n-- it's\nb", "a -- it's b", "a --  it's\nb", "a b"},
			{"a/* x\r\n*/b", "a /* x\n*/ b", "a /* x */ b"},
			{"'a'\n  'b'", "'a'\r\n'b'", "'a' 'b'"}, {"$1 ,$2", "$1, $2", "$ 1, $2"},
		},
		differ: [][]string{
			{"x'41'", "x '41'"}, {"1e+5", "1e + 5"}, {"1.e+5", "1.e + 5"}, {"count(*)", "count (*)"}, {"my-p.t", "my - p.t"},
			{"@s/a", "@s / a"}, {"1.5", "1 .5"}, {":a", ": a"}, {"a - -1", "a --1"}, {"U&'a'", "U & 'a'"}, {"a b", "a\u00a0b"},
			{"'a\r\nb'", "'a\nb'"}, {`'a\'  b\''`, `'a\' b\''`}, {"a # b\nc", "a # b c"}, {"q'[a'  b']'", "q'[a' b']'"},
		},
		invalid: map[string]string{
			`'a\'`: "column 1: a backslash", `\set a`: "backslash", "a\n# b": "line 2, column 1", "a // b": "comment",
			"1--1": "comment", "/* /* */ */": "this comment", "/*! a */": "this comment", "-- a\rb": "this comment",
			"'a": "not closed", "/* a": "not closed", "$$a": "not closed", "'''a' b'''": "this quote", "q'[a]'": "this quote",
			"$$'$$": "this quote", "[-- a]": "this quote", "[a]]b]": "this quote", "AS$$a$$": "this quote",
			"a\nGO\nb": "by lines", "a\n/\n": "by lines", "DELIMITER !": "by lines", "COPY t FROM stdin;": "by lines",
		},
	},
	suite{
		name: "SQL in any case", rule: equiv.SQL(equiv.FoldUnquoted()),
		equal: [][]string{
			{`SELECT Aé, 'B', "C" -- D`, `select aé, 'B', "C" -- D`, `select aé, 'b', "C" -- D`, `select aé, 'B', "c" -- D`},
			{"SELECT V:Ab[0].Cd::TEXT FROM T", "select v:Ab[0].Cd::text from t", "select v:ab[0].Cd::text from t",
				"select v:Ab[0].cd::text from t"},
			{"COPY FROM @s/A", "copy from @s/A", "copy from @s/a"},
			{"FROM @s/a=US/B C", "from @s/a=US/B c", "from @s/a=us/B c", "from @s/a=US/b c", "from @s/a = US/B c"},
			{`FROM @"s"/A`, `from @"s"/A`, `from @"s"/a`, `from @"s" / A`}, {"SET @a=B", "set @a=b", "set @A=b"},
			{"V['a'].Bc+D", "v['a'].Bc + d", "v['a'].bc + d"}, {"F(V)[i].Bc", "f(v)[i].Bc", "f(v)[i].bc"},
			{"FROM [dbo].T", "from [dbo].t", "from [DBO].t"}, {"FROM ${Env}.T", "from ${Env}.t", "from ${env}.t"},
		},
	},
)

func FuzzSQL(f *testing.F) { fuzzKeyIsASpelling(f, sqlSuites) }
