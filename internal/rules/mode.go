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
	// and do not count. An unknown value never counts as equal.
	planning
	// foreseeing is planning as if each unknown value will turn out to be the stored one.
	foreseeing
	// identifying is planning to find out which stored element a configured one is. Defaults count.
	identifying
	// judging compares state with a finished plan, to decide on a replacement.
	judging
	// aligning is identifying for a configuration or a plan, to put state into its spelling.
	// A computed value that is unknown stands for any.
	aligning
)

// readsConfig reports whether wrote is a configuration.
func (m mode) readsConfig() bool { return m == planning || m == foreseeing || m.fillsDefaults() }

// fillsDefaults reports whether a null in wrote stands for the attribute's Default.
func (m mode) fillsDefaults() bool { return m == identifying || m == aligning }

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
	// alone says that no rule counts which reads other attributes.
	alone bool
	// lenient says that aligning also excuses what is in doubt.
	lenient bool
	// coarse says that keys are made with each node's answerKey. Those must never be stored.
	coarse bool
}

// run is what the comparisons of one call share.
type run struct {
	ctx    context.Context
	report *report
	// phase is set after a write or a read.
	phase Phase
	// memory is set where ServerDefault can apply, and written when aligning.
	memory  *memory
	written positions
	// config is that of a plan. If it has unknown values, unknowns says at which nodes.
	config   tftypes.Value
	unknowns map[*node]bool
	outlook  *outlook
	provider hook.Provider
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
	return c.mode == accepting || (c.excuses() && !c.written.has(n))
}

// excuses reports whether a doubt gets its benefit. It does while elements are being paired.
func (c comparer) excuses() bool { return c.mode == aligning && (c.lenient || c.trial) }

// open reports whether wrote says nothing about the value at n, so that any value agrees.
func (c comparer) open(n *node, wrote tftypes.Value) bool {
	switch {
	case n.WriteOnly:
		return true
	case !wrote.IsKnown() && c.mode == aligning:
		return n.Computed && !c.unknownArgument(n)
	case !wrote.IsKnown():
		return c.mode == accepting || c.mode == confirming || c.mode == foreseeing
	case !wrote.IsNull():
		return false
	case c.mode.fillsDefaults() && n.fallback != nil:
		return false
	case n.Computed:
		return c.mode.readsConfig() || c.phase == AfterImport || c.phase == AfterDataRead
	}
	// While elements are being matched, no default that one of them has learned can be looked up.
	return n.serverDefault && c.trial && c.mode == accepting
}
