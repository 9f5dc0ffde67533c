package planmodifier

import (
	"slices"

	"github.com/hashicorp/terraform-plugin-framework/diag"
	"github.com/hashicorp/terraform-plugin-framework/tfsdk"
	"github.com/hashicorp/terraform-plugin-go/tftypes"

	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/internal/tfvalue"
)

// A digest is a declaration at one place in a resource, checked against the schema.
type digest struct {
	digestModifier
	at cursor

	salted    bool
	writeOnly bool // a source is or holds a write-only attribute
	local     bool // a source is a file or a func, which the apply of another resource may change
	// hadNoSources says that state holds [noSources]. The cursor then has null in its place.
	hadNoSources bool

	// config is what a Func gets.
	config tfsdk.Config
	settle settler // optional
	// doubted is a digest of the API's MD5, if Read could not compare that with the stored digest.
	doubted string

	history *history // only under attribute rules
	// storedAt, if set, is the place in a state around which attributes are read, in place of at.
	storedAt *cursor
}

// A settler returns the value that a source will have, which its cursor may not hold yet.
type settler func(cursor) tftypes.Value

// inState reports whether state holds every source.
func (d digest) inState() bool { return !d.local && !d.writeOnly }

// declaredAt inspects the digest that the schema declares at c.
func declaredAt(c cursor) (digest, diag.Diagnostic) {
	m, _ := digestAt(c.node)
	return m.inspect(c)
}

// inspect checks the declaration at c.
func (m digestModifier) inspect(c cursor) (d digest, problem diag.Diagnostic) {
	d = digest{digestModifier: m, at: c}
	if d.hadNoSources = m.triggers && tfvalue.String(c.prior) == noSources; d.hadNoSources {
		d.at.prior = tfvalue.Null(tftypes.String)
	}
	if mistake := m.mistakeAt(c.node); mistake != "" {
		return d, misuse(c, "%s", mistake)
	}
	var read []*node
	for _, source := range m.sources {
		nodes, problem := source.inspect(c)
		if problem != nil {
			return d, problem
		}
		read = append(read, nodes...)
		d.salted = d.salted || source.secret
		d.local = d.local || source.file || source.fn != nil
	}
	find := func(test func(*node) bool) int {
		return slices.IndexFunc(read, func(n *node) bool { return n.Touches(test) })
	}
	if d.writeOnly = find(isWriteOnly) >= 0; d.writeOnly && m.triggers {
		d.salted = true
	}
	if i := find(func(n *node) bool { return isSecret(n) && n != c.node }); i >= 0 && !d.salted {
		return d, misuse(c, "would publish a plain hash of %q, which is or holds a sensitive or write-only value "+
			"that could be guessed from it. Choose other attributes, or add Secret() to the source "+
			"and call planmodifier.FillDigests in Create and Update", read[i])
	}
	return d, nil
}

// mistakeAt says what is wrong with the digest attribute itself, if anything.
func (m digestModifier) mistakeAt(n *node) string {
	switch {
	case !n.Computed:
		return "holds a digest but is not Computed. Set Computed: true"
	case n.HasDefault():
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
		return nil, misuse(c, "gives a rule to a File or Directory, which is digested byte for byte. "+
			"Use Func to read and normalize the file")
	case s.rule.Err() != nil:
		return nil, misuse(c, "has a source with a faulty rule: %v", s.rule.Err())
	case !s.directory && len(s.exclude)+len(s.excludeFrom) > 0:
		return nil, misuse(c, "excludes files from a source that is no Directory. Remove the patterns")
	case !s.directory && s.followsOutside:
		return nil, misuse(c, "follows links out of a source that is no Directory. Remove FollowingOutsideLinks")
	case s.hasContent && (!s.file || s.directory):
		return nil, misuse(c, "gives other content to a source that is no File. Remove OrContent")
	}
	for _, expression := range s.content {
		if n, _, err := c.node.Resolve(expression); err != nil || !isStoredString(n) {
			return nil, misuse(c, "takes content from %q, which is no string that state holds. "+
				"Give OrContent the attribute that users set in place of the file", expression)
		}
	}
	if _, err := parsePatterns(s.exclude); err != nil {
		return nil, misuse(c, "has a Directory whose %v", err)
	}
	for _, expression := range slices.Concat(s.expressions, s.excludeFrom) {
		target, _, err := c.node.Resolve(expression)
		if err != nil {
			return nil, misuse(c, "has the source %q, which %v", expression, err)
		}
		if s.file && !holdsOnlyStrings(target) {
			return nil, misuse(c, "has the source %q, which is not a string or a collection of strings. "+
				"Choose the attribute that holds the name or the patterns", expression)
		}
		read = append(read, target)
	}
	return read, nil
}

func holdsOnlyStrings(n *node) bool {
	if n.Element != nil {
		return holdsOnlyStrings(n.Element)
	}
	return n.Raw.Is(tftypes.String)
}
