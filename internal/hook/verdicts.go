package hook

import (
	"context"

	"github.com/hashicorp/terraform-plugin-go/tftypes"

	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/internal/schematree"
)

// Verdicts is what the attribute rules say during one call. It is for our own code
// that runs inside the framework, which gets it from its context.
type Verdicts interface {
	// Same reports whether two values of the attribute at a path mean the same.
	Same(at *tftypes.AttributePath, prior, planned tftypes.Value) bool
	// Accepts reports whether the rules take got as the API's answer to wrote, at a node.
	Accepts(n *schematree.Node, wrote, got tftypes.Value) bool
	// Stored returns the state that will be stored if the resource answers with got.
	Stored(got tftypes.Value) tftypes.Value
}

type verdictsKey struct{}

// Context returns the context in which the framework is to handle the call.
func (c *Call) Context(ctx context.Context) context.Context {
	return context.WithValue(ctx, verdictsKey{}, c.Verdicts)
}

// Same reports whether two values of the attribute at a path mean the same. An
// unknown value never counts as equal under a rule.
type Same func(at *tftypes.AttributePath, prior, planned tftypes.Value) bool

// SameIn returns the [Same] of the call under way. Where nothing is declared, as on
// the framework's own server, only equal values are the same.
func SameIn(ctx context.Context) Same {
	verdicts, declared := ctx.Value(verdictsKey{}).(Verdicts)
	return func(at *tftypes.AttributePath, prior, planned tftypes.Value) bool {
		return planned.Equal(prior) || (declared && verdicts.Same(at, prior, planned))
	}
}

// Stored returns the whole state that the rules will store if the Create, Update or
// Read under way answers with got. Where nothing is declared, that is got.
func Stored(ctx context.Context, got tftypes.Value) tftypes.Value {
	if verdicts, declared := ctx.Value(verdictsKey{}).(Verdicts); declared {
		return verdicts.Stored(got)
	}
	return got
}
