package rules

import (
	"cmp"
	"iter"
	"maps"

	"github.com/hashicorp/terraform-plugin-go/tftypes"

	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/internal/matching"
	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/internal/tfvalue"
)

// history says what each place under ServerDefault in a plan was before.
type history struct {
	// origins is by the plan's labels. A place in a new element has none.
	origins map[string]origin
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

// valueAt is a value, by [comparer.key], at a position in the schema.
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

// trace fills in the memory's history, by following each element from the prior state to the plan.
func (c comparer) trace(root *node, prior, planned tftypes.Value) {
	c.memory.history = history{
		origins: map[string]origin{}, removed: map[valueAt]source{},
		respellable: map[*node][]tftypes.Value{}, unaccounted: map[*node]bool{}, unpaired: map[*node]bool{},
	}
	if !prior.IsNull() {
		c.quietly().in(confirming).traceFrom(placeOf(root), placeOf(root), prior, planned, false)
	}
}

func (c comparer) traceFrom(from, to *place, prior, planned tftypes.Value, guessed bool) {
	if to.serverDefault {
		l, seen := c.memory.lessons[from.label]
		c.memory.origins[to.label] = origin{lesson: l, seen: seen, value: prior, guessed: guessed}
		if planned.IsNull() {
			c.noteRemoved(from, prior)
		}
	}
	if !to.learns || !tfvalue.Present(prior) || !tfvalue.Present(planned) {
		return
	}
	before, after := c.labelled(from, prior), c.labelled(to, planned)
	successors := c.successors(to, prior, planned)
	taken := map[tfvalue.Slot]bool{}
	for _, next := range successors {
		taken[next] = true
	}
	for slot, part := range tfvalue.Parts(prior) {
		if next, stays := successors[slot]; stays {
			c.traceFrom(before(slot), after(next), part, tfvalue.Part(planned, next), guessed)
			continue
		}
		c.visitDefaults(before(slot), part, func(at *place, v tftypes.Value) {
			c.noteRemoved(at, v)
			if l := c.memory.lessons[at.label]; v.IsNull() && l.Refused {
				c.memory.unaccounted[at.node] = true
			} else if v.IsNull() && l.Default != nil && len(to.keys) == 0 && slot.Index >= 0 {
				c.memory.unpaired[at.node] = true
			}
		})
		if byIndex := slot.Index >= 0 && !to.unordered && !to.isSet(); byIndex && !taken[slot] {
			c.traceFrom(before(slot), after(slot), part, tfvalue.Part(planned, slot), true)
		}
	}
}

func (c comparer) noteRemoved(at *place, v tftypes.Value) {
	l, seen := c.memory.lessons[at.label]
	if v.IsNull() || c.isLearned(at, l, v) {
		return
	}
	from, r := fromAPI, valueAt{at.node, c.key(at.node, v, nil)}
	if seen {
		from = fromWrite
	}
	if c.memory.removed[r] == 0 && at.answersLoosely() {
		c.memory.respellable[at.node] = append(c.memory.respellable[at.node], v)
	}
	c.memory.removed[r] = max(c.memory.removed[r], from)
}

// answersLoosely reports whether a rule at n or below, other than ServerDefault, accepts
// answers that have another key than the written value.
func (n *node) answersLoosely() bool {
	loose := func(below *node) bool {
		without := *below
		without.serverDefault = false
		return !without.keyable()
	}
	return loose(n) || len(n.find(loose)) > 0
}

// removedAs says how an answer came into state, if it may be a value that the write has
// removed, such as 1.27.3 for 1.27. Otherwise it returns 0.
func (c comparer) removedAs(n *node, echo tftypes.Value) source {
	c = c.quietly().in(accepting)
	from := c.memory.removed[valueAt{n, c.key(n, echo, nil)}]
	for _, v := range c.memory.respellable[n] {
		if from != fromWrite && c.agree(placeOf(n), v, echo) {
			from = max(from, c.memory.removed[valueAt{n, c.key(n, v, nil)}])
		}
	}
	return from
}

// successors returns the slot in planned of each part of prior that is surely still there.
func (c comparer) successors(at *place, prior, planned tftypes.Value) map[tfvalue.Slot]tfvalue.Slot {
	next := map[tfvalue.Slot]tfvalue.Slot{}
	before, after := tfvalue.Entries(prior), tfvalue.Entries(planned)
	spellings := c.keySpellings(at, after, before)
	for key := range before {
		newKey := cmp.Or(spellings[key], key)
		if _, stays := after[newKey]; stays {
			next[tfvalue.Named(key)] = tfvalue.Named(newKey)
		}
	}
	if at.element == nil {
		return next
	}
	for j, i := range c.pair(at, at.element, tfvalue.Elements(planned), tfvalue.Elements(prior)).LeftOf {
		if i != matching.None {
			next[tfvalue.Nth(j)] = tfvalue.Nth(i)
		}
	}
	// A provider that plans an element's computed values under another key has moved the
	// object, and may make no write from which its defaults could be learned again.
	gone, arrived := byAssigned(at.element, prior, maps.Keys(next)), byAssigned(at.element, planned, maps.Values(next))
	for identity, slots := range gone {
		if identity != "" && len(slots) == 1 && len(arrived[identity]) == 1 {
			next[slots[0]] = arrived[identity][0]
		}
	}
	return next
}

// byAssigned groups the slots of a collection, less those given, by what [assigned] says.
func byAssigned(element *node, collection tftypes.Value, less iter.Seq[tfvalue.Slot]) map[string][]tfvalue.Slot {
	parts, groups := maps.Collect(tfvalue.Parts(collection)), map[string][]tfvalue.Slot{}
	for slot := range less {
		delete(parts, slot)
	}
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
		case !attribute.Computed || attribute.Optional || value.IsNull():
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
