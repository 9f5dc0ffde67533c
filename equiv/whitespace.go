package equiv

import (
	"strings"
	"unicode"

	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/equiv/internal/source"
)

// Trim returns the rule that ignores white space at both ends of the text, and a
// byte-order mark at its start.
//
// Under this rule and the others for white space, only the API may drop a space that
// is not ASCII, such as the no-break space, or a byte-order mark before "#!" or
// "#cloud-config". The same edit by a user plans.
func Trim() Rule { return spaceRule("Trim", trim) }

// TrimEnd returns the rule that ignores white space at the end of the text, such
// as a heredoc's final newline. The first line's indentation counts.
func TrimEnd() Rule { return spaceRule("TrimEnd", trimEnd) }

// TrimLines returns the rule that ignores white space at the end of each line
// and of the text, and so the difference between CRLF and LF. Indentation and
// inner blank lines count.
func TrimLines() Rule {
	return spaceRule("TrimLines", func(s string) string {
		var out strings.Builder
		out.Grow(len(s))
		for line := range strings.Lines(s) {
			out.WriteString(trimEnd(line))
			out.WriteByte('\n')
		}
		return trimEnd(out.String())
	})
}

// LineEnds returns the rule under which CRLF, CR and LF are the same line end,
// and a byte-order mark at the start is ignored. The number of line ends counts.
func LineEnds() Rule {
	return spaceRule("LineEnds", func(s string) string {
		return strings.ReplaceAll(strings.ReplaceAll(source.TrimBOM(s), "\r\n", "\n"), "\r", "\n")
	})
}

// CollapseSpace returns the rule that is [Trim] and also takes each inner run of
// white space, line ends included, for one space. It knows nothing of quotes or
// comments: for code, wrap it in [AcceptOnly], so that an edit inside a string
// literal still plans.
func CollapseSpace() Rule {
	return spaceRule("CollapseSpace", func(s string) string {
		return strings.Join(strings.Fields(trim(s)), " ")
	})
}

// spaceRule doubts text from which key drops what many APIs keep: a no-break space, or
// the byte-order mark that hides a script's first line from the program that runs it.
func spaceRule(name string, key func(string) string) Rule {
	return Rule{name: name, key: total(key)}.doubting(func(s string) bool {
		hidesScript := strings.HasPrefix(s, "\uFEFF#!") || strings.HasPrefix(s, "\uFEFF#cloud-")
		return (hidesScript && !hasBOM(key(s))) || dropsOddSpace(s, func() []string { return []string{key(s)} })
	})
}

func trim(s string) string { return strings.TrimSpace(source.TrimBOM(s)) }

func trimEnd(s string) string { return strings.TrimRightFunc(s, unicode.IsSpace) }
