package equiv

import (
	"slices"
	"strings"

	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/equiv/internal/source"
	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/equiv/internal/sqltoken"
)

// An SQLOption refines [SQL].
type SQLOption func(*sqlConfig) error

type sqlConfig struct{ fold bool }

// SQL returns the rule for SQL statements. It ignores a final semicolon, and layout
// outside quotes and comments: line ends, indentation, and the spaces around commas,
// parentheses and most operators. Letter case counts, and so do comments. It does
// not understand the statement, so it cannot follow a database that rewrites one.
//
// Whether there is a space counts where some dialect gives that a meaning, as in
// "a-b", "x'41'" and "count (*)".
//
// Dialects disagree on where some quotes and comments end. Text with one of these
// does not parse, and so is compared exactly: a backslash, "#", "//", "--" with no
// space after it, a comment inside a comment, "/*! */", triple quotes, and Oracle's
// q'[...]'. The same goes for text that a client reads by lines: GO, DELIMITER,
// STDIN, and "/" alone on a line.
//
// Text with a byte-order mark, which PostgreSQL refuses, equals only itself.
func SQL(options ...SQLOption) Rule {
	config, err := configure(options)
	if err != nil {
		return badRule("SQL", err)
	}
	return Rule{name: "SQL", key: explained("SQL that all dialects read alike", config.key)}.doubting(hasBOM)
}

// FoldUnquoted ignores the case of ASCII letters outside quotes and comments. Do not
// give it where bare names keep their case, as MySQL's and BigQuery's tables do.
// Names keep theirs in Snowflake's paths v:a.b, v['a'].b and @stage/a=b, in the parameter
// :a, and in braces, as in the template ${a}.
func FoldUnquoted() SQLOption { return setting(func(c *sqlConfig) { c.fold = true }) }

// key is the statement with one space between tokens, wherever that changes nothing.
func (c *sqlConfig) key(s string) (string, error) {
	var key strings.Builder
	key.Grow(len(s))
	var last sqltoken.Token
	var beforeLast int
	var at sqlPlace
	err := sqltoken.Scan(source.TrimBOM(s), func(token sqltoken.Token) {
		at = at.next(last, token)
		if beforeLast = key.Len(); beforeLast > 0 && !at.inStagePath {
			key.WriteString(sqlGap(last, token))
		}
		if c.fold && token.Kind == sqltoken.Word && !at.keepsCase() {
			key.WriteString(lowerASCII(token.Text))
		} else {
			key.WriteString(token.Text)
		}
		last = token
	})
	if err != nil {
		return "", err
	}
	if last.Text == ";" {
		return key.String()[:beforeLast], nil
	}
	return key.String(), nil
}

// An sqlPlace says what a token is part of.
type sqlPlace struct {
	// inStage holds from "@" to the next space, and inStagePath from the end of the stage's name.
	inStage, inStagePath bool
	inPath               bool
	braces               int
}

func (p sqlPlace) keepsCase() bool { return p.inStagePath || p.inPath || p.braces > 0 }

// next returns the place of right, given that of left.
func (p sqlPlace) next(left, right sqltoken.Token) sqlPlace {
	staysInStage := p.inStage && right.Gap == "" && right.Kind != sqltoken.Punctuation && !right.IsComment()
	afterName := left.Kind == sqltoken.Quoted && right.Text[0] == '/'
	afterSlash := p.inStagePath || afterName || (strings.HasPrefix(left.Text, "@") && strings.Contains(left.Text, "/"))
	p.inStage, p.inStagePath = staysInStage || right.Text[0] == '@', staysInStage && afterSlash
	p.inPath = continuesPath(p.inPath, left, right)
	switch right.Text {
	case "{":
		p.braces++
	case "}":
		p.braces = max(p.braces-1, 0)
	}
	return p
}

// continuesPath reports whether right is part of a path such as :a[0].b or ['a'].b.
// Two colons are a cast.
func continuesPath(leftIsPart bool, left, right sqltoken.Token) bool {
	switch {
	case right.Text == ":":
		return left.Text != ":"
	case right.Text[0] == '[':
		// In FROM [dbo].a the brackets are quotes.
		indexes := left.Text == ")" || (right.Gap == "" && left.IsOperand())
		return leftIsPart || indexes || strings.ContainsAny(right.Text[1:2], "'0123456789")
	}
	return leftIsPart && (left.Text == ":" || left.Text == "." || right.Text == ".")
}

func sqlGap(left, right sqltoken.Token) string {
	// PostgreSQL joins two strings only if a line ends between them.
	joined := left.Kind == sqltoken.Quoted && right.Text[0] == '\'' && strings.ContainsAny(right.Gap, "\r\n")
	switch {
	case joined, left.Kind == sqltoken.LineComment:
		return "\n"
	case right.Gap != "", !spaceCounts(left, right):
		return " "
	}
	return ""
}

// spaceCounts reports whether some dialect may read two tokens otherwise when they touch.
func spaceCounts(left, right sqltoken.Token) bool {
	switch {
	case right.Text == "(" && left.Kind == sqltoken.Word:
		return slices.Contains(touchingFunctions, lowerASCII(left.Text))
	case left.Kind == sqltoken.Punctuation, right.Kind == sqltoken.Punctuation:
		return false
	case left.Kind == sqltoken.Operator && right.IsOperand():
		return !slices.Contains(freeOperators, left.Text)
	case right.Kind == sqltoken.Operator && left.IsOperand():
		return !slices.Contains(freeOperators, right.Text)
	}
	return !left.IsComment() && !right.IsComment()
}

var (
	// freeOperators are never part of a name or a placeholder, as "-" is in BigQuery's
	// my-project, and "%" in %s.
	freeOperators = []string{"=", "<", ">", "<=", ">=", "<>", "!=", "=>", "+", "*", "/", "||"}
	// MySQL takes these for its own functions only if the parenthesis touches them.
	touchingFunctions = strings.Fields(`adddate bit_and bit_or bit_xor cast count curdate curtime date_add date_sub
		extract group_concat json_arrayagg json_objectagg max mid min now position session_user st_collect std stddev
		stddev_pop stddev_samp subdate substr substring sum sysdate system_user trim var_pop var_samp variance`)
)

func lowerASCII(s string) string {
	if isASCII(s) {
		return strings.ToLower(s)
	}
	lower := []byte(s)
	for i, c := range lower {
		if 'A' <= c && c <= 'Z' {
			lower[i] += 'a' - 'A'
		}
	}
	return string(lower)
}
