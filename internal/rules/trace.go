package rules

import (
	"maps"
	"slices"

	"github.com/hashicorp/terraform-plugin-go/tftypes"

	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/internal/matching"
	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/internal/tfvalue"
)

// history says what each place under ServerDefault in a plan was before.
type history struct {
	*memory
	// origins is by the plan's labels. A place in a new element has none.
	origins map[string]origin
	// known has the defaults that earlier writes have taught.
	known map[valueAt]bool
	// removed has the values that the plan takes out of state.
	// An API that patches may answer with one of them, at whatever place.
	removed map[valueAt]source
	// respellable has, by position, those of them that an answer may stand for without sharing their key.
	respellable map[*node][]tftypes.Value
	// unaccounted has the positions at which a vanishing element may hold a leftover that state lacks.
	unaccounted map[*node]bool
	// unpaired has the positions at which an element without keys vanishes that had learned its default.
	unpaired map[*node]bool
}

// origin is a place in the prior state.
type origin struct {
	lesson
	// seen says that there is a lesson, and value is what state held.
	seen  bool
	value tftypes.Value
	// guessed says that only its index makes this the same element.
	guessed bool
}

// valueAt is a value, by its key, at a position in the schema.
type valueAt struct {
	node *node
	key  string
}

// source says how a removed value came into state. The surer kinds come last.
type source int

const (
	// fromAPI is a value at a place that we never wrote. It may well be the default.
	fromAPI source = iota + 1
	// fromWrite is a value that a write has set, or that has drifted since one.
	fromWrite
)

// traced follows each element from the prior state to the plan. before is nil in a create.
func traced(root *node, m *memory, before *spot) history {
	if m == nil {
		return history{}
	}
	h := history{
		memory: m, origins: map[string]origin{}, known: map[valueAt]bool{}, removed: map[valueAt]source{},
		respellable: map[*node][]tftypes.Value{}, unaccounted: map[*node]bool{}, unpaired: map[*node]bool{},
	}
	for _, n := range root.needing(learned) {
		for _, encoded := range m.Defaults[n.position] {
			if value, ok := decodeDefault(n, encoded); ok {
				h.known[valueAt{n, n.key(value)}] = true
			}
		}
	}
	if before != nil {
		h.follow(before, false)
	}
	return h
}

// follow records the origin of each place at s and below, and each value that the plan takes away.
func (h history) follow(s *spot, guessed bool) {
	if s.needs.any(learned) {
		l, seen := h.Lessons[s.label(haveSide)]
		h.origins[s.label(wantSide)] = origin{lesson: l, seen: seen, value: s.have, guessed: guessed}
		if s.leavesOut(s.want) {
			h.noteRemoved(s.sides, s.node, s.label(haveSide), s.have)
		}
	}
	if !s.needsBelow.any(learned) || !tfvalue.Present(s.have) || !tfvalue.Present(s.want) || s.primitive() || s.dynamic() {
		return
	}
	successors, taken := s.successors(), map[tfvalue.Slot]bool{}
	for _, next := range successors {
		taken[next.slot] = true
	}
	for slot, part := range tfvalue.Parts(s.have) {
		if next := successors[slot]; next != nil {
			h.follow(next, guessed)
			continue
		}
		gone := s.at(slot)
		gone.eachDefault(gone.label(haveSide), part, func(n *node, label string, v tftypes.Value) {
			h.noteRemoved(s.sides, n, label, v)
			if l := h.Lessons[label]; n.leavesOut(v) && l.Refused {
				h.unaccounted[n] = true
			} else if n.leavesOut(v) && l.Default != nil && len(s.keys) == 0 && slot.Index >= 0 {
				h.unpaired[n] = true
			}
		})
		if slot.Index >= 0 && s.ordered() && !taken[slot] {
			h.follow(gone, true)
		}
	}
}

// noteRemoved records a stored value that the write no longer sends, unless it is the learned default.
func (h history) noteRemoved(s *sides, n *node, label string, v tftypes.Value) {
	l, seen := h.Lessons[label]
	if n.leavesOut(v) || s.root(n, v, v).isLearned(l, v) {
		return
	}
	from, r := fromAPI, valueAt{n, n.key(v)}
	if seen {
		from = fromWrite
	}
	if h.removed[r] == 0 && n.answersLoosely() {
		h.respellable[n] = append(h.respellable[n], v)
	}
	h.removed[r] = max(h.removed[r], from)
}

// answersLoosely reports whether a rule at n or below, other than ServerDefault, accepts
// answers that have another key than the written value.
func (n *node) answersLoosely() bool {
	loose := func(r rule) bool { return r.keying() != exactKeys && !r.excuses().any(learned) }
	return len(n.hereOrBelow(func(below *node) bool {
		return slices.ContainsFunc(below.rules, loose) || (below.mapKey != nil && below.mapKey.answersLoosely())
	})) > 0
}

// removedAs says how an answer came into state, if it may be a value that the write has
// removed, such as 1.27.3 for 1.27. Otherwise it returns 0.
func (h history) removedAs(at *spot, echo tftypes.Value) source {
	n := at.node
	from := h.removed[valueAt{n, n.key(echo)}]
	for _, v := range h.respellable[n] {
		if from != fromWrite && at.answering(at.phase, nil).root(n, v, echo).agrees(anAnswer, nil) {
			from = max(from, h.removed[valueAt{n, n.key(v)}])
		}
	}
	return from
}

// successors returns, by its slot in have, each stored part that is surely still there.
func (s *spot) successors() map[tfvalue.Slot]*spot {
	next := map[tfvalue.Slot]*spot{}
	if tfvalue.Entries(s.have) != nil {
		for _, part := range s.parts() {
			if part.grade == paired {
				next[part.from] = part
			}
		}
	} else {
		for j, i := range s.pairing().LeftOf {
			if i != matching.None {
				next[tfvalue.Nth(j)] = s.pairing().spot(i, j)
			}
		}
	}
	if s.element == nil {
		return next
	}
	// A provider that plans an element's computed values under another key has moved the
	// object, and may make no write from which its defaults could be learned again.
	gone, arrived := maps.Collect(tfvalue.Parts(s.have)), maps.Collect(tfvalue.Parts(s.want))
	for _, part := range next {
		delete(gone, part.from)
		delete(arrived, part.slot)
	}
	arrivals := byAssigned(s.element, arrived)
	for identity, slots := range byAssigned(s.element, gone) {
		if identity != "" && len(slots) == 1 && len(arrivals[identity]) == 1 {
			next[slots[0]] = s.part(arrivals[identity][0], slots[0], paired)
		}
	}
	return next
}

// byAssigned groups the slots of some elements by what [assigned] says.
func byAssigned(element *node, parts map[tfvalue.Slot]tftypes.Value) map[string][]tfvalue.Slot {
	groups := map[string][]tfvalue.Slot{}
	for slot, part := range parts {
		identity := assigned(element, part)
		groups[identity] = append(groups[identity], slot)
	}
	return groups
}

// assigned returns text for an object's attributes that only the API sets, or ""
// if it has none or one is unknown.
func assigned(object *node, v tftypes.Value) string {
	var parts []string
	for _, attribute := range object.attributes {
		switch value := tfvalue.Child(v, attribute.Name); {
		case !attribute.onlyComputed() || value.IsNull():
		case !value.IsFullyKnown():
			return ""
		default:
			parts = append(parts, attribute.Name, tfvalue.Key(value))
		}
	}
	if parts == nil {
		return ""
	}
	return tfvalue.Join(parts...)
}
