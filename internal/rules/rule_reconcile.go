package rules

import (
	"context"

	"github.com/hashicorp/terraform-plugin-framework/attr"
	"github.com/hashicorp/terraform-plugin-framework/diag"
	"github.com/hashicorp/terraform-plugin-framework/types"
	"github.com/hashicorp/terraform-plugin-framework/types/basetypes"
	"github.com/hashicorp/terraform-plugin-go/tftypes"

	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/internal/tfvalue"
)

// Request is semequal.Request before its values have their types.
type Request struct {
	Phase                       Phase
	Prior, Proposed             attr.Value
	PriorObject, ProposedObject types.Object
}

// Reconciler returns the value to keep.
type Reconciler func(context.Context, Request) (attr.Value, diag.Diagnostics)

// reconcile lets the author's func have the last word on an answer.
type reconcile struct {
	selfContained
	keyless
	choose Reconciler
}

// Reconcile keeps what the author's func returns. That func takes values of type V.
func Reconcile[V attr.Value](reconciler Reconciler) Installer {
	return func(ctx context.Context, n *node) error {
		n.add(reconcile{choose: reconciler})
		return checkFunc[V](ctx, n, reconciler == nil)
	}
}

func (reconcile) String() string   { return "Reconcile" }
func (reconcile) turn() turn       { return last }
func (reconcile) excuses() excuses { return answered }

// compare stores what the func returns, which may be neither side. Terraform judges whether that fits the
// plan.
func (r reconcile) compare(s *spot, soFar verdict, allowed excuses) verdict {
	if !allowed.covers(answered) || isUnknown(soFar.value) {
		return soFar
	}
	var kept tftypes.Value
	var diags diag.Diagnostics
	panicked := s.guard(func() { kept, diags = r.ask(s, soFar.value) })
	soFar = soFar.with(append(panicked, s.relay(diags)...)...)
	if panicked != nil || diags.HasError() || tfvalue.Equal(kept, soFar.value) {
		return soFar
	}
	soFar.value, soFar.changed, soFar.used = kept, true, soFar.used|answered
	soFar.same = s.literally(s.want, kept)
	return soFar.with(note{at: s, rule: r.String(), by: answered})
}

// ask runs the func, and refuses a value that state could not hold.
func (r reconcile) ask(s *spot, got tftypes.Value) (raw tftypes.Value, diags diag.Diagnostics) {
	req := Request{Phase: s.phase, Prior: s.typed(s.want, &diags), Proposed: s.typed(got, &diags)}
	req.PriorObject, req.ProposedObject = s.enclosing(&diags)
	if diags.HasError() {
		return raw, diags
	}
	kept, diags := r.choose(s.ctx, req)
	if diags.HasError() {
		return raw, diags
	}
	var err error
	if kept != nil {
		raw, err = kept.ToTerraformValue(s.ctx)
	}
	if kept == nil || err != nil || !raw.IsFullyKnown() || !raw.Type().UsableAs(s.Raw) {
		diags.AddError("Attribute Rule Failed", "the provider's Reconcile func returned a value that is unknown "+
			"or of another type.\n\n"+
			"This is a bug in the provider: please report it to the provider's developers.")
		return raw, diags
	}
	raw, _ = tfvalue.Composed(raw)
	return s.reifyBlocks(raw), diags
}

// enclosing returns both sides of the nearest object around s. All its attributes share one conversion.
func (s *spot) enclosing(diags *diag.Diagnostics) (prior, proposed types.Object) {
	for s = s.parent; s != nil && len(s.attributes) == 0; {
		s = s.parent
	}
	if s == nil {
		return prior, proposed
	}
	if l := s.layout(); l.objects == nil {
		var sides [2]types.Object
		for i, side := range [2]tftypes.Value{s.want, s.have} {
			if object, ok := s.typed(side, diags).(basetypes.ObjectValuable); ok {
				var more diag.Diagnostics
				sides[i], more = object.ToObjectValue(s.ctx)
				diags.Append(more...)
			}
		}
		if diags.HasError() {
			return prior, proposed
		}
		l.objects = &sides
	}
	return s.below.objects[0], s.below.objects[1]
}
