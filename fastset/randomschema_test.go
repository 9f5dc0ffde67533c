package fastset_test

import (
	"fmt"
	"math/rand/v2"

	"github.com/hashicorp/terraform-plugin-framework/resource/schema"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema/int64default"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema/int64planmodifier"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema/listplanmodifier"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema/objectplanmodifier"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema/planmodifier"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema/setplanmodifier"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema/stringdefault"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema/stringplanmodifier"
	"github.com/hashicorp/terraform-plugin-framework/schema/validator"
	"github.com/hashicorp/terraform-plugin-framework/types"

	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/equiv"
	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/fastset"
	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/semequal"
)

type (
	attributes = map[string]schema.Attribute
	blocks     = map[string]schema.Block
)

type anyCase struct{}

func (anyCase) Rule() equiv.Rule { return equiv.Fold() }

var folded = semequal.StringTypeOf[anyCase]{}

// A designer makes a random schema. Two with the same seed make the same one, but for the declarations.
type designer struct {
	*rand.Rand
	spy spy
	// declaring is false for the stock server. The others say what may stand inside a set.
	declaring, defaults, customTypes bool
}

// A spot says where in a schema a part is to stand.
type spot struct {
	depth           int
	inSet, computed bool
	// mustDeclare holds down to the first set of a top-level attribute, so that every set is served.
	mustDeclare bool
}

func (s spot) below(set, computed bool) spot {
	return spot{s.depth + 1, s.inSet || set, s.computed || computed, s.mustDeclare && !set}
}

func (d designer) oneIn(n int) bool { return d.IntN(n) == 0 }

// some returns the spy, and each of the others or not.
func some[T any](d designer, others ...T) []T {
	list := []T{any(d.spy).(T)}
	for _, other := range others {
		if d.oneIn(5) {
			list = append(list, other)
		}
	}
	return list
}

func (d designer) setValidators(at spot) []validator.Set {
	if (d.oneIn(2) || at.mustDeclare) && d.declaring {
		return []validator.Set{d.spy, fastset.Linear()}
	}
	return []validator.Set{d.spy}
}

func (d designer) schema() schema.Schema {
	top := spot{mustDeclare: true}
	s := schema.Schema{Attributes: d.attributes(top), Blocks: d.blocks(top)}
	s.Attributes["set"] = schema.SetNestedAttribute{
		Optional: true, NestedObject: d.object(top.below(true, false)), Validators: d.setValidators(top),
	}
	return s
}

func (d designer) attributes(at spot) attributes {
	all := attributes{}
	for i := range 1 + d.IntN(4) {
		all[fmt.Sprint("a", i)] = d.attribute(at)
	}
	return all
}

func (d designer) object(at spot) schema.NestedAttributeObject {
	return schema.NestedAttributeObject{
		Attributes: d.attributes(at), Validators: some[validator.Object](d),
		PlanModifiers: some(d, objectplanmodifier.RequiresReplace()),
	}
}

func (d designer) attribute(at spot) schema.Attribute {
	mode := d.IntN(5)
	required, optional, computed := mode == 0, mode > 0 && mode < 4, mode >= 3
	if at.computed {
		required, optional, computed = false, false, true
	}
	only, hasDefault := computed && !optional, computed && d.oneIn(2) && (d.defaults || !at.inSet)
	if at.inSet { // The stock server gets these defaults written out, as a user would have to.
		hasDefault = hasDefault && optional && d.declaring
	}
	deprecated := map[bool]string{true: "It will go."}[d.oneIn(8)]
	switch kind := d.IntN(12 - 4*min(1, at.depth/2)); kind {
	case 0, 1:
		a := schema.Int64Attribute{
			Required: required, Optional: optional, Computed: computed, Validators: some[validator.Int64](d),
			PlanModifiers: some(d, int64planmodifier.RequiresReplace(), int64planmodifier.UseStateForUnknown()),
		}
		if hasDefault {
			a.Default = int64default.StaticInt64(1)
		}
		return a
	case 2:
		return schema.SetAttribute{
			Required: required, Optional: optional, Computed: computed, ElementType: types.StringType,
			Validators:    d.setValidators(at),
			PlanModifiers: some(d, setplanmodifier.RequiresReplace(), setplanmodifier.UseStateForUnknown()),
		}
	case 8:
		return schema.SetNestedAttribute{
			Required: required, Optional: optional, Computed: computed, DeprecationMessage: deprecated,
			NestedObject: d.object(at.below(true, only)), Validators: d.setValidators(at),
			PlanModifiers: some(d, setplanmodifier.RequiresReplace(), setplanmodifier.UseStateForUnknown()),
		}
	case 9:
		return schema.ListNestedAttribute{
			Required: required, Optional: optional, Computed: computed, NestedObject: d.object(at.below(false, only)),
			Validators: some[validator.List](d), PlanModifiers: some(d, listplanmodifier.UseStateForUnknown()),
		}
	case 10:
		return schema.MapNestedAttribute{
			Required: required, Optional: optional, Computed: computed, NestedObject: d.object(at.below(false, only)),
			Validators: some[validator.Map](d), PlanModifiers: some[planmodifier.Map](d),
		}
	case 11:
		return schema.SingleNestedAttribute{
			Required: required, Optional: optional, Computed: computed, Attributes: d.attributes(at.below(false, only)),
			Validators: some[validator.Object](d), PlanModifiers: some(d, objectplanmodifier.UseStateForUnknown()),
		}
	}
	a := schema.StringAttribute{
		Required: required, Optional: optional, Computed: computed, DeprecationMessage: deprecated,
		Validators:    some[validator.String](d),
		PlanModifiers: some(d, stringplanmodifier.RequiresReplace(), stringplanmodifier.UseStateForUnknown()),
	}
	if hasDefault {
		a.Default = stringdefault.StaticString("b")
	}
	if d.oneIn(2) && (d.customTypes || !at.inSet) {
		a.CustomType = folded
	}
	return a
}

func (d designer) blocks(at spot) blocks {
	if at.depth > 1 || d.oneIn(2) {
		return nil
	}
	kind := d.IntN(4)
	in := at.below(kind < 2, false)
	object := schema.NestedBlockObject{
		Attributes: d.attributes(in), Blocks: d.blocks(in),
		Validators: some[validator.Object](d), PlanModifiers: some[planmodifier.Object](d),
	}
	switch kind {
	case 2:
		return blocks{"b": schema.ListNestedBlock{NestedObject: object, Validators: some[validator.List](d)}}
	case 3:
		return blocks{"b": schema.SingleNestedBlock{
			Attributes: object.Attributes, Blocks: object.Blocks, Validators: object.Validators,
		}}
	}
	return blocks{"b": schema.SetNestedBlock{
		NestedObject: object, Validators: d.setValidators(at), DeprecationMessage: "It will go too.",
		PlanModifiers: some(d, setplanmodifier.RequiresReplace()),
	}}
}
