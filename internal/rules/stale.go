package rules

import (
	"github.com/hashicorp/terraform-plugin-go/tftypes"

	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/internal/hook"
	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/internal/matching"
	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/internal/tfvalue"
)

// A read after a write may be from before it, or show what someone else has changed since the
// plan. This file tells the write's own part from those.

// write is a Create or Update that has answered.
type write struct {
	resource
	c    comparer
	call *hook.Call
	// prior is aligned with planned. answer is the write's own, in the plan's spelling.
	prior, planned, answer tftypes.Value
	// invisible says that a read from before the write agrees with the plan too, as when only a password has changed.
	invisible bool
	// issuing has each node at which the API may issue a value, with the keys of the configured ones.
	issuing map[*node]map[string]bool
}

func (r resource) newWrite(c comparer, call *hook.Call, answer tftypes.Value) write {
	w := write{resource: r, c: c, call: call, prior: call.Prior.Get(), planned: call.Planned.Get(), answer: answer}
	w.issuing = map[*node]map[string]bool{}
	for _, n := range r.root.unreturned {
		if config := call.Config.Get(); n.Computed && r.root.has(config, n, tftypes.Value.IsNull) {
			w.issuing[n] = r.root.spellingsAt(n, config)
		}
	}
	if !w.prior.IsNull() {
		// Read carries over what records a write, such as a digest, from the state that it is given.
		stale := w.withoutUnread(r.root, w.planned, w.prior)
		w.invisible = len(r.differing(c, w.withoutUnread(r.root, w.planned, w.planned), stale)) == 0
	}
	return w
}

// issued reports whether the API makes v, a value at n, and gives it only in its answer to a write.
func (w write) issued(n *node, v tftypes.Value) bool {
	given, issuing := w.issuing[n]
	return issuing && !given[tfvalue.Key(v)]
}

// readsAsBefore reports whether Read, given the state from before the write, agrees with that too. It
// does if it leaves alone all that has changed, such as the version number of a write-only value.
func (w write) readsAsBefore() bool {
	state := w.call.State.Get()
	answer, _ := w.call.Reread(state)
	if answer.Failed || answer.Result.IsNull() {
		return false
	}
	got, _ := w.withoutDrift(placeOf(w.root), w.prior, w.planned, answer.Result.Get())
	return len(w.differing(w.c, state, got)) == 0
}

// withoutDrift returns a read with the planned value wherever it differs in something that the
// write has left alone. The next refresh shows that drift.
func (w write) withoutDrift(at *place, prior, planned, got tftypes.Value) (tftypes.Value, bool) {
	c := w.c.rehearsing()
	if w.prior.IsNull() || c.merge(at, planned, got).agrees && at.Parent != nil {
		return got, false
	}
	if at.Parent != nil && c.agreeLiterally(at.node, planned, prior) {
		return c.withComputed(at, planned, got), true
	}
	if !tfvalue.Present(prior) || !tfvalue.Present(planned) || !tfvalue.Present(got) || at.dynamic() {
		return got, false
	}
	at.wrote, at.got = planned, got
	if at.Raw.Is(tftypes.Map{}) {
		return w.mapWithoutDrift(at, prior, planned, got), true
	}
	inPlan, inPrior := sameSlots, sameSlots
	if at.unordered || at.isSet() {
		inPlan, inPrior = c.partnersOf(at, planned, got).left, c.partnersOf(at, planned, prior).right
	}
	return tfvalue.Rewrite(got, func(slot tfvalue.Slot, part tftypes.Value) (tftypes.Value, bool) {
		own := inPlan(slot)
		if own.Index >= size(planned) {
			return part, false
		}
		return w.withoutDrift(at.part(own), tfvalue.Part(prior, inPrior(own)), tfvalue.Part(planned, own), part)
	})
}

func (w write) mapWithoutDrift(at *place, prior, planned, got tftypes.Value) tftypes.Value {
	got = w.c.rehearsing().mergeParts(at, planned, got).value // Its keys are now spelled as planned.
	before, entries := tfvalue.Entries(prior), map[string]tftypes.Value{}
	for key, entry := range tfvalue.Entries(got) {
		if _, existed := before[key]; existed {
			entries[key] = entry
		}
	}
	for key, entry := range tfvalue.Entries(planned) {
		read, found := tfvalue.Entries(got)[key]
		if found {
			entries[key] = read
		}
		slot := tfvalue.Named(key)
		if kept, drifted := w.withoutDrift(at.part(slot), tfvalue.Part(prior, slot), entry, tfvalue.Part(got, slot)); drifted {
			entries[key] = kept
		}
	}
	return tftypes.NewValue(got.Type(), entries)
}

