package semequal

import (
	"context"

	"github.com/hashicorp/terraform-plugin-framework/attr"
	"github.com/hashicorp/terraform-plugin-framework/diag"
	"github.com/hashicorp/terraform-plugin-framework/types"

	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/internal/rules"
)

// EqualWhen compares by your own func, where the other rules find a difference.
// V is the attribute's value type, custom or not, or an interface that it has.
// The func never sees null or anything unknown.
//
// At plan time it must say "equal" in both directions, so a func that accepts a
// mask or a superset hides no edit. It is not called then for a value that has
// computed or write-only attributes inside. An error or a panic becomes a warning,
// and the values count as different.
func EqualWhen[V attr.Value](equal SemanticEqualityFunc[V]) Rule {
	return Rule{rules.Declare("EqualWhen", "some spellings count as the same", rules.EqualWhen(equal))}
}

// Reconcile lets your own func return the value to keep, after an apply or a read
// in which the other rules find a difference. It never runs at plan time. V is as
// for [EqualWhen].
//
// The func may be called more than once, and must return a known value. An error
// or a panic becomes a warning, and Proposed is kept.
func Reconcile[V attr.Value](reconcile func(ctx context.Context, req Request[V]) (V, diag.Diagnostics)) Rule {
	var untyped rules.Reconciler
	if reconcile != nil {
		untyped = func(ctx context.Context, req rules.Request) (attr.Value, diag.Diagnostics) {
			return reconcile(ctx, Request[V]{
				Phase(req.Phase), req.Prior.(V), req.Proposed.(V), req.PriorObject, req.ProposedObject,
			})
		}
	}
	meaning := "the API may answer in another form"
	return Rule{rules.Declare("Reconcile", meaning, rules.Reconcile[V](untyped))}
}

// Request is what a [Reconcile] func decides on.
type Request[V attr.Value] struct {
	Phase Phase
	// Prior is the planned value after a write, the stored one after a read, and
	// the configured one in a data source. It may be null, as after an import, and
	// is unknown where it is computed.
	Prior V
	// Proposed is the API's answer, after the other rules. It may be null.
	Proposed V
	// PriorObject and ProposedObject are the two sides of the nearest enclosing
	// object, which is the resource for a top-level attribute. PriorObject may be null.
	PriorObject, ProposedObject types.Object
}

// Phase says which call has just returned.
type Phase int

// The phases. AfterImport is the Read that follows an import, and AfterDataRead a
// data source's Read. The state that a failed Update leaves counts as AfterRead.
const (
	AfterCreate   = Phase(rules.AfterCreate)
	AfterUpdate   = Phase(rules.AfterUpdate)
	AfterRead     = Phase(rules.AfterRead)
	AfterImport   = Phase(rules.AfterImport)
	AfterDataRead = Phase(rules.AfterDataRead)
)
