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
	// Undecided reports whether an unknown in the provider's configuration may make the rules
	// judge a top-level attribute otherwise in the second plan.
	Undecided(attribute string) bool
}

// A Recorder is our own code inside the framework that has something for private state.
type Recorder interface{ Record(*Private) }

// Record lets [Call.Digests] write to the private state of the call's final answer.
func (c *Call) Record() {
	if c.Digests != nil && !c.Result.IsNull() {
		c.Digests.Record(&c.Private)
	}
}

type callKey struct{}

// Context returns the context in which the framework is to handle the call.
func (c *Call) Context(ctx context.Context) context.Context {
	return context.WithValue(ctx, callKey{}, c)
}

// CallIn returns the call under way. It is nil where nothing is declared, as on the
// framework's own server.
func CallIn(ctx context.Context) *Call {
	call, _ := ctx.Value(callKey{}).(*Call)
	return call
}

func verdictsIn(ctx context.Context) (_ Verdicts, declared bool) {
	if call := CallIn(ctx); call != nil {
		return call.Verdicts, call.Verdicts != nil
	}
	return nil, false
}

// Same reports whether two values of the attribute at a path mean the same. An
// unknown value never counts as equal under a rule.
type Same func(at *tftypes.AttributePath, prior, planned tftypes.Value) bool

// SameIn returns the [Same] of the call under way. Where nothing is declared, as on
// the framework's own server, only equal values are the same.
func SameIn(ctx context.Context) Same {
	verdicts, declared := verdictsIn(ctx)
	return func(at *tftypes.AttributePath, prior, planned tftypes.Value) bool {
		return planned.Equal(prior) || (declared && verdicts.Same(at, prior, planned))
	}
}

// Stored returns the whole state that the rules will store if the Create, Update or
// Read under way answers with got. Where nothing is declared, that is got.
func Stored(ctx context.Context, got tftypes.Value) tftypes.Value {
	if verdicts, declared := verdictsIn(ctx); declared {
		return verdicts.Stored(got)
	}
	return got
}
