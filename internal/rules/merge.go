package rules

import (
	"github.com/hashicorp/terraform-plugin-framework/diag"
	"github.com/hashicorp/terraform-plugin-go/tftypes"

	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/internal/tfvalue"
)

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

// doubt records that aligning has excused a difference that may be a real one.
func (c comparer) doubt(at *place, kind doubtKind) {
	if c.mode == aligning && !c.trial {
		c.report.doubts = append(c.report.doubts, doubt{at, kind})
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

// agreeLiterally reports whether got is exactly wrote, wherever wrote is not open.
func (c comparer) agreeLiterally(n *node, wrote, got tftypes.Value) bool {
	literal := newComparer(c.ctx, c.strictly().mode, new(diag.Diagnostics))
	return literal.agree(placeOf(n.bare), wrote, got)
}

// merge compares two values. It tries, in this order: whether wrote leaves the value
// open, whether the value means nothing or is never returned, a learned default, the rules
// for null, the rules for the value or its parts, the author's EqualWhen, and last the
// author's Reconcile.
func (c comparer) merge(at *place, wrote, got tftypes.Value) outcome {
	switch wrote = c.effective(at.node, wrote); {
	case c.ignore.has(at.node):
		return agreed(got)
	case c.open(at.node, wrote):
		return c.mergeOpen(at, got)
	}
	if rule := c.ignoredBy(at, wrote, got); rule != "" {
		return c.mergeIgnored(at, rule, wrote, got)
	}
	result, unreturned := c.mergeUnreturned(at, wrote, got)
	switch {
	case unreturned:
		return result
	case !wrote.IsKnown() || !got.IsKnown():
		// An aligned state has the configuration's unknowns wherever the API ignores them.
		return outcome{value: got, agrees: c.mode.readsConfig() && !wrote.IsKnown() && !got.IsKnown()}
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

// mergeOpen takes any value. The parts of a computed object need not all be computed,
// so their rules still run.
func (c comparer) mergeOpen(at *place, got tftypes.Value) outcome {
	if c.trial || c.mode != accepting || !at.active || !tfvalue.Present(got) {
		return agreed(got)
	}
	wrote := tfvalue.Unknown(at.Raw)
	result := c.reconcile(at, wrote, c.mergeParts(at, wrote, got))
	result.agrees = true
	return result
}

func (c comparer) mergePresent(at *place, wrote, got tftypes.Value) outcome {
	var result outcome
	switch typ := got.Type(); {
	case at.dynamic() && !typ.Equal(wrote.Type()):
		result = c.mergeRetyped(at, wrote, got)
	case typ.Is(tfvalue.StringType):
		result = c.mergeStrings(at, wrote, got)
	case typ.Is(tfvalue.NumberType):
		result = c.mergeNumbers(at, wrote, got)
	case typ.Is(tfvalue.BoolType):
		result = outcome{value: got, agrees: tfvalue.Bool(wrote) == tfvalue.Bool(got)}
	case c.differByEmptyBlock(at, wrote, got), c.bothEmptyBlocks(at, wrote, got):
		result = c.keep(at, "EmptyIsNull", tfvalue.WithoutUnknowns(wrote))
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

// mergeRetyped merges two dynamic values of different types. An API that holds JSON answers a
// list or a set with a tuple, and a map with an object. One that holds the type must be sent an edit of it.
func (c comparer) mergeRetyped(at *place, wrote, got tftypes.Value) outcome {
	sequence := func(v tftypes.Value) bool { return tfvalue.Elements(v) != nil }
	record := func(v tftypes.Value) bool { return tfvalue.Entries(v) != nil }
	alike := (sequence(wrote) && sequence(got)) || (record(wrote) && record(got))
	if !alike || !wrote.IsFullyKnown() || (c.mode != accepting && !c.excuses()) {
		return disagreed(got)
	}
	trial, compare := c, comparer.mergeParts
	if trial.trial = true; wrote.Type().Is(tftypes.Set{}) {
		compare = comparer.mergeUnordered
	}
	if !compare(trial, at, wrote, got).agrees {
		return disagreed(got)
	}
	c.doubt(at, slight)
	return c.keep(at, "the written type", wrote)
}
