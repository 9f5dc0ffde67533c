package hook

import (
	"context"

	"github.com/hashicorp/terraform-plugin-go/tftypes"
)

// Same reports whether two values of the attribute at a path mean the same under
// what the schema declares. It is for code that runs inside the framework and
// decides on a replacement by itself. An unknown value is the same as nothing.
type Same func(at *tftypes.AttributePath, prior, planned tftypes.Value) bool

type sameKey struct{}

// Context returns the context in which the framework is to plan or apply the call.
func (c *Call) Context(ctx context.Context) context.Context {
	return context.WithValue(ctx, sameKey{}, c.Same)
}

// SameIn returns the [Same] of the plan or apply under way. Where nothing is
// declared, as on the framework's own server, only equal values are the same.
func SameIn(ctx context.Context) Same {
	declared, _ := ctx.Value(sameKey{}).(Same)
	return func(at *tftypes.AttributePath, prior, planned tftypes.Value) bool {
		return planned.Equal(prior) || declared != nil && declared(at, prior, planned)
	}
}
