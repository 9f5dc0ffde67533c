package explain

import (
	"regexp"

	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/internal/schematree"
)

// No finding holds a value. But text of our own can still tell a part of one, by being chosen: a separator,
// a unit, or the name of an attribute with the same text. For a Sensitive or write-only value, none may.

// mayRelate reports whether a finding may say that one value has the other in it. Whoever knows the
// one then knows some of the other.
func mayRelate(a, b *schematree.Node) bool { return !a.Secret() && !b.Secret() }

// veils has a placeholder for each argument that the candidates choose by what the values hold. A test fails
// for a string in a candidate that none of these covers.
var veils = []struct{ pattern, placeholder string }{
	{`Separated\("[^"]+"`, `Separated(<separator>`},
	{`Pairs\("[^"]+", "="`, `Pairs(<separator>, <assignment>`},
	{`IgnoreChars\("[^"]+"`, `IgnoreChars(<characters>`},
	{`NamedUnit\([^)]+`, `NamedUnit(<unit name>, <unit>`},
	{`DefaultSizeUnit\([^)]+`, `DefaultSizeUnit(<unit name>`},
	{`DefaultUnit\([^)]+`, `DefaultUnit(<unit>`},
	{`DefaultScheme\([^)]+`, `DefaultScheme(<scheme>`},
	{`Layouts\([^)]+`, `Layouts(<layouts>`},
	{`OptionalPrefix\("0"`, `OptionalPrefix("<prefix>"`},
}

// veiled returns the rule as it may be printed for a secret.
func (r textRule) veiled() *textRule {
	open := r.code
	for _, veil := range veils {
		r.code = regexp.MustCompile(veil.pattern).ReplaceAllLiteralString(r.code, veil.placeholder)
	}
	// The habit has the same argument in words.
	if r.code != open {
		r.habit = "respells, as this rule allows,"
	}
	return &r
}
