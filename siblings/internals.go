package siblings

import (
	"context"

	"github.com/hashicorp/terraform-plugin-framework/diag"

	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/internal/friend"
	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/internal/schematree"
)

// friends lets providerserver.Check hold a [Resource] against its schema.
type friends = friend.Via[internals]

type internals struct{}

var (
	_ friend.Type                = Resource[any]{}.friends
	_ schematree.ResourceChecker = internals{}
)

func (internals) CheckResource(ctx context.Context, r any, root *schematree.Node) diag.Diagnostics {
	_, diags := r.(interface {
		layout(context.Context, *schematree.Node) (*layout, diag.Diagnostics)
	}).layout(ctx, root)
	return diags
}
