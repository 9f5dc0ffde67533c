package fastset_test

import (
	"context"
	"maps"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/hashicorp/terraform-plugin-framework/attr"
	"github.com/hashicorp/terraform-plugin-framework/diag"
	"github.com/hashicorp/terraform-plugin-framework/path"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema/objectdefault"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema/planmodifier"
	"github.com/hashicorp/terraform-plugin-framework/schema/validator"
	"github.com/hashicorp/terraform-plugin-framework/tfsdk"
	"github.com/hashicorp/terraform-plugin-framework/types"
	"github.com/hashicorp/terraform-plugin-framework/types/basetypes"
	"github.com/hashicorp/terraform-plugin-go/tftypes"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/fastset"
	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/internal/tfvalue"
	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/semequal"
)

func of[T any](s spy) []T { return []T{any(s).(T)} }

// twelve has a watched attribute of every type, one of them behind a pointer.
func twelve(s spy) attributes {
	text := types.StringType
	return attributes{
		"bool": schema.BoolAttribute{
			Optional:   true,
			Validators: of[validator.Bool](s), PlanModifiers: of[planmodifier.Bool](s),
		},
		"dynamic": schema.DynamicAttribute{
			Optional:   true,
			Validators: of[validator.Dynamic](s), PlanModifiers: of[planmodifier.Dynamic](s),
		},
		"float32": schema.Float32Attribute{
			Optional:   true,
			Validators: of[validator.Float32](s), PlanModifiers: of[planmodifier.Float32](s),
		},
		"float64": schema.Float64Attribute{
			Optional:   true,
			Validators: of[validator.Float64](s), PlanModifiers: of[planmodifier.Float64](s),
		},
		"int32": schema.Int32Attribute{
			Optional:   true,
			Validators: of[validator.Int32](s), PlanModifiers: of[planmodifier.Int32](s),
		},
		"int64": schema.Int64Attribute{
			Optional:   true,
			Validators: of[validator.Int64](s), PlanModifiers: of[planmodifier.Int64](s),
		},
		"list": schema.ListAttribute{
			Optional: true, ElementType: text,
			Validators: of[validator.List](s), PlanModifiers: of[planmodifier.List](s),
		},
		"map": schema.MapAttribute{
			Optional: true, ElementType: text,
			Validators: of[validator.Map](s), PlanModifiers: of[planmodifier.Map](s),
		},
		"number": schema.NumberAttribute{
			Optional:   true,
			Validators: of[validator.Number](s), PlanModifiers: of[planmodifier.Number](s),
		},
		"object": schema.ObjectAttribute{
			Optional: true, AttributeTypes: map[string]attr.Type{"a": text},
			Validators: of[validator.Object](s), PlanModifiers: of[planmodifier.Object](s),
		},
		"set": schema.SetAttribute{
			Optional: true, ElementType: text,
			Validators: of[validator.Set](s), PlanModifiers: of[planmodifier.Set](s),
		},
		"string": &schema.StringAttribute{
			Optional:   true,
			Validators: of[validator.String](s), PlanModifiers: of[planmodifier.String](s),
		},
	}
}

func setOf(children attributes, declaring bool) schema.SetNestedAttribute {
	set := schema.SetNestedAttribute{Optional: true, NestedObject: schema.NestedAttributeObject{Attributes: children}}
	if declaring {
		set.Validators = []validator.Set{fastset.Linear()}
	}
	return set
}

