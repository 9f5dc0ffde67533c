package equiv

import (
	"errors"
	"html"
	"net/url"
	"strings"

	"github.com/go-json-experiment/json/jsontext"
)

// Encoded returns a one-way rule for an API that answers with an encoding of what
// it was sent: it accepts an answer that decode turns into what the user wrote.
// In a [Chain], the later steps compare the decoded answer. For an answer in
// base64, use Encoded(Base64().Key).
func Encoded(decode func(got string) (string, error)) Rule {
	if decode == nil {
		return badRule("Encoded", errors.New("the function is nil"))
	}
	return encoded("Encoded", decode)
}

// HTMLEscaped is [Encoded] for one round of HTML entities, such as &amp; and &#39;.
func HTMLEscaped() Rule { return encoded("HTMLEscaped", total(html.UnescapeString)) }

// PercentEscaped is [Encoded] for one round of percent-encoding, with a space as
// %20 or as a plus.
func PercentEscaped() Rule { return encoded("PercentEscaped", url.PathUnescape, unescapeForm) }

// unescapeForm takes a plus for a space only where no space is written otherwise.
func unescapeForm(s string) (string, error) {
	if strings.Contains(s, " ") || strings.Contains(s, "%20") {
		return s, nil
	}
	return url.QueryUnescape(s)
}

// JSONEscaped is [Encoded] for one round of JSON's backslash escapes, with or
// without quotes around the whole.
func JSONEscaped() Rule {
	return encoded("JSONEscaped", unquoteJSON, func(s string) (string, error) { return unquoteJSON(`"` + s + `"`) })
}

func unquoteJSON(s string) (string, error) {
	text, err := jsontext.AppendUnquote(nil, s)
	return string(text), err
}

func encoded(name string, decoders ...func(string) (string, error)) Rule {
	rule := Rule{name: name, decoders: decoders}
	rule.oneWay = func(wrote, got string) bool { return rule.acceptsDecoded(Rule{}, wrote, got) }
	return rule
}

// acceptsDecoded reports whether next accepts got once r has decoded it.
func (r Rule) acceptsDecoded(next Rule, wrote, got string) bool {
	for _, decode := range r.decoders {
		if decoded, err := decode(got); err == nil && decoded != got && next.Accepts(wrote, decoded) {
			return true
		}
	}
	return false
}
