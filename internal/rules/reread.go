package rules

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/hashicorp/terraform-plugin-framework/diag"
	"github.com/hashicorp/terraform-plugin-go/tftypes"

	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/internal/hook"
	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/internal/schematree"
	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/internal/tfvalue"
)

// ReadAfterWrite has the resource's Read confirm each write.
func ReadAfterWrite(timeout time.Duration) Installer {
	return func(_ context.Context, root *node) error {
		switch {
		case timeout <= 0:
			return hook.Refusal(errors.New("needs a timeout above zero, such as 2*time.Minute"))
		case root.patience > 0:
			return errTwice
		}
		root.patience = timeout
		return nil
	}
}

// The pause between two reads doubles from the first to the longest.
const (
	firstPause   = 100 * time.Millisecond
	longestPause = 5 * time.Second
)

// lastRead is what the reads after a write have shown so far.
type lastRead struct {
	// state is the last one found, or else the write's own.
	state hook.Value
	found bool
	// differs says that state does not agree with the plan.
	differs bool
	// diags are those of the last read.
	diags diag.Diagnostics
}

func (r lastRead) agrees() bool { return r.found && !r.differs }

// readAfterWrite makes the call's result what Read gives once that agrees with the plan.
// After a timeout the call has failed. It returns the write's own answer, in the plan's
// spelling, and whether the wait was interrupted.
func (a application) readAfterWrite(answering *sides, past history) (written hook.Value, interrupted bool) {
	// From here on the result is fit for state, even if Read panics. A write that has failed
	// may have stored its plan too.
	call := a.call
	if call.Result.Set(tfvalue.WithoutUnknowns(call.Result.Get())); call.Failed {
		return call.Result, false
	}
	// Read starts from the planned spellings, which a custom type's equality then keeps.
	written = a.completedIf(true, answering, call.Result)
	w := a.newWrite(answering, past, written.Get())
	last, deadline := lastRead{state: written}, time.Now().Add(a.schema.patience)
	probed, mayLag := w.invisible || w.prior.IsNull(), true
	for pause := firstPause; ; pause = min(2*pause, longestPause) {
		last = w.readAgain(last)
		state, left := last.state.Get(), time.Until(deadline)
		switch {
		case last.agrees() && mayLag && left > 0 && w.past.holdsRemoved(w.sides, w.schema, state):
			// Under ServerDefault any answer agrees with a removal, even the value that was removed. Only another
			// change shows that the read is fresh, and not one that Read carries over, such as a digest.
			mayLag = !w.differs(call.State.Get(), state) || w.readsAsBefore()
			if !mayLag {
				continue
			}
		case last.agrees() && !probed && w.isBehind(state):
			probed, w.invisible = true, w.readsAsBefore()
			continue // The last read sets the identity and private state, so it must be an ordinary one.
		case last.agrees() && (left <= 0 || !w.mayBeStale(state)):
			if call.Result = last.state; w.invisible {
				call.Result.Set(w.withAnswered(state))
			}
			call.Diagnostics.Append(last.diags...)
			return written, false
		case left <= 0 && a.ctx.Err() == nil:
			w.timeOut(last)
			return written, false
		}
		select {
		case <-time.After(min(pause, left)):
		case <-a.ctx.Done():
		}
		if a.ctx.Err() != nil {
			// An error would taint an object that is probably sound.
			call.Diagnostics.AddWarning("Write Not Confirmed", "The wait for the API to show the write was "+
				"interrupted. State holds what was planned, and the next plan reads the object again.")
			return written, true
		}
	}
}

func (w write) readAgain(last lastRead) lastRead {
	var answer hook.Response
	answer, last.diags = w.call.Reread(w.answer)
	if last.found = !answer.Failed && !answer.Result.IsNull(); last.found {
		last.state = answer.Result
		if state, drifted := w.withoutDrift(w.after(answer.Result.Get()), w.sincePrior); drifted {
			last.state.Set(state)
		}
		last.differs = w.differs(w.planned, last.state.Get())
	}
	return last
}

// differs reports whether got is not yet what was planned, in some top-level attribute.
func (w write) differs(planned, got tftypes.Value) bool {
	for _, attribute := range w.root(w.schema, planned, got).parts() {
		if !attribute.compare(anAnswer).same {
			return true
		}
	}
	return false
}

// innermostDifferences names the attributes in which an answer differs, as in rules[*].port. It goes
// down as far as the parts of the two sides pair up. A name may come more than once.
func (s *spot) innermostDifferences() (names []string) {
	own := s.Node
	for own.Name == "" && own.Parent != nil {
		own = own.Parent
	}
	hasAttributes := s.Holds(func(n *schematree.Node) bool { return len(n.Attributes) > 0 })
	if hasAttributes && tfvalue.Present(s.want) && tfvalue.Present(s.have) && tfvalue.Size(s.want) == tfvalue.Size(s.have) {
		for _, part := range s.parts() {
			if part.grade != paired {
				return []string{own.String()}
			}
			if !part.compare(anAnswer).same {
				names = append(names, part.innermostDifferences()...)
			}
		}
	}
	if names == nil {
		return []string{own.String()}
	}
	return names
}

// timeOut fails the call, and leaves the state from which the next apply sends the write again.
func (w write) timeOut(last lastRead) {
	call := w.call
	cause := "did not find the object"
	switch {
	case last.found:
		names := w.after(last.state.Get()).innermostDifferences()
		slices.Sort(names)
		cause = "still differed from the plan in: " + strings.Join(slices.Compact(names), ", ")
		call.Unconfirmed = &last.state
	case last.diags.HasError():
		cause = "still failed, with the other error shown here"
	}
	call.Diagnostics.Append(last.diags...)
	call.Diagnostics.AddError("Write Not Confirmed", fmt.Sprintf("The API accepted the write, but after %s a read "+
		"%s.\n\nThe object is in state. Apply again to repeat the write. If this comes back, the API stores the "+
		"value otherwise than it is written: report that to the provider's developers.", w.schema.patience, cause))
	call.Failed = true
	state := last.state.Get()
	if last.found {
		// A stale read may lack the very element for which the write has issued a value.
		var issuing []string
		for n := range w.issuing {
			if w.schema.count(w.answer, n, func(v tftypes.Value) bool { return !isEmpty(v) && w.issuing.has(n, v) }) > 0 {
				issuing = append(issuing, n.topName())
			}
		}
		state = withAttributes(w.withAnswered(state), w.answer, issuing)
	}
	if !call.Prior.IsNull() {
		state = w.withoutUnread(w.schema, call.State.Get(), state)
	}
	call.Result.Set(state)
}

// withoutUnread takes out of v what was sent and no Read can confirm. A top-level attribute gets
// its prior value here. One further down becomes null, and the rules then find its element.
func (w write) withoutUnread(n *node, prior, v tftypes.Value) tftypes.Value {
	v, _ = tfvalue.Rewrite(v, func(slot tfvalue.Slot, part tftypes.Value) (tftypes.Value, bool) {
		switch below := n.child(slot); {
		case w.issuing.has(below, part):
			return part, false
		case !below.needs.any(unread) && !hook.RecordsWrites(below.Node):
			return w.withoutUnread(below, prior, part), true
		case n.Parent == nil:
			return tfvalue.Part(prior, slot), true
		default:
			return below.reifyBlocks(tfvalue.Null(part.Type())), true
		}
	})
	return v
}
