package rules

import (
	"slices"

	"github.com/hashicorp/terraform-plugin-go/tftypes"

	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/internal/hook"
	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/internal/schematree"
	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/internal/tfvalue"
)

// In an update the framework makes each computed value unknown. A stable one is held: it
// gets its stored value back in each of the framework's answers. That is too late for plan
// modifiers and ModifyPlan, so where it can be, it is also shown to them (show.go).

// held returns the framework's answer to a request with the stored values of stable attributes.
//
// One ChangesWith may name another. So every value is held at first, and each pass then
// releases those whose sources have moved in the pass before, until no more do.
func (p *plan) held(request hook.Request, answer hook.Response) hook.Response {
	h := pass{plan: p, request: request, answer: answer.Result.Get(), released: map[*node]bool{}, edited: map[string]bool{}}
	value := h.run(h.answer)
	h.updating = p.mustSend || tfvalue.Key(value) != tfvalue.Key(request.Prior.Get())
	for again := h.follows || (h.updating && p.schema.keeps); again; {
		before := h.count
		h.moved = map[sourceAt]bool{}
		value = h.run(value)
		again = h.count > before
	}
	answer.Result.Set(value)
	mistaken := map[string]bool{}
	answer.Replace = slices.DeleteFunc(slices.Clone(answer.Replace), func(at *tftypes.AttributePath) bool {
		return h.firedByMistake(at, mistaken)
	})
	return answer
}

// A pass goes over one answer of the framework.
type pass struct {
	*plan
	request hook.Request
	answer  tftypes.Value
	// updating says that something else changes than what is held, and follows that some value has sources.
	updating, follows bool
	// moved has the verdict on each source, for the elements of a collection to share. It is nil in the first pass.
	moved map[sourceAt]bool
	// count is how many values this pass has released. released has the nodes of all that stay unknown.
	count    int
	released map[*node]bool
	// unedited counts, for each node, the values that are configured as they are stored.
	unedited map[*node]int
	edited   map[string]bool
}

type sourceAt struct {
	anchor *spot
	source *reference
}

// run returns the answer with the values held. Sources are judged by earlier, the result of the pass before.
func (h *pass) run(earlier tftypes.Value) tftypes.Value {
	h.count, h.unedited = 0, map[*node]int{}
	value, _ := h.rewritten(h.answer, earlier, h.hold)
	// What a sync rewrites may lie inside a held value, and must count as moved in the next pass.
	return schematree.WithUnknown(value, h.arguments, h.call.Rewrites)
}

// hold returns what to plan at one place. A stable value that is not configured gets the stored one, unless
// its element is new, the user has removed it, the author has made it unknown, or a source has moved.
func (h *pass) hold(at place, planned tftypes.Value) (tftypes.Value, bool) {
	unknown := tfvalue.Unknown(at.Raw)
	switch {
	case has[createOnly](at.node) && !at.whole && tfvalue.Present(at.config) && at.config.IsFullyKnown() && !at.isNew:
		return at.completed(nothingToSend), true // The framework has made its computed parts unknown.
	case !at.stable:
		return planned, false
	case !at.config.IsNull():
		if !at.isNew && at.planned.with(planned, at.have).agrees(noRealEdit, nil) {
			h.unedited[at.node]++
		}
		return planned, false
	case at.isNew:
		return unknown, at.borrows && h.edits(at)
	}
	shown, wantedUnknown := at.askedOf(h.request, h.answer)
	if removed := h.removed(at); removed || wantedUnknown {
		h.released[at.node] = true
		return unknown, removed
	}
	h.follows = h.follows || len(at.sources) > 0
	if h.moved != nil && slices.ContainsFunc(at.sources, func(r *reference) bool { return h.hasMoved(at, r) }) {
		h.count++
		h.released[at.node] = true
		// The framework leaves it known in a set's unchanged element, and in an update that a
		// modifier forces. Any other known value is the author's own.
		return unknown, shown || at.keepWhenUnset || at.borrows || tfvalue.Equal(planned, at.have)
	}
	// Terraform fills a set from the stored one at the same index of a list, which may be another element's.
	value, changed := either(!planned.IsKnown() || at.keepWhenUnset || (at.borrows && h.edits(at)), at.have, planned)
	if shown && planned.IsKnown() {
		value, changed = at.withStoredNulls(at.have, planned)
	}
	if at.thaws && h.updating {
		value, _ = at.thawed(value)
		return value, true
	}
	return value, changed
}

