package schematree

import (
	"context"

	"github.com/hashicorp/terraform-plugin-framework/tfsdk"
)

// Of returns the tree, with its types, of the schema that data has.
func Of(ctx context.Context, data tfsdk.State) *Node {
	root := Compile(data.Schema.GetAttributes(), data.Schema.GetBlocks(), data.Schema.Type)
	root.ResolveTypes(ctx)
	return root
}
