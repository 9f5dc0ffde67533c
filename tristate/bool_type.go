package tristate

import (
	"context"

	"github.com/hashicorp/terraform-plugin-framework/attr"
	"github.com/hashicorp/terraform-plugin-framework/diag"
	"github.com/hashicorp/terraform-plugin-framework/types/basetypes"
	"github.com/hashicorp/terraform-plugin-go/tftypes"
)

var _ basetypes.BoolTypable = BoolType{}

// BoolType is the type of [Bool]; Terraform sees a plain bool. [Attribute] sets
// it in a resource's schema. Name it yourself in a map of attribute types, as
// an ElementType, or as the CustomType in the schema of a data source.
type BoolType struct {
	basetypes.BoolType
}

// Equal reports whether other is a BoolType.
func (BoolType) Equal(other attr.Type) bool {
	_, ok := other.(BoolType)
	return ok
}

// String returns the name of the type.
func (BoolType) String() string { return "tristate.BoolType" }

// ValueType returns the zero [Bool].
func (BoolType) ValueType(context.Context) attr.Value { return Bool{} }

// ValueFromBool wraps v in a [Bool].
func (BoolType) ValueFromBool(_ context.Context, v basetypes.BoolValue) (basetypes.BoolValuable, diag.Diagnostics) {
	return Bool{v}, nil
}

// ValueFromTerraform converts a Terraform bool to a [Bool].
func (BoolType) ValueFromTerraform(_ context.Context, in tftypes.Value) (attr.Value, error) {
	return fromTerraform(in)
}

func fromTerraform(in tftypes.Value) (Bool, error) {
	if !in.IsKnown() {
		return Unknown(), nil
	}
	var p *bool
	if err := in.As(&p); err != nil {
		return Unset(), err
	}
	return FromPointer(p), nil
}
