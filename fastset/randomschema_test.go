package fastset_test

import (
	"math/rand/v2"
	"slices"

	"github.com/hashicorp/terraform-plugin-framework/resource/schema"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema/int64default"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema/stringdefault"
	"github.com/hashicorp/terraform-plugin-framework/types"

	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/equiv"
	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/fastset"
	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/internal/randomschema"
	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/semequal"
)

type attributes = map[string]schema.Attribute

type anyCase struct{}

func (anyCase) Rule() equiv.Rule { return equiv.Fold() }

var folded = semequal.StringTypeOf[anyCase]{}

// A designer makes a random schema. Two with the same seed make the same one, but for the declarations.
type designer struct {
	*rand.Rand
	spy spy
	// declaring is false for the stock server. The others say what may stand inside a set.
	declaring, defaults, customTypes bool
}

var odds = randomschema.Odds{
	Depth: 2, Fewest: 1, Most: 4, Blocks: true,
	Flat: append(slices.Repeat([]randomschema.Shape{randomschema.Scalar}, 7), randomschema.Set),
	Nested: []randomschema.Shape{
		randomschema.Set, randomschema.Set, randomschema.Set, randomschema.List, randomschema.List, randomschema.Object,
		randomschema.Object, randomschema.Map,
	},
}

// A spot says where in a schema a part stands.
type spot struct {
	inSet, computed bool
	// mustDeclare holds down to the first set of a top-level attribute, so that every set is served.
	mustDeclare bool
}

func (d designer) oneIn(n int) bool { return d.IntN(n) == 0 }

// schema has at least one set of objects.
func (d designer) schema() schema.Schema {
	root, shallower := randomschema.Draw(d, odds), odds
	shallower.Depth, shallower.Blocks = 1, false
	set := &randomschema.Part{Name: "set", Shape: randomschema.Set, Parts: randomschema.Draw(d, shallower).Parts}
	for _, p := range root.Parts {
		d.dress(p, spot{mustDeclare: true}, d.IntN(5))
	}
	d.dress(set, spot{mustDeclare: true}, 1)
	root.Parts = append(root.Parts, set)
	return root.Schema()
}

// modifiers returns the spy, and each of the others or not.
func (d designer) modifiers(others ...randomschema.Modifier) []any {
	list := []any{d.spy}
	for _, other := range others {
		if d.oneIn(5) {
			list = append(list, other)
		}
	}
	return list
}

// dress fills in a part and all inside it. The mode goes from 0 for Required to 4 for only Computed.
func (d designer) dress(p *randomschema.Part, at spot, mode int) {
	if at.computed {
		mode = 4
	}
	if !p.Block {
		p.Required, p.Optional, p.Computed = mode == 0, mode > 0 && mode < 4, mode >= 3
	}
	if d.oneIn(8) {
		p.Deprecation = "It will go."
	}
	p.Validators, p.Modifiers = []any{d.spy}, d.modifiers(randomschema.RequiresReplace, randomschema.UseStateForUnknown)
	p.ElementValidators, p.ElementModifiers = []any{d.spy}, d.modifiers(randomschema.RequiresReplace)
	isSet := p.Shape == randomschema.Set
	if isSet && (d.oneIn(2) || at.mustDeclare) && d.declaring {
		p.Validators = append(p.Validators, fastset.Linear())
	}
	if p.Shape == randomschema.Scalar {
		d.dressScalar(p, at)
	}
	for _, inner := range p.Parts {
		d.dress(inner, spot{at.inSet || isSet, p.Computed && !p.Optional, at.mustDeclare && !isSet}, d.IntN(5))
	}
}

func (d designer) dressScalar(p *randomschema.Part, at spot) {
	hasDefault := p.Computed && d.oneIn(2) && (d.defaults || !at.inSet)
	if at.inSet { // The stock server gets these defaults written out, as a user would have to.
		hasDefault = hasDefault && p.Optional && d.declaring
	}
	var fallback any = stringdefault.StaticString("b")
	switch {
	case d.IntN(7) < 2:
		p.Leaf, fallback = types.Int64Type, int64default.StaticInt64(1)
	case d.oneIn(2) && (d.customTypes || !at.inSet):
		p.Leaf = folded
	}
	if hasDefault {
		p.Default = fallback
	}
}
