package explain

import (
	"github.com/hashicorp/terraform-plugin-go/tftypes"

	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/internal/schematree"
	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/internal/tfvalue"
)

// Write is one Create or Update, as whole objects. [Read] makes one of a refresh or an import.
type Write struct {
	// Prior is null, or the zero Value, in a Create. Planned may hold unknown values.
	Config, Prior, Planned, Result tftypes.Value
	// Same, if set, says whether the schema's rules already call two values the same.
	Same func(n *schematree.Node, wrote, got tftypes.Value) bool
	// Settings, if set, tells what the provider adds from what the API does.
	Settings Settings
	// Defaults, if set, has the request's context, and the values that were asked for already.
	Defaults Defaults
	// Suspects, if set, has the only top-level attributes and blocks to explain.
	Suspects map[*schematree.Node]bool
	// Brief gives the search a small budget.
	Brief bool

	// read says that Result comes from Read, and so that no write is at fault.
	read bool
}

// Read returns what [Explain] needs to explain a refresh or an import. want is the configuration,
// or a state that equals it, and got is what was read. A Computed attribute that want leaves
// null may have any value, unless it has a Default.
//
// Only the top-level attributes that pass suspect are explained, and only their Defaults are asked.
func Read(root *schematree.Node, want, got tftypes.Value, defaults Defaults, suspect func(*schematree.Node) bool) Write {
	w := Write{Config: want, Result: got, Defaults: defaults, Suspects: map[*schematree.Node]bool{}, read: true}
	w.Planned, _ = tfvalue.Rewrite(want, func(slot tfvalue.Slot, part tftypes.Value) (tftypes.Value, bool) {
		n := root.Below(slot)
		w.Suspects[n] = suspect(n)
		// A rule for a suspect may read this value, so it needs one.
		if !w.Suspects[n] && n.Holds((*schematree.Node).HasDefault) {
			return tfvalue.Part(got, slot), true
		}
		return defaults.Planned(n, part), true
	})
	return w
}

// An answer is a [Write] under study. It remembers what has been looked up in the whole objects,
// since each element of a collection asks again.
type answer struct {
	Write
	// Each belongs to the method below of a like name.
	chosen map[*schematree.Node]bool
	stored map[*schematree.Node]map[string]bool
	whole  map[*schematree.Node]map[string]bool
	// holders has the objects of the result by a string that they have at a node.
	holders map[*schematree.Node]map[string][]tftypes.Value
	// settings is nil until they are first asked for.
	settings []setting
}

// newAnswer returns an answer of which nothing is known yet.
func newAnswer(w Write) *answer {
	if w.Defaults == nil {
		w.Defaults = AskOnce(background)
	}
	return &answer{
		Write: w, chosen: map[*schematree.Node]bool{}, stored: map[*schematree.Node]map[string]bool{},
		whole: map[*schematree.Node]map[string]bool{}, holders: map[*schematree.Node]map[string][]tftypes.Value{},
	}
}

// suspects reports whether a top-level attribute or block is to be explained.
func (a *answer) suspects(top *schematree.Node) bool { return a.Suspects == nil || a.Suspects[top] }

// updating tells an Update from a Create or a read.
func (a *answer) updating() bool { return tfvalue.Present(a.Prior) }

// chosenByProvider reports whether the provider has planned the value at n by itself.
func (a *answer) chosenByProvider(n *schematree.Node) bool {
	chosen, known := a.chosen[n]
	if !known {
		// The elements of a set cannot be found in the configuration, so one that sets the value counts
		// for all.
		chosen = n.Computed && !n.HasDefault() && len(nonNull(n.Values(a.Config))) == 0
		a.chosen[n] = chosen
	}
	return chosen
}

// wasStored reports whether the prior state has v at n, in any element.
func (a *answer) wasStored(n *schematree.Node, v tftypes.Value) bool {
	return has(a.stored, a.Prior, n, v)
}

// isWhole reports whether v is all that was planned at n, and not a part of a dynamic value, which has the same node.
func (a *answer) isWhole(n *schematree.Node, v tftypes.Value) bool {
	return has(a.whole, a.Planned, n, v)
}

// has reports whether an object has v at n. known keeps the keys of the values at each node.
func has(known map[*schematree.Node]map[string]bool, object tftypes.Value, n *schematree.Node, v tftypes.Value) bool {
	if known[n] == nil {
		known[n] = map[string]bool{}
		for _, value := range nonNull(n.Values(object)) {
			known[n][tfvalue.Key(value)] = true
		}
	}
	return known[n][tfvalue.Key(v)]
}
