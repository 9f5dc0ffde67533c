package explain

import (
	"slices"
	"strconv"
	"strings"
	"unicode"

	"github.com/hashicorp/terraform-plugin-go/tftypes"

	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/internal/core"
	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/internal/matching"
	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/internal/schematree"
	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/internal/tfvalue"
)

// elements explains two lists or sets of one length.
func (s *search) elements(n *schematree.Node, wrote, got tftypes.Value) (causes []cause) {
	own, answered := tfvalue.Elements(wrote), tfvalue.Elements(got)
	pairs := s.pair(n.Element, own, answered, func(a, b tftypes.Value) bool { return explained(s.walk(n.Element, a, b)) })
	inOrder := true
	for i, j := range pairs.RightOf {
		inOrder = inOrder && (j == i || j == matching.None)
	}
	ordered := n.Raw.Is(tftypes.List{}) && !declares(n, "semequal.Unordered")
	switch left := pairs.FreeLefts(); {
	case ordered && inOrder:
		return s.inPlace(n, wrote, got)
	case len(left) > 1, ordered && len(left) > 0:
		return []cause{{n, unexplained, wrote, got}}
	case ordered:
		causes = []cause{{n, reordered, wrote, got}}
	}
	for i, j := range pairs.RightOf {
		if j == matching.None {
			j = pairs.FreeRights()[0] // The last two belong together, and show which attribute differs.
		}
		causes = append(causes, s.walk(n.Element, own[i], answered[j])...)
	}
	return causes
}

// pair matches values that fit. It first tries those that look alike, as a whole or in
// one attribute, so that few are left for which each must be tried with each.
func (s *search) pair(
	n *schematree.Node, own, answered []tftypes.Value, fits func(wrote, got tftypes.Value) bool,
) *matching.Matching {
	pairs := matching.New(len(own), len(answered))
	affordably := func(i, j int) bool { return s.spend(1) && fits(own[i], answered[j]) }
	try := func(key func(tftypes.Value) string) {
		pairs.Greedy(pairs.FreeLefts(),
			func(i int) string { return key(own[i]) }, func(j int) string { return key(answered[j]) }, affordably)
	}
	open := core.Unpromised(n, own)
	for at := range n.All() {
		open[at] = open[at] || (at.Computed && s.chosenByProvider(at))
	}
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

	// Two values without a partner show that no rule fits, so the rest get a key that none has.
	last, misses := matching.None, 0
	pairs.Greedy(pairs.FreeLefts(), func(i int) string {
		if last != matching.None && pairs.RightOf[last] == matching.None {
			misses++
		}
		last = i
		return strconv.FormatBool(misses < 2)
	}, func(int) string { return "true" }, affordably)
	if pairs.Exhausted() && !pairs.Done() {
		s.budget = 0
	}
	return pairs
}

// outline is what most respellings leave of a value: its letters and digits.
func outline(v tftypes.Value) string {
	switch {
	case !tfvalue.Present(v) || zero(v):
		return ""
	case v.Type().Is(tfvalue.NumberType):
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
