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
	if other == nil {
		s.unknown = true
		return nil
	}
	if s.wrote {
		return s.typed(other.Type, other.wrote)
	}
	return s.typed(other.Type, other.got)
}

// Provider returns an attribute of the provider's configuration, or nil.
func (s *Surroundings) Provider(name string) attr.Value {
	types, config := s.c.provider.Config(s.c.ctx)
	value := tfvalue.Child(config, name)
	switch {
	case types[name] == nil:
		s.Fail(fmt.Errorf("names %q, which is no attribute of the provider", name))
	case !value.IsFullyKnown():
		s.unknown = true
		s.c.blind(s.at)
	default:
		return s.typed(types[name], value)
	}
	return nil
}

// Fail reports the picker's mistake. The text continues a sentence about the rule.
func (s *Surroundings) Fail(mistake error) { s.mistake = cmp.Or(s.mistake, mistake) }

func (s *Surroundings) typed(typ attr.Type, raw tftypes.Value) attr.Value {
	value, err := typ.ValueFromTerraform(s.c.ctx, raw)
	if err != nil { // Its text may quote the value.
		s.Fail(fmt.Errorf("reads a value that does not fit the type %s", typ))
	}
	return value
}

// picked returns the rule for each side. They can differ when the edit also changes what
// the picker reads, and two values are then the same only if both rules say so.
func (c comparer) picked(at *place) (rules []equiv.Rule) {
	for _, wrote := range []bool{true, false} {
		around := &Surroundings{c: c, at: at, wrote: wrote}
		var rule equiv.Rule
		if !c.report.guard(at, func() { rule = at.pick(c.ctx, around) }) || around.unknown {
			return nil
		}
		if rule.Err() != nil {
			around.Fail(fmt.Errorf("returns a rule that is not valid: %w", rule.Err()))
		}
		if around.mistake != nil {
			c.report.warn(at, "Attribute Rule Failed", "Two values of %s are treated as different, since its semequal.ByFunc %v."+
				"\n\nThis is a bug in the provider: please report it to the provider's developers.", around.mistake)
			return nil
		}
		rules = append(rules, rule)
	}
	return rules
}