// The attributes beside the set in "outer" are served by us, and those at the top by the framework.
func TestEveryTypeOfAttributeBesideADeclaredSet(t *testing.T) {
	design := func(s spy, declaring bool) schema.Schema {
		top, outer := twelve(s), twelve(s)
		parts := map[string]attr.Type{"id": types.StringType, "via": types.StringType}
		maps.Copy(outer, attributes{
			"s":      setOf(attributes{"id": fromAPI}, declaring),
			"secret": schema.StringAttribute{Optional: true, WriteOnly: true, Validators: of[validator.String](s)},
			"any":    schema.DynamicAttribute{Computed: true},
			"preset": schema.SingleNestedAttribute{
				Optional: true, Computed: true, Attributes: attributes{"id": fromAPI, "via": orTCP},
				Default: objectdefault.StaticValue(types.ObjectValueMust(parts,
					map[string]attr.Value{"id": types.StringNull(), "via": types.StringValue("udp")})),
			},
		})
		top["outer"] = schema.SingleNestedAttribute{Optional: true, Attributes: outer}
		return schema.Schema{Attributes: top}
	}
	ourSpy, spied := spy{}, spy{}
	d, control := ours(t, design(ourSpy, true)), stock(t, design(spied, false))
	const values = `"bool":true, "dynamic":{"type":["list","bool"],"value":[true]}, "float32":0.5, "float64":0.1,
		"int32":1, "int64":2, "list":["a"], "map":{"a":"b"}, "number":3, "object":{"a":"b"}, "set":["a"], "string":"?"`
	config, none := d.object(`{`+values+`, "outer":{`+values+`, "s":[{}], "secret":"x"}}`), tfvalue.Null(d.typ)

	assert.Equal(t, control.validate(config), d.validate(config))
	assert.Contains(t, d.validate(config).Diags[0], "WriteOnly Attribute Not Allowed")
	planned := d.plan(config, none, config)
	assert.Equal(t, control.plan(config, none, config).comparable(), planned.comparable())
	assert.Equal(t, spied, ourSpy)
	assert.Len(t, ourSpy, 2*2*12+1)

	api := tfvalue.WithoutUnknowns(planned.value)
	echoed := tfvalue.With(tfvalue.Child(api, "outer"), "secret", tftypes.NewValue(tftypes.String, "x"))
	api = tfvalue.With(api, "outer", echoed)
	created := d.apply(config, none, planned.value, api)
	assert.Equal(t, control.apply(config, none, planned.value, api).comparable(), created.comparable())
	assert.True(t, tfvalue.Child(tfvalue.Child(created.value, "outer"), "secret").IsNull())
	assert.Equal(t, control.plan(none, created.value, none).comparable(), d.plan(none, created.value, none).comparable())
	assert.Equal(t, answer{Key: "-"}, d.apply(none, created.value, none, none).comparable())
	assert.Equal(t, answer{Key: "-"}, d.read(created.value, none).comparable())
}

func TestModelsHoldTheFrameworksOwnValues(t *testing.T) {
	design := func(declaring bool) schema.Schema {
		object := schema.NestedAttributeObject{Attributes: attributes{"s": setOf(attributes{"name": required}, declaring)}}
		return schema.Schema{Attributes: attributes{
			"list": schema.ListNestedAttribute{Optional: true, NestedObject: object},
			"map":  schema.MapNestedAttribute{Optional: true, NestedObject: object},
			"set":  schema.SetNestedAttribute{Optional: true, NestedObject: object},
			"one":  schema.SingleNestedAttribute{Optional: true, Attributes: object.Attributes},
		}}
	}
	type holder struct {
		S types.Set `tfsdk:"s"`
	}
	type model struct {
		List types.List        `tfsdk:"list"`
		Map  map[string]holder `tfsdk:"map"`
		Set  []holder          `tfsdk:"set"`
		One  types.Object      `tfsdk:"one"`
	}
	const object = `{"s":[{"name":"a"},{"name":"b"}]}`
	get := func(d driver) (state tfsdk.State, m model, inner types.Set) {
		v := d.object(`{"list":[` + object + `], "map":{"k":` + object + `}, "set":[` + object + `], "one":` + object + "}")
		d.read(v, v)
		state = d.thing.saw
		require.Empty(t, state.Get(t.Context(), &m))
		require.Empty(t, state.GetAttribute(t.Context(), path.Root("list").AtListIndex(0).AtName("s"), &inner))
		return state, m, inner
	}
	state, got, gotInner := get(ours(t, design(true)))
	plain, want, wantInner := get(stock(t, design(false)))
	assert.Equal(t, want, got)
	assert.Equal(t, wantInner, gotInner)
	assert.IsType(t, schema.Schema{}, state.Schema)
	assert.True(t, state.Schema.Type().Equal(state.Schema.Type()))

	state.RemoveResource(t.Context())
	require.Empty(t, state.Set(t.Context(), want))
	require.Empty(t, state.SetAttribute(t.Context(), path.Root("one").AtName("s"), wantInner))
	assert.Empty(t, cmp.Diff(plain.Raw, state.Raw))
	twice := []holder{want.Set[0], want.Set[0]}
	assert.Equal(t, plain.SetAttribute(t.Context(), path.Root("set"), twice).Errors()[0].Summary(),
		state.SetAttribute(t.Context(), path.Root("set"), twice).Errors()[0].Summary())
}

