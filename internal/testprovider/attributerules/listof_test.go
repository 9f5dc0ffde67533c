package attributerules

import (
	"context"

	"github.com/hashicorp/terraform-plugin-framework/attr"
	"github.com/hashicorp/terraform-plugin-framework/diag"
	"github.com/hashicorp/terraform-plugin-framework/types"
	"github.com/hashicorp/terraform-plugin-framework/types/basetypes"
	"github.com/hashicorp/terraform-plugin-go/tftypes"
)

// model is a struct with tfsdk tags that knows its attributes' types.
type model interface{ attributeTypes() map[string]attr.Type }

// objects is a list of Ts: the kind of generic custom type that large providers have.
type objects[T model] struct{ basetypes.ListValue }

type objectsType[T model] struct{ basetypes.ListType }

func objectsTypeOf[T model]() objectsType[T] {
	var element T
	return objectsType[T]{basetypes.ListType{ElemType: types.ObjectType{AttrTypes: element.attributeTypes()}}}
}

func (objectsType[T]) Equal(other attr.Type) bool {
	_, ok := other.(objectsType[T])
	return ok
}

func (objectsType[T]) ValueType(context.Context) attr.Value {
	return objects[T]{types.ListNull(objectsTypeOf[T]().ElemType)}
}

func (objectsType[T]) ValueFromList(_ context.Context, list basetypes.ListValue) (basetypes.ListValuable, diag.Diagnostics) {
	return objects[T]{list}, nil
}

func (t objectsType[T]) ValueFromTerraform(ctx context.Context, raw tftypes.Value) (attr.Value, error) {
	list, err := t.ListType.ValueFromTerraform(ctx, raw)
	if err != nil {
		return nil, err
	}
	return objects[T]{list.(basetypes.ListValue)}, nil
}

func (objects[T]) Type(context.Context) attr.Type { return objectsTypeOf[T]() }

func (v objects[T]) Equal(other attr.Value) bool {
	list, ok := other.(objects[T])
	return ok && v.ListValue.Equal(list.ListValue)
}

func objectsOf[T model](ctx context.Context, elements []T) (objects[T], diag.Diagnostics) {
	list, diags := types.ListValueFrom(ctx, objectsTypeOf[T]().ElemType, elements)
	return objects[T]{list}, diags
}

func (v objects[T]) slice(ctx context.Context) (elements []T, diags diag.Diagnostics) {
	diags = v.ElementsAs(ctx, &elements, false)
	return elements, diags
}
