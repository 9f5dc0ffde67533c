// Package placeholder has the texts that a proposed line holds in place of a value, a map key or a
// path into a document, since any of those may be a secret.
//
// Most placeholders do not compile. One inside a string literal does, so the func that takes the
// string must refuse it, or a line that was pasted unread would pass and mend nothing.
package placeholder

import (
	"fmt"
	"slices"
	"strings"
)

// A Placeholder is a text in angle brackets, and what an author must put in its place.
type Placeholder struct{ Text, Meaning string }

// The placeholders that can stand inside a string literal.
var (
	Path       = Placeholder{"<path>", "the place in the document, such as /spec/ports"}
	Default    = Placeholder{"<default>", "the API's default"}
	KeyPattern = Placeholder{"<key pattern>", "the keys that the API adds, where * stands for any text"}
	Written    = Placeholder{"<written>", "the word that users write"}
	Answered   = Placeholder{"<answered>", "the API's word for it"}
	Prefix     = Placeholder{"<prefix>", "the text that comes or goes at the start"}
	Suffix     = Placeholder{"<suffix>", "the text that comes or goes at the end"}
	Mask       = Placeholder{"<mask>", "what the API puts in place of the secret"}
	Key        = Placeholder{"<key>", "the name of the secret setting"}
	Segment    = Placeholder{"<segment>", "each fixed word of the path whose case changes"}
	Collection = Placeholder{"<collection>", "the segment before the number"}
	Zone       = Placeholder{"<zone>", "the zone's name"}
	Element    = Placeholder{"<element>", "the name of each element whose children have no order"}
)

var all = []Placeholder{
	{"<its rule>", "the rule that the attribute has"},
	{"<its options>", "the options that the attribute's rule has, if any"},
	{"<is added>", "a test that is true only for the elements that the API adds"},
	{"<the largest error>", "the most that rounding can change the number by"},
	{"<location>", "the API's time zone, from time.LoadLocation"},
	{"<separator>", "the text between two items"},
	{"<assignment>", "the text between a key and its value"},
	{"<characters>", "the characters that the API ignores"},
	{"<unit name>", "the unit as it is written"},
	{"<unit>", "the unit, as a time.Duration"},
	{"<scheme>", "the scheme that the API assumes"},
	{"<layouts>", "the layouts of package time that users and the API write"},
	Path, Default, KeyPattern, Written, Answered, Prefix, Suffix, Mask, Key, Segment, Collection, Zone, Element,
}

// In returns the placeholders that some Go text holds.
func In(code string) []Placeholder {
	return slices.DeleteFunc(slices.Clone(all), func(p Placeholder) bool { return !strings.Contains(code, p.Text) })
}

// Unfilled returns an error if an argument is exactly p. A func asks only about the placeholder that is
// proposed for that argument: "<default>" may well be a real alias, or a real mask.
func (p Placeholder) Unfilled(arguments ...string) error {
	if !slices.Contains(arguments, p.Text) {
		return nil
	}
	return fmt.Errorf("%s is a placeholder: fill it in with %s", p.Text, p.Meaning)
}
