package linear

import (
	"context"
	"maps"
	"slices"

	"github.com/hashicorp/terraform-plugin-framework/diag"
	"github.com/hashicorp/terraform-plugin-go/tftypes"
	"github.com/hashicorp/terraform-plugin-log/tfsdklog"

	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/internal/core"
	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/internal/customtype"
	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/internal/matching"
	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/internal/tfvalue"
)

// respelling is one run of the semantic equality of the types in the taken attributes.
type respelling struct {
	diags  diag.Diagnostics
	failed bool
}

// respell returns got, with each part that means what was written spelled as it was written.
func (r *respelling) respell(ctx context.Context, n *node, wrote, got tftypes.Value) tftypes.Value {
	// The framework compares no null or unknown value, and stops at the first error.
	if n == nil || !n.respells || r.failed || !tfvalue.Present(wrote) || !tfvalue.Present(got) {
		return got
	}
	// It asks a collection's own type first, and the types of its parts only if that says no.
	equal := n.comparable && r.equal(ctx, n, wrote, got)
	switch {
	case equal:
		return wrote
	case n.isSet() && n.element.respells:
		return tftypes.NewValue(got.Type(), r.elements(ctx, n.element, tfvalue.Elements(wrote), tfvalue.Elements(got)))
	}
	got, _ = tfvalue.Rewrite(got, func(slot tfvalue.Slot, part tftypes.Value) (tftypes.Value, bool) {
		below := n.part(slot)
		return r.respell(ctx, below, tfvalue.Part(wrote, slot), part), below != nil && below.respells
	})
	return got
}

// equal calls the type's semantic equality as the framework does: on the new value, with the old as its argument.
func (r *respelling) equal(ctx context.Context, n *node, wrote, got tftypes.Value) bool {
	prior, priorErr := n.built.ValueFromTerraform(ctx, wrote)
	proposed, proposedErr := n.built.ValueFromTerraform(ctx, got)
	equals := customtype.EqualsOf(proposed)
	if priorErr != nil || proposedErr != nil || equals == nil {
		return false
	}
	// The framework puts the path here, and a wrapper type names it in its diagnostics.
	equal, diags := equals(tfsdklog.SubsystemSetField(ctx, "framework", "tf_attribute_path", n.name), prior)
	r.diags.Append(diags...)
	r.failed = diags.HasError()
	return equal && !r.failed
}

// The openings of a written element. One that the API has changed in a computed attribute is still the same.
var (
	unknown           opening = func(_ *node, v tftypes.Value) bool { return !v.IsKnown() }
	unknownOrComputed opening = func(n *node, v tftypes.Value) bool { return !v.IsKnown() || n.Computed }
)

// elements respells each element of a set after the one that it was.
//
// Terraform takes a result only if each element fits a planned one, so those that can be made to
// fit in full are paired first. Each later pass asks less, and may not undo an earlier one.
func (r *respelling) elements(ctx context.Context, n *node, wrote, got []tftypes.Value) []tftypes.Value {
	p := newPairing(n, wrote, got)
	// What a comparison makes of an element is kept, so that the author's func is not asked again for the
	// winner.
	respelled := map[[2]int]tftypes.Value{}
	for left, right := range p.RightOf {
		respelled[[2]int{left, right}] = wrote[left]
	}
	p.Freeze()
	try := func(accept func(left, right int, v tftypes.Value) bool) matching.Fits {
		return func(left, right int) bool {
			v := r.respell(ctx, n, wrote[left], got[right])
			accepted := accept(left, right, v)
			if accepted {
				respelled[[2]int{left, right}] = v
			}
			return accepted
		}
	}
	for _, open := range []opening{unknown, unknownOrComputed} {
		fits := try(func(left, _ int, v tftypes.Value) bool { return open.fits(n, wrote[left], v) })
		p.byKeys(open, fits) // What may be respelled seldom is, and often tells the elements apart.
		p.byKeys(func(n *node, v tftypes.Value) bool { return n.comparable || open(n, v) }, fits)
		p.Freeze()
	}
	// What is left has drifted. As in the framework, it takes its spellings from the first that has
	// any to give. Only an element with a spelling that was not written needs that search.
	if !p.Done() {
		written := map[spelling]bool{}
		for _, left := range p.FreeLefts() {
			maps.Copy(written, spellingsOf(n, wrote[left]))
		}
		// Every written element has the one key, and so is tried with each element that has it too.
		p.Greedy(p.FreeLefts(), func(int) string { return "new" }, func(right int) string {
			for s := range spellingsOf(n, got[right]) {
				if !written[s] {
					return "new"
				}
			}
			return ""
		}, try(func(_, right int, v tftypes.Value) bool { return !core.Same(v, got[right]) }))
	}
	return distinct(got, func(right int) (tftypes.Value, bool) {
		v, found := respelled[[2]int{p.LeftOf[right], right}]
		return v, found
	})
}

// A spelling is the key of a value that has a semantic equality, and where it stands.
type spelling struct {
	at  *node
	key string
}

// spellingsOf returns the spellings in v, at any depth.
func spellingsOf(n *node, v tftypes.Value) map[spelling]bool {
	found := map[spelling]bool{}
	if n == nil || !n.respells {
		return found
	}
	if n.comparable {
		found[spelling{n, tfvalue.Key(v)}] = true
	}
	for slot, part := range tfvalue.Parts(v) {
		maps.Copy(found, spellingsOf(n.part(slot), part))
	}
	return found
}

// distinct returns got with the spellings that make no element a copy of another.
// Terraform would drop the copy, and so hide an element that the API holds.
func distinct(got []tftypes.Value, respelled func(int) (tftypes.Value, bool)) []tftypes.Value {
	elements, held := slices.Clone(got), make(map[string]bool, len(got))
	for _, element := range got {
		held[tfvalue.Key(element)] = true
	}
	for i, element := range got {
		if v, found := respelled(i); found {
			if key := tfvalue.Key(v); !held[key] || core.Same(v, element) {
				elements[i], held[key] = v, true
			}
		}
	}
	return elements
}
