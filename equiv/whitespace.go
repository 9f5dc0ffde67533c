package equiv

import (
	"strings"
	"unicode"

	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/equiv/internal/source"
)

// Trim returns the rule that ignores white space at both ends of the text, and a
// byte-order mark at its start.
func Trim() Rule { return Rule{name: "Trim", key: total(trim)} }

// TrimEnd returns the rule that ignores white space at the end of the text, such
// as a heredoc's final newline. The first line's indentation counts.
func TrimEnd() Rule { return Rule{name: "TrimEnd", key: total(trimEnd)} }

// TrimLines returns the rule that ignores white space at the end of each line
// and of the text, and so the difference between CRLF and LF. Indentation and
// inner blank lines count.
func TrimLines() Rule {
	return Rule{name: "TrimLines", key: total(func(s string) string {
		var out strings.Builder
		out.Grow(len(s))
		for line := range strings.Lines(s) {
			out.WriteString(trimEnd(line))
			out.WriteByte('\n')
		}
		return trimEnd(out.String())
	})}
}

// LineEnds returns the rule under which CRLF, CR and LF are the same line end,
// and a byte-order mark at the start is ignored. The number of line ends counts.
func LineEnds() Rule {
	return Rule{name: "LineEnds", key: total(func(s string) string {
		return strings.ReplaceAll(strings.ReplaceAll(source.TrimBOM(s), "\r\n", "\n"), "\r", "\n")
	})}
}

// CollapseSpace returns the rule that is [Trim] and also takes each inner run of
// white space, line ends included, for one space. It knows nothing of quotes or
// comments: for code, wrap it in [AcceptOnly], so that an edit inside a string
// literal still plans.
func CollapseSpace() Rule {
	return Rule{name: "CollapseSpace", key: total(func(s string) string {
		return strings.Join(strings.Fields(trim(s)), " ")
	})}
}

func trim(s string) string { return strings.TrimSpace(source.TrimBOM(s)) }

func trimEnd(s string) string { return strings.TrimRightFunc(s, unicode.IsSpace) }
