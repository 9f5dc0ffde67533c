package schematree

import (
	"context"

	"github.com/hashicorp/terraform-plugin-framework/attr"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema"
)

// Of returns the tree, with its types, of the Schema field of a state, plan or
// configuration. That field's type is internal to the framework.
func Of[A schema.Attribute, B schema.Block](ctx context.Context, s interface {
	GetAttributes() map[string]A
	GetBlocks() map[string]B
	Type() attr.Type
}) *Node {
	root := Compile(s.GetAttributes(), s.GetBlocks(), s.Type)
	root.ResolveTypes(ctx)
	return root
}
