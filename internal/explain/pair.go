package explain

import (
	"slices"
	"strings"
	"unicode"

	"github.com/hashicorp/terraform-plugin-go/tftypes"

	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/internal/core"
	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/internal/hook"
	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/internal/matching"
	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/internal/schematree"
	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/internal/tfvalue"
)

// elements explains two lists or sets, of which got is no shorter.
//
// Terraform compares lists by index, so one element that has moved makes all after it differ.
// Pairing the elements first tells a new order from new values.
func (s *search) elements(n *schematree.Node, wrote, got tftypes.Value) (causes []cause) {
	own, answered := tfvalue.Elements(wrote), tfvalue.Elements(got)
	// A walk pairs all that lies inside two elements, so the walk that has made them a pair is kept.
	fitting := map[[2]int][]cause{}
	between := func(i, j int) []cause {
		found, walked := fitting[[2]int{i, j}]
		if !walked {
			found = s.walk(n.Element, own[i], answered[j])
		}
		if explained(found) {
			fitting[[2]int{i, j}] = found
		}
		return found
	}
	pairs := s.pair(n.Element, own, answered, func(i, j int) bool { return explained(between(i, j)) })
	// An element without a partner says nothing about the order.
	inOrder, longer := true, len(answered) > len(own)
	for i, j := range pairs.RightOf {
		inOrder = inOrder && (j == i || j == matching.None)
	}
	ordered := n.Raw.Is(tftypes.List{}) && !hook.Unordered.On(n)
	partners, unpaired := pairs.RightOf, pairs.FreeLefts()
	switch {
	// One element lost and others added is an edit of the collection.
	case longer && len(unpaired) > 0:
		return s.because(n, unexplained, wrote, got)
	// All that was written is there. Added elements shift the indexes, so only the order among the written
	// ones counts.
	case longer:
		causes = s.because(n, elementsAdded, wrote, got, pick(answered, pairs.FreeRights())...)
		if ordered && !slices.IsSorted(partners) {
			causes = append(causes, s.because(n, reordered, wrote, got)...)
		}
	// Nothing has moved. Each element is compared with the one at its index, also where the two do not
	// fit, since that shows which attribute is at fault.
	case ordered && inOrder:
		partners = matching.InOrder(len(own))
	// Nothing says which of the elements that are left belong together.
	case len(unpaired) > 1, ordered && len(unpaired) > 0:
		return s.because(n, unexplained, wrote, got)
	case ordered:
		causes = s.because(n, reordered, wrote, got)
	}
	for i, j := range partners {
		if j == matching.None {
			j = pairs.FreeRights()[0] // The last two belong together, and show which attribute differs.
		}
		causes = append(causes, between(i, j)...)
	}
	return causes
}

// pair matches values that fit. The engine's pairing is of no use here: it goes by the rules
// that are declared, and these values differ in a way that none of those covers.
//
// Asking whether two values fit is a search of its own. So pair first tries those that look
// alike, as a whole or in one attribute, and few are left for which each is tried with each.
func (s *search) pair(n *schematree.Node, own, answered []tftypes.Value, fits matching.Fits) *matching.Matching {
	pairs := matching.New(len(own), len(answered))
	affordably := func(i, j int) bool { return s.spend(1) && fits(i, j) }
	try := func(key func(tftypes.Value) string) {
		pairs.Greedy(pairs.FreeLefts(),
			func(i int) string { return key(own[i]) }, func(j int) string { return key(answered[j]) }, affordably)
	}
	// No key may hold what the plan leaves unknown, nor what it may have taken from another element.
	open := core.Unpromised(n, own)
	for at := range n.All() {
		open[at] = open[at] || (at.Computed && s.answer.chosenByProvider(at))
	}
	// Identical elements go first, or a rule such as Masked could take one for another's answer.
	try(func(v tftypes.Value) string { return open.Key(n, v, tfvalue.Key) })
	try(func(v tftypes.Value) string { return open.Key(n, v, outline) })

	// The attribute that tells most elements apart comes first.
	attributes, spread := slices.Clone(n.Attributes), map[*schematree.Node]int{}
	for _, attribute := range attributes {
		keys := map[string]bool{}
		for _, i := range pairs.FreeLefts() {
			keys[open.Key(attribute, tfvalue.Child(own[i], attribute.Name), outline)] = true
		}
		spread[attribute] = len(keys)
	}
	slices.SortStableFunc(attributes, func(a, b *schematree.Node) int { return spread[b] - spread[a] })
	for _, attribute := range attributes {
		if spread[attribute] > 1 {
			try(func(v tftypes.Value) string { return open.Key(attribute, tfvalue.Child(v, attribute.Name), outline) })
		}
	}

	// Two values without a partner show that no rule fits, so the rest need not be tried.
	pairs.Scan(2, affordably)
	// Package matching has a budget of its own. If that has run out, so has this search.
	if pairs.Exhausted() && !pairs.Done() {
		s.budget = 0
	}
	return pairs
}

// outline is what most respellings leave of a value: its letters and digits.
func outline(v tftypes.Value) string {
	switch {
	// Null, false and 0 often stand for each other.
	case !tfvalue.Present(v) || zero(v):
		return ""
	case v.Type().Is(tfvalue.NumberType):
		// So many digits survive a float32.
		return tfvalue.Number(v).Text('g', 6)
	case v.Type().Is(tfvalue.BoolType):
		return "true"
	}
	return strings.Map(func(r rune) rune {
		if unicode.IsLetter(r) || unicode.IsDigit(r) {
			return unicode.ToLower(r)
		}
		return -1
	}, tfvalue.String(v))
}
