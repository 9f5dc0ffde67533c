package schematree

import (
	"context"
	"reflect"

	"github.com/hashicorp/terraform-plugin-framework/attr"
	"github.com/hashicorp/terraform-plugin-framework/diag"
	"github.com/hashicorp/terraform-plugin-framework/path"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema/defaults"
)

// Default returns a func that gives the value of the attribute's Default, or nil if it has none.
func (n *Node) Default() func(context.Context) attr.Value {
	at := n.DefaultFunc()
	if at == nil {
		return nil
	}
	return func(ctx context.Context) attr.Value {
		value, _ := at(ctx, path.Empty())
		return value
	}
}

// A DefaultFunc calls an attribute's Default as the framework does.
type DefaultFunc func(context.Context, path.Path) (attr.Value, diag.Diagnostics)

// DefaultFunc returns nil if the attribute has no Default.
func (n *Node) DefaultFunc() DefaultFunc {
	switch def := n.Definition.(type) {
	case interface{ BoolDefaultValue() defaults.Bool }:
		return ask(def.BoolDefaultValue(), defaults.Bool.DefaultBool,
			func(r defaults.BoolResponse) attr.Value { return r.PlanValue })
	case interface{ DynamicDefaultValue() defaults.Dynamic }:
		return ask(def.DynamicDefaultValue(), defaults.Dynamic.DefaultDynamic,
			func(r defaults.DynamicResponse) attr.Value { return r.PlanValue })
	case interface{ Float32DefaultValue() defaults.Float32 }:
		return ask(def.Float32DefaultValue(), defaults.Float32.DefaultFloat32,
			func(r defaults.Float32Response) attr.Value { return r.PlanValue })
	case interface{ Float64DefaultValue() defaults.Float64 }:
		return ask(def.Float64DefaultValue(), defaults.Float64.DefaultFloat64,
			func(r defaults.Float64Response) attr.Value { return r.PlanValue })
	case interface{ Int32DefaultValue() defaults.Int32 }:
		return ask(def.Int32DefaultValue(), defaults.Int32.DefaultInt32,
			func(r defaults.Int32Response) attr.Value { return r.PlanValue })
	case interface{ Int64DefaultValue() defaults.Int64 }:
		return ask(def.Int64DefaultValue(), defaults.Int64.DefaultInt64,
			func(r defaults.Int64Response) attr.Value { return r.PlanValue })
	case interface{ ListDefaultValue() defaults.List }:
		return ask(def.ListDefaultValue(), defaults.List.DefaultList,
			func(r defaults.ListResponse) attr.Value { return r.PlanValue })
	case interface{ MapDefaultValue() defaults.Map }:
		return ask(def.MapDefaultValue(), defaults.Map.DefaultMap,
			func(r defaults.MapResponse) attr.Value { return r.PlanValue })
	case interface{ NumberDefaultValue() defaults.Number }:
		return ask(def.NumberDefaultValue(), defaults.Number.DefaultNumber,
			func(r defaults.NumberResponse) attr.Value { return r.PlanValue })
	case interface{ ObjectDefaultValue() defaults.Object }:
		return ask(def.ObjectDefaultValue(), defaults.Object.DefaultObject,
			func(r defaults.ObjectResponse) attr.Value { return r.PlanValue })
	case interface{ SetDefaultValue() defaults.Set }:
		return ask(def.SetDefaultValue(), defaults.Set.DefaultSet,
			func(r defaults.SetResponse) attr.Value { return r.PlanValue })
	case interface{ StringDefaultValue() defaults.String }:
		return ask(def.StringDefaultValue(), defaults.String.DefaultString,
			func(r defaults.StringResponse) attr.Value { return r.PlanValue })
	}
	return nil
}

func ask[D comparable, Request, Response any](
	declared D, method func(D, context.Context, Request, *Response), value func(Response) attr.Value,
) DefaultFunc {
	if declared == *new(D) {
		return nil
	}
	return func(ctx context.Context, at path.Path) (attr.Value, diag.Diagnostics) {
		var req Request // The twelve have the same fields, but no common type.
		var resp Response
		reflect.ValueOf(&req).Elem().FieldByName("Path").Set(reflect.ValueOf(at))
		method(declared, ctx, req, &resp)
		diags, _ := reflect.TypeAssert[diag.Diagnostics](reflect.ValueOf(resp).FieldByName("Diagnostics"))
		return value(resp), diags
	}
}

// HasDefault reports whether n is an attribute that declares a Default.
func (n *Node) HasDefault() bool { return n.DefaultFunc() != nil }
