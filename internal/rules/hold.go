package rules

import (
	"slices"

	"github.com/hashicorp/terraform-plugin-go/tftypes"

	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/internal/schematree"
	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/internal/tfvalue"
)

// In an update the framework makes each computed value unknown. A stable one is held: it
// gets its stored value back in each of the framework's answers. That is too late for plan
// modifiers and ModifyPlan, so where it can be, it is also shown to them (show.go).

// restoreStable puts the stored values of stable attributes into the framework's answer.
//
// One ChangesWith may name another. So every value is held at first, and each pass then
// releases those whose sources have moved in the pass before, until no more do.
func (p *plan) restoreStable() {
	call := p.call
	if !p.root.holds || !call.Updating() || call.Result.SurelySame(call.Prior) {
		return
	}
	h := holding{comparer: p.quietly().in(judging), plan: p, released: map[*node]bool{}}
	s := sides{prior: call.Prior.Get(), config: p.arguments, value: call.Result.Get()}
	s.earlier = h.pass(s)
	if h.updating = p.mustSend || tfvalue.Key(s.earlier) != tfvalue.Key(s.prior); h.updating && p.root.keeps {
		s.earlier = h.pass(s)
	}
	for again := h.follows; again; {
		before := h.count
		h.verdicts = map[verdictOn]bool{}
		s.earlier = h.pass(s)
		again = h.count > before
	}
	call.Result.Set(s.earlier)
	h.mistaken = map[pathTo]bool{}
	call.Replace = slices.DeleteFunc(slices.Clone(call.Replace), h.firedByMistake)
}

// holding is the state of [plan.restoreStable].
type holding struct {
	comparer
	plan *plan
	// updating says that something else changes than what is held.
	updating bool
	// follows says that some value has sources. verdicts is nil in the first pass.
	follows  bool
	verdicts map[verdictOn]bool
	// count is how many values this pass has released. released has the nodes of all that stay unknown.
	count    int
	released map[*node]bool
	// unedited counts, for each node, the values that are configured as they are stored.
	unedited map[*node]int
	// mistaken has the answers of [holding.firedByMistake].
	mistaken map[pathTo]bool
}

// pathTo stands for all paths to a node that are the same up to their first set.
type pathTo struct {
	target *node
	start  string
}

// verdictOn lets the elements of a collection share the comparison of a source outside them.
type verdictOn struct {
	anchor *place
	source *reference
}

func (h *holding) pass(s sides) tftypes.Value {
	h.count, h.unedited = 0, map[*node]int{}
	held, changed := h.rewriteStored(placeOf(h.plan.root), s, h.hold)
	h.plan.held = changed
	// What a sync rewrites may lie inside a held value, and must count as moved in the next pass.
	return schematree.WithUnknown(held, h.plan.arguments, h.plan.call.Rewrites)
}

func (h *holding) hold(at *place, s sides) (tftypes.Value, bool) {
	switch {
	case at.pinned && tfvalue.Present(s.config) && h.in(planning).agreeLiterally(at.node, s.config, s.prior):
		return s.prior, true // The framework has made its computed parts unknown.
	case !at.stable:
		return s.value, false
	case !s.config.IsNull():
		if h.agree(at, s.prior, s.value) {
			h.unedited[at.node]++
		}
		return s.value, false
	}
	shown, wantedUnknown := h.plan.asked(at)
	if h.plan.removed(at, s) {
		h.released[at.node] = true
		return tfvalue.Unknown(at.Raw), true
	}
	if wantedUnknown {
		h.released[at.node] = true
		return s.value, false
	}
	h.follows = h.follows || len(at.sources) > 0
	if h.verdicts != nil && slices.ContainsFunc(at.sources, func(r *reference) bool { return h.moved(at, r) }) {
		h.count++
		h.released[at.node] = true
		// The framework leaves it known in a set's unchanged element, and in an update that a
		// modifier forces. Any other known value is the author's own.
		return tfvalue.Unknown(at.Raw), shown || at.keepWhenUnset || tfvalue.Equal(s.value, s.prior)
	}
	held, changed := either(!s.value.IsKnown() || at.keepWhenUnset, s.prior, s.value)
	if shown && s.value.IsKnown() {
		mended, ok := at.withStoredNulls(s.prior, s.value)
		held, changed = either(ok, mended, s.value)
	}
	if at.thaws && h.updating {
		held, _ = at.thawed(held)
		return held, true
	}
	return held, changed
}

