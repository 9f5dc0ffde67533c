package rules

import (
	"slices"

	"github.com/hashicorp/terraform-plugin-go/tftypes"

	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/internal/schematree"
	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/internal/tfvalue"
)

// mergeNull merges two known values of which at least one is null.
func (c comparer) mergeNull(at *place, wrote, got tftypes.Value) outcome {
	if wrote.IsNull() && got.IsNull() {
		return agreed(got)
	}
	other := wrote
	if wrote.IsNull() {
		other = got
	}
	if at.emptyIsNull {
		if result, ok := c.standIn(at, "EmptyIsNull", at.empty(other.Type()), wrote, got); ok {
			return result
		}
	}
	if at.defaultValue != nil {
		if result, ok := c.standIn(at, "DefaultsTo", *at.defaultValue, wrote, got); ok {
			return result
		}
	}
	if got.IsNull() && c.excuses() {
		return c.alignNull(at, wrote, got)
	}
	if got.IsNull() || !at.active || (c.mode == aligning && at.serverKeys == nil) {
		return disagreed(got)
	}
	// After an import, this is where the rules for the parts run.
	result := c.mergeParts(at, wrote, got)
	if result.changed && at.serverKeys != nil && len(tfvalue.Entries(result.value)) == 0 {
		return outcome{value: wrote, agrees: true, changed: true}
	}
	result.agrees = false
	return result
}

// alignNull finds out whether a null in state is how we have read the planned value.
func (c comparer) alignNull(at *place, planned, null tftypes.Value) outcome {
	if at.serverDefault && c.lenient && at.label != "" {
		if from := c.memory.origins[at.label]; from.Unset && !from.Refused && c.isLearned(at, from.lesson, planned) {
			c.doubt(at, slight)
			return c.keep(at, "ServerDefault", planned)
		}
	}
	// A read makes a map null if the API has added all its keys.
	if at.serverKeys != nil && c.oneWay(at.node) && size(planned) == 0 {
		c.doubt(at, maybeTheAPIs)
		return c.keep(at, "ServerAddsKeys", planned)
	}
	return disagreed(null)
}

// standIn puts a value that means null in the place of the side that is null.
func (c comparer) standIn(at *place, rule string, meansNull, wrote, got tftypes.Value) (outcome, bool) {
	if meansNull.IsNull() {
		return outcome{}, false
	}
	if meansNull.Type().Is(tfvalue.StringType) {
		c = c.strictly() // A mask would accept any secret for a null.
	}
	noted := len(c.report.kept)
	var result outcome
	if wrote.IsNull() {
		result = c.mergePresent(at, meansNull, got)
		result.value = at.reifyBlocks(wrote)
	} else {
		result = c.mergePresent(at, wrote, meansNull)
	}
	if !result.agrees {
		c.report.kept = c.report.kept[:noted]
		return outcome{}, false
	}
	return c.keep(at, rule, result.value), true
}

// dropsEmptyBlock reports whether one block without values is the same as none at n.
func (n *node) dropsEmptyBlock() bool {
	return n.emptyIsNull && n.Kind == schematree.Block && n.element != nil
}

// differByEmptyBlock reports whether one side has no block, and the other one that is empty.
func (c comparer) differByEmptyBlock(at *place, wrote, got tftypes.Value) bool {
	if !at.dropsEmptyBlock() || size(wrote)+size(got) != 1 {
		return false
	}
	block := slices.Concat(tfvalue.Elements(wrote), tfvalue.Elements(got))[0]
	// A plan does not show what a write-only attribute holds.
	hidden := c.mode != accepting && at.Holds(func(n *schematree.Node) bool { return n.WriteOnly })
	if hidden {
		return false
	}
	for slot, part := range tfvalue.Parts(block) {
		below := at.element.child(slot)
		mayGetValue := c.holdsUnknownArgument(below, part)
		if mayGetValue && !part.IsFullyKnown() {
			return false
		}
		part = tfvalue.WithoutUnknowns(part)
		if !isEmpty(part) && !c.means(below, below.reifyBlocks(tfvalue.Null(below.Raw)), part) {
			return false
		}
	}
	return block.IsKnown()
}

// bothEmptyBlocks reports whether the API answers an empty block with one that is spelled
// otherwise. A quiet update can add the block to state while the API keeps its own.
func (c comparer) bothEmptyBlocks(at *place, wrote, got tftypes.Value) bool {
	if c.mode != accepting || !at.dropsEmptyBlock() || size(wrote) != 1 || size(got) != 1 {
		return false
	}
	none := at.empty(at.Raw)
	c.trial = true
	return c.differByEmptyBlock(at, wrote, none) && c.differByEmptyBlock(at, none, got) &&
		!c.mergeParts(at, wrote, got).agrees
}

// empty returns the empty value of n, or null if it has none. typ is n's own
// type unless n is dynamic.
func (n *node) empty(typ tftypes.Type) tftypes.Value {
	switch typ := typ.(type) {
	case tftypes.List, tftypes.Set:
		return tftypes.NewValue(typ, []tftypes.Value{})
	case tftypes.Map:
		return tftypes.NewValue(typ, map[string]tftypes.Value{})
	case tftypes.Tuple:
		if len(typ.ElementTypes) == 0 {
			return tftypes.NewValue(typ, []tftypes.Value{})
		}
	case tftypes.Object:
		nulls := map[string]tftypes.Value{}
		for name, attributeType := range typ.AttributeTypes {
			nulls[name] = tfvalue.Null(attributeType)
		}
		return n.reifyBlocks(tftypes.NewValue(typ, nulls))
	}
	if typ.Is(tfvalue.StringType) {
		return tftypes.NewValue(typ, "")
	}
	return tfvalue.Null(typ)
}

func (n *node) required() bool {
	isAttribute := n.Kind == schematree.Attribute || n.Kind == schematree.NestedAttribute
	return isAttribute && !n.Optional && !n.Computed
}

// unset returns what a configuration has for n when it asks for nothing. That
// cannot be null if n is required, so an import must not make it null.
func (n *node) unset() tftypes.Value {
	switch required := n.required(); {
	case required && n.emptyIsNull:
		return n.empty(n.Raw)
	case required && n.defaultValue != nil:
		return *n.defaultValue
	}
	return tfvalue.Null(n.Raw)
}

// reifyBlocks makes each null list or set of blocks empty. Providers may hold
// either, but Terraform only the second.
func (n *node) reifyBlocks(v tftypes.Value) tftypes.Value {
	if n.Kind != schematree.Block && n.Kind != schematree.Object {
		return v
	}
	if v.IsNull() && !n.Raw.Is(tftypes.Object{}) {
		return n.empty(n.Raw)
	}
	v, _ = tfvalue.Rewrite(v, func(slot tfvalue.Slot, part tftypes.Value) (tftypes.Value, bool) {
		return n.child(slot).reifyBlocks(part), true
	})
	return v
}

// absent returns what the user wrote for a part of a value that is null or
// unknown, or that lacks the part.
func absent(part *node, wrote tftypes.Value) tftypes.Value {
	configurable := part.Kind != schematree.Inner && part.Kind != schematree.Object && !part.Computed
	if wrote.IsKnown() || configurable {
		return tfvalue.Null(part.Raw)
	}
	return tfvalue.Unknown(part.Raw)
}
