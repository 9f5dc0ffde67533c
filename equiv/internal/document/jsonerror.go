package document

import (
	"bytes"
	"errors"
	"io"
	"slices"
	"strings"

	"github.com/go-json-experiment/json/jsontext"

	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/equiv/internal/source"
)

// syntaxError says why the text is not valid. jsontext's own messages quote it.
func (t *tape) syntaxError() error {
	decoder := jsontext.NewDecoder(bytes.NewBuffer(t.scratch), allowDuplicates)
	_, err := decoder.ReadValue()
	var syntax *jsontext.SyntacticError
	switch {
	case err == nil:
		rest := strings.TrimLeft(t.text[decoder.InputOffset():], " \t\r\n")
		return source.AtOffset(t.text, len(t.text)-len(rest), errors.New("more text follows the value"))
	case !errors.As(err, &syntax):
		return errors.New("there is no value")
	case errors.Is(err, io.ErrUnexpectedEOF):
		return source.AtOffset(t.text, len(t.text), errors.New("the text ends before the value does"))
	case strings.Contains(syntax.Err.Error(), "max depth"):
		return source.ErrTooDeep
	}
	offset := min(int(syntax.ByteOffset), len(t.text))
	return source.AtOffset(t.text, offset, errors.New(syntaxCause(t.text[offset:])))
}

// syntaxCause names the usual mistakes by the text at which parsing stopped.
func syntaxCause(rest string) string {
	starts := func(prefixes ...string) bool {
		return slices.ContainsFunc(prefixes, func(prefix string) bool { return strings.HasPrefix(rest, prefix) })
	}
	switch {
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
