package rules

import (
	"slices"

	"github.com/hashicorp/terraform-plugin-go/tftypes"

	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/internal/core"
	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/internal/hook"
	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/internal/tfvalue"
)

// A read after a write may be from before it, or show what someone else has changed since the
// plan. This file tells the write's own part from those.

// write is a Create or Update that has answered.
type write struct {
	resource
	*sides
	call *hook.Call
	past history
	// prior is aligned with planned. answer is the write's own, in the plan's spelling.
	prior, planned, answer tftypes.Value
	// sincePrior and asAnswered have the plan as want, and those two as have.
	sincePrior, asAnswered *spot
	// invisible says that a read from before the write agrees with the plan too, as when only a password has changed.
	invisible bool
	issuing   issued
}

func (a application) newWrite(answering *sides, past history, answer tftypes.Value) write {
	w := write{
		resource: a.resource, sides: answering, call: a.call, past: past, issuing: a.schema.issuedIn(a.call.Config.Get()),
		prior: a.call.Prior.Get(), planned: a.call.Planned.Get(), answer: answer,
	}
	w.sincePrior, w.asAnswered = w.after(w.prior), w.after(answer)
	if !w.prior.IsNull() {
		// Read carries over what records a write, such as a digest, from the state that it is given.
		stale := w.withoutUnread(w.schema, w.planned, w.prior)
		w.invisible = !w.differs(w.withoutUnread(w.schema, w.planned, w.planned), stale)
	}
	return w
}

// after returns the tree of the plan and some state.
func (w write) after(state tftypes.Value) *spot { return w.root(w.schema, w.planned, state) }

// readsAsBefore reports whether Read, given the state from before the write, agrees with that too. It
// does if it leaves alone all that has changed, such as the version number of a write-only value.
func (w write) readsAsBefore() bool {
	state := w.call.State.Get()
	answer, _ := w.call.Reread(state)
	if answer.Failed || answer.Result.IsNull() {
		return false
	}
	got, _ := w.withoutDrift(w.after(answer.Result.Get()), w.sincePrior)
	return !w.differs(state, got)
}

// withoutDrift returns a read with the planned value wherever it differs in something that the
// write has left alone. The next refresh shows that drift. before is the same spot of the prior state.
func (w write) withoutDrift(read, before *spot) (tftypes.Value, bool) {
	switch {
	case w.prior.IsNull() || (read.parent != nil && read.agrees(anAnswer, nil)):
		return read.have, false
	case read.parent != nil && before.literally(before.want, before.have):
		return read.completed(anAnswer), true
	case !tfvalue.Present(before.have) || !tfvalue.Present(read.want) || !tfvalue.Present(read.have) || read.dynamic():
		return read.have, false
	case !read.isMap():
		return read.rewriteHave(func(part *spot) (tftypes.Value, bool) {
			return w.withoutDrift(part, before.facing(part.slot))
		})
	}
	// An entry that the write has removed must go first. One that neither side has is drift.
	entries := map[string]tftypes.Value{}
	for _, part := range read.parts() {
		if _, existed := tfvalue.Entries(before.have)[part.from.Name]; existed && part.grade == unwanted {
			entries[part.from.Name] = part.have
		}
	}
	for slot := range tfvalue.Parts(read.want) {
		part := read.facing(slot)
		if entry, drifted := w.withoutDrift(part, before.facing(slot)); drifted || part.grade != missing {
			entries[slot.Name] = entry
		}
	}
	return tftypes.NewValue(read.have.Type(), entries), true
}

// mayBeStale reports whether a read that agrees with the plan shows signs of being from before
// the write, and has something to give that the write has not.
func (w write) mayBeStale(got tftypes.Value) bool {
	unanswered := func(_, answer, got tftypes.Value) bool { return isEmpty(answer) && !isEmpty(got) }
	return w.invisible && (w.undoesReset(got) || (w.isBehind(got) && w.hasComputed(got, unanswered)))
}

// undoesReset reports whether a read has the old elements of a nested attribute that the write has answered
// as empty. Terraform plans such a value as unknown when it is removed, so any read agrees with the plan.
func (w write) undoesReset(got tftypes.Value) bool {
	removable := w.schema.find(func(n *node) bool { return n.Computed && n.Optional && n.Nested() })
	return slices.ContainsFunc(removable, func(n *node) bool {
		filled := func(v tftypes.Value) bool { return core.WasConfigured(n.Node, v) }
		return w.schema.count(w.answer, n, filled) < w.schema.count(got, n, filled) &&
			w.schema.count(w.answer, n, tfvalue.Present) >= w.schema.count(got, n, tfvalue.Present) &&
			tfvalue.Equal(tfvalue.Child(got, n.topName()), tfvalue.Child(w.prior, n.topName()))
	})
}

// isBehind reports whether a read has an old computed value where the write has answered with a new one.
func (w write) isBehind(got tftypes.Value) bool {
	return w.hasComputed(got, func(prior, answer, got tftypes.Value) bool {
		return !isEmpty(answer) && !tfvalue.Equal(answer, prior) && tfvalue.Equal(got, prior)
	})
}

func (w write) hasComputed(got tftypes.Value, test func(prior, answer, got tftypes.Value) bool) (found bool) {
	w.rewriteComputed(w.after(got), w.sincePrior, w.asAnswered,
		func(prior, answer, got tftypes.Value) (tftypes.Value, bool) {
			found = found || test(prior, answer, got)
			return got, false
		})
	return found
}

// withAnswered returns a read that may be stale with each new computed value of the write's own answer.
func (w write) withAnswered(got tftypes.Value) tftypes.Value {
	got, _ = w.rewriteComputed(w.after(got), w.sincePrior, w.asAnswered,
		func(prior, answer, _ tftypes.Value) (tftypes.Value, bool) {
			return answer, !isEmpty(answer) && !tfvalue.Equal(answer, prior)
		})
	return got
}

// rewriteComputed returns a read with what edit makes of each value that the plan has left to the API.
func (w write) rewriteComputed(
	read, before, answered *spot, edit func(prior, answer, got tftypes.Value) (tftypes.Value, bool),
) (tftypes.Value, bool) {
	switch {
	case read.want.IsFullyKnown() || read.WriteOnly || hook.RecordsWrites(read.Node):
		return read.have, false
	case read.open && (len(read.attributes) == 0 || !tfvalue.Present(read.have) || !tfvalue.Present(answered.have)):
		edited, changed := edit(before.have, answered.have, read.have)
		return either(changed, edited, read.have)
	}
	return read.rewriteHave(func(part *spot) (tftypes.Value, bool) {
		return w.rewriteComputed(part, before.facing(part.slot), answered.facing(part.slot), edit)
	})
}
