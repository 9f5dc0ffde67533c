// Package sqltoken cuts SQL into tokens. It knows no dialect, and refuses text in
// which dialects would disagree about what is a quote or a comment.
package sqltoken

import (
	"errors"
	"regexp"
	"strings"

	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/equiv/internal/source"
)

// Kind is the type of a Token.
type Kind uint8

// The kinds of token.
const (
	Other        Kind = iota // one character such as "." or ":", or a name that starts with "@"
	Word                     // a keyword, a bare name or a number
	Quoted                   // a string or a name, with its quotes
	Operator                 // a run of characters such as "<="
	Punctuation              // a comma, a semicolon or a parenthesis
	LineComment              // without its line end
	BlockComment             // with LF for CRLF
)

// A Token is a piece of a statement.
type Token struct {
	Kind Kind
	// Gap is the white space before Text.
	Gap, Text string
}

// IsOperand reports whether t is a word or is quoted.
func (t Token) IsOperand() bool { return t.Kind == Word || t.Kind == Quoted }

// IsComment reports whether t is a comment of either kind.
func (t Token) IsComment() bool { return t.Kind == LineComment || t.Kind == BlockComment }

const (
	space     = " \t\r\n\f"
	operators = "=<>!+-*/%|&^~"
)

var (
	errBackslash = errors.New("a backslash is an escape in some dialects only")
	errComment   = errors.New(`this starts a comment in some dialects only; all of them read "-- " and "/* */"`)
	errInComment = errors.New("dialects disagree on where this comment ends")
	errInQuote   = errors.New("dialects disagree on where this quote ends")
	errOpen      = errors.New("this quote or comment is not closed")
	errCommand   = errors.New("a client reads this by lines, so their layout counts")
)

// Scan calls emit for each token of text, in order. Its error gives a position,
// and never quotes the text.
func Scan(text string, emit func(Token)) error {
	if offset, err := scan(text, 0, emit); err != nil {
		return source.AtOffset(text, offset, err)
	}
	return nil
}

// depth counts the dollar quotes and square brackets around text.
func scan(text string, depth int, emit func(Token)) (offset int, err error) {
	for rest := text; ; {
		s := strings.TrimLeft(rest, space)
		if s == "" {
			return 0, nil
		}
		token := Token{Gap: rest[:len(rest)-len(s)]}
		var length int
		token.Kind, length, err = measure(s, depth)
		startsLine := len(rest) == len(text) || strings.ContainsAny(token.Gap, "\r\n")
		if err == nil && isCommand(s[:length], s[length:], startsLine) {
			err = errCommand
		}
		if err != nil {
			return len(text) - len(s), err
		}
		if token.Text, rest = s[:length], s[length:]; token.Kind == BlockComment {
			token.Text = strings.ReplaceAll(token.Text, "\r\n", "\n")
		}
		emit(token)
	}
}

// isCommand finds the batch separators of SQL Server and Oracle, MySQL's change of
// delimiter, and the rows that follow PostgreSQL's COPY FROM STDIN.
func isCommand(token, rest string, startsLine bool) bool {
	switch {
	case strings.EqualFold(token, "stdin"):
		return true
	case !startsLine:
		return false
	case token == "/":
		rest = strings.TrimLeft(rest, " \t\r")
		return rest == "" || rest[0] == '\n'
	}
	return strings.EqualFold(token, "go") || strings.EqualFold(token, "delimiter")
}

// measure returns the kind and the length of the token that starts s.
func measure(s string, depth int) (kind Kind, length int, err error) {
	switch c := s[0]; {
	case c == '\\':
		return Other, 0, errBackslash
	case c == '#', strings.HasPrefix(s, "//"):
		return Other, 0, errComment
	case strings.HasPrefix(s, "--"):
		length, err = lineComment(s)
		return LineComment, length, err
	case strings.HasPrefix(s, "/*"):
		length, err = blockComment(s)
		return BlockComment, length, err
	case c == '\'', c == '"', c == '`':
		length, err = quoted(s)
		return Quoted, length, err
	case c == '[':
		length, err = enclosed(s, "[", "]", depth)
		return Quoted, length, err
	case c == '$' && dollarQuote.MatchString(s):
		tag := dollarQuote.FindString(s)
		length, err = enclosed(s, tag, tag, depth)
		return Quoted, length, err
	case c == '@': // A variable, or the path of a Snowflake stage.
		return Other, run(s, func(c byte) bool { return isWordByte(c) || strings.IndexByte("./-~%", c) >= 0 }), nil
	case isWordByte(c):
		length, err = word(s)
		return Word, length, err
	case strings.IndexByte(operators, c) >= 0:
		return Operator, run(s, func(c byte) bool { return strings.IndexByte(operators, c) >= 0 }), nil
	case strings.IndexByte(",;()", c) >= 0:
		return Punctuation, 1, nil
	}
	return Other, 1, nil
}

