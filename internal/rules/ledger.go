package rules

import (
	"cmp"
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/hashicorp/terraform-plugin-go/tftypes"

	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/internal/tfvalue"
)

// A ledger records where one plan settles, and can hold it to what an earlier plan did.
type ledger struct {
	// bound has, for some top-level attributes, the only addresses at which settling is allowed.
	bound map[string]map[string]bool
	// applying says that the configuration is settled against the plan, which has decided each order.
	applying bool
	// hoped says that a stored value was kept for an unknown one that may turn out null. wary forbids that.
	hoped, wary bool

	outlook

	moves []move
	ranks map[*place]map[tfvalue.Slot]int
}

// A move is one value put into the prior spelling or, with order, one list put into the prior order.
type move struct {
	at    *place
	order []int
}

func (l *ledger) record(at *place, order []int) { l.moves = append(l.moves, move{at, order}) }

// rewrote reports whether settling has put a stored value at n, or reordered a list around it.
func (l *ledger) rewrote(n *node) bool {
	lineage := n.Lineage()
	return slices.ContainsFunc(l.moves, func(m move) bool { return slices.Contains(lineage, m.at.Node) })
}

func (l *ledger) allows(at *place) bool {
	if len(l.bound) == 0 {
		return true
	}
	addresses, isBound := l.bound[at.top().Name]
	return !isBound || addresses[l.address(at)]
}

func (l *ledger) allowsOrder(at *place) bool { return !l.applying && l.allows(at) }

// hope reports whether the stored value may stand for an unknown one that may turn out null.
// Terraform lets no plan keep a value for a null, so that is safe only in a plan that is
// empty, and so is not made again. Otherwise it is left to the second plan.
func (l *ledger) hope(at *place) bool {
	if l.hoped = true; l.wary && at.parent.settling {
		l.record(at, nil)
	}
	return !l.wary
}

// address names a place in the prior state without any of its values, as in
// rules.2.name. A map's entry or a set's element is named by its rank among the others.
// Each place above at must have its prior value in got.
func (l *ledger) address(at *place) string {
	switch {
	case at.parent.parent == nil:
		return at.Name
	case at.Name != "":
		return l.address(at.parent) + "." + at.Name
	}
	if l.ranks[at.parent] == nil {
		if l.ranks == nil {
			l.ranks = map[*place]map[tfvalue.Slot]int{}
		}
		l.ranks[at.parent] = ranks(at.parent.got, at.parent.isSet())
	}
	return l.address(at.parent) + "." + strconv.Itoa(l.ranks[at.parent][at.slot])
}

func ranks(collection tftypes.Value, isSet bool) map[tfvalue.Slot]int {
	texts := map[tfvalue.Slot]string{}
	for slot, part := range tfvalue.Parts(collection) {
		if texts[slot] = slot.Name; isSet {
			texts[slot] = tfvalue.Key(part)
		}
	}
	byText := func(a, b tfvalue.Slot) int { return cmp.Or(strings.Compare(texts[a], texts[b]), a.Index-b.Index) }
	ranks := make(map[tfvalue.Slot]int, len(texts))
	for rank, slot := range slices.SortedFunc(maps.Keys(texts), byText) {
		ranks[slot] = rank
	}
	return ranks
}
