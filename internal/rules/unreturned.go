package rules

import (
	"context"
	"errors"
	"slices"

	"github.com/hashicorp/terraform-plugin-go/tftypes"

	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/internal/hook"
	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/internal/tfvalue"
)

// NotReturned keeps what was written where the API answers with nothing.
func NotReturned(_ context.Context, n *node) error {
	switch {
	case n.WriteOnly:
		return errWriteOnly
	case n.Name == "":
		return errors.New("needs an attribute or block. Put it on the collection, or on the attributes of its elements")
	}
	n.notReturned = true
	return nil
}

var errWriteOnly = errors.New("stands on a write-only attribute, which is never in state. Remove it")

// isEmpty reports whether v is null, "", a collection without elements, or an object of such values.
func isEmpty(v tftypes.Value) bool {
	switch v.Type().(type) {
	case tftypes.Object:
		for _, attribute := range tfvalue.Entries(v) {
			if !isEmpty(attribute) {
				return false
			}
		}
		return v.IsKnown()
	case tftypes.List, tftypes.Set, tftypes.Map, tftypes.Tuple:
		return v.IsKnown() && size(v) == 0
	}
	return v.IsNull() || (v.IsKnown() && v.Type().Is(tfvalue.StringType) && tfvalue.String(v) == "")
}

// isZero reports whether v is false, 0, or empty and not null.
func isZero(v tftypes.Value) bool {
	switch {
	case !tfvalue.Present(v):
		return false
	case v.Type().Is(tfvalue.BoolType):
		return !tfvalue.Bool(v)
	case v.Type().Is(tfvalue.NumberType):
		return tfvalue.Number(v).Sign() == 0
	}
	return isEmpty(v)
}

// mergeUnreturned keeps wrote where got is empty only because the API never returns it.
func (c comparer) mergeUnreturned(at *place, wrote, got tftypes.Value) (outcome, bool) {
	switch {
	case !at.notReturned, c.heeds && c.mode == accepting:
	case c.mode == aligning && c.oneWay(at.node) && wrote.IsNull() && isZero(got):
		// SDKv2 stores this for a value that was left out, and no Read takes it out again.
		c.doubt(at, maybeTheAPIs)
		return c.keep(at, "NotReturned", wrote), true
	case !isEmpty(got) || tfvalue.Equal(wrote, got):
	case c.mode == accepting:
		return c.keep(at, "NotReturned", at.reifyBlocks(tfvalue.WithoutUnknowns(wrote))), true
	case c.oneWay(at.node) && !wrote.IsNull():
		c.doubt(at, neverRead)
		return c.keep(at, "NotReturned", c.alignIgnored(at, wrote, got)), true
	}
	return outcome{}, false
}

// keepIssued keeps a computed value that the API gives only once, such as a new token, if
// the call's result lacks it. The plan cannot supply it, as it has it unknown, so it
// comes from an earlier state.
func (r resource) keepIssued(c comparer, call *hook.Call, earlier hook.Value) {
	unknown := func(v tftypes.Value) bool { return !v.IsKnown() }
	open := slices.DeleteFunc(slices.Clone(r.root.unreturned), func(n *node) bool {
		return !n.Computed || !r.root.has(call.Planned.Get(), n, unknown)
	})
	if len(open) == 0 || earlier.IsNull() {
		return
	}
	config, result := call.Config.Get(), call.Result.Get()
	kept, changed := c.rewriteStored(placeOf(r.root), sides{prior: earlier.Get(), config: config, value: result, earlier: result},
		func(at *place, s sides) (tftypes.Value, bool) {
			return s.prior, open.has(at.node) && s.config.IsNull() && isEmpty(s.value) && !isEmpty(s.prior)
		})
	if changed {
		call.Result.Set(kept)
	}
}

// warnOfGiven tells the user of each value under NotReturned that state lacks and the plan gives.
func (p *plan) warnOfGiven() {
	written, state := recallPositions(p.call.PriorPrivate.Get(writtenKey)), p.call.State.Get()
	lacked := func(n *node) bool { return !written.has(n) && p.root.has(state, n, isEmpty) }
	if slices.ContainsFunc(p.root.unreturned, lacked) {
		p.warnOfUnread(p.alignLeniently().doubts)
	}
}

func (p *plan) warnOfUnread(doubts []doubt) {
	for _, d := range doubts {
		if d.kind == neverRead {
			p.report.warn(d.at, "Value Could Not Be Imported", "The API never returns %s, so state lacks it after an "+
				"import, an upgrade of the provider or a drift, and it cannot be compared with the configuration. This plan takes "+
				"the configured value, and replaces nothing for it.\n\nIf the remote object has another, and a change "+
				"needs a new object, run Terraform with -replace and this resource's address.")
		}
	}
}
