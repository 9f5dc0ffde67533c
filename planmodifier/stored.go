package planmodifier

import (
	"context"
	"slices"
	"strconv"

	"github.com/hashicorp/terraform-plugin-go/tftypes"

	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/internal/customtype"
	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/internal/matching"
	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/internal/panics"
	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/internal/rules"
	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/internal/tfvalue"
)

// What Create, Update or Read puts into state is not yet what Terraform stores. First
// semantic equality and then the attribute rules give values back their earlier spelling
// and order. A digest must be one of the stored values, or it moves while they do not.

// rewriteDigests returns root's value with each digest as decide returns it, and nothing
// else changed. decide sees the resource as store returns it, with any digest among the
// sources already decided.
func rewriteDigests(
	ctx context.Context, root cursor,
	store func(tftypes.Value) tftypes.Value, decide func(cursor, settler) tftypes.Value,
) tftypes.Value {
	// store may move elements. So each digest gives way to a label, by which it is found again.
	values, undecided := map[string]tftypes.Value{}, map[string]cursor{}
	root.value = root.rewriteAll(ctx, isDigest, func(c cursor) tftypes.Value {
		label := "digest " + strconv.Itoa(len(values))
		values[label] = c.value
		return tftypes.NewValue(tftypes.String, label)
	})
	if len(values) == 0 {
		return root.value
	}
	stored := root
	stored.value = store(root.value)
	for _, c := range slices.Concat(root.all(ctx, isDigest), stored.all(ctx, isDigest)) {
		undecided[tfvalue.String(c.value)] = c
	}
	var settle settler
	settle = func(c cursor) tftypes.Value {
		label := tfvalue.String(c.value)
		if _, labelled := values[label]; !labelled || !isDigest(c.node) {
			return c.value
		}
		if place, ok := undecided[label]; ok {
			delete(undecided, label)
			place.value = values[label]
			values[label] = decide(place, settle)
		}
		return values[label]
	}
	return root.rewriteAll(ctx, isDigest, settle)
}

// An acceptance reports whether got, as a value of n, is a faithful answer to wrote.
type acceptance func(n *node, wrote, got tftypes.Value) bool

// afterSemanticEquality returns what the framework will make of got.
func afterSemanticEquality(ctx context.Context, root *node, wrote, got tftypes.Value) tftypes.Value {
	hasEquality := func(n *node) bool { return n.Type != nil && customtype.EqualsOf(n.Type.ValueType(ctx)) != nil }
	equal := acceptance(func(n *node, wrote, got tftypes.Value) (equal bool) {
		if !hasEquality(n) || n.Holds(isDigest) {
			return false
		}
		// The framework is about to make the same calls, and reports what goes wrong in them.
		panics.Catch(func() {
			prior, priorErr := n.Type.ValueFromTerraform(ctx, wrote)
			proposed, err := n.Type.ValueFromTerraform(ctx, got)
			if priorErr == nil && err == nil {
				equal, _ = customtype.EqualsOf(proposed)(ctx, prior)
			}
		})
		return equal
	})
	kept, _ := tfvalue.Rewrite(got, func(slot tfvalue.Slot, part tftypes.Value) (tftypes.Value, bool) {
		if n := nodeAt(root, slot); n.Holds(hasEquality) {
			return equal.keep(ctx, n, tfvalue.Part(wrote, slot), part)
		}
		return part, false
	})
	return kept
}

// accepts is the acceptance of strings under the source's rule.
func (s Source) accepts(_ *node, wrote, got tftypes.Value) bool {
	return wrote.Type().Is(tftypes.String) && got.Type().Is(tftypes.String) &&
		s.rule.Accepts(tfvalue.String(wrote), tfvalue.String(got))
}

// keep returns got with wrote's value in each place where it is accepted, and reports
// whether there is any. Lists go by index, as in the framework.
func (accepts acceptance) keep(ctx context.Context, n *node, wrote, got tftypes.Value) (tftypes.Value, bool) {
	switch {
	case !tfvalue.Present(wrote) || !tfvalue.Present(got) || tfvalue.Equal(wrote, got):
		return got, false
	case accepts(n, wrote, got):
		return wrote, true
	case isSet(n.Raw):
		return accepts.keepElements(ctx, n, wrote, got)
	}
	return tfvalue.Rewrite(got, func(slot tfvalue.Slot, part tftypes.Value) (tftypes.Value, bool) {
		return accepts.keep(ctx, nodeAt(n, slot), tfvalue.Part(wrote, slot), part)
	})
}

// keepElements tries an element that has no exact partner against each that is left.
func (accepts acceptance) keepElements(ctx context.Context, n *node, wrote, got tftypes.Value) (tftypes.Value, bool) {
	written, pairs := tfvalue.Elements(wrote), rules.PairConfigured(ctx, n, withoutComputed(n, got), wrote)
	free := pairs.FreeRights()
	return tfvalue.Rewrite(got, func(slot tfvalue.Slot, element tftypes.Value) (tftypes.Value, bool) {
		if j := pairs.RightOf[slot.Index]; j != matching.None {
			return accepts.keep(ctx, n.Element, written[j], element)
		}
		best, taken := element, matching.None
		for k, j := range free {
			kept, changed := accepts.keep(ctx, n.Element, written[j], element)
			whole := changed && tfvalue.Equal(withoutComputed(n.Element, kept), withoutComputed(n.Element, written[j]))
			if first := changed && taken == matching.None; first || whole {
				best, taken = kept, k
			}
			if whole {
				break
			}
		}
		if taken != matching.None {
			free = slices.Delete(free, taken, taken+1)
		}
		return best, taken != matching.None
	})
}
