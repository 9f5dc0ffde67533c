package siblings

import (
	"context"
	"fmt"
	"reflect"

	"github.com/hashicorp/terraform-plugin-framework/attr"
	"github.com/hashicorp/terraform-plugin-framework/tfsdk"
	"github.com/hashicorp/terraform-plugin-go/tftypes"

	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/internal/tfvalue"
)

// The framework's conversion errors quote the value, which may be a secret, so
// the messages here name only types and attributes.

// model converts a node for a callback. It runs before the call and under its
// recover, so a T that does not fit the schema fails that call cleanly.
func (c *client[T]) model(ctx context.Context, n node) T {
	var model T
	value, err := c.element.Type.ValueFromTerraform(ctx, n.value)
	if err != nil || tfsdk.ValueAs(ctx, value, &model).HasError() {
		panic(misuse(fmt.Sprintf("%T cannot hold an element of %q: it needs a tfsdk field for each attribute, "+
			"of a type that can be null or unknown where the attribute can", model, c.attribute)))
	}
	return model
}

// request is model for a node that is to be written, which has its write-only values too.
func (c *client[T]) request(ctx context.Context, planned node) T {
	return c.model(ctx, c.withWriteOnly(planned, planned.config))
}

func (c *client[T]) models(ctx context.Context, nodes map[string]node) map[string]T {
	models := make(map[string]T, len(nodes))
	for key, n := range nodes {
		models[key] = c.model(ctx, n)
	}
	return models
}

// node converts what a callback returned. With an error it still returns a node
// to save. The id is all that ties a node to its object, so a model without one
// keeps that of like.
func (c *client[T]) node(ctx context.Context, model T, like node) (node, error) {
	var err error
	value, ok := convert(ctx, model, c.element.Type)
	if !ok || !tfvalue.Present(value) {
		value = c.salvage(ctx, model, like.value)
		err = misuse(fmt.Sprintf("the returned %T does not fit an element of %q: "+
			"a list, set, map or object field may lack its type", model, c.attribute))
	}
	n := node{value: value}
	if c.idOf(n) == "" {
		n = c.withIDOf(like, n)
	}
	if err == nil && c.idOf(n) == "" {
		err = misuse(fmt.Sprintf("the returned %T has no %q", model, c.id))
	}
	return c.withWriteOnly(node{value: tfvalue.WithoutUnknowns(n.value)}, tftypes.Value{}), err
}

// salvage converts field by field. One that does not fit becomes null, which
// the next plan shows as a change, and one that cannot be found is as in value.
func (c *client[T]) salvage(ctx context.Context, model T, value tftypes.Value) tftypes.Value {
	fields := reflect.Indirect(reflect.ValueOf(model))
	object, typed := c.element.Type.(attr.TypeWithAttributeTypes)
	if !typed || fields.Kind() != reflect.Struct {
		return value
	}
	for _, field := range reflect.VisibleFields(fields.Type()) {
		name := field.Tag.Get("tfsdk")
		if t, ok := object.AttributeTypes()[name]; ok && field.IsExported() {
			v, _ := convert(ctx, fields.FieldByIndex(field.Index).Interface(), t)
			value = tfvalue.With(value, name, v)
		}
	}
	return value
}

// convert returns from as a value of type t, or else null and false.
func convert(ctx context.Context, from any, t attr.Type) (tftypes.Value, bool) {
	var value attr.Value
	if !tfsdk.ValueFrom(ctx, from, t, &value).HasError() {
		if v, err := value.ToTerraformValue(ctx); err == nil && v.Type().Equal(t.TerraformType(ctx)) {
			return v, true
		}
	}
	return tfvalue.Null(t.TerraformType(ctx)), false
}
