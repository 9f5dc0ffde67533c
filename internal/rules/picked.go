package rules

import (
	"cmp"
	"context"
	"errors"
	"fmt"

	"github.com/hashicorp/terraform-plugin-framework/attr"
	"github.com/hashicorp/terraform-plugin-go/tftypes"

	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/equiv"
	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/internal/tfvalue"
)

// A Picker chooses the rule for a string from what is around it.
type Picker func(context.Context, *Surroundings) equiv.Rule

// ByFunc compares each string by the rule that pick returns.
func ByFunc(pick Picker) Installer {
	return func(_ context.Context, n *node) error {
		leaf, err := n.textLeaf()
		switch {
		case err != nil:
			return err
		case pick == nil:
			return errors.New("needs a func that is not nil")
		case leaf.pick != nil:
			return errTwice
		}
		leaf.pick = pick
		return nil
	}
}

// Surroundings is one side of a comparison, as a [Picker] sees it. It notes when the
// picker reads something unknown, since its rule is then a guess.
type Surroundings struct {
	c     comparer
	at    *place
	wrote bool

	unknown bool
	// edited is a sibling that the picker has read, and that differs between the sides.
	edited  *place
	mistake error
}

// Sibling returns an attribute of the enclosing object, or nil.
func (s *Surroundings) Sibling(name string) attr.Value {
	sibling, err := s.at.sibling(name)
	if err != nil {
		s.Fail(err)
		return nil
	}
	other := s.c.lookAt(s.at, sibling)
	if !tfvalue.Equal(other.wrote, other.got) && (s.edited == nil || !other.wrote.IsFullyKnown()) {
		s.edited = other
	}
	if s.wrote {
		return s.read(other.Type, other.wrote)
	}
	return s.read(other.Type, other.got)
}

// Provider returns an attribute of the provider's configuration, or nil.
func (s *Surroundings) Provider(name string) attr.Value {
	types, config := s.c.provider.Config(s.c.ctx)
	if types[name] == nil {
		s.Fail(fmt.Errorf("names %q, which is no attribute of the provider", name))
		return nil
	}
	return s.read(types[name], tfvalue.Child(config, name))
}

// Fail reports the picker's mistake. The text continues a sentence about the rule.
func (s *Surroundings) Fail(mistake error) { s.mistake = cmp.Or(s.mistake, mistake) }

func (s *Surroundings) read(typ attr.Type, raw tftypes.Value) attr.Value {
	s.unknown = s.unknown || !raw.IsFullyKnown()
	value, err := typ.ValueFromTerraform(s.c.ctx, raw)
	if err != nil { // Its text may quote the value.
		s.Fail(fmt.Errorf("reads a value that does not fit the type %s", typ))
	}
	return value
}

// samePicked compares two strings by the rule of each side. Those can differ when the edit
// also changes what the picker reads, and both must then call the strings the same.
func (c comparer) samePicked(at *place, wrote, got string) (equiv.Rule, bool) {
	own, _, ok := c.picked(at, true)
	if !ok {
		return own, false
	}
	theirs, _, ok := c.picked(at, false)
	same := func(c comparer) bool { return c.sameText(at, own, wrote, got) && c.sameText(at, theirs, wrote, got) }
	// That one format's rule cannot read the other's text is no cause for a warning.
	return own, ok && (own.String() == theirs.String() || same(c.quietly())) && same(c)
}

// picked returns the rule for one side, if the picker knows it.
func (c comparer) picked(at *place, wrote bool) (rule equiv.Rule, edited *place, ok bool) {
	around := &Surroundings{c: c, at: at, wrote: wrote}
	if !c.report.guard(at, func() { rule = at.pick(c.ctx, around) }) || around.unknown {
		return rule, around.edited, false
	}
	if rule.Err() != nil { // Its text may quote an option that was made from a sensitive value.
		around.Fail(fmt.Errorf("returns a rule that is not valid. The Err method of that %s rule says why", rule))
	}
	if around.mistake != nil {
		c.report.warn(at, "Attribute Rule Failed", "Two values of %s are treated as different, since its "+
			"semequal.ByFunc %v.\n\nThis is a bug in the provider: please report it to the provider's developers.",
			around.mistake)
	}
	return rule, around.edited, around.mistake == nil
}

// repicked returns the sibling whose edit takes away the rule under which a text was stored, or may.
// The API may hold any text that this rule calls the same.
func (c comparer) repicked(at *place, text string) (cause *place) {
	before, cause, ok := c.picked(at, false)
	if !ok || cause == nil || before.String() == (equiv.Rule{}).String() {
		return nil
	}
	after, cause, ok := c.picked(at, true)
	same := ok && before.String() == after.String()
	c.report.guard(at, func() {
		old, _ := before.Key(text)
		key, _ := after.Key(text)
		same = same && old == key
	})
	if same {
		return nil
	}
	return cause
}
