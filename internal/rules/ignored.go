package rules

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/hashicorp/terraform-plugin-framework/attr"
	"github.com/hashicorp/terraform-plugin-framework/path"
	"github.com/hashicorp/terraform-plugin-go/tftypes"

	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/internal/schematree"
	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/internal/tfvalue"
)

// CreateOnly makes a value matter only when its object is made.
func CreateOnly(_ context.Context, n *node) error {
	return n.ignore(func(attribute *node) { attribute.createOnly = true })
}

// condition is an IgnoredWhen: it holds while the other attribute has one of the values.
type condition struct {
	other  reference
	values []tftypes.Value
}

// IgnoredWhen makes a value mean nothing while another attribute has one of some values.
func IgnoredWhen(expression path.Expression, values []attr.Value) Installer {
	return func(ctx context.Context, n *node) error {
		other, err := n.refer(expression)
		switch {
		case err != nil:
			return err
		case other.node != other.target:
			return fmt.Errorf("has the path %s, which runs over a collection. Name one attribute", expression)
		case slices.Contains(other.node.Lineage(), n.Node) || slices.Contains(n.Lineage(), other.node.Node):
			return fmt.Errorf("has the path %s, which lies inside the attribute or around it. Name another", expression)
		case len(values) == 0:
			return errors.New("names no value. Give each value under which the API ignores the attribute")
		}
		when := condition{other: *other}
		for _, value := range values {
			raw, err := other.node.literal(ctx, value)
			if err != nil {
				return err
			}
			when.values = append(when.values, raw)
		}
		mark := func(below *node) {
			own := when
			own.other.up += len(below.Lineage()) - len(n.Lineage())
			below.conditions = append(below.conditions, own)
		}
		// The API may also drop the blocks that it ignores, or add some.
		for below := range n.All() {
			if below.Kind == schematree.Block {
				mark(n.tree[below])
			}
		}
		return n.ignore(mark)
	}
}

// A certainty is the answer to a question about values that may be unknown.
type certainty int

const (
	no certainty = iota
	maybe
	yes
)

// conditionsAt reports whether a condition of a place holds on the side got, and on the side
// wrote, under the other attribute's own rules. cause is the attribute that is not sure to stay so.
func (c comparer) conditionsAt(at *place) (got bool, wrote certainty, cause *place) {
	for _, when := range at.conditions {
		other := c.lookAt(at, &when.other)
		listed := func(side tftypes.Value) certainty {
			switch {
			case !side.IsFullyKnown():
				return maybe
			case slices.ContainsFunc(when.values, func(v tftypes.Value) bool { return c.means(other.node, v, side) }):
				return yes
			}
			return no
		}
		before, after := listed(other.got), listed(other.wrote)
		if after > wrote || (before == yes && wrote == no) {
			cause = other
		}
		got, wrote = got || before == yes, max(wrote, after)
	}
	return got, wrote, cause
}

// ignore calls mark for n or, in a block or element, for each attribute inside. Terraform
// lets a plan keep an attribute's stored value, but demands the configured blocks and elements.
func (n *node) ignore(mark func(attribute *node)) error {
	switch {
	case n.WriteOnly:
		return errWriteOnly
	case n.Computed && !n.Optional:
		return errors.New("needs an attribute that can be configured. " +
			"For one that is only Computed, use computed.Stable")
	case n.Kind != schematree.Block && n.Kind != schematree.Object:
		n.ruled = true
		mark(n)
		return nil
	}
	for child := range n.children() {
		if configurable := !child.Computed || child.Optional; configurable && !child.WriteOnly {
			if err := child.ignore(mark); err != nil {
				return err
			}
		}
	}
	return nil
}

// ignorable reports whether n's value may mean nothing to the API.
func (n *node) ignorable() bool { return n.createOnly || len(n.conditions) > 0 }

// ignoredBy returns the rule, if any, under which the value at a place means nothing now.
func (c comparer) ignoredBy(at *place, wrote, got tftypes.Value) string {
	// A plan must have the configured blocks. Where both sides have as many, their attributes decide.
	byParts := at.Kind == schematree.Block && (size(wrote) == size(got) || (c.mode.readsConfig() && c.mode != aligning))
	switch {
	case c.mode == confirming || c.heeds || c.phase == AfterImport || byParts:
		return ""
	case at.createOnly:
		return "CreateOnly"
	case len(at.conditions) > 0:
		if before, after, _ := c.conditionsAt(at); before && after == yes {
			return "IgnoredWhen"
		}
	}
	return ""
}

// mergeIgnored keeps wrote, whatever got is.
func (c comparer) mergeIgnored(at *place, rule string, wrote, got tftypes.Value) outcome {
	switch {
	case c.trial:
	case c.mode == accepting:
		wrote = c.withComputed(at, wrote, got)
	case c.mode == aligning:
		wrote = c.alignIgnored(at, wrote, got)
	}
	if c.trial || tfvalue.Identical(wrote, got) {
		return agreed(got)
	}
	return c.keep(at, rule, wrote)
}

// withComputed returns wrote with its unknown parts taken from the API's answer, or null.
func (c comparer) withComputed(at *place, wrote, got tftypes.Value) tftypes.Value {
	if wrote.IsFullyKnown() {
		return wrote
	}
	if tfvalue.Present(got) {
		got = c.mergeParts(at, wrote, got).value
	}
	if kept := at.completed(wrote, got); c.agreeLiterally(at.node, wrote, kept) {
		return kept
	}
	return tfvalue.WithoutUnknowns(wrote) // A set's elements have changed, so nothing says which is which.
}
