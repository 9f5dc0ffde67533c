package rules

import (
	"context"
	"errors"

	"github.com/hashicorp/terraform-plugin-framework/attr"
	"github.com/hashicorp/terraform-plugin-framework/diag"
	"github.com/hashicorp/terraform-plugin-go/tftypes"

	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/internal/matching"
	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/internal/tfvalue"
)

// addedElements drops the elements of a list or set that the user did not write and that the author's func picks.
type addedElements struct {
	selfContained
	keyless
	picks func(attr.Value) bool
}

// ServerAddsElements drops the elements that the user did not write and for which isAdded is true.
func ServerAddsElements[V attr.Value](isAdded func(V) bool) Installer {
	return func(ctx context.Context, n *node) error {
		switch {
		case isAdded == nil:
			return errNilFunc
		case !n.isList() && !n.isSet():
			return errors.New("needs a list or a set. For a map, use semequal.ServerAddsKeys")
		case !n.configurable():
			return errNeverConfigured
		}
		if err := checkFunc[V](ctx, n.element, false); err != nil {
			return err
		}
		return addOnce(n, addedElements{picks: func(element attr.Value) bool { return isAdded(element.(V)) }})
	}
}

func (addedElements) String() string   { return "ServerAddsElements" }
func (addedElements) turn() turn       { return eitherNull }
func (addedElements) excuses() excuses { return added }

// compare asks the func only about elements that the user did not write, so it can never drop one that they
// did.
func (r addedElements) compare(s *spot, soFar verdict, allowed excuses) verdict {
	if !allowed.covers(added) || s.have.IsNull() {
		return s.without(r.String(), soFar, allowed, nil)
	}
	var kept []tftypes.Value
	var warnings []note
	elements := tfvalue.Elements(s.have)
	for j, written := range s.writtenElements() {
		isAdded := false
		if !written && elements[j].IsFullyKnown() {
			var diags diag.Diagnostics
			warnings = append(warnings, s.guard(func() {
				element := s.part(tfvalue.Nth(j), tfvalue.Nth(j), unwanted).typed(elements[j], &diags)
				isAdded = !diags.HasError() && r.picks(element)
			})...)
		}
		if !isAdded {
			kept = append(kept, elements[j])
		}
	}
	switch {
	case s.want.IsNull() && len(kept) == 0 && len(elements) > 0:
		return s.keep(soFar, r.String(), added, s.reifyBlocks(s.want))
	case len(kept) == len(elements):
		return soFar.with(warnings...)
	}
	return s.withOtherHave(r.String(), added, tftypes.NewValue(s.have.Type(), kept), allowed).with(warnings...)
}

// writtenElements says of each element of have whether it is one of want. Where the order counts and
// want is all there in that order, those are the ones, even if the API has added their likes.
func (s *spot) writtenElements() []bool {
	written, pairs, next := make([]bool, tfvalue.Size(s.have)), s.pairing(), 0
	if s.ordered() {
		for j := range written {
			written[j] = next < tfvalue.Size(s.want) && pairs.spot(next, j).agrees(s.pairBy, nil)
			if written[j] {
				next++
			}
		}
		if next == tfvalue.Size(s.want) {
			return written
		}
	}
	for j, i := range pairs.LeftOf {
		written[j] = i != matching.None
	}
	return written
}
