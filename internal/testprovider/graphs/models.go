package graphs

import (
	"strings"

	"github.com/hashicorp/terraform-plugin-framework/attr"
	"github.com/hashicorp/terraform-plugin-framework/types"

	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/semequal"
)

// base is what the four kinds of node share.
type base struct {
	ID       types.String `tfsdk:"id"`
	Name     types.String `tfsdk:"name"`
	Note     types.String `tfsdk:"note"`
	Revision types.Int64  `tfsdk:"revision"`
}

func baseOf(o object) base {
	return base{types.StringValue(o.ID), types.StringValue(o.Name), optional(o.Note), types.Int64Value(o.Revision)}
}

func (b base) id() string { return b.ID.ValueString() }

func (b base) object(idOf func(string) string, keys ...attr.Value) object {
	o := object{Name: b.Name.ValueString(), Note: b.Note.ValueString()}
	for _, key := range keys {
		if key, ok := key.(types.String); ok && !key.IsNull() {
			o.Refs = append(o.Refs, idOf(key.ValueString()))
		}
	}
	return o
}

// ref returns the id that an object with at most one reference points at.
func (o object) ref() string { return strings.Join(o.Refs, "") }

func optional(s string) types.String {
	if s == "" {
		return types.StringNull()
	}
	return types.StringValue(s)
}

type queue struct {
	base
	DeadLetter types.String    `tfsdk:"dead_letter"`
	FIFO       types.Bool      `tfsdk:"fifo"`
	Region     semequal.String `tfsdk:"region"`
	URL        types.String    `tfsdk:"url"`
}

func (q queue) encode(idOf func(string) string) object {
	o := q.object(idOf, q.DeadLetter)
	o.FIFO, o.Region = q.FIFO.ValueBool(), q.Region.ValueString()
	return o
}

func (queue) decode(o object, keyOf func(string) types.String) queue {
	region := semequal.String{StringValue: optional(o.Region)}
	return queue{baseOf(o), keyOf(o.ref()), types.BoolValue(o.FIFO), region, types.StringValue("queue://" + o.ID)}
}

type rule struct {
	base
	After types.String `tfsdk:"after"`
}

func (r rule) encode(idOf func(string) string) object { return r.object(idOf, r.After) }

func (rule) decode(o object, keyOf func(string) types.String) rule {
	return rule{baseOf(o), keyOf(o.ref())}
}

type team struct {
	base
	Parent types.String `tfsdk:"parent"`
}

func (t team) encode(idOf func(string) string) object { return t.object(idOf, t.Parent) }

func (team) decode(o object, keyOf func(string) types.String) team {
	return team{baseOf(o), keyOf(o.ref())}
}

type role struct {
	base
	Includes types.Set `tfsdk:"includes"`
}

func (r role) encode(idOf func(string) string) object {
	return r.object(idOf, r.Includes.Elements()...)
}

func (role) decode(o object, keyOf func(string) types.String) role {
	keys := []attr.Value{}
	for _, id := range o.Refs {
		keys = append(keys, keyOf(id))
	}
	return role{baseOf(o), types.SetValueMust(types.StringType, keys)}
}
