package core

import (
	"slices"

	"github.com/hashicorp/terraform-plugin-go/tftypes"

	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/internal/schematree"
	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/internal/tfvalue"
)

// Replaces reports whether Terraform heeds any of the paths that ask for a replacement. It
// ignores a path whose value stays the same, unless that is write-only. A value that
// comes or goes with its parent has changed, even if it is null. A path into
// a set reaches it as that of the set, so any change to the set counts.
func Replaces(root *schematree.Node, prior, planned tftypes.Value, paths []*tftypes.AttributePath) bool {
	judged := map[string]bool{}
	return slices.ContainsFunc(paths, func(p *tftypes.AttributePath) bool {
		p = tfvalue.UpToSet(p)
		if judged[p.String()] {
			return false
		}
		judged[p.String()] = true
		before, inPrior := tfvalue.At(prior, p)
		after, inPlan := tfvalue.At(planned, p)
		node := schematree.At(root, p.Steps())
		return (node != nil && node.WriteOnly) || inPrior != inPlan || !tfvalue.Equal(before, after)
	})
}

// LeadsNowhere reports whether Terraform would refuse a path that asks for a replacement,
// since neither the state nor the plan has anything there.
func LeadsNowhere(prior, planned tftypes.Value, p *tftypes.AttributePath) bool {
	reaches := func(v tftypes.Value) bool {
		for _, step := range tfvalue.UpToSet(p).Steps() {
			if !v.IsKnown() {
				return true
			}
			var found bool
			v, found = tfvalue.At(v, tftypes.NewAttributePathWithSteps([]tftypes.AttributePathStep{step}))
			if !found {
				return false
			}
		}
		return true
	}
	return !reaches(prior) && !reaches(planned)
}
