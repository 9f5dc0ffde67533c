package rules

import (
	"cmp"

	"github.com/hashicorp/terraform-plugin-go/tftypes"

	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/internal/tfvalue"
)

// A reading is another attribute, as a rule sees it. Each side has the value that it stands for
// there, and one that cannot be told is unknown.
type reading struct {
	*node
	want, have tftypes.Value
	// written is set where want had to give way to the API's answer.
	written tftypes.Value
	// needs has the excuses for relying on it.
	needs excuses
}

// read returns the attribute that a reference leads to from s.
func (s *spot) read(r *reference) reading {
	anchor := r.anchor(s)
	other := reading{node: r.node, want: tfvalue.Unknown(r.node.Raw), have: tfvalue.Unknown(r.node.Raw)}
	other.written = tfvalue.Null(other.Raw)
	if anchor == nil {
		return other
	}
	other.want, other.have = anchor.want, anchor.have
	for _, slot := range r.slots {
		other.want, other.have = tfvalue.Part(other.want, slot), tfvalue.Part(other.have, slot)
	}
	if s.kind == wantAndAnswer {
		other = s.asAnswered(other)
	} else {
		other = s.asPlanned(other)
	}
	if r, found := ruleOf[defaultsTo](other.node); found {
		other.want, _ = either(other.want.IsNull(), r.value, other.want)
		other.have, _ = either(other.have.IsNull(), r.value, other.have)
	}
	return other
}

// asAnswered takes the API's value where the choice was left to it, and the written one where
// the attribute's own rules will keep that.
func (s *spot) asAnswered(other reading) reading {
	switch {
	case !other.want.IsKnown() || (other.want.IsNull() && (other.Computed || other.node.needs.any(learned))):
		other.want = other.have
	case has[createOnly](other.node) && !isEmpty(other.have):
		// State has what the user wrote last, and the API may go by what it was made with.
		other.written, other.want = other.want, other.have
	case s.agreesAlone(other, s.pairBy&^(learned|answered)):
		other.have = other.want
	}
	return other
}

// agreesAlone takes an attribute out of its surroundings, so that it cannot look back at the one that reads it.
func (s *spot) agreesAlone(other reading, allowed excuses) bool {
	return other.active && other.primitive() && s.root(other.node, other.want, other.have).agrees(allowed, nil)
}

// asPlanned puts what will be planned in the place of what is configured.
func (s *spot) asPlanned(other reading) reading {
	// The framework makes all computed values unknown, and that alone must not replace a resource
	// for a respelling. Under ChangesWith, a value is unknown because it will change.
	stays := other.Computed && !other.stable && !s.unknowns.at(other.node) && !s.needs.any(ignored) && s.Touches(guarded)
	switch {
	case other.Computed && other.want.IsNull():
		other.want = s.outlook.expected(other, stays)
	case stays && isUnknown(other.want):
		other.want = other.have
	case has[createOnly](other.node) && !other.want.IsNull() && !other.have.IsNull():
		// The API goes by what it was made with, which even state may not have.
		other.want, other.needs = other.have, slight
	case s.agreesAlone(other, spelling|slight):
		other.have = other.want
	}
	return other
}

// An outlook is the framework's answer, which shows what becomes of the computed attributes that rules read.
type outlook struct {
	config, planned tftypes.Value
	// counts says how often each value, by its key, is planned at a node and not configured.
	counts map[*node]map[string]int
}

// expected returns what a computed attribute that is not configured will be planned as. Without
// an outlook, that is its Default, or else the stored value.
func (o *outlook) expected(other reading, stays bool) tftypes.Value {
	guess, unknown := *cmp.Or(other.fallback, &other.have), tfvalue.Unknown(other.Raw)
	switch {
	case o == nil:
		return guess
	case o.plans(other.node, unknown):
		guess, _ = either(stays, guess, unknown)
		return guess
	case o.plans(other.node, guess):
		return guess
	case !other.within(func(above *node) bool { return above.element != nil }):
		for planned := range other.Values(o.planned) {
			return planned
		}
	}
	return unknown // In a collection, nothing says which element gets which value.
}

// plans reports whether some element leaves n unset and has the value planned there.
func (o *outlook) plans(n *node, value tftypes.Value) bool {
	if o.counts[n] == nil {
		o.counts[n] = map[string]int{}
		for v := range n.Values(o.planned) {
			o.counts[n][tfvalue.Key(v)]++
		}
		for v := range n.Values(o.config) {
			if !v.IsNull() {
				o.counts[n][tfvalue.Key(v)]--
			}
		}
	}
	return o.counts[n][tfvalue.Key(value)] > 0
}
