package planmodifier

import (
	"slices"

	"github.com/hashicorp/terraform-plugin-framework/diag"
	"github.com/hashicorp/terraform-plugin-framework/path"
)

// traits is what the schema says about a digest's sources, whatever they hold.
type traits struct {
	salted bool
	local  bool // a file or a func, which the apply of another resource may change
	unseen bool // state does not hold every source
}

// inspect checks the sources of the digest at c against the schema.
func (m digestModifier) inspect(c cursor) (t traits, problem diag.Diagnostic) {
	if mistake := m.mistakeAt(c.node); mistake != "" {
		return t, misuse(c, "%s", mistake)
	}
	var read []*node
	for _, source := range m.sources {
		nodes, problem := source.inspect(c)
		if problem != nil {
			return t, problem
		}
		read = append(read, nodes...)
		t.salted = t.salted || source.secret
		t.local = t.local || source.file || source.fn != nil
	}
	find := func(test func(*node) bool) int {
		return slices.IndexFunc(read, func(n *node) bool { return touches(n, test) })
	}
	writeOnly := find(func(n *node) bool { return n.WriteOnly }) >= 0
	t.salted = t.salted || writeOnly && m.triggers
	t.unseen = t.local || writeOnly
	if i := find(func(n *node) bool { return (n.Sensitive || n.WriteOnly) && n != c.node }); i >= 0 && !t.salted {
		return t, misuse(c, "would publish a plain hash of %q, which is or holds a sensitive or write-only value that could be guessed from it. "+
			"Choose other attributes, or add Secret() to the source and call planmodifier.FillDigests in Create and Update", read[i])
	}
	return t, nil
}

// mistakeAt says what is wrong with the digest attribute itself, if anything.
func (m digestModifier) mistakeAt(n *node) string {
	switch {
	case !n.Computed:
		return "holds a digest but is not Computed. Set Computed: true"
	case hasDefault(n):
		return "holds a digest but has a Default. Remove the Default"
	case len(stringModifiers(n)) > 1:
		return "holds a digest but has another plan modifier, which could overwrite the digest and so hide a change. " +
			"Keep one Digest or UpdateTriggeredBy, with all of the sources; it needs no UseStateForUnknown"
	case len(m.sources) == 0:
		return "holds a digest of nothing. Give it a source"
	}
	return ""
}

// inspect returns the attributes and blocks that s reads for the digest at c.
func (s Source) inspect(c cursor) (read []*node, problem diag.Diagnostic) {
	switch {
	case s.fn == nil && len(s.expressions)+len(s.values) == 0:
		return nil, misuse(c, "has an empty source. Give it a path expression, a func or a value")
	case s.file && s.hasRule:
		return nil, misuse(c, "gives a rule to a File, which is digested byte for byte. Use Func to read and normalize the file")
	case s.rule.Err() != nil:
		return nil, misuse(c, "has a source with a faulty rule: %v", s.rule.Err())
	}
	for _, expression := range s.expressions {
		target := follow(c.lineage()[0].node, resolve(c, expression))
		if target == nil {
			return nil, misuse(c, "has the source %q, which matches no attribute or block. Correct the path expression", expression)
		}
		if s.file && !holdsOnlyStrings(target) {
			return nil, misuse(c, "has the File source %q, which is not a string or a collection of strings. Choose the attribute that names the file", expression)
		}
		read = append(read, target)
	}
	return read, nil
}

// resolve returns the steps from the root to a source of the digest at c.
func resolve(c cursor, expression path.Expression) path.ExpressionSteps {
	return c.path.Expression().Merge(expression).Resolve().Steps()
}
