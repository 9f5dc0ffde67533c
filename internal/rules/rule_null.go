package rules

import (
	"context"
	"errors"
	"maps"

	"github.com/hashicorp/terraform-plugin-framework/attr"
	"github.com/hashicorp/terraform-plugin-go/tftypes"

	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/internal/hook"
	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/internal/schematree"
	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/internal/tfvalue"
)

// defaultsTo lets null and a value stand for each other.
type defaultsTo struct {
	selfContained
	value tftypes.Value
}

// DefaultsTo lets null and value stand for each other.
func DefaultsTo(value attr.Value) Installer {
	return func(ctx context.Context, n *node) error {
		if value == nil || value.IsNull() {
			return hook.Refusal(errors.New("needs a value that is not null"))
		}
		raw, err := n.literal(ctx, value)
		if err != nil {
			return err
		}
		return addOnce(n, defaultsTo{value: raw})
	}
}

func (defaultsTo) String() string   { return "DefaultsTo" }
func (defaultsTo) turn() turn       { return eitherNull }
func (defaultsTo) excuses() excuses { return nulled }
func (defaultsTo) keying() keying   { return exactKeys }

func (r defaultsTo) compare(s *spot, soFar verdict, allowed excuses) verdict {
	// An API that takes an empty value for none answers it with the default.
	if has[emptyIsNull](s.node) && !s.want.IsNull() && isEmpty(s.want) && !s.have.IsNull() && allowed.covers(answered) {
		// The default is compared in place, since a rule may read what lies around it.
		if v := s.with(tfvalue.Null(s.Raw), s.have).withStandIn(r.String(), r.value, soFar, allowed&equalValues); v.same {
			return s.keep(soFar, r.String(), v.used|answered, s.want)
		}
	}
	return s.withStandIn(r.String(), r.value, soFar, allowed)
}

func (r defaultsTo) key(k keyer, v tftypes.Value) (string, bool) {
	if !v.IsNull() {
		return "", false
	}
	return k.of(r.value), true
}

// emptyIsNull lets null and the empty value stand for each other.
type emptyIsNull struct {
	selfContained
	at *node
}

// EmptyIsNull lets null and the empty value stand for each other.
func EmptyIsNull(_ context.Context, n *node) error {
	if n.Raw.Is(tftypes.Bool) || n.Raw.Is(tftypes.Number) {
		return errors.New("needs a type that can be empty. For false or 0, use semequal.DefaultsTo")
	}
	if !has[emptyIsNull](n) {
		n.add(emptyIsNull{at: n})
	}
	return nil
}

func (emptyIsNull) String() string   { return "EmptyIsNull" }
func (emptyIsNull) turn() turn       { return eitherNull }
func (emptyIsNull) excuses() excuses { return nulled }

// key gives null the key of the empty value. A map's null entries are left out only for pairing: stored keys
// have them.
func (r emptyIsNull) keying() keying {
	if r.at.dynamic() || r.ofBlocks() {
		return noKeys // These have more than one empty value.
	}
	return exactKeys
}

func (r emptyIsNull) key(k keyer, v tftypes.Value) (string, bool) {
	if k.isMap() && k.unstored && tfvalue.Size(v) > 0 {
		entries, none := maps.Clone(tfvalue.Entries(v)), k.in(v, k.element).of(tfvalue.Null(k.element.Raw))
		maps.DeleteFunc(entries, func(_ string, entry tftypes.Value) bool {
			return entry.IsNull() || (k.element.needs.any(nulled) && k.in(v, k.element).of(entry) == none)
		})
		return k.ofEntries(tftypes.NewValue(v.Type(), entries)), true
	}
	if !v.IsNull() || k.dynamic() || has[defaultsTo](k.node) || k.empty(k.Raw).IsNull() {
		return "", false
	}
	return k.of(k.empty(k.Raw)), true
}

func (r emptyIsNull) ofBlocks() bool { return r.at.Kind == schematree.Block && r.at.element != nil }

