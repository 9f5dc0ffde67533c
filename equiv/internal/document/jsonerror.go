package document

import (
	"errors"
	"slices"
	"strings"

	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/equiv/internal/source"
)

// syntaxError says why the text goes wrong at offset, and quotes none of it.
func (t *tape) syntaxError(offset int) error {
	return source.AtOffset(t.text, offset, errors.New(syntaxCause(t.text[offset:])))
}

// syntaxCause names the usual mistakes by the text at which parsing stopped.
func syntaxCause(rest string) string {
	starts := func(prefixes ...string) bool {
		return slices.ContainsFunc(prefixes, func(prefix string) bool { return strings.HasPrefix(rest, prefix) })
	}
	switch {
	case rest == "":
		return "the text ends before the value does"
	case starts("//", "/*", "#"):
		return "JSON has no comments"
	case starts("NaN", "Infinity"):
		return "JSON has only finite numbers"
	case starts("'", "`", "\u201c", "\u201d"):
		return "a quote or a code fence of the wrong kind; JSON takes plain double quotes"
	case starts(",", "]", "}"):
		return "a comma or a closing bracket is out of place; no comma may follow the last item"
	case starts(`\`):
		return "a bad escape"
	}
	return "unexpected character"
}
