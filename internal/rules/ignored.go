package rules

import (
	"context"
	"errors"

	"github.com/hashicorp/terraform-plugin-go/tftypes"

	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/internal/schematree"
	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/internal/tfvalue"
)

// CreateOnly makes a value matter only when its object is made.
func CreateOnly(_ context.Context, n *node) error {
	return n.ignore(func(attribute *node) error {
		attribute.createOnly = true
		return nil
	})
}

// ignore calls mark for n or, in a block or element, for each attribute inside. Terraform
// lets a plan keep an attribute's stored value, but demands the configured blocks and elements.
func (n *node) ignore(mark func(attribute *node) error) error {
	switch {
	case n.WriteOnly:
		return errWriteOnly
	case n.Computed && !n.Optional:
		return errors.New("needs an attribute that can be configured. For one that is only Computed, use computed.Stable")
	case n.Kind != schematree.Block && n.Kind != schematree.Object:
		n.ruled = true
		return mark(n)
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
func (n *node) ignorable() bool { return n.createOnly }

// ignoredBy returns the rule, if any, under which the value at a place means nothing now.
func (c comparer) ignoredBy(at *place) string {
	switch {
	case c.mode == confirming || c.phase == AfterImport:
		return ""
	case at.createOnly:
		return "CreateOnly"
	}
	return ""
}

// mergeIgnored keeps wrote, whatever got is.
func (c comparer) mergeIgnored(at *place, rule string, wrote, got tftypes.Value) outcome {
	if tfvalue.Equal(wrote, got) {
		return agreed(got)
	}
	kept := wrote
	if c.mode == accepting || (c.mode == aligning && !at.holdsUnknownArgument(wrote)) {
		kept = at.completed(wrote, got)
	}
	result := c.keep(at, rule, kept)
	result.nulled = !wrote.IsNull() && got.IsNull()
	if c.mode == planning && !c.trial && !wrote.IsKnown() && !at.required() && !result.nulled {
		result.nulled = !c.ledger.hope(at)
	}
	return result
}

// mayKeepPrior reports whether settle can put the prior value in place of the configured
// one, although that is unknown or has computed parts.
func (c comparer) mayKeepPrior(at *place, prior, config tftypes.Value) bool {
	// An apply must keep the write-only parts of its configuration.
	needsConfig := c.ledger.applying && !at.whole
	return at.ignorable() && at.Kind != schematree.Inner && !needsConfig &&
		tfvalue.Present(prior) && !config.IsNull() && c.ignoredBy(at) != ""
}