func TestACustomSetTypeKeepsItsEqualityAndItsCheck(t *testing.T) {
	size := func(ctx context.Context, v basetypes.SetValuable) int {
		set, _ := v.ToSetValue(ctx)
		return len(set.Elements())
	}
	design := func(declaring bool) schema.Schema {
		set := setOf(attributes{"name": required}, declaring)
		set.CustomType = semequal.SetType{
			ElemType: set.NestedObject.Type(),
			SemanticEqualityFunc: func(ctx context.Context, prior, got basetypes.SetValuable) (bool, diag.Diagnostics) {
				return size(ctx, prior) == size(ctx, got), diag.Diagnostics{diag.NewWarningDiagnostic("Compared", "")}
			},
			ValidateFunc: func(ctx context.Context, v basetypes.SetValuable) (diags diag.Diagnostics) {
				if size(ctx, v) > 2 {
					diags.AddError("Too Many", "")
				}
				return diags
			},
		}
		return schema.Schema{Attributes: attributes{"s": set}}
	}
	d, control := ours(t, design(true)), stock(t, design(false))
	one, other, two := d.set(`{"name":"a"}`), d.set(`{"name":"b"}`), d.set(`{"name":"a"},{"name":"b"}`)
	assert.Equal(t, answer{Key: tfvalue.Key(one), Diags: control.read(one, other).Diags}, d.read(one, other).comparable())
	assert.Contains(t, d.read(one, other).Diags[0], "Attribute: s")
	assert.Equal(t, tfvalue.Key(two), d.read(one, two).Key)
	three := d.set(`{"name":"a"},{"name":"b"},{"name":"c"}`)
	assert.Equal(t, control.validate(three), d.validate(three))
	assert.Contains(t, d.validate(three).Diags[0], "Too Many")
}

// hiding defines an attribute whose validators are not in the framework's field.
type hiding struct{ schema.StringAttribute }

func (hiding) StringValidators() []validator.String { return of[validator.String](spy{}) }

type wrapping struct{ validator.Set }

func (w wrapping) Description(ctx context.Context) string { return w.Set.Description(ctx) }

func TestMisuseFailsValidation(t *testing.T) {
	set := setOf(attributes{"name": required}, true)
	wrapped := set
	wrapped.Validators = []validator.Set{wrapping{fastset.Linear()}}
	list := schema.ListAttribute{
		Optional: true, ElementType: types.StringType, Validators: []validator.List{fastset.Linear()},
	}
	for want, d := range map[string]driver{
		"has no effect on the framework's own": stock(t, schema.Schema{Attributes: attributes{"s": set}}),
		"on s stands inside another validator": ours(t, schema.Schema{Attributes: attributes{"s": wrapped}}),
		"on s needs a set attribute":           ours(t, schema.Schema{Attributes: attributes{"s": list}}),
		"since odd is defined by a type": ours(t,
			schema.Schema{Attributes: attributes{"s": set, "odd": hiding{schema.StringAttribute{Optional: true}}}}),
	} {
		diags := d.validate(d.object(`{}`)).Diags
		require.Len(t, diags, 1, want)
		assert.Contains(t, diags[0], want)
	}
}
