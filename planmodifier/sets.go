package planmodifier

import (
	"context"
	"runtime"
	"slices"
	"sync"
	"weak"

	"github.com/hashicorp/terraform-plugin-go/tftypes"

	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/internal/matching"
	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/internal/rules"
	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/internal/tfvalue"
)

// elements returns the sides of each element of the set at c.
//
// An element has no address but its value, which differs between configuration,
// plan and state wherever an attribute is computed. So the configured element is
// the anchor: two elements belong together if both could have come from it.
func (c cursor) elements(ctx context.Context) []sides {
	values, configs := tfvalue.Elements(c.value), tfvalue.Elements(c.config)
	elements := make([]sides, len(values))
	for i, j := range rules.PairConfigured(ctx, c.node, c.config, c.value).LeftOf {
		if elements[i].value = values[i]; j != matching.None {
			elements[i].config = configs[j]
		} else {
			elements[i].config = withoutComputed(c.node.Element, values[i])
		}
	}
	priors, given := c.partners(ctx, elements, c.prior), c.partners(ctx, elements, c.given)
	for i := range elements {
		elements[i].prior, elements[i].given = priors[i], given[i]
	}
	return elements
}

// partners returns for each of elements the one of others that it belongs with, or null.
func (c cursor) partners(ctx context.Context, elements []sides, others tftypes.Value) []tftypes.Value {
	partners := slices.Repeat([]tftypes.Value{tfvalue.Null(c.node.Element.Raw)}, len(elements))
	candidates, unchanged := tfvalue.Elements(others), map[string]bool{}
	if len(candidates) == 0 {
		return partners
	}
	for _, candidate := range candidates {
		unchanged[tfvalue.Key(candidate)] = true
	}
	anchors := make([]tftypes.Value, len(elements))
	for i, element := range elements {
		// Its configuration may fit several, but an unchanged element belongs with itself.
		if anchors[i] = element.config; unchanged[tfvalue.Key(element.value)] {
			anchors[i] = element.value
		}
	}
	for i, j := range rules.PairConfigured(ctx, c.node, tftypes.NewValue(c.node.Raw, anchors), others).RightOf {
		if j != matching.None {
			partners[i] = candidates[j]
		}
	}
	return partners
}

// withoutComputed returns a configuration that v could have come from.
func withoutComputed(n *node, v tftypes.Value) tftypes.Value {
	if computedOnly := n.Computed && !n.Optional; computedOnly || isDigest(n) {
		return tfvalue.Null(n.Raw)
	}
	if n.Nested() {
		v, _ = tfvalue.Rewrite(v, func(slot tfvalue.Slot, part tftypes.Value) (tftypes.Value, bool) {
			return withoutComputed(nodeAt(n, slot), part), true
		})
	}
	return v
}

// find returns the sides of one element of the set at c.
//
// The framework runs a modifier once for each element, and gives it nowhere to keep
// anything in between. Pairing the set each time would be quadratic, so the pairs
// are kept in paired for as long as the request's values are in memory.
func (c cursor) find(ctx context.Context, value tftypes.Value) sides {
	id := [...]identity{identify(c.value), identify(c.config), identify(c.prior)}
	paired.Lock()
	byKey, ok := paired.sets[id]
	paired.Unlock()
	if values := tfvalue.Elements(c.value); !ok && len(values) > 0 {
		byKey = make(map[string]sides, len(values))
		for _, element := range c.elements(ctx) {
			byKey[tfvalue.Key(element.value)] = element
		}
		paired.Lock()
		paired.sets[id] = byKey
		paired.Unlock()
		runtime.AddCleanup(&values[0], forget, id)
	}
	if element, ok := byKey[tfvalue.Key(value)]; ok {
		return element
	}
	// A modifier of the set has changed the element since the request's plan was made.
	c.value = tftypes.NewValue(c.node.Raw, []tftypes.Value{value})
	return c.elements(ctx)[0]
}

var paired = struct {
	sync.Mutex
	sets map[[3]identity]map[string]sides
}{sets: map[[3]identity]map[string]sides{}}

func forget(id [3]identity) {
	paired.Lock()
	defer paired.Unlock()
	delete(paired.sets, id)
}

// An identity tells a set from any other, however alike, without reading it or
// keeping it in memory. Values are immutable, so one identity means one content.
type identity struct {
	first  weak.Pointer[tftypes.Value]
	length int
}

func identify(set tftypes.Value) identity {
	elements := tfvalue.Elements(set)
	if len(elements) == 0 {
		return identity{}
	}
	return identity{weak.Make(&elements[0]), len(elements)}
}
