package rules

import (
	"slices"

	"github.com/hashicorp/terraform-plugin-go/tftypes"

	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/internal/schematree"
	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/internal/tfvalue"
)

// Settling comes before the framework plans, but a rule may read a computed attribute that
// is not configured. So settling guesses its value: the Default, or else the stored one.
// A modifier may plan another. If the framework's answer shows that, settling runs again
// and takes the attribute for unknown.

// outlook is what one plan knows, and has guessed, of the attributes that rules read.
type outlook struct {
	// config is the configuration as Terraform sent it, and unknowns says which nodes it leaves unknown.
	config   tftypes.Value
	unknowns map[*node]bool
	guesses  map[guess]tftypes.Value
	refuted  mask
	// stored is the prior state in an apply, whose plan may have left the attribute unknown.
	stored tftypes.Value
	// blind has the top-level attributes in which a rule has met an unknown attribute that it reads.
	blind []*schematree.Node
}

// A guess is one value, by its key, at one sight.
type guess struct {
	sight
	key string
}

// A sight finds a place again in another value of the resource. A set's elements have no
// address, so inside a set it stands for that attribute in all of them.
type sight struct {
	// from is the outermost set around the place, or else the place itself.
	from   *place
	target *node
}

func sightOf(at *place) sight {
	s := sight{at, at.node}
	for above := at.parent; above != nil; above = above.parent {
		if above.isSet() {
			s.from = above
		}
	}
	return s
}

func (s sight) values(whole tftypes.Value) (found []tftypes.Value) {
	s.from.has(s.from.valueIn(whole), s.target, func(v tftypes.Value) bool {
		found = append(found, v)
		return false
	})
	return found
}

func (s sight) count(whole tftypes.Value, fits func(tftypes.Value) bool) int {
	return len(slices.DeleteFunc(s.values(whole), func(v tftypes.Value) bool { return !fits(v) }))
}

// valueIn returns the part of a whole resource at p, which lies in no set.
func (p *place) valueIn(whole tftypes.Value) tftypes.Value {
	if p.parent == nil {
		return whole
	}
	return tfvalue.Part(p.parent.valueIn(whole), p.slot)
}

// expected returns what a computed attribute that is not configured will be planned as.
func (c comparer) expected(anchor, other *place) tftypes.Value {
	value, l := other.got, c.ledger
	applying := l != nil && l.applying
	if other.fallback != nil && !applying {
		value = *other.fallback
	}
	switch {
	case l == nil:
	case l.refuted.has(other.node):
		return tfvalue.Unknown(other.Raw)
	case c.trial && anchor.Parent != nil: // Elements that are being matched have no place yet.
	case !applying:
		if l.guesses == nil {
			l.guesses = map[guess]tftypes.Value{}
		}
		l.guesses[guess{sightOf(other), tfvalue.Key(value)}] = value
	case other.standsForStored(value):
		if stored := slices.CompactFunc(sightOf(other).values(l.stored), tfvalue.Equal); len(stored) == 1 {
			return stored[0]
		}
	}
	return value
}

// standsForStored reports whether a computed value in a plan is unknown only because the
// framework makes them all so. Under ChangesWith, it is unknown because it will change.
func (n *node) standsForStored(planned tftypes.Value) bool {
	return !planned.IsFullyKnown() && !n.stable
}

// refuteGuesses checks the guesses against the framework's answer, and reports whether one was wrong.
func (p *plan) refuteGuesses() bool {
	for g, value := range p.ledger.guesses {
		fits := func(v tftypes.Value) bool { return g.target.standsForStored(v) || p.means(g.target, value, v) }
		// In a set, other elements may have the value because it is configured there.
		configured := g.count(p.arguments, func(v tftypes.Value) bool { return !v.IsNull() && fits(v) })
		if !p.ledger.refuted.has(g.target) && g.count(p.call.Result.Get(), fits) <= configured {
			p.ledger.refuted = append(p.ledger.refuted, g.target)
		}
	}
	return len(p.ledger.refuted) > 0
}

// unknownArgument reports whether an unknown at n in the plan may come from the configuration.
// The second plan may then have any value there, whether or not n is also computed.
func (c comparer) unknownArgument(n *node) bool {
	if c.argumentsKnown || c.ledger == nil || c.ledger.config.Type() == nil {
		return false
	}
	o := &c.ledger.outlook
	if _, asked := o.unknowns[n]; !asked {
		if o.unknowns == nil {
			o.unknowns = map[*node]bool{}
		}
		root := n.tree[n.Lineage()[0].Parent]
		o.unknowns[n] = root.has(o.config, n, func(v tftypes.Value) bool { return !v.IsFullyKnown() })
	}
	return o.unknowns[n]
}

// blind records that a rule at a place may apply in the second plan, although it cannot now.
func (c comparer) blind(at *place) {
	if c.ledger != nil && c.mode.readsConfig() && !slices.Contains(c.ledger.blind, at.top()) {
		c.ledger.blind = append(c.ledger.blind, at.top())
	}
}
