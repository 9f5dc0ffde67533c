package semequal_test

import (
	"context"
	"math/big"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/hashicorp/terraform-plugin-framework/attr"
	"github.com/hashicorp/terraform-plugin-framework/attr/xattr"
	"github.com/hashicorp/terraform-plugin-framework/diag"
	"github.com/hashicorp/terraform-plugin-framework/path"
	"github.com/hashicorp/terraform-plugin-framework/types"
	"github.com/hashicorp/terraform-plugin-framework/types/basetypes"
	"github.com/hashicorp/terraform-plugin-go/tfprotov6"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/internal/ptr"
	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/semequal"
)

// wrapperCase holds one wrapper type to the contract that all twelve share.
type wrapperCase[V attr.Value] struct {
	typ            func(semequal.SemanticEqualityFunc[V], semequal.ValidateFunc[V]) attr.Type
	base           attr.Type
	semanticEquals func(v attr.Value, prior V) (bool, diag.Diagnostics)
	// one and two are different values as JSON. The constructors built the rest.
	one, two             string
	known, null, unknown V
}

func runWrapperCase[W, V attr.Value](
	t *testing.T, method func(W, context.Context, V) (bool, diag.Diagnostics), c wrapperCase[V],
) {
	c.semanticEquals = func(v attr.Value, prior V) (bool, diag.Diagnostics) { return method(v.(W), t.Context(), prior) }
	t.Run(c.typ(nil, nil).String(), func(t *testing.T) {
		t.Run("func gets prior then proposed", c.testOrder)
		t.Run("without a func only identical values are equal", c.testNilFunc)
		t.Run("funcs never see null or unknown", c.testNullAndUnknown)
		t.Run("panic is a warning that names the attribute", c.testPanic)
		t.Run("error is not equal and names the attribute", c.testError)
		t.Run("Equal is exact and ignores funcs", c.testEqual)
		t.Run("ValidateFunc", c.testValidate)
	})
}

func alwaysEqual[V attr.Value](context.Context, V, V) (bool, diag.Diagnostics) { return true, nil }

func (c wrapperCase[V]) testOrder(t *testing.T) {
	typ := c.typ(func(_ context.Context, prior, proposed V) (bool, diag.Diagnostics) {
		return prior.Equal(c.known) && !proposed.Equal(c.known), nil
	}, nil)
	requireRefreshed(t, typ, c.one, c.two, c.one)
	requireRefreshed(t, typ, c.two, c.one, c.one)
}

func (c wrapperCase[V]) testNilFunc(t *testing.T) {
	requireRefreshed(t, c.typ(nil, nil), c.one, c.two, c.two)
	for _, pair := range []struct {
		proposed attr.Value
		prior    V
		want     bool
	}{
		{c.known, c.known, true},
		{c.null, c.null, true},
		{wrapperFromJSON(t, c.typ(nil, nil), c.two), c.known, false},
		{c.null, c.known, false},
		{c.unknown, c.unknown, false},
	} {
		equal, diags := c.semanticEquals(pair.proposed, pair.prior)
		assert.Equal(t, pair.want, equal, "%s and %s", pair.prior, pair.proposed)
		assert.Empty(t, diags)
	}
}

func (c wrapperCase[V]) testNullAndUnknown(t *testing.T) {
	ctx := t.Context()
	typ := c.typ(alwaysEqual, func(context.Context, V) diag.Diagnostics { panic("called") })
	requireRefreshed(t, c.typ(alwaysEqual, nil), c.one, "null", "null")
	requireRefreshed(t, c.typ(alwaysEqual, nil), "null", c.one, c.one)
	assert.True(t, c.null.IsNull())
	assert.True(t, c.unknown.IsUnknown())
	assert.True(t, c.null.Equal(typ.ValueType(ctx)))

	for _, absent := range []V{c.null, c.unknown} {
		raw, err := absent.ToTerraformValue(ctx)
		require.NoError(t, err)
		rebuilt, err := typ.ValueFromTerraform(ctx, raw)
		require.NoError(t, err)
		assert.True(t, rebuilt.Equal(absent))
		assert.Empty(t, validateWrapper(t, rebuilt))

		asProposed, _ := c.semanticEquals(rebuilt, c.known)
		asPrior, _ := c.semanticEquals(wrapperFromJSON(t, typ, c.one), absent)
		assert.False(t, asProposed || asPrior)
	}
}

