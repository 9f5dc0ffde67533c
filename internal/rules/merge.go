package rules

import (
	"context"

	"github.com/hashicorp/terraform-plugin-framework/diag"
	"github.com/hashicorp/terraform-plugin-go/tftypes"

	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/internal/tfvalue"
)

// comparer is one way of comparing. It is passed by value, so that a step can
// vary it for the steps below.
type comparer struct {
	ctx    context.Context
	report *report
	memory *memory
	phase  Phase

	// symmetric leaves out whatever may hold in one direction only.
	symmetric bool
	// planning says that wrote is a configuration, and got the prior state.
	planning bool
	// certain says that an unknown value agrees with nothing, and not with anything.
	certain bool
	// trial says that only the verdict counts: nothing is logged or learned.
	trial  bool
	ignore mask
}

// outcome is the result of merging what was written with what we got.
type outcome struct {
	// value is got, in wrote's spelling wherever the two mean the same.
	value tftypes.Value
	// agrees says that they mean the same throughout, and changed that value is not got.
	agrees, changed bool
}

func agreed(got tftypes.Value) outcome    { return outcome{value: got, agrees: true} }
func disagreed(got tftypes.Value) outcome { return outcome{value: got} }

// keep is the outcome when a rule has found that wrote stands for got.
func (c comparer) keep(at *place, rule string, wrote tftypes.Value) outcome {
	c.note(at, rule)
	return outcome{value: wrote, agrees: true, changed: true}
}

func (c comparer) note(at *place, rule string) {
	if !c.trial {
		c.report.kept = append(c.report.kept, keeping{at, rule})
	}
}

// absorb takes the outcome of a part into that of the whole, and returns its value.
func (o *outcome) absorb(part outcome) tftypes.Value {
	o.agrees, o.changed = o.agrees && part.agrees, o.changed || part.changed
	return part.value
}

func (c comparer) agree(at *place, wrote, got tftypes.Value) bool {
	c.trial = true
	return c.merge(at, wrote, got).agrees
}

// agreeAndNote is agree, and logs the rules that it took if the answer is yes.
func (c comparer) agreeAndNote(at *place, wrote, got tftypes.Value) bool {
	noted := len(c.report.kept)
	agrees := c.merge(at, wrote, got).agrees
	if !agrees {
		c.report.kept = c.report.kept[:noted]
	}
	return agrees
}

// hopeful reports whether c plans as if all that is unknown will turn out unchanged.
func (c comparer) hopeful() bool { return c.planning && !c.certain }

// quietly returns c with a report that nobody reads.
func (c comparer) quietly() comparer {
	c.report = &report{diags: new(diag.Diagnostics)}
	return c
}

// strictly returns c without the rules that hold in one direction only.
func (c comparer) strictly() comparer {
	c.symmetric = true
	return c
}

// agreeLiterally reports whether got is exactly wrote, wherever wrote is known.
func (c comparer) agreeLiterally(n *node, wrote, got tftypes.Value) bool {
	return comparer{ctx: c.ctx, report: c.report, symmetric: true}.agree(placeOf(n.bare), wrote, got)
}

// open reports whether wrote says nothing about the value at n.
func (c comparer) open(n *node, wrote tftypes.Value) bool {
	switch {
	case n.WriteOnly:
		return true
	case !wrote.IsKnown():
		return !c.certain
	case !wrote.IsNull():
		return false
	case n.Computed:
		return c.planning || c.phase == AfterImport || c.phase == AfterDataRead
	}
	return n.serverDefault && c.trial && !c.symmetric
}

func (c comparer) merge(at *place, wrote, got tftypes.Value) outcome {
	var result outcome
	switch {
	case c.ignore.has(at.node):
		return agreed(got)
	case c.open(at.node, wrote):
		if c.trial || !at.active || !tfvalue.Present(got) {
			return agreed(got)
		}
		// The parts of a computed object need not all be computed.
		wrote = tfvalue.Unknown(at.Raw)
		result = c.mergeParts(at, wrote, got)
		result = c.reconcile(at, wrote, result)
		result.agrees = true
		return result
	case !wrote.IsKnown() || !got.IsKnown():
		return disagreed(got)
	case c.isServerDefault(at, wrote, got):
		result = c.keep(at, "ServerDefault", tfvalue.Null(at.Raw))
		result.agrees = wrote.IsNull()
		return result
	case wrote.IsNull() || got.IsNull():
		result = c.mergeNull(at, wrote, got)
	default:
		result = c.mergePresent(at, wrote, got)
	}
	if result.agrees {
		return result
	}
	return c.reconcile(at, wrote, result)
}

func (c comparer) mergePresent(at *place, wrote, got tftypes.Value) outcome {
	var result outcome
	switch typ := got.Type(); {
	case at.dynamic() && !typ.Equal(wrote.Type()):
		result = disagreed(got)
	case typ.Is(tfvalue.StringType):
		result = c.mergeStrings(at, wrote, got)
	case typ.Is(tfvalue.NumberType):
		result = c.mergeNumbers(at, wrote, got)
	case typ.Is(tfvalue.BoolType):
		result = outcome{value: got, agrees: tfvalue.Bool(wrote) == tfvalue.Bool(got)}
	default:
		result = c.mergeParts(at, wrote, got)
	}
	if !result.agrees {
		if rule, equal := c.callEqualities(at, wrote, result.value); equal {
			return c.keep(at, rule, wrote)
		}
	}
	return result
}
