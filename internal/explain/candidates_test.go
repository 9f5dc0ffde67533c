package explain

import (
	"go/ast"
	"go/parser"
	"go/token"
	"go/types"
	"strconv"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

// A candidate has its rule twice, as text to paste and as code to try.
func TestTextOfEachCandidateIsItsRule(t *testing.T) {
	file, err := parser.ParseFile(token.NewFileSet(), "candidates.go", nil, 0)
	require.NoError(t, err)
	checked := 0
	for node := range ast.Preorder(file) {
		if literal, ok := node.(*ast.CompositeLit); ok && len(literal.Elts) == 4 {
			if quoted, ok := literal.Elts[0].(*ast.BasicLit); ok {
				text, _ := strconv.Unquote(quoted.Value)
				assert.Equal(t, types.ExprString(literal.Elts[1]), text)
				checked++
			}
		}
	}
	assert.Greater(t, checked, 50)
	for _, candidate := range textCandidates() {
		assert.NoError(t, candidate.rule.Err(), candidate.code)
		_, err := parser.ParseExpr(candidate.code)
		assert.NoError(t, err, candidate.code)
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

		// Some rule accepts each of these, and would be the wrong one.
		{"#a", "#b", ""},
		{"#cloud-config\na: b\n", "a: b\n", ""},
		{"if a:\n  b\nc", "if a:\n  b\n  c", ""},
		{"1.10", "1.1", ""},
		{"007", "7", ""},
		{"1", "1.5", ""},
		{"500m", "500M", ""},
		{"team/admin", "admin", ""},
		{"YQ", "YR", ""},
		{`say "a  b"`, `say "a b"`, ""},
		{"https://example.com/#a", "https://example.com/#b", ""},
		{"{}", `{"a":1}`, ""},
	} {
		var got string
		if found := newSearch().textRule(textPair{c.wrote, c.got}); found != nil {
			got = strings.TrimPrefix(found.code, "equiv.")
		}
		assert.Equal(t, c.want, got, "%q and %q", c.wrote, c.got)
	}
}
