package equiv_test

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/equiv"
)

func TestPairs(t *testing.T) { run(t, pairsSuites) }

var pairsSuites = declare(
	suite{
		name: "Pairs", rule: equiv.Pairs(";", "="),
		equal: [][]string{
			{"Host = db; User ID=a;;\r\n", "User ID=a;Host=db", "host=db;User ID=a", "Host=DB;User ID=a", "Host=db"},
			{`p="a;x=1;y=2";b=`, `b=; p= "a;x=1;y=2" `, `p="a;y=2;x=1";b=`, `p="a;x=1;y=2"`},
			{"p={a}};x=1;y=2};b=1", "b=1;p={a}};x=1;y=2}", "b=1;p={a}};y=2;x=1}"},
			{"p='a'';b ';k=YQ==", "k=YQ==;p='a'';b '", "k=YQ==;p='a'';b'", "k=YQ=;p='a'';b '"},
			{`p=it's;s=a\b;g={1}x`, `g={1}x;s=a\b;p=it's`, `p="it's";s=a\b;g={1}x`}, {"", ";", "a="},
			{"a=1;A=2;b=x\u00a0y", "b=x\u00a0y;a=1;A=2", "b=x y;a=1;A=2"},
		},
		oneWay: [][]string{
			{"Server=a;Data Source=b", "Data Source=b;Server=a", "Server=a"}, {"a=1;\u00a0b=2", "a=1;b=2", "a=1"},
		},
		differ: [][]string{{"a=1;a=2", "a=2;a=1", "a=2", "a=1"}, {"Server=a;server=b", "server=b;Server=a"}},
		invalid: map[string]string{
			"a=1;a=1": "pair 2: an earlier pair", "a=1;b": "pair 2: expected", "=1": "expected", `"a=1;b"=2`: "no quotes",
			`a="1;b=2`: "not closed", `a="1;b"2`: "not closed", `a=x"1;b=2"`: "not closed",
			`a=1\;b=2`: "backslash", `a='1\';b=2;c=\''`: "backslash",
		},
	},
	suite{
		name: "Pairs between spaces", rule: equiv.Pairs(" ", "="),
		equal:   [][]string{{"host=db\n\tpassword='a b'", "password='a b' host=db", "password='a  b' host=db"}},
		oneWay:  [][]string{{"host=a\u00a0port=5", "host=a port=5", "host=a"}},
		invalid: map[string]string{"a= b=1": "empty value", "a = 1": "expected"},
	},
	suite{
		name: "Pairs of a query", rule: equiv.Pairs("&", "=", equiv.FoldKeys()),
		equal:  [][]string{{"jdbc:pg://h/Sales?USER=a b&x=1&y=2", "jdbc:pg://h/Sales?user=a b&y=2&x=1", "jdbc:pg://h/sales?user=a b&x=1&y=2"}},
		oneWay: [][]string{{"a=1 &b=2", "a=1&b=2", "a=1"}, {"b=2&pg://h?a=1", "pg://h?a=1&b=2", "b=2"}},
	},
	suite{
		name: "Pairs with options", rule: equiv.Pairs(";", "=", equiv.HiddenValues("Password"), equiv.FoldKeys()),
		equal: [][]string{{"HOST=db;Password=x", "password=x;host=db", "host=DB;Password=x", "HOST=db;Password=y"}},
		oneWay: [][]string{
			{"h=db;PASSWORD=abcd", "h=db", "h=db2", "", "h=db;password=other", "h=db;x=1"},
			{"h=db;password=abcd", "h=db;password=", "h=;password=", "h=***;password=abcd"},
			{`password="ab;cd"`, `password='a***'`, "password=b***", "password=**"},
		},
		differ:  [][]string{{"h=db;password=", "h=db;password=x;y=1"}},
		invalid: map[string]string{"a=1;A=2": "same key"},
	},
)

func TestPairsRefuseAnAddedSecret(t *testing.T) {
	rule := equiv.Pairs(";", "=", equiv.HiddenValues("p"))
	assert.False(t, rule.Accepts("h=db", "h=db;p=***"))
	assert.False(t, rule.Accepts("h=db", "h=db;p="))
}

// A pair that is put in front must not change how the others are read.
func FuzzPairs(f *testing.F) {
	rule := pairsSuites[0].rule
	for _, text := range pairsSuites[0].texts() {
		f.Add(text)
	}
	f.Fuzz(func(t *testing.T, text string) {
		text = "a0=0;" + text
		key, err := rule.Key(text)
		longer, errLonger := rule.Key("\x00=1;" + text)
		if doubtful := strings.HasPrefix(key, "?"); err == nil && errLonger == nil && !doubtful {
			assert.Equal(t, `"\x00"="1";`+key, longer)
		}
	})
}
