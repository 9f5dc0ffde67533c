package explain

import (
	"go/ast"
	"go/parser"
	"go/token"
	"go/types"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

// A candidate has its rule twice, as text to paste and as code to try.
func TestTextOfEachCandidateIsItsRule(t *testing.T) {
	checked := 0
	for _, name := range []string{"candidates.go", "document.go"} {
		file, err := parser.ParseFile(token.NewFileSet(), name, nil, 0)
		require.NoError(t, err)
		for node := range ast.Preorder(file) {
			call, ok := node.(*ast.CallExpr)
			if !ok || len(call.Args) < 4 {
				continue
			}
			text, _ := strconv.Unquote(types.ExprString(call.Args[0]))
			made := types.ExprString(call.Args[1])
			if strings.HasPrefix(text, "equiv.") && !strings.Contains(text, "<") {
				assert.Equal(t, made, text)
				checked++
			}
		}
	}
	assert.Greater(t, checked, 90)
	for _, c := range slices.Concat(textCandidates(), lastResorts()) {
		assert.NoError(t, c.rule.Err(), c.code)
		_, err := parser.ParseExpr(strings.ReplaceAll(c.code, "<location>", "nil"))
		assert.NoError(t, err, c.code)
	}
}

// A new rule or option of package equiv must be proposed too, or be listed here with the reason.
func TestEachFuncOfEquivCanBeProposed(t *testing.T) {
	never := map[string]string{
		"New": "needs a func", "Accepting": "needs a func",
		"RelativeTo": "ResourceName accepts its answers", "CalendarDays": "only narrows",
		"StrictIP": "only narrows", "StrictCIDR": "only narrows", "PostgresJSONB": "only narrows",
		"IgnorePrefix": "OptionalPrefix is narrower", "IgnoreSuffix": "OptionalSuffix is narrower",
	}
	read := func(pattern string) (source string) {
		names, err := filepath.Glob(pattern)
		require.NoError(t, err)
		for _, name := range slices.DeleteFunc(names, func(name string) bool { return strings.HasSuffix(name, "_test.go") }) {
			data, err := os.ReadFile(name)
			require.NoError(t, err)
			source += string(data)
		}
		return source
	}
	own, funcs := read("*.go"), regexp.MustCompile(`(?m)^func ([A-Z]\w*)\(`).FindAllStringSubmatch(read("../../equiv/*.go"), -1)
	require.Greater(t, len(funcs), 90)
	for _, found := range funcs {
		assert.True(t, never[found[1]] != "" || strings.Contains(own, "equiv."+found[1]+"("), found[1])
	}
}

// An option that no example needs could never be proposed.
func TestEachOptionIsFoundForItsExample(t *testing.T) {
	for _, c := range textCandidates() {
		seen := map[string]bool{c.code: true}
		for _, example := range c.examples {
			found := newSearch(thorough).firstFit([]candidate{{textRule: c.textRule, guard: always, variants: c.variants}}, []textPair{example})
			if assert.NotNil(t, found, "%s: %q", c.code, example) {
				assert.False(t, seen[found.code], "%s: %q", found.code, example)
				seen[found.code] = true
			}
		}
	}
}

// These are the candidates and guards that no report tries.
func TestNarrowestRuleForText(t *testing.T) {
	for _, c := range []struct{ wrote, got, want string }{
		{"a \nb", "a\nb", "TrimLines()"},
		{"a  b", "a b", "CollapseSpace()"},
		{"a, b", "a,b", `Separated(",")`},
		{"a b", "a%20b", "PercentEscaped()"},
		{"v=spf1 -all", `"v=spf1 -all"`, "TXT()"},
		{"AA-BB-CC-DD-EE-FF", "aa:bb:cc:dd:ee:ff", "MAC()"},
		{"123e4567e89b12d3a456426614174000", "123e4567-e89b-12d3-a456-426614174000", "UUID()"},
		{"2030-01-01T01:00:00+01:00", "2030-01-01T00:00:00Z", "Time()"},
		{"1.50", "1.5", "Number()"},
		{"yes", "true", "Bool()"},
		{"P14M", "1 year 2 mons", "PostgresInterval()"},
		{"65536", "64MB", `ByteSize(1024, equiv.DefaultSizeUnit("kB"))`},
		{"/24", "10.1.2.0/24", "CIDR(equiv.OrSize())"},
		{"https://example.com/a#b", "https://example.com/a", "URL(equiv.IgnoreFragment())"},
		{"Host=db;Port=1", "Port=1;Host=db", `Pairs(";", "=")`},
		{"host=db;port=1", "Port=1;Host=db", `Pairs(";", "=", equiv.FoldKeys())`},
		{"db.orders", `"db"."orders"`, "Identifier()"},
		{"db.orders", `"DB"."ORDERS"`, "Identifier(equiv.UnquotedUpper())"},
		{`{"key":"secret"}`, `{"key":"****"}`, `JSON(equiv.RuleAt("<path>", equiv.Masked()))`},
		{" 90m\n", "1h30m", "Chain(equiv.Trim(), equiv.Duration())"},
		{"90m", "5400000", "Duration(equiv.DefaultUnit(time.Millisecond))"},
		{"2030-01-01T00:00:00Z", "1893456000", "Time(equiv.UnixTime(time.Second))"},
		{"2030-01-01 00:00:00.5", "2030-01-01T00:00:00Z",
			`Time(equiv.TruncateTo(time.Second), equiv.Layouts("2006-01-02T15:04:05", time.DateTime, time.DateOnly))`},
		{"https://h/a/?b=1&a=2", "https://h/a?a=2&b=1", "URL(equiv.OptionalTrailingSlash(), equiv.UnorderedQuery())"},
		{"select a from b", "SELECT a FROM b;", "SQL(equiv.FoldUnquoted())"},
		{"openid profile email", "email openid profile", `Separated(" ", equiv.AnyOrder())`},
		{"B, a", "a,b", `Chain(equiv.Fold(), equiv.Separated(",", equiv.AnyOrder()))`},
		{"Host=db;Password=x", "Host=db", `Pairs(";", "=", equiv.HiddenValues("<key>"))`},
		{"East US", "eastus", `Chain(equiv.Fold(), equiv.IgnoreChars(" "))`},
		{"KeywordList", "keyword_list", `Chain(equiv.Fold(), equiv.IgnoreChars("_"))`},
		{"a == b", "a==b", `AcceptOnly(equiv.IgnoreChars(" \t\r\n"))`},
		{"it's Jo's", "IT'S JO'S", "Fold()"},
		{"644", "0644", `OptionalPrefix("0")`},
		{"sk-abcdef123456", "sk-...3456", `Masked(equiv.MaskChars("<mask>"))`},
		{"2030-01-01T10:00:00", "2030-01-01T10:00:00+02:00", `Time(equiv.Layouts("2006-01-02T15:04:05"), equiv.Location(<location>))`},
		{"nginx", "docker.io/library/nginx:latest", `Chain(equiv.OptionalPrefix("<prefix>"), equiv.OptionalSuffix("<suffix>"))`},
		{"main", "refs/heads/main", `OptionalPrefix("<prefix>")`},
		{"ffaa00", "#FFAA00", `Chain(equiv.Fold(), equiv.OptionalPrefix("<prefix>"))`},
		{"repo", "repo.git", `OptionalSuffix("<suffix>")`},
		{"example.com", ".example.com", `OptionalPrefix("<prefix>")`},
		{"nginx", "nginx:latest", `OptionalSuffix("<suffix>")`},
		{"www", "www.example.com.", `DNSName(equiv.InZone("<zone>"))`},
		{"projects/shop/topics/t", "projects/12/topics/t", `ResourceName(equiv.NumberFor("<collection>"))`},
		{"a/b", "/a/b", "Path(equiv.OptionalLeadingSlash())"},
		{"6.0.5", "6.0", "VersionPrefix(equiv.OrShortened())"},
		{"hunter2", "$encrypted$", `Masked(equiv.Placeholder("<mask>"))`},
		{"#!/bin/sh\n", "IyEvYmluL3NoCg==", "Encoded(equiv.Base64().Key)"},
		{"eyJhIjogMX0=", "eyJhIjoxfQ==", "Chain(equiv.Base64(), equiv.JSON())"},
		{"{}", `{"a":1}`, `JSON(equiv.ServerAddsKeys("<path>"))`},
		{`{"a.b":1}`, `{"a":{"b":"1"}}`, `JSON(equiv.DottedKeys("<path>"), equiv.ScalarsAsStrings("<path>"))`},
		{`{"a":1,"on":false}`, `{"a":1}`, `JSON(equiv.DefaultAt("<path>", "<default>"))`},
		{`{"a":1,"password":"x"}`, `{"a":1,"id":2}`, `JSON(equiv.ServerAddsKeys("<path>"), equiv.IgnorePaths("<path>"))`},
		{`{"a":"x","every":"60s"}`, `{"a":["x"],"every":"1m"}`, `JSON(equiv.ListOfOne("<path>"), equiv.RuleAt("<path>", equiv.Duration()))`},
		{`[{"a":1},{"a":2}]`, `[{"a":2,"id":8},{"a":1,"id":9}]`, `JSON(equiv.UnorderedArrays("<path>"), equiv.ServerAddsKeys("<path>"))`},
		{"a: 1\n", "a: 1\nb: 2\n", `YAML(equiv.ServerAddsKeys("<path>"))`},

		// Some rule accepts each of these, and would be the wrong one.
		{"#a", "#b", ""},
		{"#cloud-config\na: b\n", "a: b\n", ""},
		{"if a:\n  b\nc", "if a:\n  b\n  c", ""},
		{"1.10", "1.1", ""},
		{"007", "7", ""},
		{"1", "1.5", ""},
		{"500m", "500M", ""},
		{"YQ", "YR", ""},
		{`say "a  b"`, `say "a b"`, ""},
		{"https://example.com/#a", "https://example.com/#b", ""},
		{`{"a":1}`, "{}", ""},
		{`{"a":1,"b":2}`, `{"a":1,"c":2}`, ""},
		{`{"image":"web:1"}`, `{"image":"web"}`, ""},
		{`{"Statement":[{"Action":"a","Condition":{"b":{"c":"d"}}}]}`, `{"Statement":[{"Action":"a"}]}`, ""},
		{"2030-01-01T00:00:00.1Z", "2030-01-01T00:00:00.2Z", ""},
		{"10.0.0.1/24", "10.0.0.2/24", ""},
		{"web", "web-2", ""},
		{"web", "web.eu", ""},
		{"web", "old-web", ""},
		{"web", "*", ""},
		{"shop.example.com", "www.shop.example.com", ""},
		{`{"a":{"b":1,"c":2}}`, `{"a":{"b":1},"c":2}`, ""},
		{"title", "New title", ""},
		{"6", "udp", ""},
		{"a & b", "a &amp;amp; b", ""},
		{"a == b and c", "a==band c", ""},
	} {
		var got string
		if found := newSearch(thorough).textRule(textPair{wrote: c.wrote, got: c.got}); found != nil {
			got = strings.TrimPrefix(found.code, "equiv.")
		}
		assert.Equal(t, c.want, got, "%q and %q", c.wrote, c.got)
	}
}
