package core

import (
	"slices"

	"github.com/hashicorp/terraform-plugin-go/tftypes"

	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/internal/schematree"
	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/internal/tfvalue"
)

// Invalid returns a node at which Terraform would refuse a plan, or nil if there is none.
//
// Terraform goes down through blocks and nested attributes, and accepts a planned value
// if one of these holds:
//
//   - It is the configured one. An unknown value must stay unknown.
//   - It is an attribute's prior one, and neither that nor the configured one is null.
//     This is what lets a plan keep the stored spelling.
//   - The attribute is Computed, and is not configured or cannot be.
//   - It is nested, has the parts that are configured, and each part is accepted.
//     The elements of a set are only counted.
//
// So no plan can hold a third spelling, or swap null for a value. Write-only attributes
// are passed over, since the framework makes them null: see [Leaked].
func Invalid(n *schematree.Node, prior, config, planned tftypes.Value) *schematree.Node {
	isAttribute := n.Kind == schematree.Attribute || n.Kind == schematree.NestedAttribute
	switch {
	case n.WriteOnly, n.Computed && (config.IsNull() || !n.Optional):
		return nil
	case isAttribute && !config.IsNull() && tfvalue.Present(prior) && tfvalue.Equal(prior, planned):
		return nil
	case n.Nested() && n.Kind != schematree.Block && !config.IsKnown() && len(n.Attributes) > 0 && tfvalue.Present(planned):
		// Terraform looks up each attribute in the unknown object, and so finds each unknown.
	case !n.Nested() || !tfvalue.Present(config) || !tfvalue.Present(planned):
		return unless(Same(config, planned), n)
	case tfvalue.IsSet(config):
		return unless(setFits(n, config, planned), n)
	case tfvalue.Size(config) != tfvalue.Size(planned):
		return n
	}
	for _, slot := range tfvalue.Slots(planned) {
		found := Invalid(n.Below(slot), tfvalue.Part(prior, slot), tfvalue.Part(config, slot), tfvalue.Part(planned, slot))
		if found != nil {
			return found
		}
	}
	return nil
}

// Leaked returns a write-only attribute for which a whole object has a value, or nil.
// Terraform refuses that in a plan and in state.
func Leaked(root *schematree.Node, object tftypes.Value) *schematree.Node {
	for n := range root.All() {
		if !n.WriteOnly {
			continue
		}
		for v := range n.Values(object) {
			if tfvalue.Present(v) {
				return n
			}
		}
	}
	return nil
}

func unless(valid bool, n *schematree.Node) *schematree.Node {
	if valid {
		return nil
	}
	return n
}

// setFits is all that Terraform asks of a planned set, since it cannot tell which element is which.
// No block may be unknown as a whole. An attribute must be able to end up with as many elements
// as the configuration.
func setFits(n *schematree.Node, config, planned tftypes.Value) bool {
	if n.Kind == schematree.Block {
		return !slices.ContainsFunc(tfvalue.Elements(planned), func(v tftypes.Value) bool { return !v.IsKnown() })
	}
	fewestConfigured, mostConfigured := sizeRange(config)
	fewestPlanned, mostPlanned := sizeRange(planned)
	return fewestPlanned <= mostConfigured && fewestConfigured <= mostPlanned
}

// sizeRange says how many elements a set may end up with. Equal ones count once, and
// those that hold an unknown may yet turn out equal to others.
func sizeRange(set tftypes.Value) (fewest, most int) {
	known := map[string]bool{}
	for _, element := range tfvalue.Elements(set) {
		if element.IsFullyKnown() {
			known[tfvalue.Key(element)] = true
		} else {
			most++
		}
	}
	if most > 0 {
		return 1, most + len(known)
	}
	return len(known), len(known)
}
