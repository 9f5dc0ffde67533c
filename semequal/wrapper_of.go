package semequal

import (
	"context"
	"fmt"

	"github.com/hashicorp/terraform-plugin-framework/attr"
	"github.com/hashicorp/terraform-plugin-framework/attr/xattr"
	"github.com/hashicorp/terraform-plugin-framework/diag"
	"github.com/hashicorp/terraform-plugin-framework/function"
	"github.com/hashicorp/terraform-plugin-framework/types/basetypes"
	"github.com/hashicorp/terraform-plugin-go/tftypes"

	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/equiv"
	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/internal/panics"
	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/internal/wrapperfuncs"
)

// RuleType is an empty struct that stands for one rule, as the type argument of [StringOf]:
//
//	type caseless struct{}
//
//	func (caseless) Rule() equiv.Rule { return equiv.Fold() }
//
// Rule is called for every comparison and validation, so keep a rule that is costly
// to build in a package variable.
//
// To check values too, give the struct the method of [RuleTypeWithValidate].
type RuleType interface {
	~struct{}
	Rule() equiv.Rule
}

// RuleTypeWithValidate is the optional method of a [RuleType] that checks each known,
// non-null value. Like a [ValidateFunc], it must accept all that the API can return.
type RuleTypeWithValidate interface {
	Validate(ctx context.Context, value string) diag.Diagnostics
}

// StringTypeOf is the type of [StringOf]. Set its zero value as a CustomType or an
// element type.
type StringTypeOf[R RuleType] struct {
	friends //nolint:unused // Package friend calls its method.
	basetypes.StringType
}

// Equal reports whether other is a StringTypeOf with the same R.
func (StringTypeOf[R]) Equal(other attr.Type) bool {
	_, ok := other.(StringTypeOf[R])
	return ok
}

func (StringTypeOf[R]) wrapperFuncs() wrapperfuncs.Funcs { return wrapperfuncs.Funcs{Equality: true} }

// String names the type.
func (StringTypeOf[R]) String() string { return fmt.Sprintf("semequal.StringTypeOf[%T]", R{}) }

// ValueType returns a null [StringOf].
func (StringTypeOf[R]) ValueType(context.Context) attr.Value { return StringOf[R]{} }

// ValueFromTerraform converts in to a [StringOf].
func (t StringTypeOf[R]) ValueFromTerraform(ctx context.Context, in tftypes.Value) (attr.Value, error) {
	return wrapTerraformValue(ctx, t.StringType, in, func(v basetypes.StringValue) StringOf[R] {
		return StringOf[R]{v}
	})
}

// ValueFromString converts in to a [StringOf].
func (StringTypeOf[R]) ValueFromString(
	_ context.Context, in basetypes.StringValue,
) (basetypes.StringValuable, diag.Diagnostics) {
	return StringOf[R]{in}, nil
}

// StringOf is a string that is compared by the rule of R, as [Func] compares. It has
// every accessor of types.String, and its zero value is null.
//
// A [String] gets its func from the schema, while a StringOf has its rule in its Go
// type. So it keeps the rule under a parent type that derives the types of its
// children from a model's fields, and when a unit test constructs it.
type StringOf[R RuleType] struct {
	basetypes.StringValue
}

// NewStringOfNull returns a null StringOf.
func NewStringOfNull[R RuleType]() StringOf[R] { return StringOf[R]{} }

// NewStringOfUnknown returns an unknown StringOf.
func NewStringOfUnknown[R RuleType]() StringOf[R] { return StringOf[R]{basetypes.NewStringUnknown()} }

// NewStringOfValue returns the StringOf that holds value.
func NewStringOfValue[R RuleType](value string) StringOf[R] {
	return StringOf[R]{basetypes.NewStringValue(value)}
}

// NewStringOfPointerValue returns the StringOf that holds *value, or null for nil.
func NewStringOfPointerValue[R RuleType](value *string) StringOf[R] {
	return StringOf[R]{basetypes.NewStringPointerValue(value)}
}

// Type returns [StringTypeOf].
func (StringOf[R]) Type(context.Context) attr.Type { return StringTypeOf[R]{} }

// Equal reports whether other is exactly the same StringOf. It does not use the rule.
func (v StringOf[R]) Equal(other attr.Value) bool {
	o, ok := other.(StringOf[R])
	return ok && v.StringValue.Equal(o.StringValue)
}

// StringSemanticEquals reports whether prior may be kept in place of v.
func (v StringOf[R]) StringSemanticEquals(
	ctx context.Context, prior basetypes.StringValuable,
) (bool, diag.Diagnostics) {
	return askFuncs[basetypes.StringValuable](ctx, prior, v, v.funcs().equal)
}

// ValidateAttribute implements [xattr.ValidateableAttribute].
func (v StringOf[R]) ValidateAttribute(
	ctx context.Context, req xattr.ValidateAttributeRequest, resp *xattr.ValidateAttributeResponse,
) {
	resp.Diagnostics.Append(v.funcs().validateAt(ctx, req.Path, v)...)
}

// ValidateParameter implements [function.ValidateableParameter].
func (v StringOf[R]) ValidateParameter(
	ctx context.Context, req function.ValidateParameterRequest, resp *function.ValidateParameterResponse,
) {
	resp.Error = v.funcs().validateArgument(ctx, req.Position, v)
}

// funcs returns what a [StringType] would have handed to v.
func (v StringOf[R]) funcs() (funcs typeFuncs[basetypes.StringValuable]) {
	if site, panicked := panics.Catch(func() { funcs.equal = Func(R{}.Rule()) }); panicked {
		funcs.equal = brokenRule{fmt.Errorf("building it panicked in %s", site)}.compare
	}
	if checker, ok := any(R{}).(RuleTypeWithValidate); ok {
		funcs.validate = func(ctx context.Context, _ basetypes.StringValuable) diag.Diagnostics {
			return checker.Validate(ctx, v.ValueString())
		}
	}
	return funcs
}