func (c wrapperCase[V]) testPanic(t *testing.T) {
	typ := c.typ(func(context.Context, V, V) (bool, diag.Diagnostics) { panic("hunter2") }, nil)
	got, diags := stockRefresh(t, typ, c.one, c.two)
	assert.Empty(t, cmp.Diff(rawFromJSON(t, typ, c.two), got))
	require.Len(t, diags, 1)
	assert.Equal(t, tfprotov6.DiagnosticSeverityWarning, diags[0].Severity)
	assert.Nil(t, diags[0].Attribute)
	assert.Contains(t, diags[0].Detail, "Attribute: top.v")
	assert.Contains(t, diags[0].Detail, "(wrapper_test.go:")
	assert.NotContains(t, diags[0].Detail, "hunter2")
}

func (c wrapperCase[V]) testError(t *testing.T) {
	typ := c.typ(func(context.Context, V, V) (bool, diag.Diagnostics) {
		return true, diag.Diagnostics{diag.NewErrorDiagnostic("No", "")}
	}, nil)
	_, diags := stockRefresh(t, typ, c.one, c.two)
	want := tfprotov6.Diagnostic{Severity: tfprotov6.DiagnosticSeverityError, Summary: "No", Detail: "Attribute: top.v"}
	assert.Equal(t, []*tfprotov6.Diagnostic{&want}, diags)
	equal, _ := c.semanticEquals(wrapperFromJSON(t, typ, c.two), c.known)
	assert.False(t, equal)
}

func (c wrapperCase[V]) testEqual(t *testing.T) {
	typ := c.typ(alwaysEqual, nil)
	assert.True(t, typ.Equal(c.known.Type(t.Context())))
	assert.False(t, typ.Equal(c.base))
	_, diags := types.ObjectValue(map[string]attr.Type{"v": typ}, map[string]attr.Value{"v": c.known})
	assert.Empty(t, diags, "a value made without the func fits a type that has it")

	one := wrapperFromJSON(t, typ, c.one)
	assert.True(t, one.Equal(c.known))
	assert.False(t, one.Equal(wrapperFromJSON(t, typ, c.two)))
	assert.False(t, one.Equal(wrapperFromJSON(t, c.base, c.one)))

	equal, _ := c.semanticEquals(wrapperFromJSON(t, one.Type(t.Context()), c.two), c.known)
	assert.True(t, equal, "a value's type keeps the func")
}

func (c wrapperCase[V]) testValidate(t *testing.T) {
	refusal := diag.NewErrorDiagnostic("No", "")
	typ := c.typ(nil, func(_ context.Context, v V) diag.Diagnostics {
		if v.Equal(c.known) {
			return nil
		}
		return diag.Diagnostics{refusal}
	})
	assert.Empty(t, validateWrapper(t, wrapperFromJSON(t, typ, c.one)))
	assert.Equal(t, diag.Diagnostics{diag.WithPath(path.Root("v"), refusal)},
		validateWrapper(t, wrapperFromJSON(t, typ, c.two)))
}

func validateWrapper(t *testing.T, v attr.Value) diag.Diagnostics {
	var resp xattr.ValidateAttributeResponse
	v.(xattr.ValidateableAttribute).ValidateAttribute(t.Context(), xattr.ValidateAttributeRequest{Path: path.Root("v")},
		&resp)
	return resp.Diagnostics
}