// compare lets a null stand for the empty value of the other side's type. In a map it also passes over null
// entries, and in a list or set of blocks over one block that has no values.
func (r emptyIsNull) compare(s *spot, soFar verdict, allowed excuses) verdict {
	if s.isMap() && allowed.covers(nulled) {
		if have, changed := s.withWantedNullEntries(); changed {
			return s.withOtherHave(r.String(), nulled, have, allowed)
		}
	}
	switch {
	case s.want.IsNull():
		return s.withStandIn(r.String(), s.empty(s.have.Type()), soFar, allowed)
	case s.have.IsNull():
		return s.withStandIn(r.String(), s.empty(s.want.Type()), soFar, allowed)
	case !r.ofBlocks() || !s.noBlockButEmpty(s.want) || !s.noBlockButEmpty(s.have):
		return soFar
	}
	by := nulled
	// A plan does not show what a write-only attribute holds. And of two empty blocks, the parts decide a plan.
	if s.Holds(func(n *schematree.Node) bool { return n.WriteOnly }) || tfvalue.Size(s.want) == tfvalue.Size(s.have) {
		by |= answered
	}
	if !allowed.covers(by) {
		return soFar
	}
	return s.keep(soFar, r.String(), by, tfvalue.WithoutUnknowns(s.want))
}

// withWantedNullEntries returns a map's have without the null entries that want lacks, and with those that it has.
func (s *spot) withWantedNullEntries() (_ tftypes.Value, changed bool) {
	entries := map[string]tftypes.Value{}
	for slot, entry := range tfvalue.Parts(s.want) {
		if entry.IsNull() && s.facing(slot).grade == missing {
			entries[slot.Name], changed = entry, true
		}
	}
	if !s.have.IsNull() {
		for _, part := range s.parts() {
			if part.grade == unwanted && part.have.IsNull() {
				changed = true
			} else {
				entries[part.from.Name] = part.have
			}
		}
	}
	if !changed {
		return s.have, false
	}
	return tftypes.NewValue(s.Raw, entries), true
}

// noBlockButEmpty reports whether a list or set of blocks has none, or one without values.
func (s *spot) noBlockButEmpty(blocks tftypes.Value) bool {
	if tfvalue.Size(blocks) != 1 {
		return tfvalue.Size(blocks) == 0
	}
	block := tfvalue.Elements(blocks)[0]
	for slot, part := range tfvalue.Parts(block) {
		below := s.element.child(slot)
		if s.unknowns.within(below, part) {
			return false
		}
		part = tfvalue.WithoutUnknowns(part)
		if !isEmpty(part) && !s.means(below, below.reifyBlocks(tfvalue.Null(below.Raw)), part) {
			return false
		}
	}
	return block.IsKnown()
}

// withStandIn compares again, with a value that means null in the place of the side that is null.
func (s *spot) withStandIn(rule string, meansNull tftypes.Value, soFar verdict, allowed excuses) verdict {
	if s.want.IsNull() == s.have.IsNull() || meansNull.IsNull() || !allowed.covers(nulled) {
		return soFar
	}
	if meansNull.Type().Is(tfvalue.StringType) {
		allowed &= equalValues // A mask would accept any secret for a null.
	}
	again := s.with(s.want, meansNull)
	if s.want.IsNull() {
		again = s.with(meansNull, s.have)
	}
	again.standsIn = true
	v := again.compare(allowed)
	if !v.same {
		return soFar
	}
	if s.want.IsNull() {
		v.value = s.reifyBlocks(s.want)
	}
	v.changed, v.used = true, v.used|nulled
	return v.with(note{at: s, rule: rule, by: nulled})
}

// unset returns what a configuration has for n when it asks for nothing. That
// cannot be null if n is required, so an import must not make it null.
func (n *node) unset() tftypes.Value {
	if n.required() && has[emptyIsNull](n) {
		return n.empty(n.Raw)
	}
	if r, found := ruleOf[defaultsTo](n); found && n.required() {
		return r.value
	}
	return tfvalue.Null(n.Raw)
}
