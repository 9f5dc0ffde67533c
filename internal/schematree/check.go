package schematree

import (
	"context"
	"slices"

	"github.com/hashicorp/terraform-plugin-framework/diag"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema/planmodifier"
	"github.com/hashicorp/terraform-plugin-framework/schema/validator"
)

// A Checker is a part of a provider that works without our server, and can say what mistakes
// the author has made with it: a validator, or a string's plan modifier.
// providerserver.Check finds it in the schema, and so need not link its package.
type Checker interface {
	// CheckSchema is given the node on which the part stands, with its types resolved.
	// Each diagnostic names its attribute.
	CheckSchema(context.Context, *Node) diag.Diagnostics
}

// A ResourceChecker is the [Checker] of a type that a provider's resource embeds. That type
// is public, so providerserver.Check finds its checker with package friend.
type ResourceChecker interface {
	// CheckResource is given the provider's resource and the root of its schema.
	CheckResource(ctx context.Context, resource any, root *Node) diag.Diagnostics
}

type announcedKey struct{}

// Announce is for the Description of a validator. It lets [Node.Checkers] find one that
// stands inside another, since such a validator describes itself by its parts.
func Announce(ctx context.Context, c Checker) {
	if found, ok := ctx.Value(announcedKey{}).(*[]Checker); ok {
		*found = append(*found, c)
	}
}

// Checkers returns those among n's validators and plan modifiers.
func (n *Node) Checkers(ctx context.Context) (found []Checker) {
	parts := slices.Clone(n.Validators)
	if def, ok := n.Definition.(interface{ StringPlanModifiers() []planmodifier.String }); ok {
		for _, modifier := range def.StringPlanModifiers() {
			parts = append(parts, validator.Describer(modifier))
		}
	}
	listening := context.WithValue(ctx, announcedKey{}, &found)
	for _, part := range parts {
		if checker, ok := part.(Checker); ok {
			found = append(found, checker)
		} else if part != nil {
			part.Description(listening)
		}
	}
	return found
}