// edits reports whether the framework plans another value for the top-level attribute around a place.
func (h *pass) edits(at place) bool {
	name := at.topName()
	if _, asked := h.edited[name]; !asked {
		h.edited[name] = !tfvalue.Equal(tfvalue.Child(h.request.Prior.Get(), name), tfvalue.Child(h.answer, name))
	}
	return h.edited[name]
}

// hasMoved reports whether the plan has a real edit of a source, or makes its stored value mean something
// else.
func (h *pass) hasMoved(at place, source *reference) bool {
	on := sourceAt{source.anchor(at.planned), source}
	if _, judged := h.moved[on]; !judged {
		other, besides := on.anchor.at(source.slots...), source.besides()
		_, shifts := other.shifted(other.have, besides)
		if len(besides) > 0 && !other.needsBelow.any(beside) {
			// Elements without keys are then paired by the source alone.
			other = other.with(other.withNull(other.want, besides), other.withNull(other.have, besides))
		}
		h.moved[on] = len(shifts) > 0 || !other.agrees(noRealEdit, besides)
	}
	return h.moved[on]
}

// thawed returns a kept value in which the parts that only the API sets are unknown, as they
// are in a configured one. A part with a declaration, a modifier or a Default says itself when it stays.
func (n *node) thawed(v tftypes.Value) (tftypes.Value, bool) {
	return tfvalue.Rewrite(v, func(slot tfvalue.Slot, part tftypes.Value) (tftypes.Value, bool) {
		switch below := n.child(slot); {
		case below.stable:
			return part, false
		case !below.onlyComputed():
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
		return either(!planned.IsKnown() || (n.fallback != nil && tfvalue.Equal(*n.fallback, planned)), prior, planned)
	case !n.Nested() || !tfvalue.Present(planned) || tfvalue.Size(prior) != tfvalue.Size(planned):
		return planned, false
	case n.isSet(): // Nothing says which element is which.
		_, defaulted := n.withDefaults(prior)
		return either(defaulted || !planned.IsFullyKnown(), prior, planned)
	}
	return tfvalue.Rewrite(planned, func(slot tfvalue.Slot, part tftypes.Value) (tftypes.Value, bool) {
		return n.child(slot).withStoredNulls(tfvalue.Part(prior, slot), part)
	})
}

// firedByMistake reports whether a path forces a replacement only because the framework
// saw a stable value as unknown, or compared it with that of another element.
func (h *pass) firedByMistake(at *tftypes.AttributePath, answers map[string]bool) bool {
	target := schematree.At(h.schema.Node, at.Steps())
	if target == nil || target.Touches(func(n *schematree.Node) bool { return h.released[h.schema.tree[n]] }) {
		return false
	}
	for depth, position := range target.Lineage() {
		n := h.schema.tree[position]
		if !n.stable {
			continue
		}
		// A path into a set does not say which element it is about, so all are asked, and only once.
		start, reached := h.schema.follow(tftypes.NewAttributePathWithSteps(at.Steps()[:depth+1]))
		question := n.String() + reached.String()
		if _, asked := answers[question]; !asked {
			there, _ := tfvalue.At(h.arguments, reached)
			answers[question] = start.count(there, n, isGiven) == 0 ||
				(start.isSet() && start != n && h.schema.count(h.arguments, n, isGiven) == h.unedited[n])
		}
		if answers[question] {
			return true
		}
	}
	return false
}
