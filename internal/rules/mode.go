package rules

import (
	"context"

	"github.com/hashicorp/terraform-plugin-framework/diag"
	"github.com/hashicorp/terraform-plugin-go/tftypes"

	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/internal/hook"
)

// A mode says what the two sides of a comparison are, and so which rules count.
type mode int

const (
	// accepting compares a plan or a state with the API's answer. Every rule counts,
	// and an unknown value stands for any.
	accepting mode = iota
	// confirming is accepting without the one-way rules: the answer must be equal.
	confirming
	// planning compares the configuration with state. One-way rules would hide an edit,
	// and do not count. Orders and key spellings count only with their opt-in. An
	// unknown value never counts as equal.
	planning
	// foreseeing is planning as if each unknown value will turn out to be the stored one.
	foreseeing
	// identifying is planning to find out which stored element a configured one is. Every
	// order and key spelling that the API may change means nothing, and Defaults count.
	identifying
	// judging compares state with a finished plan, to decide on a replacement. It is
	// planning, but every order and key spelling that the API may change means nothing.
	judging
	// aligning compares a finished plan with state, as judging does. But an unknown
	// computed value stands for any, and one-way rules count wherever state may still
	// hold the API's own spelling.
	aligning
)

// readsConfig reports whether wrote is a configuration.
func (m mode) readsConfig() bool { return m.optsIn() || m == identifying }

// optsIn reports whether orders and key spellings count only with their opt-in.
func (m mode) optsIn() bool { return m == planning || m == foreseeing }

// comparer is one way of comparing. It is passed by value, so that a step can vary it
// for the steps below.
type comparer struct {
	*run
	mode mode
	// trial says that only the verdict counts: nothing is logged or learned.
	trial bool
	// ignore has the nodes that are left out, as when elements are matched by their keys.
	ignore mask
	// heeds says that values count although the API ignores them.
	heeds bool
	// coarse says that keys are made with each node's answerKey. Those must never be stored.
	coarse bool
}

// run is what the comparisons of one call share.
type run struct {
	ctx    context.Context
	report *report
	// phase is set after a write or a read.
	phase Phase
	// memory is set where ServerDefault can apply, written and imported when aligning, and ledger when settling.
	memory            *memory
	written, imported positions
	ledger            *ledger
	// argumentsKnown says that the configuration has no unknown, so each in the plan is computed.
	argumentsKnown bool
	provider       hook.Provider
}

func newComparer(ctx context.Context, m mode, diags *diag.Diagnostics) comparer {
	return comparer{run: &run{ctx: ctx, report: &report{diags: diags}}, mode: m}
}

func (r resource) newComparer(ctx context.Context, m mode, call *hook.Call) comparer {
	c := newComparer(ctx, m, &call.Diagnostics)
	c.provider, call.Verdicts = r.plugin.provider, verdicts{r, c, call}
	return c
}

// in returns c in another mode.
func (c comparer) in(m mode) comparer {
	c.mode = m
	return c
}

// quietly returns c with a report that reaches no user.
func (c comparer) quietly() comparer {
	c.run = new(*c.run)
	c.report = &report{diags: new(diag.Diagnostics)}
	return c
}

// rehearsing returns c for a merge after a write from which nothing is to be learned yet.
func (c comparer) rehearsing() comparer {
	if c = c.quietly(); c.memory != nil {
		c.memory = new(*c.memory)
		c.memory.lessons, c.memory.learning = map[string]lesson{}, true
	}
	return c
}

// strictly returns c without the rules that hold in one direction only.
func (c comparer) strictly() comparer {
	if c.mode == accepting || c.mode == aligning {
		c.mode = confirming
	}
	return c
}

// oneWay reports whether the rules that hold in one direction only count at n.
func (c comparer) oneWay(n *node) bool {
	return c.mode == accepting || (c.mode == aligning && !c.written.has(n))
}

// unordered reports whether the order of n's list means nothing to c.
func (c comparer) unordered(n *node) bool {
	return n.unordered && (n.ignoreReorder || !c.mode.optsIn())
}

// respellsKeys reports whether n's map keys are compared by rule.
func (c comparer) respellsKeys(n *node) bool {
	return n.mapKey != nil && (n.ignoreKeySpelling || !c.mode.optsIn())
}

// open reports whether wrote says nothing about the value at n, so that any value agrees.
func (c comparer) open(n *node, wrote tftypes.Value) bool {
	switch {
	case n.WriteOnly:
		return true
	case !wrote.IsKnown() && c.mode == aligning:
		return n.Computed
	case !wrote.IsKnown():
		return c.mode == accepting || c.mode == confirming || c.mode == foreseeing
	case !wrote.IsNull():
		return false
	case c.mode == identifying && n.fallback != nil:
		return false
	case n.Computed:
		return c.mode.readsConfig() || c.phase == AfterImport || c.phase == AfterDataRead
	}
	// While elements are being matched, no default that one of them has learned can be looked up.
	return n.serverDefault && c.trial && c.mode == accepting
}
