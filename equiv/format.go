package equiv

import (
	"slices"
	"strings"

	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/equiv/internal/document"
)

func (r Rule) textRule() *document.TextRule {
	rule := &document.TextRule{Key: r.Key}
	if r.oneWay != nil {
		rule.Accepts = r.Accepts
	}
	return rule
}

// A format is a way to read text as documents, and the options that apply to them.
type format struct {
	parse   func(string) ([]document.Node, error)
	options *document.Options
}

func (f format) rule(name string) Rule {
	rule := Rule{name: name, key: f.key, equal: f.equal}
	if f.options.OneWay() {
		rule.oneWay = f.accepts
	}
	return rule
}

func (f format) read(s string) ([]document.Node, error) {
	documents, err := f.parse(s)
	if err != nil {
		return nil, err
	}
	return f.options.Normalize(documents)
}

func (f format) key(s string) (string, error) {
	documents, err := f.read(s)
	if err != nil {
		return "", err
	}
	keys := make([]string, len(documents))
	for i := range documents {
		keys[i] = documents[i].String()
	}
	return strings.Join(keys, "\n---\n"), nil
}

func (f format) equal(a, b string) bool {
	x, y, ok := parseBoth(f.read, a, b)
	return ok && slices.EqualFunc(x, y, document.Same)
}

func (f format) accepts(wrote, got string) bool {
	x, y, ok := parseBoth(f.read, wrote, got)
	return ok && f.options.Accepts(x, y)
}
