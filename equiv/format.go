package equiv

import (
	"cmp"
	"slices"
	"strings"

	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/equiv/internal/document"
)

// A format is a way to read text as documents, and the options that apply to them.
type format struct {
	parse   func(string) ([]document.Node, error)
	options *document.Options
	// readPair, if set, is a quicker way to read two texts that parse.
	readPair func(a, b string) document.Pair
	// doubt, if set, returns whatever in a text makes parsers disagree about it, or
	// "". That counts for Equal, and not for Accepts.
	doubt func(string) string
	// otherwise, if set, is asked when the documents themselves are not accepted.
	otherwise func(wrote, got string) bool
}

func (f format) rule(name string) Rule {
	rule := Rule{name: name, key: f.key, compare: f.compare}
	if f.oneWay() {
		rule.oneWay = f.accepts
	}
	return rule
}

func (f format) oneWay() bool { return f.options.OneWay() || f.doubt != nil || f.otherwise != nil }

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
	key := strings.Join(keys, "\n---\n")
	if doubt := f.doubtIn(s); doubt != "" {
		key += "\n" + literalKey(doubt)
	}
	return key, nil
}

func (f format) doubtIn(s string) string {
	if f.doubt == nil {
		return ""
	}
	return f.doubt(s)
}

func (f format) compare(wrote, got string, oneWay bool) outcome {
	var pair document.Pair
	if f.readPair != nil {
		pair = f.readPair(wrote, got)
	}
	if pair.Equal || pair.Differs {
		return outcome{Same: pair.Equal}
	}
	sides := pair.Trees
	if sides == nil {
		read, failure := parseSides(f.read, wrote, got)
		if failure.Err != nil {
			return failure
		}
		sides = read[:]
	}
	same := slices.EqualFunc(sides[0], sides[1], document.Same)
	switch {
	case !oneWay || !f.oneWay():
		return outcome{Same: same && f.doubtIn(wrote) == f.doubtIn(got)}
	case same, f.options.Accepts(sides[0], sides[1]):
		return outcome{Same: true}
	}
	return outcome{Same: f.otherwise != nil && f.otherwise(wrote, got)}
}

func (f format) accepts(wrote, got string) bool { return f.compare(wrote, got, true).Same }

// A documentConfig holds the options of a format twice, since a rule in them may have doubts.
type documentConfig struct {
	strict, forgiving document.Options
	doubts            bool
}

func (c *documentConfig) add(path string, option document.Option) error {
	return cmp.Or(c.strict.Add(path, option), c.forgiving.Add(path, option))
}

func (c *documentConfig) addRule(path string, rule Rule, option func(*document.TextRule) document.Option) error {
	c.doubts = c.doubts || rule.forgiving != nil
	return cmp.Or(
		c.strict.Add(path, option(rule.textRule())),
		c.forgiving.Add(path, option(rule.withoutDoubts().textRule())),
	)
}

func forValues(rule *document.TextRule) document.Option { return document.Option{Values: rule} }

func forKeys(rule *document.TextRule) document.Option { return document.Option{Keys: rule} }

// rule returns what build makes of the options.
func (c *documentConfig) rule(build func(*document.Options) Rule) Rule {
	if !c.doubts {
		return build(&c.strict)
	}
	return build(&c.strict).acceptingAs(build(&c.forgiving))
}

func (r Rule) textRule() *document.TextRule {
	rule := &document.TextRule{Key: r.Key}
	if r.oneWay != nil {
		rule.Accepts = r.Accepts
	}
	return rule
}
