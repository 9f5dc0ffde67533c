package tfvalue

import (
	"slices"
	"strings"

	"github.com/hashicorp/terraform-plugin-framework/path"
	"github.com/hashicorp/terraform-plugin-go/tftypes"
)

// Path converts p as far as the first set element, and reports whether that is all of it.
func Path(p path.Path) (converted *tftypes.AttributePath, whole bool) {
	converted = tftypes.NewAttributePath()
	for _, step := range p.Steps() {
		switch step := step.(type) {
		case path.PathStepAttributeName:
			converted = converted.WithAttributeName(string(step))
		case path.PathStepElementKeyInt:
			converted = converted.WithElementKeyInt(int(step))
		case path.PathStepElementKeyString:
			converted = converted.WithElementKeyString(string(step))
		default:
			return converted, false
		}
	}
	return converted, true
}

// UpToSet returns p as far as the first set, which is all that the protocol can carry.
func UpToSet(p *tftypes.AttributePath) *tftypes.AttributePath {
	steps := p.Steps()
	for i, step := range steps {
		if _, inSet := step.(tftypes.ElementKeyValue); inSet {
			return tftypes.NewAttributePathWithSteps(steps[:i])
		}
	}
	return p
}

// At returns the value at p, and whether root reaches so far. Where it does not,
// the value is unknown below an unknown, and otherwise null.
func At(root tftypes.Value, p *tftypes.AttributePath) (v tftypes.Value, found bool) {
	v, found = root, true
	for _, step := range p.Steps() {
		v, found = LookUp(v, SlotOf(v, step))
	}
	return v, found
}

// SlotOf returns the slot of v that a step of a path stands for.
func SlotOf(v tftypes.Value, step tftypes.AttributePathStep) Slot {
	switch step := step.(type) {
	case tftypes.AttributeName:
		return Named(string(step))
	case tftypes.ElementKeyString:
		return Named(string(step))
	case tftypes.ElementKeyInt:
		return Nth(int(step))
	case tftypes.ElementKeyValue:
		// An element is addressed by its whole value, in which unknown matches unknown.
		return Nth(slices.IndexFunc(Elements(v), tftypes.Value(step).Equal))
	}
	return Nth(-1)
}

// Describe prints p for a message or a log, as in rules[0].port. Map keys and set
// elements are the user's data and may be sensitive, so each appears as [*].
func Describe(p path.Path) string {
	var text strings.Builder
	for _, step := range p.Steps() {
		switch step.(type) {
		case path.PathStepAttributeName:
			text.WriteString("." + step.String())
		case path.PathStepElementKeyInt:
			text.WriteString(step.String())
		default:
			text.WriteString("[*]")
		}
	}
	return strings.TrimPrefix(text.String(), ".")
}

// Put returns root with another value at the end of a path that root has.
func Put(root tftypes.Value, steps []tftypes.AttributePathStep, v tftypes.Value) tftypes.Value {
	if len(steps) == 0 {
		return v
	}
	wanted := SlotOf(root, steps[0])
	edited, _ := Rewrite(root, func(slot Slot, part tftypes.Value) (tftypes.Value, bool) {
		if slot != wanted {
			return part, false
		}
		return Put(part, steps[1:], v), true
	})
	return edited
}
