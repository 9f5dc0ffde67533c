package explain

import (
	"context"
	"fmt"
	"slices"
	"strings"
	"sync"

	"github.com/hashicorp/terraform-plugin-framework/types"
	"github.com/hashicorp/terraform-plugin-go/tftypes"

	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/equiv"
	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/internal/schematree"
	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/internal/tfvalue"
	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/semequal"
)

// A zone, a prefix or a suffix that is the value of another attribute is another in each resource.
// A rule with that text as a constant would mend only the one that was seen, so these read the sibling.

// A completion is one way in which an API joins a sibling's value to a string.
type completion struct {
	// code makes the rule, where v is the sibling's value. habit has a verb for the sibling's name.
	code, habit string
	rule        func(v string) equiv.Rule
	// shows reports whether two values that the rule accepts are evidence for it.
	shows func(p textPair, v string) bool
	wide  bool
}

// completions returns them in the order in which they are tried.
var completions = sync.OnceValue(func() []completion {
	all := []completion{{
		code: "equiv.DNSName(equiv.InZone(v))", habit: "completes with the zone in `%s` the name in",
		rule: func(v string) equiv.Rule { return equiv.DNSName(equiv.InZone(v)) },
		shows: func(p textPair, v string) bool {
			return isZone(strings.TrimSuffix(v, ".")) && !equiv.DNSName().Accepts(p.wrote, p.got)
		},
	}}
	// A value that has the addition already, and gets it again, was completed by mistake.
	once := func(p textPair, v string) bool {
		short, long := p.byLength()
		return len(v) > 1 && strings.Contains(long, v) && !strings.Contains(short, v)
	}
	// A separator is printed, as it is ours and one of a few. These are wide, since people rename in the same way.
	for _, separator := range []string{"", "-", "_", ".", ":", "/", "@", "|", "\\"} {
		before, after := fmt.Sprintf("v + %q", separator), fmt.Sprintf("%q + v", separator)
		if separator == "" {
			before, after = "v", "v"
		}
		all = append(all, completion{
			"equiv.OptionalPrefix(" + before + ")", "adds or drops the value of `%s` before",
			func(v string) equiv.Rule { return equiv.OptionalPrefix(v + separator) }, once, true,
		}, completion{
			"equiv.OptionalSuffix(" + after + ")", "adds or drops the value of `%s` after",
			func(v string) equiv.Rule { return equiv.OptionalSuffix(separator + v) }, once, true,
		})
	}
	return all
})

// A completer is a sibling, and the way in which it completes a string.
type completer struct {
	sibling *schematree.Node
	completion
}

// completerOf returns what explains a cause about two strings, or nil.
func (s *search) completerOf(c cause) *completer {
	p := c.texts()
	short, long := p.byLength()
	// The name @ stands for a zone. Any other is a part of the completed one.
	part := len(long) <= shapeLength && (short == "@" || strings.Contains(strings.ToLower(long), strings.ToLower(short)))
	if !part || short == "" || c.node.Raw.Is(tfvalue.DynamicType) {
		return nil
	}
	for _, sibling := range reachedFrom(c.node).Parent.Attributes {
		for _, v := range s.valuesBeside(c, sibling) {
			for _, way := range completions() {
				if way.shows(p, v) && s.acceptsAll(way.rule(v), []textPair{p}) {
					return &completer{sibling, way}
				}
			}
		}
	}
	return nil
}

// maxHolders bounds the objects that are looked at for one string. Only a set's elements can share one.
const maxHolders = 4

// valuesBeside returns a sibling's value in each object of the answer that holds the cause's string. It
// leaves out any that was not planned so, since a rule cannot go by a value that is unknown or differs itself.
func (s *search) valuesBeside(c cause, sibling *schematree.Node) (values []string) {
	own := reachedFrom(c.node)
	if sibling == own || !mayRelate(own, sibling) || !types.StringType.Equal(sibling.Type) {
		return nil
	}
	if c.in.holders[own] == nil {
		holders := map[string][]tftypes.Value{}
		for object := range own.Parent.Values(c.in.Result) {
			own.Visit(tfvalue.Child(object, own.Name), func(_ *schematree.Node, part tftypes.Value) {
				text := tfvalue.String(part)
				if len(holders[text]) < maxHolders {
					holders[text] = append(holders[text], object)
				}
			})
		}
		c.in.holders[own] = holders
	}
	for _, object := range c.in.holders[own][tfvalue.String(c.got)] {
		v := tfvalue.Child(object, sibling.Name)
		text := tfvalue.String(v)
		if s.spend(8) && text != "" && len(text) <= shapeLength && c.in.isWhole(sibling, v) {
			values = append(values, text)
		}
	}
	return values
}

// forCompleted returns the ByFunc that accepts all the strings, or nil.
func (s *search) forCompleted(causes []cause) *remedy {
	var found *completer
	for i := 0; i < len(causes) && found == nil; i++ {
		found = s.completerOf(causes[i])
	}
	if found == nil {
		return nil
	}
	for _, c := range causes {
		accepts := func(v string) bool { return s.acceptsAll(found.rule(v), []textPair{c.texts()}) }
		if !slices.ContainsFunc(s.valuesBeside(c, found.sibling), accepts) {
			return nil
		}
	}
	name := found.sibling.Name
	code := fmt.Sprintf("semequal.ByFunc(func(_ context.Context, around semequal.Surroundings) equiv.Rule { "+
		`v := semequal.Sibling[types.String](around, %q).ValueString(); if v == "" { return equiv.Rule{} }; return %s })`, name, found.code)
	made := ruled(code, semequal.ByFunc(func(_ context.Context, around semequal.Surroundings) equiv.Rule {
		v := semequal.Sibling[types.String](around, name).ValueString()
		if v == "" {
			return equiv.Rule{}
		}
		return found.rule(v)
	}), fmt.Sprintf(found.habit, name))
	made.reaches, made.wide = true, found.wide
	return &made
}
