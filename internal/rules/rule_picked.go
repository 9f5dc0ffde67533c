package rules

import (
	"cmp"
	"context"
	"fmt"

	"github.com/hashicorp/terraform-plugin-framework/attr"
	"github.com/hashicorp/terraform-plugin-go/tftypes"

	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/equiv"
	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/internal/rulecheck"
	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/internal/tfvalue"
)

// A Picker chooses the rule for a string from what is around it.
type Picker func(context.Context, *Surroundings) equiv.Rule

// picked compares strings by the rule that a [Picker] returns.
type picked struct{ pick Picker }

// ByFunc compares each string by the rule that pick returns.
func ByFunc(pick Picker) Installer {
	return func(_ context.Context, n *node) error {
		switch leaf := n.leaf(tftypes.String); {
		case leaf == nil || leaf.dynamic():
			return errNoString
		case pick == nil:
			return errNilFunc
		default:
			return addOnce(leaf, picked{pick})
		}
	}
}

func (picked) String() string   { return "ByFunc" }
func (picked) turn() turn       { return bothPresent }
func (picked) excuses() excuses { return beside | oneWay }
func (picked) keying() keying   { return coarseKeys }

// compare asks the rule of each side. Those can differ when the edit also changes what the
// picker reads, and both must then call the strings the same.
func (r picked) compare(s *spot, soFar verdict, allowed excuses) verdict {
	if !allowed.covers(beside) {
		return soFar
	}
	own := r.choose(s, true)
	if !own.ok {
		return soFar.with(own.warnings...)
	}
	theirs := r.choose(s, false)
	if !theirs.ok {
		return soFar.with(theirs.warnings...)
	}
	byOwn, warnings := s.compareText(own.rule, allowed)
	byTheirs, more := s.compareText(theirs.rule, allowed)
	if by := beside | own.needs | byOwn | byTheirs; byOwn != 0 && byTheirs != 0 && allowed.covers(by) {
		return s.keep(soFar, "ByFunc("+own.rule.String()+")", by, s.want)
	}
	if own.rule.String() != theirs.rule.String() {
		return soFar // That one format's rule cannot read the other's text is no cause for a warning.
	}
	return soFar.with(append(warnings, more...)...)
}

// key is only coarse, since it depends on other attributes.
func (r picked) key(k keyer, v tftypes.Value) (string, bool) {
	if k.around == nil || !tfvalue.Present(v) {
		return "", false
	}
	chosen := r.choose(k.spotOf(v), false)
	if chosen.ok && chosen.rule.Symmetric() {
		return textKey(chosen.rule.Key, v), true
	}
	if answerKey := rulecheck.AnswerKey(chosen.rule); chosen.ok && answerKey != nil {
		return textKey(answerKey, v), true
	}
	return "any", true
}

// shift looks for an edit that takes away the rule under which a text was stored. The API may hold
// any text that this rule calls the same.
func (r picked) shift(s *spot, stored tftypes.Value) shift {
	if !tfvalue.Equal(s.want, stored) {
		return shift{}
	}
	before := r.choose(s, false)
	if !before.ok || before.edited == nil || before.rule.String() == (equiv.Rule{}).String() {
		return shift{}
	}
	after := r.choose(s, true)
	if after.ok && before.rule.String() == after.rule.String() &&
		textKey(before.rule.Key, stored) == textKey(after.rule.Key, stored) {
		return shift{}
	}
	return shift{cause: after.edited, instead: s.unlike(stored)}
}

// A choice is a picker's answer for one side. It is not ok if that is a guess, or a mistake.
type choice struct {
	*Surroundings
	rule     equiv.Rule
	ok       bool
	warnings []note
}

// choose runs the picker for one side. Its answer is a guess if it has read an unknown value.
func (r picked) choose(s *spot, forWant bool) choice {
	c := choice{Surroundings: &Surroundings{at: s, forWant: forWant}}
	c.warnings = s.guard(func() { c.rule = r.pick(s.ctx, c.Surroundings) })
	if c.warnings != nil || c.unknown {
		return c
	}
	if c.rule.Err() != nil { // Its text may quote an option that was made from a sensitive value.
		c.Fail(fmt.Errorf("returns a rule that is not valid. The Err method of that %s rule says why", c.rule))
	}
	c.ok = c.mistake == nil
	if !c.ok {
		c.warnings = []note{s.warning("Attribute Rule Failed", "Two values of %s are treated as different, since its "+
			"semequal.ByFunc %v.\n\nThis is a bug in the provider: please report it to the provider's developers.",
			c.mistake)}
	}
	return c
}

// Surroundings is one side of a comparison, as a [Picker] sees it. It notes what the picker reads.
type Surroundings struct {
	at      *spot
	forWant bool

	unknown bool
	needs   excuses
	// edited is a sibling that differs between the sides.
	edited  *reading
	mistake error
}

// Sibling returns an attribute of the enclosing object, or nil.
func (s *Surroundings) Sibling(name string) attr.Value {
	sibling, err := s.at.sibling(name)
	if err != nil {
		s.Fail(err)
		return nil
	}
	other := s.at.read(sibling)
	s.needs |= other.needs
	if !tfvalue.Equal(other.want, other.have) && (s.edited == nil || isUnknown(other.want)) {
		s.edited = &other
	}
	if s.forWant {
		return s.convert(other.Type, other.want)
	}
	return s.convert(other.Type, other.have)
}

// Provider returns an attribute of the provider's configuration, or nil.
func (s *Surroundings) Provider(name string) attr.Value {
	types, config := s.at.provider.Config(s.at.ctx)
	if types[name] == nil {
		s.Fail(fmt.Errorf("names %q, which is no attribute of the provider", name))
		return nil
	}
	return s.convert(types[name], tfvalue.Child(config, name))
}

// Fail reports the picker's mistake. The text continues a sentence about the rule.
func (s *Surroundings) Fail(mistake error) { s.mistake = cmp.Or(s.mistake, mistake) }

func (s *Surroundings) convert(typ attr.Type, raw tftypes.Value) attr.Value {
	s.unknown = s.unknown || isUnknown(raw)
	value, err := typ.ValueFromTerraform(s.at.ctx, raw)
	if err != nil { // Its text may quote the value.
		s.Fail(fmt.Errorf("reads a value that does not fit the type %s", typ))
	}
	return value
}
