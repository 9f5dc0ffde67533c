package rules

import (
	"github.com/hashicorp/terraform-plugin-go/tftypes"

	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/internal/tfvalue"
)

// Terraform plans twice, the second time with the unknown values filled in, and fails if a
// value that the first plan knew has changed. It does not say which plan is which. So a plan
// keeps a stored value only where that choice rests on nothing but the two values themselves:
// for a single value, against the stored one that Terraform finds by name, index or key.

// settled returns the configuration at s with the stored spelling of each single value that means
// the same. The notes say where, and there are none if it is unchanged.
func (s *spot) settled() verdict {
	unsettled := verdict{value: s.want}
	switch {
	case !s.active || s.WriteOnly || s.isSet() && !s.keepsCreated() || !tfvalue.Present(s.have) || s.want.IsNull():
		return unsettled
	case s.keepsCreated() && !tfvalue.Equal(s.want, s.have):
		return s.keep(unsettled, "CreateOnly", ignored, s.have)
	case !s.Nested():
		return s.respelled()
	}
	return s.eachPart(func(slot tfvalue.Slot) verdict { return s.at(slot).settled() })
}

// settledDefaults is settled for the values that the provider has planned where the configuration
// has none, as a schema's Default does.
func (s *spot) settledDefaults(planned tftypes.Value) verdict {
	switch {
	case !s.mayDefault || s.isSet() || !tfvalue.Present(s.have) || !tfvalue.Present(planned):
	case s.Nested():
		return s.eachPart(func(slot tfvalue.Slot) verdict { return s.at(slot).settledDefaults(tfvalue.Part(planned, slot)) })
	case s.want.IsNull():
		if v := s.with(planned, s.have).respelled(); v.changed {
			return v
		}
	}
	return verdict{value: s.want}
}

// eachPart returns want with the value of a verdict on each part.
func (s *spot) eachPart(judge func(tfvalue.Slot) verdict) (whole verdict) {
	if tfvalue.Identical(s.want, s.have) && !s.mayDefault {
		return verdict{value: s.want}
	}
	whole.value, whole.changed = tfvalue.Rewrite(s.want, func(slot tfvalue.Slot, part tftypes.Value) (tftypes.Value, bool) {
		if below := s.child(slot); !below.active && !below.adopts {
			return part, false
		}
		v := judge(slot)
		whole.notes = append(whole.notes, v.notes...)
		return v.value, v.changed
	})
	return whole
}

// respelled returns have if it is a single value that means the same as want, under a rule that
// reads nothing else. Otherwise it returns want.
func (s *spot) respelled() verdict {
	if !tfvalue.Primitive(s.have) || !tfvalue.Present(s.want) || s.retyped() {
		return verdict{value: s.want}
	}
	// The verdict has have in want's spelling. A plan needs the reverse.
	v := s.compare(spelling | slight)
	v.value, v.changed = either(v.same && v.changed, s.have, s.want)
	return v
}

// keepsCreated reports whether a plan keeps the stored value under CreateOnly, whatever is
// configured. A stored string would lose its sensitive() mark and be printed, and in a list
// the stored value may be another element's.
func (s *spot) keepsCreated() bool {
	if !has[createOnly](s.node) || !s.whole || s.within((*node).isList) {
		return false
	}
	printable := s.Raw.Is(tfvalue.NumberType) || s.Raw.Is(tfvalue.BoolType)
	hidden := s.Sensitive || s.within(func(above *node) bool { return above.Sensitive })
	// An unknown may turn out null, for which Terraform lets no plan keep a value.
	return (printable || hidden) && (s.want.IsKnown() || s.required())
}
