package core

import (
	"maps"
	"math/rand/v2"
	"slices"
	"strconv"
	"testing"

	"github.com/hashicorp/terraform-plugin-framework/resource/schema"
	"github.com/hashicorp/terraform-plugin-go/tftypes"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/internal/schematree"
)

// rulesNode returns the node of a set whose elements have a name, two optional values,
// an id, and a list and a set of ports with ids of their own.
func rulesNode(t *testing.T) *schematree.Node {
	either, id := schema.StringAttribute{Optional: true, Computed: true}, schema.StringAttribute{Computed: true}
	port := schema.NestedAttributeObject{Attributes: map[string]schema.Attribute{
		"port": schema.StringAttribute{Optional: true}, "id": id,
	}}
	rules := schema.SetNestedAttribute{Optional: true, NestedObject: schema.NestedAttributeObject{
		Attributes: map[string]schema.Attribute{
			"name": schema.StringAttribute{Optional: true}, "from": either, "to": either, "id": id,
			"list": schema.ListNestedAttribute{Optional: true, NestedObject: port},
			"set":  schema.SetNestedAttribute{Optional: true, NestedObject: port},
		},
	}}
	return schematree.Of(t.Context(), schema.Schema{Attributes: map[string]schema.Attribute{"rules": rules}}).Attributes[0]
}

type (
	object = map[string]any
	list   = []any
)

func valueOf(n *schematree.Node, plain any) tftypes.Value {
	switch plain := plain.(type) {
	case object:
		attributes := map[string]tftypes.Value{}
		for _, attribute := range n.Attributes {
			attributes[attribute.Name] = valueOf(attribute, plain[attribute.Name])
		}
		return tftypes.NewValue(n.Raw, attributes)
	case list:
		elements := []tftypes.Value{}
		for _, element := range plain {
			elements = append(elements, valueOf(n.Element, element))
		}
		return tftypes.NewValue(n.Raw, elements)
	}
	return tftypes.NewValue(n.Raw, plain)
}

func TestOnlyProposedThroughoutPairsAnElementWhoseSetHasComputedParts(t *testing.T) {
	n := rulesNode(t)
	prior := valueOf(n, list{object{"id": "1", "set": list{object{"port": "80", "id": "2"}}}})
	config := valueOf(n, list{object{"set": list{object{"port": "80"}}}})
	assert.Equal(t, config, Proposed(n, prior, config))
	assert.Equal(t, prior, ProposedThroughout(n, prior, config))

	edited := valueOf(n, list{object{"set": list{object{"port": "81"}}}})
	assert.Equal(t, edited, ProposedThroughout(n, prior, edited))
}

func TestUnknownInThePriorStateMatchesOnlyAnUnknown(t *testing.T) {
	n := rulesNode(t)
	prior := valueOf(n, list{object{"name": tftypes.UnknownValue, "id": "1"}})
	unknown, known := valueOf(n, list{object{"name": tftypes.UnknownValue}}), valueOf(n, list{object{"name": "a"}})
	for _, propose := range []func(*schematree.Node, tftypes.Value, tftypes.Value) tftypes.Value{Proposed, ProposedThroughout} {
		assert.Equal(t, prior, propose(n, prior, unknown))
		assert.Equal(t, known, propose(n, prior, known))
	}
}

func TestPoolGivesThePairsOfTryingEachWithEach(t *testing.T) {
	n, r := rulesNode(t), rand.New(rand.NewPCG(1, 2))
	word := func() any { return list{nil, "a", "a", "b"}[r.IntN(4)] }
	ports := func() any { return list{nil, list{}, list{object{"port": word(), "id": word()}}}[r.IntN(3)] }
	draw := func() (elements []tftypes.Value) {
		for range 20 {
			elements = append(elements, valueOf(n.Element,
				object{"name": word(), "from": word(), "to": word(), "list": ports(), "set": ports()}))
		}
		return elements
	}
	pairs := 0
	for round := range 200 {
		p, stored, configured := proposer{throughout: round%2 == 0}, draw(), draw()
		free, rest := newPool(n.Element, stored, configured, !p.throughout), slices.Clone(stored)
		for _, config := range configured {
			fits := func(v tftypes.Value) bool { return p.fits(n.Element, v, config) }
			var want tftypes.Value
			if i := slices.IndexFunc(rest, fits); i >= 0 {
				want, pairs = rest[i], pairs+1
				rest = slices.Delete(rest, i, i+1)
			}
			got, _ := free.take(config, fits)
			require.Equal(t, want, got, "round %d", round)
		}
	}
	assert.Greater(t, pairs, 200)
}

func TestPoolTriesEachElementOnce(t *testing.T) {
	n := rulesNode(t).Element
	for reason, configure := range map[string]func(i int, own string) object{
		"a name tells them apart":     func(_ int, own string) object { return object{"name": own} },
		"nothing tells them apart":    func(int, string) object { return object{} },
		"each sets one of two values": func(i int, own string) object { return object{[]string{"from", "to"}[i%2]: own} },
		"lists of several lengths tell them apart": func(i int, own string) object {
			return object{"list": slices.Repeat(list{object{"port": own}}, 1+i%3)}
		},
	} {
		const size = 500
		var stored, configured []tftypes.Value
		for i := range size {
			element := configure(i, strconv.Itoa(i))
			configured = append(configured, valueOf(n, element))
			filled := object{"id": strconv.Itoa(i), "from": "any", "to": "any"}
			maps.Copy(filled, element)
			stored = append(stored, valueOf(n, filled))
		}
		slices.Reverse(stored)
		for _, p := range []proposer{{}, {throughout: true}} {
			free, tries := newPool(n, stored, configured, !p.throughout), 0
			for _, config := range configured {
				_, paired := free.take(config, func(v tftypes.Value) bool {
					tries++
					return p.fits(n, v, config)
				})
				require.True(t, paired, reason)
			}
			assert.Equal(t, size, tries, reason)
		}
	}
}
