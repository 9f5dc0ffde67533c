package rules

import (
	"context"
	"errors"
	"fmt"
	"reflect"

	"github.com/hashicorp/terraform-plugin-framework/attr"
	"github.com/hashicorp/terraform-plugin-framework/diag"
	"github.com/hashicorp/terraform-plugin-framework/types"
	"github.com/hashicorp/terraform-plugin-framework/types/basetypes"
	"github.com/hashicorp/terraform-plugin-go/tftypes"

	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/internal/tfvalue"
)

// Phase says which call has just returned.
type Phase int

// The phases. Plan time has none.
const (
	AfterCreate Phase = iota + 1
	AfterUpdate
	AfterRead
	AfterImport
	AfterDataRead
)

func (p Phase) wrote() bool { return p == AfterCreate || p == AfterUpdate }

// equality is a comparison written by the provider's author.
type equality struct {
	name string
	// oneWay says that it must not be used at plan time.
	oneWay bool
	equal  func(ctx context.Context, prior, proposed attr.Value) (bool, diag.Diagnostics)
}

// Request is semequal.Request before its values have their types.
type Request struct {
	Phase                       Phase
	Prior, Proposed             attr.Value
	PriorObject, ProposedObject types.Object
}

// Reconciler returns the value to keep.
type Reconciler func(context.Context, Request) (attr.Value, diag.Diagnostics)

// EqualWhen compares by the author's func.
func EqualWhen[V attr.Value](equal func(ctx context.Context, prior, proposed V) (bool, diag.Diagnostics)) Installer {
	return func(ctx context.Context, n *node) error {
		untyped := func(ctx context.Context, prior, proposed attr.Value) (bool, diag.Diagnostics) {
			return equal(ctx, prior.(V), proposed.(V))
		}
		n.equalities = append(n.equalities, equality{name: "EqualWhen", equal: untyped})
		return checkFunc[V](ctx, n, equal == nil)
	}
}

// Reconcile keeps what the author's func returns. That func takes values of type V.
func Reconcile[V attr.Value](reconciler Reconciler) Installer {
	return func(ctx context.Context, n *node) error {
		n.reconcilers = append(n.reconcilers, reconciler)
		return checkFunc[V](ctx, n, reconciler == nil)
	}
}

func checkFunc[V attr.Value](ctx context.Context, n *node, isNil bool) error {
	if isNil {
		return errors.New("needs a func that is not nil")
	}
	actual, err := n.Type.ValueFromTerraform(ctx, tfvalue.Null(n.Raw))
	if _, ok := actual.(V); err == nil && !ok {
		return fmt.Errorf("has a func for %s, but the values there are %T. Change the func's type",
			reflect.TypeFor[V](), actual)
	}
	return nil
}

// callEqualities returns the name of the func, if any, that calls two present
// values equal. Where only symmetric equality counts, it must say so both ways round.
func (c comparer) callEqualities(at *place, wrote, got tftypes.Value) (string, bool) {
	incomparable := c.mode.readsConfig() && !at.whole
	if len(at.equalities) == 0 || incomparable || !got.IsFullyKnown() || !wrote.IsFullyKnown() {
		return "", false
	}
	oneWay := c.oneWay(at.node)
	for _, e := range at.equalities {
		switch {
		case e.oneWay && !oneWay, !c.callEquality(at, e, wrote, got):
		case c.mode == accepting, !e.oneWay && c.callEquality(at, e, got, wrote):
			return e.name, true
		case oneWay:
			c.doubt(at, maybeTheAPIs)
			return e.name, true
		}
	}
	return "", false
}

func (c comparer) callEquality(at *place, e equality, wrote, got tftypes.Value) (equal bool) {
	var diags diag.Diagnostics
	returned := c.report.guard(at, func() {
		if prior, proposed := c.typed(at.node, wrote, &diags), c.typed(at.node, got, &diags); !diags.HasError() {
			equal, diags = e.equal(c.ctx, prior, proposed)
		}
	})
	return returned && c.report.relay(at, diags) && equal
}

// reconcile lets the author's funcs have the last word on a result.
func (c comparer) reconcile(at *place, wrote tftypes.Value, result outcome) outcome {
	if c.mode != accepting || len(at.reconcilers) == 0 || !result.value.IsFullyKnown() {
		return result
	}
	for _, reconciler := range at.reconcilers {
		var kept tftypes.Value
		var diags diag.Diagnostics
		returned := c.report.guard(at, func() { kept, diags = c.callReconciler(at, reconciler, wrote, result.value) })
		if returned && c.report.relay(at, diags) && !tfvalue.Equal(kept, result.value) {
			c.note(at, "Reconcile")
			result = outcome{value: kept, agrees: c.agreeLiterally(at.node, wrote, kept), changed: true}
		}
	}
	return result
}

func (c comparer) callReconciler(
	at *place, reconciler Reconciler, wrote, got tftypes.Value,
) (raw tftypes.Value, diags diag.Diagnostics) {
	req := Request{Phase: c.phase, Prior: c.typed(at.node, wrote, &diags), Proposed: c.typed(at.node, got, &diags)}
	if req.PriorObject, req.ProposedObject = c.enclosing(at, &diags); diags.HasError() {
		return raw, diags
	}
	kept, diags := reconciler(c.ctx, req)
	if diags.HasError() {
		return raw, diags
	}
	var err error
	if kept != nil {
		raw, err = kept.ToTerraformValue(c.ctx)
	}
	if kept == nil || err != nil || !raw.IsFullyKnown() || !raw.Type().UsableAs(at.Raw) {
		diags.AddError("Attribute Rule Failed", "the provider's Reconcile func returned a value that is unknown "+
			"or of another type.\n\n"+
			"This is a bug in the provider: please report it to the provider's developers.")
		return raw, diags
	}
	raw, _ = tfvalue.Composed(raw)
	return at.reifyBlocks(raw), diags
}

// enclosing returns both sides of the nearest object around at.
func (c comparer) enclosing(at *place, diags *diag.Diagnostics) (prior, proposed types.Object) {
	for at = at.parent; len(at.attributes) == 0; {
		at = at.parent
	}
	if at.enclosing == nil {
		var sides [2]types.Object
		for i, side := range [2]tftypes.Value{at.wrote, at.got} {
			if object, ok := c.typed(at.node, side, diags).(basetypes.ObjectValuable); ok {
				var more diag.Diagnostics
				sides[i], more = object.ToObjectValue(c.ctx)
				diags.Append(more...)
			}
		}
		if diags.HasError() {
			return prior, proposed
		}
		at.enclosing = &sides
	}
	return at.enclosing[0], at.enclosing[1]
}

// typed returns a value in the schema's own type.
func (c comparer) typed(n *node, raw tftypes.Value, diags *diag.Diagnostics) attr.Value {
	value, err := n.Type.ValueFromTerraform(c.ctx, raw)
	if err != nil { // Its text may quote the value.
		diags.AddError("Attribute Rule Failed", fmt.Sprintf("a value does not fit the type %s.\n\n"+
			"This is a bug in the provider: please report it to the provider's developers.", n.Type))
	}
	return value
}