func TestWrapperTypes(t *testing.T) {
	text, a := types.StringType, types.StringValue("a")
	fields := map[string]attr.Type{"k": text}

	runWrapperCase(t, semequal.String.StringSemanticEquals, wrapperCase[basetypes.StringValuable]{
		typ: func(
			f semequal.SemanticEqualityFunc[basetypes.StringValuable],
			v semequal.ValidateFunc[basetypes.StringValuable],
		) attr.Type {
			return semequal.StringType{SemanticEqualityFunc: f, ValidateFunc: v}
		},
		base:    types.StringType,
		one:     `"a"`,
		two:     `"b"`,
		known:   semequal.NewStringPointerValue(ptr.To("a")),
		null:    semequal.NewStringNull(),
		unknown: semequal.NewStringUnknown(),
	})
	runWrapperCase(t, semequal.Bool.BoolSemanticEquals, wrapperCase[basetypes.BoolValuable]{
		typ: func(
			f semequal.SemanticEqualityFunc[basetypes.BoolValuable], v semequal.ValidateFunc[basetypes.BoolValuable],
		) attr.Type {
			return semequal.BoolType{SemanticEqualityFunc: f, ValidateFunc: v}
		},
		base:    types.BoolType,
		one:     `true`,
		two:     `false`,
		known:   semequal.NewBoolPointerValue(ptr.To(true)),
		null:    semequal.NewBoolNull(),
		unknown: semequal.NewBoolUnknown(),
	})
	runWrapperCase(t, semequal.Int32.Int32SemanticEquals, wrapperCase[basetypes.Int32Valuable]{
		typ: func(
			f semequal.SemanticEqualityFunc[basetypes.Int32Valuable], v semequal.ValidateFunc[basetypes.Int32Valuable],
		) attr.Type {
			return semequal.Int32Type{SemanticEqualityFunc: f, ValidateFunc: v}
		},
		base:    types.Int32Type,
		one:     `1`,
		two:     `2`,
		known:   semequal.NewInt32Value(1),
		null:    semequal.NewInt32Null(),
		unknown: semequal.NewInt32Unknown(),
	})
	runWrapperCase(t, semequal.Int64.Int64SemanticEquals, wrapperCase[basetypes.Int64Valuable]{
		typ: func(
			f semequal.SemanticEqualityFunc[basetypes.Int64Valuable], v semequal.ValidateFunc[basetypes.Int64Valuable],
		) attr.Type {
			return semequal.Int64Type{SemanticEqualityFunc: f, ValidateFunc: v}
		},
		base:    types.Int64Type,
		one:     `1`,
		two:     `2`,
		known:   semequal.NewInt64Value(1),
		null:    semequal.NewInt64Null(),
		unknown: semequal.NewInt64Unknown(),
	})
	runWrapperCase(t, semequal.Float32.Float32SemanticEquals, wrapperCase[basetypes.Float32Valuable]{
		typ: func(
			f semequal.SemanticEqualityFunc[basetypes.Float32Valuable],
			v semequal.ValidateFunc[basetypes.Float32Valuable],
		) attr.Type {
			return semequal.Float32Type{SemanticEqualityFunc: f, ValidateFunc: v}
		},
		base:    types.Float32Type,
		one:     `1.5`,
		two:     `2.5`,
		known:   semequal.NewFloat32Value(1.5),
		null:    semequal.NewFloat32Null(),
		unknown: semequal.NewFloat32Unknown(),
	})
	runWrapperCase(t, semequal.Float64.Float64SemanticEquals, wrapperCase[basetypes.Float64Valuable]{
		typ: func(
			f semequal.SemanticEqualityFunc[basetypes.Float64Valuable],
			v semequal.ValidateFunc[basetypes.Float64Valuable],
		) attr.Type {
			return semequal.Float64Type{SemanticEqualityFunc: f, ValidateFunc: v}
		},
		base:    types.Float64Type,
		one:     `1.5`,
		two:     `2.5`,
		known:   semequal.NewFloat64Value(1.5),
		null:    semequal.NewFloat64Null(),
		unknown: semequal.NewFloat64Unknown(),
	})
	runWrapperCase(t, semequal.Number.NumberSemanticEquals, wrapperCase[basetypes.NumberValuable]{
		typ: func(
			f semequal.SemanticEqualityFunc[basetypes.NumberValuable],
			v semequal.ValidateFunc[basetypes.NumberValuable],
		) attr.Type {
			return semequal.NumberType{SemanticEqualityFunc: f, ValidateFunc: v}
		},
		base:    types.NumberType,
		one:     `1.5`,
		two:     `2.5`,
		known:   semequal.NewNumberValue(big.NewFloat(1.5)),
		null:    semequal.NewNumberNull(),
		unknown: semequal.NewNumberUnknown(),
	})
	runWrapperCase(t, semequal.Dynamic.DynamicSemanticEquals, wrapperCase[basetypes.DynamicValuable]{
		typ: func(
			f semequal.SemanticEqualityFunc[basetypes.DynamicValuable],
			v semequal.ValidateFunc[basetypes.DynamicValuable],
		) attr.Type {
			return semequal.DynamicType{SemanticEqualityFunc: f, ValidateFunc: v}
		},
		base:    types.DynamicType,
		one:     `{"type":"string","value":"a"}`,
		two:     `{"type":"bool","value":true}`,
		known:   semequal.NewDynamicValue(a),
		null:    semequal.NewDynamicNull(),
		unknown: semequal.NewDynamicUnknown(),
	})
	runWrapperCase(t, semequal.List.ListSemanticEquals, wrapperCase[basetypes.ListValuable]{
		typ: func(
			f semequal.SemanticEqualityFunc[basetypes.ListValuable], v semequal.ValidateFunc[basetypes.ListValuable],
		) attr.Type {
			return semequal.ListType{ElemType: text, SemanticEqualityFunc: f, ValidateFunc: v}
		},
		base:    types.ListType{ElemType: text},
		one:     `["a"]`,
		two:     `["a","b"]`,
		known:   semequal.NewListValueMust(text, []attr.Value{a}),
		null:    semequal.NewListNull(text),
		unknown: semequal.NewListUnknown(text),
	})
	runWrapperCase(t, semequal.Set.SetSemanticEquals, wrapperCase[basetypes.SetValuable]{
		typ: func(
			f semequal.SemanticEqualityFunc[basetypes.SetValuable], v semequal.ValidateFunc[basetypes.SetValuable],
		) attr.Type {
			return semequal.SetType{ElemType: text, SemanticEqualityFunc: f, ValidateFunc: v}
		},
		base:    types.SetType{ElemType: text},
		one:     `["a"]`,
		two:     `["a","b"]`,
		known:   semequal.NewSetValueMust(text, []attr.Value{a}),
		null:    semequal.NewSetNull(text),
		unknown: semequal.NewSetUnknown(text),
	})
	runWrapperCase(t, semequal.Map.MapSemanticEquals, wrapperCase[basetypes.MapValuable]{
		typ: func(
			f semequal.SemanticEqualityFunc[basetypes.MapValuable], v semequal.ValidateFunc[basetypes.MapValuable],
		) attr.Type {
			return semequal.MapType{ElemType: text, SemanticEqualityFunc: f, ValidateFunc: v}
		},
		base:    types.MapType{ElemType: text},
		one:     `{"k":"a"}`,
		two:     `{"K":"a"}`,
		known:   semequal.NewMapValueMust(text, map[string]attr.Value{"k": a}),
		null:    semequal.NewMapNull(text),
		unknown: semequal.NewMapUnknown(text),
	})
	runWrapperCase(t, semequal.Object.ObjectSemanticEquals, wrapperCase[basetypes.ObjectValuable]{
		typ: func(
			f semequal.SemanticEqualityFunc[basetypes.ObjectValuable],
			v semequal.ValidateFunc[basetypes.ObjectValuable],
		) attr.Type {
			return semequal.ObjectType{AttrTypes: fields, SemanticEqualityFunc: f, ValidateFunc: v}
		},
		base:    types.ObjectType{AttrTypes: fields},
		one:     `{"k":"a"}`,
		two:     `{"k":null}`,
		known:   semequal.NewObjectValueMust(fields, map[string]attr.Value{"k": a}),
		null:    semequal.NewObjectNull(fields),
		unknown: semequal.NewObjectUnknown(fields),
	})
}

func TestFloatWrappersForgiveOnlyLostPrecision(t *testing.T) {
	for typ, tenth := range map[attr.Type]string{
		&semequal.Float32Type{}: "0.100000001490116119384765625",
		&semequal.Float64Type{}: "0.1000000000000000055511151231257827021181583404541015625",
	} {
		requireRefreshed(t, typ, "0.1", tenth, "0.1")
		requireRefreshed(t, typ, "0.1", "0.1000001", "0.1000001")
	}
}

func TestWrapperTypeNames(t *testing.T) {
	assert.Equal(t, "semequal.StringType", semequal.StringType{}.String())
	assert.Equal(t, "semequal.ListType[basetypes.BoolType]", semequal.ListType{ElemType: types.BoolType}.String())
}
