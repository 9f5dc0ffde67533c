package siblings

import (
	"context"
	"fmt"
	"maps"
	"slices"

	"github.com/hashicorp/terraform-plugin-framework/diag"
	"github.com/hashicorp/terraform-plugin-framework/path"
	"github.com/hashicorp/terraform-plugin-framework/resource"
	"github.com/hashicorp/terraform-plugin-go/tftypes"

	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/internal/schematree"
	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/internal/tfvalue"
)

// ValidateConfig reports what [Graph.Validate] does, and null nodes and empty
// references. It passes over unknown values: Terraform validates again when it
// plans and applies, with those that it has learned.
func (r Resource[T]) ValidateConfig(
	ctx context.Context, req resource.ValidateConfigRequest, resp *resource.ValidateConfigResponse,
) {
	l, diags := r.layout(ctx, schematree.Of(ctx, req.Config.Schema))
	if resp.Diagnostics.Append(diags...); diags.HasError() {
		return
	}
	nodes := l.nodes(req.Config.Raw, req.Config.Raw)
	resp.Diagnostics.Append(schematree.Discreet(l.root, l.blanks(nodes)...)...)
	resp.Diagnostics.Append(l.diagnose(nodes, l.graph().Validate(nodes))...)
}

// blanks reports two things that an API would turn into something else, and so
// into a plan that is never empty.
func (l *layout) blanks(nodes map[string]node) diag.Diagnostics {
	var diags diag.Diagnostics
	for _, key := range slices.Sorted(maps.Keys(nodes)) {
		if len(diags) >= maxProblems {
			break
		}
		here := path.Root(l.attribute).AtMapKey(key)
		if nodes[key].value.IsNull() {
			diags.AddAttributeError(here, "Null item",
				quote(key)+" is null. Write {} for an item with no settings, or remove the key.")
		}
		for _, name := range l.refs {
			if blank(tfvalue.Child(nodes[key].value, name)) {
				diags.AddAttributeError(here.AtName(name), "Empty reference", fmt.Sprintf(
					"%s has an empty string or a null element in %s. Name a key, or leave the reference out.",
					quote(key), name))
			}
		}
	}
	return diags
}

func blank(refs tftypes.Value) bool {
	for _, element := range tfvalue.Parts(refs) {
		if element.IsNull() {
			return true
		}
	}
	return slices.Contains(texts(refs), "")
}

// ModifyPlan keeps every value of an untouched node known, and the id of an updated
// one. It makes the computed values of a replaced node unknown, with a warning,
// since Terraform shows the resource as updated in place.
//
// An unknown value counts as the largest change that it could turn out to be, so
// the plan made during apply only ever narrows this one.
//
// If that value turns out the same, no call is made. The other computed values of
// an updated node are unknown, unless a plan modifier keeps them.
func (r Resource[T]) ModifyPlan(
	ctx context.Context, req resource.ModifyPlanRequest, resp *resource.ModifyPlanResponse,
) {
	if !tfvalue.Present(tfvalue.Child(resp.Plan.Raw, r.Attribute)) {
		return
	}
	l, diags := r.layout(ctx, schematree.Of(ctx, resp.Plan.Schema))
	if resp.Diagnostics.Append(diags...); diags.HasError() {
		return
	}
	prior, planned := l.nodes(req.State.Raw, tftypes.Value{}), l.nodes(resp.Plan.Raw, req.Config.Raw)
	for key, n := range planned {
		if !n.config.IsKnown() {
			// The framework fills in defaults here, which Terraform would refuse.
			planned[key] = node{value: filled(l.element, tfvalue.Unknown), config: n.config}
		} else if _, ok := prior[key]; !ok {
			planned[key] = l.anew(tftypes.Value{}, n)
		}
	}
	changes, err := l.graph().Plan(prior, planned)
	if err != nil {
		resp.Diagnostics.Append(l.diagnose(planned, err)...)
		return
	}

	var replaced []string
	for key, n := range planned {
		planned[key] = l.foresee(changes[key], n)
		if changes[key].Action == Replace {
			replaced = append(replaced, key)
		}
	}
	resp.Plan.Raw = l.with(resp.Plan.Raw, planned)
	if len(replaced) > 0 {
		resp.Diagnostics.Append(l.replacementWarning(replaced))
	}
}

// replacementWarning has no path, or Terraform would print the map's HCL, secrets included.
func (l *layout) replacementWarning(keys []string) diag.Diagnostic {
	slices.Sort(keys)
	which := abridge(len(keys), ", ", func(i int) string { return keys[i] })
	if l.element.Parent.Sensitive {
		which = fmt.Sprintf("%d in all, whose keys are sensitive", len(keys))
	}
	return diag.NewWarningDiagnostic("Items will be replaced", fmt.Sprintf("These items of %s will be deleted "+
		"and created again, unless a value that is not yet known turns out unchanged: %s.", l.attribute, which))
}

func (l *layout) foresee(change Change[node], planned node) node {
	switch change.Action {
	case Keep:
		return change.Prior
	case Replace:
		return l.anew(change.Prior.value, planned)
	case Update:
		if planned.omits(tftypes.NewAttributePath().WithAttributeName(l.id)) {
			return l.withIDOf(change.Prior, planned)
		}
	}
	return planned
}