func sameSlots(slot tfvalue.Slot) tfvalue.Slot { return slot }

// slotPairs gives, for a slot on either side of a pairing, that of its partner.
type slotPairs struct{ *matching.Matching }

func (c comparer) partnersOf(at *place, own, theirs tftypes.Value) slotPairs {
	return slotPairs{c.pair(at, at.element, tfvalue.Elements(own), tfvalue.Elements(theirs)).Matching}
}

func (p slotPairs) left(slot tfvalue.Slot) tfvalue.Slot {
	return partnerSlot(p.LeftOf[slot.Index], len(p.RightOf))
}

func (p slotPairs) right(slot tfvalue.Slot) tfvalue.Slot {
	return partnerSlot(p.RightOf[slot.Index], len(p.LeftOf))
}

// mayBeStale reports whether a read that agrees with the plan shows signs of being from before
// the write, and has something to give that the write has not.
func (w write) mayBeStale(got tftypes.Value) bool {
	// Under ServerDefault any answer agrees with a removal, even the value that was removed.
	if w.c.holdsRemoved(w.root, got) && len(w.differing(w.c, w.call.State.Get(), got)) == 0 {
		return true
	}
	unanswered := func(_, answer, got tftypes.Value) bool { return isEmpty(answer) && !isEmpty(got) }
	return w.invisible && w.isBehind(got) && w.hasComputed(got, unanswered)
}

// isBehind reports whether a read has an old computed value where the write has answered with a new one.
func (w write) isBehind(got tftypes.Value) bool {
	return w.hasComputed(got, func(prior, answer, got tftypes.Value) bool {
		return !isEmpty(answer) && !tfvalue.Equal(answer, prior) && tfvalue.Equal(got, prior)
	})
}

func (w write) hasComputed(got tftypes.Value, test func(prior, answer, got tftypes.Value) bool) (found bool) {
	w.rewriteComputed(placeOf(w.root), w.prior, w.planned, w.answer, got,
		func(prior, answer, got tftypes.Value) (tftypes.Value, bool) {
			found = found || test(prior, answer, got)
			return got, false
		})
	return found
}

// withAnswered returns a read that may be stale with each new computed value of the write's own answer.
func (w write) withAnswered(got tftypes.Value) tftypes.Value {
	got, _ = w.rewriteComputed(placeOf(w.root), w.prior, w.planned, w.answer, got,
		func(prior, answer, _ tftypes.Value) (tftypes.Value, bool) {
			return answer, !isEmpty(answer) && !tfvalue.Equal(answer, prior)
		})
	return got
}

// rewriteComputed returns a read with what edit makes of each value that the plan has left to the API.
func (w write) rewriteComputed(
	at *place, prior, planned, answer, got tftypes.Value, edit func(prior, answer, got tftypes.Value) (tftypes.Value, bool),
) (tftypes.Value, bool) {
	switch {
	case planned.IsFullyKnown() || hook.RecordsWrites(at.Node):
		return got, false
	case !planned.IsKnown() && (len(at.attributes) == 0 || !tfvalue.Present(got) || !tfvalue.Present(answer)):
		edited, changed := edit(prior, answer, got)
		return either(changed, edited, got)
	}
	inPlan, inPrior, inAnswer := sameSlots, sameSlots, sameSlots
	if c := w.c.rehearsing(); at.unordered || at.isSet() {
		inPlan = c.partnersOf(at, planned, got).left
		inPrior, inAnswer = c.partnersOf(at, planned, prior).right, c.partnersOf(at, planned, answer).right
	}
	return tfvalue.Rewrite(got, func(slot tfvalue.Slot, part tftypes.Value) (tftypes.Value, bool) {
		own := inPlan(slot)
		if own.Index >= size(planned) {
			return part, false
		}
		return w.rewriteComputed(at.part(own), tfvalue.Part(prior, inPrior(own)), tfvalue.Part(planned, own),
			tfvalue.Part(answer, inAnswer(own)), part, edit)
	})
}
