package rules

import (
	"context"
	"fmt"
	"reflect"

	"github.com/hashicorp/terraform-plugin-framework/attr"
	"github.com/hashicorp/terraform-plugin-framework/diag"
	"github.com/hashicorp/terraform-plugin-go/tftypes"

	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/internal/tfvalue"
)

// equalWhen is a comparison written by the provider's author.
type equalWhen struct {
	selfContained
	keyless
	name string
	// answersOnly says that it is never taken for equality, whatever it says of the reverse.
	answersOnly bool
	equal       equality
}

// EqualWhen compares by the author's func.
func EqualWhen[V attr.Value](equal func(ctx context.Context, prior, proposed V) (bool, diag.Diagnostics)) Installer {
	return func(ctx context.Context, n *node) error {
		untyped := func(ctx context.Context, prior, proposed attr.Value) (bool, diag.Diagnostics) {
			return equal(ctx, prior.(V), proposed.(V))
		}
		n.add(equalWhen{name: "EqualWhen", equal: untyped})
		return checkFunc[V](ctx, n, equal == nil)
	}
}

// checkFunc finds at validation what would otherwise panic in a plan: a func that is nil, or for another type.
func checkFunc[V attr.Value](ctx context.Context, n *node, isNil bool) error {
	if isNil {
		return errNilFunc
	}
	actual, err := n.Type.ValueFromTerraform(ctx, tfvalue.Null(n.Raw))
	if _, ok := actual.(V); err == nil && !ok {
		return fmt.Errorf("has a func for %s, but the values there are %T. Change the func's type",
			reflect.TypeFor[V](), actual)
	}
	return nil
}

func (r equalWhen) String() string { return r.name }
func (equalWhen) turn() turn       { return authors }
func (equalWhen) excuses() excuses { return spelling | oneWay }

func (r equalWhen) compare(s *spot, soFar verdict, allowed excuses) verdict {
	if r.answersOnly {
		allowed = allowed&^spelling | onlyIf(allowed.covers(oneWay), answered)
	}
	return s.compareBy(r.name, r.equal, oneWay, soFar, allowed)
}

// An equality is the author's own comparison.
type equality = func(ctx context.Context, prior, proposed attr.Value) (bool, diag.Diagnostics)

// compareBy needs "equal" in both directions, or else the excuse oneSided.
func (s *spot) compareBy(rule string, same equality, oneSided excuses, soFar verdict, allowed excuses) verdict {
	if s.lacksComputed() || isUnknown(s.want) || isUnknown(soFar.value) || !allowed.any(spelling|oneSided) {
		return soFar
	}
	equal, warnings := s.ask(same, s.want, soFar.value)
	soFar = soFar.with(warnings...)
	if !equal {
		return soFar
	}
	by := oneSided
	if !allowed.covers(answered) {
		equal, warnings = s.ask(same, soFar.value, s.want)
		if equal {
			by = spelling
		}
		soFar = soFar.with(warnings...)
	}
	if !allowed.covers(by) {
		return soFar
	}
	// The func has seen what the other rules made of the parts, so it rests on their excuses too.
	return s.keep(soFar, rule, by, s.want).with(soFar.excused()...)
}

// ask runs the author's comparison. An error or a panic is a warning, and the values then differ.
func (s *spot) ask(same equality, prior, proposed tftypes.Value) (equal bool, warnings []note) {
	var diags diag.Diagnostics
	warnings = s.guard(func() {
		if prior, proposed := s.typed(prior, &diags), s.typed(proposed, &diags); !diags.HasError() {
			equal, diags = same(s.ctx, prior, proposed)
		}
	})
	return equal && !diags.HasError(), append(warnings, s.relay(diags)...)
}

// typed returns a value in the schema's own type.
func (s *spot) typed(raw tftypes.Value, diags *diag.Diagnostics) attr.Value {
	value, err := s.Type.ValueFromTerraform(s.ctx, raw)
	if err != nil { // Its text may quote the value.
		diags.AddError("Attribute Rule Failed", fmt.Sprintf("a value does not fit the type %s.\n\n"+
			"This is a bug in the provider: please report it to the provider's developers.", s.Type))
	}
	return value
}
