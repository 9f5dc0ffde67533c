package rules

import (
	"slices"

	"github.com/hashicorp/terraform-plugin-go/tftypes"
)

// withoutCosmetic removes the paths that would replace the resource for an edit
// that settle cannot suppress though it means nothing: a new order, or null for
// empty. Such an edit is an update in place.
func (c comparer) withoutCosmetic(paths []*tftypes.AttributePath, root *node, prior, config, planned tftypes.Value) []*tftypes.AttributePath {
	verdicts := map[string]bool{}
	return slices.DeleteFunc(paths, func(p *tftypes.AttributePath) bool {
		if value, ok := valueAt(planned, p); ok && !value.IsKnown() {
			return false // The provider asked for it, as for a rotation.
		}
		n, steps := root, p.Steps()
		for i, step := range steps {
			name, _ := step.(tftypes.AttributeName)
			_, inSet := step.(tftypes.ElementKeyValue)
			if n = n.entry(string(name)); inSet || n == nil || n.bare == nil || !n.active {
				return false
			}
			prefix := tftypes.NewAttributePathWithSteps(steps[:i+1])
			cosmetic, judged := verdicts[prefix.String()]
			if !judged {
				cosmetic = c.cosmetic(n, prefix, prior, config, planned)
				verdicts[prefix.String()] = cosmetic
			}
			if cosmetic {
				return true
			}
		}
		return false
	})
}

func (c comparer) cosmetic(n *node, p *tftypes.AttributePath, prior, config, planned tftypes.Value) bool {
	prior, inPrior := valueAt(prior, p)
	config, inConfig := valueAt(config, p)
	planned, inPlan := valueAt(planned, p)
	return inPrior && inConfig && inPlan && config.IsFullyKnown() &&
		c.agree(placeOf(n), planned, prior) && !c.agreeLiterally(n, planned, prior)
}

func valueAt(root tftypes.Value, p *tftypes.AttributePath) (tftypes.Value, bool) {
	found, _, err := tftypes.WalkAttributePath(root, p)
	value, ok := found.(tftypes.Value)
	return value, ok && err == nil
}