// thawed returns a kept value in which the parts that only the API sets are unknown, as they
// are in a configured one. A part with a declaration, a modifier or a Default says itself when it stays.
func (n *node) thawed(v tftypes.Value) (tftypes.Value, bool) {
	return tfvalue.Rewrite(v, func(slot tfvalue.Slot, part tftypes.Value) (tftypes.Value, bool) {
		switch below := n.child(slot); {
		case below.stable:
			return part, false
		case !below.Computed || below.Optional:
			return below.thawed(part)
		case below.HasPlanModifiers() || below.HasDefault():
			return part, false
		default:
			return tfvalue.Unknown(below.Raw), true
		}
	})
}

// withStoredNulls mends a nested value that the framework was shown. It takes the null parts
// for unset, and makes them unknown or gives them their Default. Any other change is the author's.
func (n *node) withStoredNulls(prior, planned tftypes.Value) (tftypes.Value, bool) {
	switch {
	case prior.IsNull():
		return prior, !planned.IsKnown() || (n.fallback != nil && tfvalue.Equal(*n.fallback, planned))
	case !n.Nested() || !tfvalue.Present(planned) || size(prior) != size(planned):
		return planned, false
	case n.isSet(): // Nothing says which element is which.
		_, defaulted := n.withDefaults(prior)
		return prior, defaulted || !planned.IsFullyKnown()
	}
	return tfvalue.Rewrite(planned, func(slot tfvalue.Slot, part tftypes.Value) (tftypes.Value, bool) {
		return n.child(slot).withStoredNulls(tfvalue.Part(prior, slot), part)
	})
}

func (h *holding) moved(at *place, source *reference) bool {
	on := verdictOn{source.anchor(at), source}
	if _, judged := h.verdicts[on]; !judged {
		c, other := h.comparer, on.anchor.down(source.slots)
		c.ignore = source.besides()
		h.verdicts[on] = !c.agree(other, other.wrote, other.got) || c.lapses(other, other.wrote, other.got)
	}
	return h.verdicts[on]
}

// firedByMistake reports whether a path forces a replacement only because the framework
// saw a stable value as unknown, or compared it with that of another element.
func (h *holding) firedByMistake(at *tftypes.AttributePath) bool {
	root, config := h.plan.root, h.plan.arguments
	target := schematree.At(root.Node, at.Steps())
	stable := func(n *schematree.Node) bool { return root.tree[n].stable }
	released := func(n *schematree.Node) bool { return h.released[root.tree[n]] }
	if target == nil || !slices.ContainsFunc(target.Lineage(), stable) || target.Touches(released) {
		return false
	}
	// A path into a set does not say which element it is about, so all are asked, and only once.
	start, reached := root.follow(at)
	n, question := root.tree[target], pathTo{root.tree[target], reached.String()}
	if _, asked := h.mistaken[question]; !asked {
		there, _ := tfvalue.At(config, reached)
		given := func(v tftypes.Value) bool { return !v.IsNull() }
		h.mistaken[question] = !start.has(there, n, given) ||
			(start.isSet() && root.count(config, n, given) == h.unedited[n])
	}
	return h.mistaken[question]
}

func (n *node) has(v tftypes.Value, target *node, test func(tftypes.Value) bool) bool {
	return n.count(v, target, test) > 0
}

// count returns how many values v holds at target that pass test. n is target or lies above
// it. Below a null or unknown value, that value stands for its parts.
func (n *node) count(v tftypes.Value, target *node, test func(tftypes.Value) bool) (passed int) {
	if n == target || !tfvalue.Present(v) {
		if test(v) {
			return 1
		}
		return 0
	}
	way := target.Lineage()[len(n.Lineage())]
	for slot, part := range tfvalue.Parts(v) {
		if below := n.child(slot); below.Node == way {
			passed += below.count(part, target, test)
		}
	}
	return passed
}