// run measures s's first byte and those after it that fit, up to any comment.
func run(s string, fits func(byte) bool) int {
	i := 1
	for ; i < len(s) && fits(s[i]); i++ {
		if next := s[i:min(i+2, len(s))]; next == "--" || next == "/*" || next == "//" {
			break
		}
	}
	return i
}

func isWordByte(c byte) bool {
	letter := 'a' <= c|0x20 && c|0x20 <= 'z'
	return letter || isDigit(c) || c == '_' || c == '$' || c >= 0x80
}

func isDigit(c byte) bool { return '0' <= c && c <= '9' }

var (
	dollarQuote    = regexp.MustCompile(`^\$(?:[A-Za-z_[:^ascii:]][\w[:^ascii:]]*)?\$`)
	signedExponent = regexp.MustCompile(`^\d+\.?[eE][-+]\d+`)
)

func word(s string) (int, error) {
	length := run(s, isWordByte)
	if isDigit(s[0]) {
		length = max(length, len(signedExponent.FindString(s)))
	}
	text := s[:length]
	oracleQuote := strings.HasPrefix(s[length:], "'") && (strings.EqualFold(text, "q") || strings.EqualFold(text, "nq"))
	// In AS$$, PostgreSQL reads one name, where others may start a quote.
	if oracleQuote || strings.Count(text, "$") > 1 {
		return 0, errInQuote
	}
	return length, nil
}

func lineComment(s string) (int, error) {
	line, _, _ := strings.Cut(s, "\n")
	line = strings.TrimSuffix(line, "\r")
	switch {
	case len(line) > len("--") && line[2] != ' ' && line[2] != '\t': // MySQL reads two minus signs.
		return 0, errComment
	case strings.Contains(line, "\r"), strings.HasSuffix(line, `\`):
		return 0, errInComment
	}
	return len(line), nil
}

func blockComment(s string) (int, error) {
	body, _, closed := strings.Cut(s[len("/*"):], "*/")
	if !closed {
		return 0, errOpen
	}
	length := len("/*") + len(body) + len("*/")
	// PostgreSQL nests comments. MySQL and MariaDB run what is in /*! */ and /*M! */.
	if strings.Contains(s[len("/*"):length-1], "/*") || strings.HasPrefix(strings.TrimPrefix(body, "M"), "!") {
		return 0, errInComment
	}
	return length, nil
}

// quoted ends at the first closing quote. A doubled one so makes two tokens that touch.
func quoted(s string) (int, error) {
	body, _, closed := strings.Cut(s[1:], s[:1])
	switch {
	case !closed:
		return 0, errOpen
	case strings.Contains(body, `\`):
		return 0, errBackslash
	case body == "" && strings.HasPrefix(s[2:], s[:1]): // BigQuery's triple quotes.
		return 0, errInQuote
	}
	return len(body) + 2, nil
}

// enclosed measures what some dialects take for quotes and others for code, such as
// [a b] and $$a b$$. Both readings end in the same place unless a quote or a comment
// that starts inside it runs past its end.
func enclosed(s, opening, closing string, depth int) (int, error) {
	const maxDepth = 2
	body, rest, closed := strings.Cut(s[len(opening):], closing)
	switch {
	case !closed:
		return 0, errOpen
	case depth == maxDepth, closing == "]" && strings.HasPrefix(rest, "]"):
		return 0, errInQuote
	}
	var last Token
	_, err := scan(body, depth+1, func(t Token) { last = t })
	openComment := last.Kind == LineComment && !strings.HasSuffix(strings.TrimRight(body, " \t"), "\n")
	if err != nil || openComment {
		return 0, errInQuote
	}
	return len(s) - len(rest), nil
}
